"""Finds the combatants in JSON: a list of objects, each with a `sheet` or with the sheet's fields in it."""

import re
from collections.abc import Sequence
from typing import Any

import msgspec

from fraylog.files.documents import json_problem
from fraylog_events.errors import Rejected

from .cells import whole_if_can_be
from .rows import MAX_COLUMNS, MAX_ROWS, Cell, Report, Row, too_many_columns, too_many_rows

# A preview has `stats`, and an `add_combatant` has `type`.
_PASSED_OVER = ("stats", "type")
_decode = msgspec.json.Decoder(float_hook=lambda text: whole_if_can_be(float(text))).decode


def is_json(text: str) -> bool:
    return re.match(r'\s*(\[\s*[\[\]{"/]|\{\s*["}/]|//.*\n\s*[\[{]|/\*)', text) is not None


def json_objects(text: str, report: Report) -> list[Any]:
    """The list may be wrapped in an object, as under `combatants` or `results`. Raises Rejected."""
    try:
        found = _decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Rejected("invalid", f"This is not valid JSON: {json_problem(error, text.encode())}.") from None
    if isinstance(found, list):
        return found
    lists = {
        key: each for key, each in found.items() if isinstance(each, list) and any(map(_is_object, each))
    }
    if "combatants" in found:
        return found["combatants"] if isinstance(found["combatants"], list) else [found["combatants"]]
    named = any((match := report.columns.find(key)) and match.column.heading == "name" for key in found)
    return next(iter(lists.values())) if len(lists) == 1 and not named else [found]


def object_rows(objects: Sequence[Any], report: Report) -> list[Row]:
    """Raises Rejected."""
    if len(objects) > MAX_ROWS:
        raise too_many_rows()
    report.problems += [
        f'Combatant {number} is not an object such as {{"name": "Bert"}}.'
        for number, each in enumerate(objects, 1)
        if not _is_object(each)
    ]
    return [_row(number, each, report) for number, each in enumerate(objects, 1) if _is_object(each)]


def _is_object(value: object) -> bool:
    return isinstance(value, dict)


def _row(number: int, fields: dict[str, Any], report: Report) -> Row:
    row, columns = Row(number, is_json=True), report.columns
    given = {key: value for key, value in fields.items() if key not in _PASSED_OVER}
    sheet, at = given.pop("sheet", None), given.pop("at", None)
    if isinstance(at, list) and len(at) == 2:
        row.cells += [Cell(columns.common[axis], "at", each) for axis, each in zip("xy", at, strict=True)]
    elif at is not None:
        report.problems.append(row.problem("at", "must be [x, y]."))
    if isinstance(sheet, dict):
        # Beside a `sheet`, `size` is the token's. Without one, the keys are the headings of a table.
        for source, known in ((given, columns.common), (sheet, columns.sheet)):
            row.cells += [Cell(known[key], key, source.pop(key)) for key in known if key in source]
        given |= sheet
    elif sheet is not None:
        report.problems.append(row.problem("sheet", "must be an object."))
    if len(given) > MAX_COLUMNS:
        raise too_many_columns()
    placed = report.place_columns(list(given), row)
    row.cells += [Cell(column, *each) for column, each in zip(placed, given.items(), strict=True) if column]
    row.others = {
        key: value if isinstance(value, str) else msgspec.json.encode(value).decode()
        for column, (key, value) in zip(placed, given.items(), strict=True)
        if not (column or key.startswith("#") or value in (None, "", [], {}))
    }
    return row
