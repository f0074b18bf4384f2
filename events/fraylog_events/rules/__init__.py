"""The ruleset interface: all that a ruleset imports, besides dice."""

from ..errors import Invalid
from ..model.conditions import Notation, StandingModifier
from ..model.outcomes import (
    Afflict,
    Condition,
    Harm,
    Heal,
    Initiative,
    Option,
    Pick,
    Private,
    Relieve,
    Remember,
    Share,
    TakeOut,
    Term,
    Treat,
    Vitals,
    Who,
    Wound,
)
from .acts import Act
from .aiming import are_adjacent, friends_of, is_distant
from .attacks import ATTACK_LIST, Blow, NamedAttack, Strike, dice_and_adds
from .common import Improvise, Sheet, Wait
from .conditions import give_named
from .examples import Example, Preset, SetUp, read_examples, read_table
from .feat import Aimed, Feat
from .fields import Catalogue, CombatantId, Record, about, afar, formerly, house, picker
from .fighter import Fighter
from .health import roll_amount, vigour_of
from .impact import Rider
from .items import listed_item, listed_name, means_nothing
from .luck import Luck
from .play import Play, private, total
from .published import Compendium, Listing, RowReading, StatBlocks, TableRow
from .reach import in_reach
from .ruleset import Ruleset
from .saves import Save
from .uses import restore_uses
from .words import with_article

__all__ = [
    "ATTACK_LIST",
    "Act",
    "Afflict",
    "Aimed",
    "Blow",
    "Catalogue",
    "CombatantId",
    "Compendium",
    "Condition",
    "Example",
    "Feat",
    "Fighter",
    "Harm",
    "Heal",
    "Improvise",
    "Initiative",
    "Invalid",
    "Listing",
    "Luck",
    "NamedAttack",
    "Notation",
    "Option",
    "Pick",
    "Play",
    "Preset",
    "Private",
    "Record",
    "Relieve",
    "Remember",
    "Rider",
    "RowReading",
    "Ruleset",
    "Save",
    "SetUp",
    "Share",
    "Sheet",
    "StandingModifier",
    "StatBlocks",
    "Strike",
    "TableRow",
    "TakeOut",
    "Term",
    "Treat",
    "Vitals",
    "Wait",
    "Who",
    "Wound",
    "about",
    "afar",
    "are_adjacent",
    "dice_and_adds",
    "formerly",
    "friends_of",
    "give_named",
    "house",
    "in_reach",
    "is_distant",
    "listed_item",
    "listed_name",
    "means_nothing",
    "picker",
    "private",
    "read_examples",
    "read_table",
    "restore_uses",
    "roll_amount",
    "total",
    "vigour_of",
    "with_article",
]
