"""Turns a table of cells into rows of combatants."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from fraylog_events.errors import Rejected

from .cells import is_blank
from .columns import Column, Columns
from .guard import unguard
from .rows import MAX_COLUMNS, MAX_ROWS, Cell, Report, Row, too_many_columns, too_many_rows
from .sections import Lines, without_sections

# How many rows, blank ones aside, may stand above the header.
MAX_TITLE_ROWS = 50
_DECIMAL = re.compile(r"[0-9]{1,3}(\.[0-9]+)?")


class Table(NamedTuple):
    # As a spreadsheet numbers it.
    header_row: int
    headings: list[str]
    body: Iterable[list[str]]
    # What parts the cells, if someone may also have typed it within one.
    delimiter: str = ""


def header_score(cells: list[str], columns: Columns) -> int:
    """How many known headings a row has, or 0 if none is for the name."""
    known = {match.column.heading for each in set(cells) if (match := columns.find(unguard(each)))}
    return len(known) if "name" in known else 0


def no_header() -> Rejected:
    return Rejected(
        "invalid",
        'No row has the heading "name". Put headings above the combatants; the template has them all.',
    )


def table_rows(table: Table, report: Report) -> list[Row]:
    """Raises Rejected."""
    headings = _texts(table.headings)
    if len(headings) > MAX_COLUMNS:
        raise too_many_columns()
    placed = report.place_columns(headings, Row(table.header_row))
    lines = without_sections(_lines(table, headings, report), placed, report)
    for index, column in enumerate(placed):
        if column and column.shape.schema.get("title", "").endswith("%"):
            _scale_percentages(lines, index)
    return [_row(number, texts, headings, placed, report) for number, texts in lines.items()]


def _texts(cells: list[str]) -> list[str]:
    """Without the empty cells at the end, of which a spreadsheet may save thousands."""
    end = next((end for end in range(len(cells), 0, -1) if cells[end - 1]), 0)
    return [cell and unguard(cell) for cell in cells[:end]]


def _lines(table: Table, headings: list[str], report: Report) -> Lines:
    """Each row that has anything in it, with a cell for every heading."""
    lines: Lines = {}
    for number, cells in enumerate(table.body, table.header_row + 1):
        # Rules are drawn with dashes, and a long table may repeat its header.
        if not "".join(cells).strip(" -:\u00a0\t\x1a") or (texts := _texts(cells)) == headings:
            continue
        if len(lines) == MAX_ROWS:
            raise too_many_rows()
        if table.delimiter and any(texts[len(table.headings) :]):
            report.problems.append(
                f'Row {number}, column {len(texts)}: "{texts[-1][:80]}" has no heading. Add one, or put '
                f"quotation marks around a cell that holds a {table.delimiter!r}."
            )
        else:
            lines[number] = texts + [""] * (len(headings) - len(texts))
    return lines


def _scale_percentages(lines: Lines, index: int) -> None:
    """A workbook stores 45% as 0.45. No skill has a fraction, so a column with one is stored that way."""
    numbers = {row: float(texts[index]) for row, texts in lines.items() if _DECIMAL.fullmatch(texts[index])}
    if any(number % 1 for number in numbers.values()) and max(numbers.values()) <= 5:
        for row, number in numbers.items():
            lines[row][index] = str(round(number * 100))


def _row(
    number: int, texts: list[str], headings: list[str], placed: list[Column | None], report: Report
) -> Row:
    row = Row(number)
    for index, text in enumerate(texts):
        heading, column = (headings[index], placed[index]) if index < len(placed) else ("", None)
        if column:
            row.cells.append(Cell(column, heading, text))
        elif not heading and not is_blank(text):
            report.skip(f"column {index + 1}", "It has no heading.")
        elif not (is_blank(text) or heading.startswith("#")):
            row.others[heading] = "\n".join(filter(None, [row.others.get(heading), text]))
    return row
