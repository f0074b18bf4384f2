"""The ruleset interface: all that a ruleset imports, besides dice."""

from ..errors import Invalid
from ..model.outcomes import (
    Afflict,
    Condition,
    Harm,
    Heal,
    Initiative,
    Option,
    Pick,
    Relieve,
    Remember,
    Share,
    TakeOut,
    Term,
    Treat,
    Vitals,
    Wound,
)
from .aiming import are_adjacent, friends_of, is_distant
from .common import Act, Improvise, Sheet, Wait
from .examples import Example, Preset, StatBlocks, read_examples, read_table
from .feat import Aimed, Feat
from .fields import Catalogue, CombatantId, Record, about, afar, formerly, house, picker
from .fighter import Fighter
from .health import vigour_of
from .items import listed_item, listed_name, means_nothing
from .play import Play, private, total
from .ruleset import Ruleset
from .words import with_article

__all__ = [
    "Act",
    "Afflict",
    "Aimed",
    "Catalogue",
    "CombatantId",
    "Condition",
    "Example",
    "Feat",
    "Fighter",
    "Harm",
    "Heal",
    "Improvise",
    "Initiative",
    "Invalid",
    "Option",
    "Pick",
    "Play",
    "Preset",
    "Record",
    "Relieve",
    "Remember",
    "Ruleset",
    "Share",
    "Sheet",
    "StatBlocks",
    "TakeOut",
    "Term",
    "Treat",
    "Vitals",
    "Wait",
    "Wound",
    "about",
    "afar",
    "are_adjacent",
    "formerly",
    "friends_of",
    "house",
    "is_distant",
    "listed_item",
    "listed_name",
    "means_nothing",
    "picker",
    "private",
    "read_examples",
    "read_table",
    "total",
    "vigour_of",
    "with_article",
]
