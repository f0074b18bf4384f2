"""Splits text into a table's cells: CSV as spreadsheets save it, pasted rows, or a Markdown table."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from fraylog_events.errors import Rejected

from .columns import Columns
from .tables import MAX_TITLE_ROWS, Table, header_score, no_header

_DELIMITERS = ",;\t|"
# Wrapped headings take several lines.
_MAX_HEADER_LINES = 50
_MAX_HEADER_LENGTH = 20_000


def delimited_table(text: str, columns: Columns) -> Table:
    """The header is the line, with its delimiter, that has the most known headings. Raises Rejected."""
    lines = io.StringIO(text, newline="").readlines()
    best, best_score = None, 0
    filled = (index for index, line in enumerate(lines) if line.strip(f'{_DELIMITERS} "\r\n'))
    for index in islice(filled, MAX_TITLE_ROWS):
        start = "".join(lines[index : index + _MAX_HEADER_LINES])[:_MAX_HEADER_LENGTH]
        for delimiter in _DELIMITERS:
            reader = csv.reader(io.StringIO(start, newline=""), delimiter=delimiter, skipinitialspace=True)
            headings = next(reader)
            if (score := header_score(headings, columns)) > best_score:
                best, best_score = (index, reader.line_num, delimiter, headings), score
    if best is None:
        raise no_header()
    index, line_count, delimiter, headings = best
    body = _split("".join(lines[index + line_count :]), delimiter, index + 2)
    # Nobody types a tab within a cell, so a cell beyond the last heading is then no sign of a slip.
    return Table(index + 1, headings, body, "" if delimiter == "\t" else delimiter)


def _split(body: str, delimiter: str, first_row: int) -> Iterator[list[str]]:
    lines = io.StringIO(_with_quotes_mended(body, delimiter), newline="")
    number = first_row
    try:
        # Strict, or one stray quotation mark would swallow the rows after it in silence.
        for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True):
            yield cells
            number += 1
    except csv.Error:
        raise Rejected(
            "invalid",
            f"Row {number}: a cell opens with a quotation mark and does not end with one, or is too long.",
        ) from None


def _with_quotes_mended(body: str, delimiter: str) -> str:
    """Quotes a cell that only starts with quoted words, as `"Lefty" Lou` does, so that it is read as typed."""
    ends = re.escape(delimiter) + r"\r\n"
    cell = rf'(?<![^{ends}]) *+(?:("(?:[^"]++|"")*+") *+(?![^{ends}])|("[^"\r\n]*+"[^{ends}]*+))'
    return re.sub(cell, lambda found: found[1] or '"' + found[2].replace('"', '""') + '"', body)
