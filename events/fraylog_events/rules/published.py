"""Published creatures and spells: those that a ruleset offers, and those that it reads from a GM's files."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from ..model.values import Data
from .fields import Record


class Listing(Record, frozen=True, omit_defaults=True):
    """One entry of a compendium."""

    name: str
    # A creature's fields as in a JSON roster, such as {"size": 2, "sheet": {...}}; or else an item of a sheet's list.
    value: Data
    # Its challenge, level or the like, as it is written, and as a number to sort by.
    rank: str = ""
    order: float = 0.0
    # A line of figures, which a search looks through too.
    summary: str = ""
    # For a creature: dice for the fields of its sheet that the GM may have rolled, such as {"hp": "2d6"}.
    rolled: dict[str, str] = {}


class Compendium(NamedTuple):
    """A bestiary, or a list of spells or other items for a sheet."""

    title: str
    credit: str
    # What the ranks of its listings are, such as "Challenge".
    rank_title: str
    # It is called only when someone asks for the compendium.
    load: Callable[[], Sequence[Listing]]
    # The list on a sheet that its listings are added to. Empty for creatures.
    field: str = ""


class StatBlocks(Record, frozen=True):
    # Each is an object as in a JSON roster, such as {"name": "Ogre", "sheet": {"hp": 59}}. They are checked later.
    combatants: tuple[Data, ...]
    # Sentences for the GM about what was left out.
    warnings: tuple[str, ...] = ()


class TableRow(NamedTuple):
    """The filled cells of a roster's row, as text."""

    name: str
    # By the sheet's field that their column stands for.
    sheet: Mapping[str, str]
    # Those of columns that stand for nothing, by their headings.
    others: Mapping[str, str]


class RowReading(NamedTuple):
    # Values for the sheet, which take the place of the row's cells for those fields.
    sheet: Data
    # The headings among `others` that are in those values.
    used: Sequence[str]
    # Other fields of the combatant, such as `size`. A cell of the row comes before them, but `notes` are joined.
    fields: Data = {}
    warnings: Sequence[str] = ()
