"""Finds the header and the rows in a table as a spreadsheet saves or copies it."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from fraylog_events.errors import Rejected

from .columns import Column, Columns
from .guard import unguard
from .rows import Headings, Row

_DELIMITERS = ",;\t|"
# How many lines, blank ones aside, may stand above the header, and how many its wrapped headings may take.
_MAX_TITLE_LINES = 50
_MAX_HEADER_LINES = 50
_MAX_HEADER_LENGTH = 20_000
_MAX_COLUMNS = 300


class _Header(NamedTuple):
    first_line: int
    line_count: int
    delimiter: str
    headings: list[str]


def table_rows(text: str, headings: Headings) -> Iterator[Row]:
    """Each row that has anything in it, under the number that a spreadsheet shows. Raises Rejected."""
    lines = io.StringIO(text, newline="").readlines()
    header = _find_header(lines, headings.columns)
    number = header.first_line + 1
    placed = _place_columns(header, headings, _row(number))
    body = lines[header.first_line + header.line_count :]
    try:
        # Strict, or one stray quotation mark would swallow the rows after it in silence.
        for raw in csv.reader(body, delimiter=header.delimiter, skipinitialspace=True, strict=True):
            number += 1
            # Rules are drawn with dashes, and a long table may repeat its header.
            if "".join(raw).strip(" -:\u00a0\t\x1a") and (texts := _texts(raw)) != header.headings:
                yield _filled(_row(number), texts, header, placed)
    except csv.Error:
        raise Rejected(
            "invalid",
            f"Row {number + 1}: a cell opens with a quotation mark and does not end with one, or is too long.",
        ) from None


def _row(number: int) -> Row:
    return Row(f"Row {number}, column")


def _texts(raw: list[str]) -> list[str]:
    """Without the empty cells at the end, of which a spreadsheet may save thousands."""
    while raw and not raw[-1]:
        raw.pop()
    return [cell and unguard(cell) for cell in raw]


def _find_header(lines: list[str], columns: Columns) -> _Header:
    """The row with a `name` heading and the most known headings; of equals, the first."""
    best, best_known = None, 0
    filled = (each for each in enumerate(lines) if each[1].strip(f'{_DELIMITERS} "\r\n'))
    for index, _ in islice(filled, _MAX_TITLE_LINES):
        start = "".join(lines[index : index + _MAX_HEADER_LINES])[:_MAX_HEADER_LENGTH]
        for delimiter in _DELIMITERS:
            reader = csv.reader(io.StringIO(start, newline=""), delimiter=delimiter, skipinitialspace=True)
            headings = _texts(next(reader))
            known = {column.heading for each in set(headings) if (column := columns.find(each))}
            if "name" in known and len(known) > best_known:
                best, best_known = _Header(index, reader.line_num, delimiter, headings), len(known)
    if best is None:
        raise Rejected(
            "invalid",
            'No row has the heading "name". Put headings above the combatants; the template has them all.',
        )
    return best


def _place_columns(header: _Header, headings: Headings, row: Row) -> list[Column | None]:
    if len(header.headings) > _MAX_COLUMNS:
        raise Rejected("too_large", f"A roster can have at most {_MAX_COLUMNS} columns.")
    placed: list[Column | None] = []
    for heading in header.headings:
        column = headings.column(heading, row)
        if column and column in placed:
            raise row.problem(heading, f'there are two columns for "{column.heading}".')
        placed.append(column)
    return placed


def _filled(row: Row, texts: list[str], header: _Header, placed: list[Column | None]) -> Row:
    texts += [""] * (len(placed) - len(texts))
    for index, text in enumerate(texts):
        heading, column = (header.headings[index], placed[index]) if index < len(placed) else ("", None)
        if column:
            row.values.append((column, heading, text))
        elif text and not heading:
            raise Rejected(
                "invalid",
                f'{row.place} {index + 1}: "{text[:80]}" has no heading. Add one, or put quotation marks '
                f"around a cell that holds a {header.delimiter!r}.",
            )
    return row
