"""Combatants as a file gives them, before they are checked, and all that there is to say about the file."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from fraylog_events.errors import Rejected

from .columns import Column, Columns

MAX_COLUMNS = 300
# A bestiary with a count of 0 for most of it has more rows than a fight has combatants.
MAX_ROWS = 5000


class Cell(NamedTuple):
    column: Column
    # As it was typed.
    heading: str
    # It may be text that is yet to be read.
    value: Any


@dataclass
class Row:
    number: int
    is_json: bool = False
    cells: list[Cell] = field(default_factory=list)
    # The text under headings that name no column, which the ruleset may yet read.
    others: dict[str, str] = field(default_factory=dict)

    def problem(self, heading: str, problem: str) -> str:
        place = f"Combatant {self.number}, field" if self.is_json else f"Row {self.number}, column"
        return f'{place} "{heading[:80]}": {problem}'


@dataclass
class Report:
    """People keep more in a spreadsheet than a fight needs. What is passed over is named here."""

    columns: Columns
    # The headings of the columns that were not read.
    skipped: list[str] = field(default_factory=list)
    # Sentences about what else was passed over, and why.
    warnings: list[str] = field(default_factory=list)
    # With any of these, the roster is refused.
    problems: list[str] = field(default_factory=list)

    def place_columns(self, headings: list[str], row: Row) -> list[Column | None]:
        """The column under each heading, or None for one that is skipped."""
        matches = [None if heading.startswith("#") else self.columns.find(heading) for heading in headings]
        best: dict[str, int] = {}
        for _, index, name in sorted(
            (match.rank, index, match.column.heading) for index, match in enumerate(matches) if match
        ):
            best.setdefault(name, index)
        placed: list[Column | None] = []
        for index, (heading, match) in enumerate(zip(headings, matches, strict=True)):
            chosen = best[match.column.heading] if match else None
            placed.append(match.column if match and chosen == index else None)
            if match is None or chosen is None:
                self.skip_unknown(heading, row)
            elif chosen != index and matches[chosen] == match:
                problem = f'there are two columns for "{match.column.heading}". To skip one, start it with #.'
                self.problems.append(row.problem(heading, problem))
            elif chosen != index:
                self.skip(heading, f'"{headings[chosen][:80]}" was read in its place.')
        return placed

    def skip_unknown(self, heading: str, row: Row) -> None:
        if not heading or heading[:80] in self.skipped:
            return
        meant = None if heading.startswith("#") else self.columns.misspelt(heading)
        if meant and meant.keeps_a_secret:
            # Skipping it would show the players what it was meant to hide.
            problem = f"there is no such column. Did you mean {meant.heading}? To skip it, start it with #."
            self.problems.append(row.problem(heading, problem))
        self.skip(heading, f"Did you mean {meant.heading}?" if meant else "")

    def skip(self, heading: str, why: str = "") -> None:
        """Raises Rejected if there are too many."""
        if heading[:80] in self.skipped:
            return
        if len(self.skipped) == MAX_COLUMNS:
            raise too_many_columns()
        self.skipped.append(heading[:80])
        if why:
            self.warnings.append(f'"{heading[:80]}" is left out. {why}')

    def take_back(self, headings: Collection[str]) -> None:
        """For skipped columns that have been read after all."""
        short = {heading[:80] for heading in headings}
        notices = tuple([f'"{heading}" is left out.' for heading in short])
        self.skipped[:] = [each for each in self.skipped if each not in short]
        self.warnings[:] = [each for each in self.warnings if not each.startswith(notices)]


def too_many_columns() -> Rejected:
    return Rejected("too_large", f"A roster can have at most {MAX_COLUMNS} columns.")


def too_many_rows() -> Rejected:
    return Rejected("too_large", f"A roster can have at most {MAX_ROWS} rows.")
