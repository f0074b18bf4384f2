"""The ruleset interface: all that a ruleset imports, besides dice."""

from ..errors import Invalid
from ..geometry import Area, Way
from ..model.board import Board
from ..model.conditions import Impact, Moment, Notation, StandingModifier, condition_key
from ..model.outcomes import (
    Afflict,
    Condition,
    Expend,
    Harm,
    Heal,
    Initiative,
    Option,
    Outcome,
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
from ..model.turns import MOVE
from .acts import Act
from .aiming import are_adjacent, friends_of, is_distant
from .attacks import ATTACK_LIST, Blow, NamedAttack, Strike, dice_and_adds
from .buttons import SheetButton
from .common import Improvise, Sheet, Wait
from .conditions import give_named
from .examples import Example, Preset, SetUp, read_examples, read_setups, read_table
from .feat import Aimed, Feat
from .fields import (
    Catalogue,
    CombatantId,
    Record,
    about,
    afar,
    formerly,
    house,
    keys_from,
    naming_saves,
    offering,
    picker,
    shown_under,
    shown_with,
    unasked,
)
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
from .turns import ACTION, FREE, ONE_ACTION, Cost, Grouping, Offer, Opening, group_of, initiative_in_groups
from .uses import restore_uses
from .words import with_article

__all__ = [
    "ACTION",
    "ATTACK_LIST",
    "FREE",
    "MOVE",
    "ONE_ACTION",
    "Act",
    "Afflict",
    "Aimed",
    "Area",
    "Blow",
    "Board",
    "Catalogue",
    "CombatantId",
    "Compendium",
    "Condition",
    "Cost",
    "Example",
    "Expend",
    "Feat",
    "Fighter",
    "Grouping",
    "Harm",
    "Heal",
    "Impact",
    "Improvise",
    "Initiative",
    "Invalid",
    "Listing",
    "Luck",
    "Moment",
    "NamedAttack",
    "Notation",
    "Offer",
    "Opening",
    "Option",
    "Outcome",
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
    "SheetButton",
    "StandingModifier",
    "StatBlocks",
    "Strike",
    "TableRow",
    "TakeOut",
    "Term",
    "Treat",
    "Vitals",
    "Wait",
    "Way",
    "Who",
    "Wound",
    "about",
    "afar",
    "are_adjacent",
    "condition_key",
    "dice_and_adds",
    "formerly",
    "friends_of",
    "give_named",
    "group_of",
    "house",
    "in_reach",
    "initiative_in_groups",
    "is_distant",
    "keys_from",
    "listed_item",
    "listed_name",
    "means_nothing",
    "naming_saves",
    "offering",
    "picker",
    "private",
    "read_examples",
    "read_setups",
    "read_table",
    "restore_uses",
    "roll_amount",
    "shown_under",
    "shown_with",
    "total",
    "unasked",
    "vigour_of",
    "with_article",
]
