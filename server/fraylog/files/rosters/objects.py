"""Finds the combatants in JSON: a list of objects, each with a `sheet` or with the sheet's fields in it."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from fraylog_events.errors import Rejected
from fraylog_events.rules.fields import suggest

from .cells import whole_if_can_be
from .rows import Headings, Row

# A preview has `stats`, and an `add_combatant` has `type`.
_PASSED_OVER = ("stats", "type")
_decode = msgspec.json.Decoder(float_hook=lambda text: whole_if_can_be(float(text))).decode


def is_json(text: str) -> bool:
    return re.match(r'\s*(\[\s*[\[\]{"/]|\{\s*["}/]|//.*\n\s*[\[{]|/\*)', text) is not None


def json_rows(text: str, headings: Headings) -> Iterator[Row]:
    """Raises Rejected."""
    try:
        found = _decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        at = re.search(r"\(byte (\d+)\)", str(error))
        where = f" in line {text.encode()[: int(at[1])].count(10) + 1}" if at else ""
        raise Rejected("invalid", f"This is not valid JSON{where}: {error}.") from None
    listed = found.get("combatants", [found]) if isinstance(found, dict) else found
    for number, each in enumerate(listed if isinstance(listed, list) else [listed], 1):
        if not isinstance(each, dict):
            raise Rejected("invalid", f'Combatant {number} is not an object such as {{"name": "Bert"}}.')
        yield _filled(Row(f"Combatant {number}, field"), each, headings)


def _filled(row: Row, fields: dict[str, Any], headings: Headings) -> Row:
    columns = headings.columns
    given = {key: value for key, value in fields.items() if key not in _PASSED_OVER}
    sheet, at = given.pop("sheet", None), given.pop("at", None)
    if not isinstance(sheet, dict | None):
        raise row.problem("sheet", "must be an object.")
    if at is not None:
        if not isinstance(at, list) or len(at) != 2:
            raise row.problem("at", "must be [x, y].")
        row.values += [(columns.common["x"], "at", at[0]), (columns.common["y"], "at", at[1])]
    for key, value in given.items():
        # Beside a `sheet`, `size` is the token's. Without one, the keys are the headings of a table.
        if column := (sheet is not None and columns.common.get(key)) or headings.column(key, row):
            row.values.append((column, key, value))
    for key, value in (sheet or {}).items():
        column = columns.sheet.get(key) or columns.find(key)
        if column is None:
            raise row.problem(key, f"a sheet has no such field. {suggest(key, columns.sheet)}")
        row.values.append((column, key, value))
    return row
