"""A combatant as a file gives it, before it is checked, and what the file's headings mean."""

from dataclasses import dataclass, field
from typing import Any

from fraylog_events.errors import Rejected

from .columns import Column, Columns

_MAX_SKIPPED = 200


@dataclass
class Row:
    # "Row 4, column" or "Combatant 4, field".
    place: str
    # Each column with its heading as typed and its value, which may be text that is yet to be read.
    values: list[tuple[Column, str, Any]] = field(default_factory=list)

    def problem(self, heading: str, problem: str) -> Rejected:
        return Rejected("invalid", f'{self.place} "{heading[:80]}": {problem}')


@dataclass
class Headings:
    """Those of one file. People keep more in a spreadsheet than a fight needs, so some are `skipped`."""

    columns: Columns
    skipped: list[str] = field(default_factory=list)

    def column(self, heading: str, row: Row) -> Column | None:
        """Raises Rejected for what looks like a slip: skipping that would give a wrong sheet."""
        marked = heading.startswith("#")
        column = None if marked else self.columns.find(heading)
        if column or not heading or heading[:80] in self.skipped:
            return column
        if not marked and (alike := self.columns.alike(heading)):
            hint = f"Did you mean {' or '.join(alike)}?"
            raise row.problem(heading, f"there is no such column. {hint} To skip it, start it with #.")
        if len(self.skipped) == _MAX_SKIPPED:
            raise Rejected("too_large", f"A roster can have at most {_MAX_SKIPPED} columns that are skipped.")
        self.skipped.append(heading[:80])
        return None
