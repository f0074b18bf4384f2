"""Finds the header and the rows in a table as a spreadsheet saves or copies it."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from fraylog_events.errors import Rejected
from fraylog_events.rules.fields import suggest

from .columns import Column, Columns
from .guard import unguard

_DELIMITERS = ",;\t|"
# How many lines, blank ones aside, may stand above the header, and how long a header can be.
_MAX_TITLE_LINES = 50
_MAX_HEADER_LENGTH = 50_000


class Cell(NamedTuple):
    # The column's heading as it was typed.
    heading: str
    text: str


class _Header(NamedTuple):
    line: int
    delimiter: str
    headings: list[str]


def read_rows(text: str, columns: Columns) -> Iterator[tuple[int, list[tuple[Column, Cell]]]]:
    """Each row that has anything in it, under the number that a spreadsheet shows. Raises Rejected."""
    lines = io.StringIO(text, newline="").readlines()
    header = _find_header(lines, columns)
    placed = _place_columns(header, columns)
    number = header.line + 1
    try:
        for raw in _reader(lines[header.line + 1 :], header.delimiter):
            number += 1
            # Rules are drawn with dashes, and a long table may repeat its header.
            if not "".join(raw).strip(" -:\u00a0\t\x1a") or _texts(raw) == header.headings:
                continue
            yield number, list(_cells(number, _texts(raw), header, placed))
    except csv.Error:
        raise Rejected(
            "invalid",
            f"Row {number + 1}: a cell opens with a quotation mark and does not end with one, or is too long.",
        ) from None


def _reader(lines: list[str], delimiter: str) -> Iterator[list[str]]:
    # Strict, or one stray quotation mark would swallow the rows after it in silence.
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)


def _texts(raw: list[str]) -> list[str]:
    return [cell and unguard(cell) for cell in raw]


def _find_header(lines: list[str], columns: Columns) -> _Header:
    """The line with a `name` heading and the most known headings; of equals, the first."""
    best, best_known = None, 0
    filled = (each for each in enumerate(lines) if each[1].strip(f'{_DELIMITERS} "\r\n'))
    for index, line in islice(filled, _MAX_TITLE_LINES):
        if "name" not in line.casefold() or len(line) > _MAX_HEADER_LENGTH:
            continue
        for delimiter in _DELIMITERS:
            headings = _texts(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)))
            known = {column.heading for each in headings if each and (column := columns.find(each))}
            if "name" in known and len(known) > best_known:
                best, best_known = _Header(index, delimiter, headings), len(known)
    if best is None:
        raise Rejected(
            "invalid",
            'There is no header row. Put one above the combatants, with a column "name"; the template has them all.',
        )
    return best


def _place_columns(header: _Header, columns: Columns) -> list[Column | None]:
    placed: list[Column | None] = []
    for heading in header.headings:
        column = None if heading.startswith("#") else columns.find(heading)
        where = f'Row {header.line + 1}, column "{heading[:80]}"'
        if column is None and heading and not heading.startswith("#"):
            hint = suggest(heading, [each.heading for each in columns.all])
            raise Rejected(
                "invalid", f"{where}: there is no such column. {hint} To skip it, start it with #."
            )
        if column and column in placed:
            raise Rejected("invalid", f'{where}: there are two columns for "{column.heading}".')
        placed.append(column)
    return placed


def _cells(
    number: int, texts: list[str], header: _Header, placed: list[Column | None]
) -> Iterator[tuple[Column, Cell]]:
    # Spreadsheets leave out the empty cells at the end of a row.
    texts += [""] * (len(placed) - len(texts))
    for index, text in enumerate(texts):
        heading, column = (header.headings[index], placed[index]) if index < len(placed) else ("", None)
        if column:
            yield column, Cell(heading, text)
        elif text and not heading:
            raise Rejected(
                "invalid",
                f'Row {number}, column {index + 1}: "{text[:80]}" has no heading. Add one, or put quotation marks '
                f"around a cell that holds a {header.delimiter!r}.",
            )
