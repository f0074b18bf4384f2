"""The columns of a ruleset's roster: one for each field of `add_combatant`, and one for each of the sheet."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple

import msgspec

from fraylog_events.model.commands import MAX_COMBATANTS, AddCombatant
from fraylog_events.model.values import Data, plain
from fraylog_events.rules.rulebook import Rulebook

from .shapes import Shape, key_of

_BEFORE_SHEET = ("name", "side", "count")
# A picture belongs to its encounter, and a position has the columns x and y.
_WITHOUT_COLUMN = ("type", "turn", "sheet", "picture", "at")
_TOKEN_SIZES = {"tiny": 0.5, "small": 1, "medium": 1, "large": 2, "huge": 3, "gargantuan": 4}
# Other headings for a field, which count if the ruleset has that field.
_SYNONYMS = {
    "name": "monster, creature, character, combatant, NPC, enemy, foe, "
    "monster name, creature name, character name, NPC name, true name, real name",
    "side": "team, faction",
    "count": "quantity, qty, copies, how many, number appearing, no. appearing",
    "alias": "false name, fake name, known as",
    "notes": "note, GM notes, DM notes",
    "playable": "a player may take it",
    "hp": "hit points, max HP, HP max",
    "ac": "armour class",
    "str": "strength",
    "dex": "dexterity",
    "con": "constitution",
    "int": "intelligence",
    "wis": "wisdom",
    "cha": "charisma",
    "pow": "power",
    "lk": "luck",
}


class Column(NamedTuple):
    heading: str
    field: str
    on_sheet: bool
    shape: Shape

    @property
    def is_text(self) -> bool:
        """Whether a cell is taken as it stands, whatever it looks like."""
        return not self.on_sheet and self.shape.types == {"string"}

    @property
    def keeps_a_secret(self) -> bool:
        return self.heading in ("hidden", "alias")


class Match(NamedTuple):
    column: Column
    # Of two headings for one column, the one with the lower rank is meant.
    rank: int


class Columns:
    def __init__(self, rulebook: Rulebook) -> None:
        schemas = plain(rulebook.schemas())
        (fields,) = Shape(schemas["sheet"], schemas["$defs"]).records
        self.sheet = {
            name: Column(f"sheet_{name}" if name in _BEFORE_SHEET else name, name, True, shape)
            # Every sheet inherits `acts`, and few rows have any.
            for name, shape in sorted(fields.items(), key=lambda each: each[0] == "acts")
        }
        # A sheet may have a `size` of its own; the token's is always `token_size`.
        renamed = {*fields, "size"} - {*_BEFORE_SHEET}
        self.common = {
            name: Column(f"token_{name}" if name in renamed else name, name, False, shape)
            for name, shape in _common_shapes().items()
        }
        after_sheet = [column for name, column in self.common.items() if name not in _BEFORE_SHEET]
        self.all = [*map(self.common.__getitem__, _BEFORE_SHEET), *self.sheet.values(), *after_sheet]
        by_field = self.sheet | self.common
        spellings: list[Iterable[tuple[str, Column]]] = [
            ((column.heading, column) for column in self.all),
            ((column.shape.schema.get("title", name), column) for name, column in self.sheet.items()),
            self.common.items(),
            (
                (word, by_field[name])
                for name, words in _SYNONYMS.items()
                if name in by_field
                for word in words.split(",")
            ),
            # "Str" and "Dex", where only one field starts so.
            (
                (name[:3], column)
                for name, column in self.sheet.items()
                if sum(other[:3] == name[:3] for other in by_field) == 1
            ),
        ]
        self._by_key: dict[str, Match] = {}
        for rank, some in enumerate(spellings):
            for word, column in some:
                self._by_key.setdefault(key_of(word), Match(column, rank))
        self._rank_with_unit = len(spellings)

    def find(self, heading: str) -> Match | None:
        """The column under a heading as someone typed it, perhaps with a unit: `Load (lb)`."""
        key = key_of(heading[:200])
        if key in self._by_key:
            return self._by_key[key]
        bare = self._by_key.get(re.sub(r"[(\[].*|[%?]$", "", key))
        return bare and Match(bare.column, bare.rank + self._rank_with_unit)

    def misspelt(self, heading: str) -> Column | None:
        """The column whose heading is a letter or two away from an unknown one."""
        key = key_of(heading[:200])
        alike = [each for each in self._by_key if each[:1] == key[:1] and abs(len(each) - len(key)) <= 2]
        near = get_close_matches(key, alike, n=1, cutoff=0.85)
        return self._by_key[near[0]].column if near else None


@cache
def columns_of(rulebook: Rulebook) -> Columns:
    return Columns(rulebook)


def _common_shapes() -> dict[str, Shape]:
    schema = plain(msgspec.json.schema(AddCombatant))
    (fields,) = Shape(schema, schema["$defs"]).records
    words = [{"label": word, "value": size} for word, size in _TOKEN_SIZES.items()]
    own: dict[str, Data] = {
        "size": {"type": "number", "x-choices": words},
        "count": {"type": "integer", "minimum": 0, "maximum": MAX_COMBATANTS},
        "x": {"type": "number"},
        "y": {"type": "number"},
    }
    # Without its default, a value is written out in an export.
    shapes = {
        name: Shape({key: each for key, each in shape.schema.items() if key != "default"}, shape.definitions)
        for name, shape in fields.items()
        if name not in _WITHOUT_COLUMN
    }
    return shapes | {name: Shape(each, {}) for name, each in own.items()}
