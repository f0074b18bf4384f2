"""The columns of a ruleset's roster: those of any combatant, and one for each field of its sheet."""

import re
from difflib import get_close_matches
from functools import cache
from typing import NamedTuple

from fraylog_events.model.values import plain
from fraylog_events.rules.rulebook import Rulebook

from .shapes import Shape, key_of

_BEFORE_SHEET = {"name": "string", "side": "string", "count": "integer"}
_AFTER_SHEET = {
    "hidden": "boolean",
    "alias": "string",
    "notes": "string",
    "open": "boolean",
    "playable": "boolean",
    "size": "number",
    "x": "number",
    "y": "number",
}
_SYNONYMS = {"team": "side", "faction": "side", "quantity": "count", "qty": "count", "note": "notes"}


class Column(NamedTuple):
    heading: str
    field: str
    on_sheet: bool
    shape: Shape

    @property
    def is_text(self) -> bool:
        """Whether a cell is taken as it stands, whatever it looks like."""
        return not self.on_sheet and self.shape.types == {"string"}


class Columns:
    def __init__(self, rulebook: Rulebook) -> None:
        schemas = plain(rulebook.schemas())
        (fields,) = Shape(schemas["sheet"], schemas["$defs"]).records
        # A sheet may have a `size` of its own; the token's is then `token_size`.
        before = [
            Column(name, name, False, Shape({"type": type}, {})) for name, type in _BEFORE_SHEET.items()
        ]
        sheet = [
            Column(f"sheet_{name}" if name in _BEFORE_SHEET else name, name, True, shape)
            # Every sheet inherits `acts`, and few rows have any.
            for name, shape in sorted(fields.items(), key=lambda each: each[0] == "acts")
        ]
        after = [
            Column(
                f"token_{name}" if name in (*fields, "size") else name, name, False, Shape({"type": type}, {})
            )
            for name, type in _AFTER_SHEET.items()
        ]
        self.all = [*before, *sheet, *after]
        self.sheet = {column.field: column for column in sheet}
        self.common = {column.field: column for column in (*before, *after)}
        # Later ones win.
        spellings = [
            *((word, self.common[field]) for word, field in _SYNONYMS.items()),
            *self.common.items(),
            *((column.shape.schema.get("title", column.field), column) for column in sheet),
            *((column.heading, column) for column in self.all),
        ]
        self._by_key = {key_of(word): column for word, column in spellings}
        # "Str" and "Dex", where only one column starts so.
        self._by_start = {
            key[:3]: column
            for key, column in self._by_key.items()
            if column.on_sheet
            and all(other == column for word, other in self._by_key.items() if word[:3] == key[:3])
        }

    def find(self, heading: str) -> Column | None:
        """The column under a heading as someone typed it, perhaps with a unit: `Load (lb)`."""
        key = key_of(heading[:200])
        bare = re.sub(r"[(\[].*|%$", "", key)
        return self._by_key.get(key) or self._by_key.get(bare) or self._by_start.get(bare)

    def alike(self, heading: str) -> list[str]:
        """The headings of which an unknown one may be a slip, a short form or a long one."""
        key = key_of(heading[:200])
        near = get_close_matches(key, self._by_key, cutoff=0.75)
        near += [
            each for each in self._by_key if min(len(each), len(key)) >= 3 and (each in key or key in each)
        ]
        return list(dict.fromkeys(self._by_key[each].heading for each in near))[:3]


@cache
def columns_of(rulebook: Rulebook) -> Columns:
    return Columns(rulebook)
