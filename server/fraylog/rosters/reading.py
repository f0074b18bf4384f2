"""Reads a roster into checked combatants, or says in which row and column it is wrong."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import chardet
import msgspec

from fraylog_events.errors import Invalid, Rejected
from fraylog_events.model.commands import MAX_COMBATANTS, AddCombatant
from fraylog_events.model.values import MAX_CELLS, Data, plain
from fraylog_events.rules.fields import suggest
from fraylog_events.rules.rulebook import Rulebook, open_rulebook

from .cells import is_blank, read_cell
from .columns import Column, Columns, columns_of
from .grid import read_rows

DEFAULT_SIDE = "foes"

# What spreadsheets save. With more to choose from, a few accents are too often taken for another alphabet.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1251", "cp932")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MAX_PROBLEMS = 5
_ALLOWED = {
    "name": "needs 1 to 80 characters.",
    "side": "needs 1 to 80 characters.",
    "alias": "may have at most 80 characters.",
    "notes": "may have at most 4000 characters.",
    "size": "must be a number from 0.25 to 20.",
    "at": f"x and y must both be numbers from -{MAX_CELLS} to {MAX_CELLS}.",
}


@dataclass
class _Row:
    """One combatant as the file gives it."""

    # "Row 4, column" or "Combatant 4, field".
    place: str
    # Each column with its heading as typed and its value, which may be text that is yet to be read.
    values: list[tuple[Column, str, Any]] = field(default_factory=list)

    def problem(self, heading: str, problem: str) -> Rejected:
        return Rejected("invalid", f'{self.place} "{heading[:80]}": {problem}')


def read_roster(raw: bytes, ruleset: str, options: Data) -> list[Data]:
    """The fields of an `add_combatant` for each combatant, and its `stats`. Raises Rejected."""
    rulebook = open_rulebook(ruleset)
    options, columns, text = rulebook.read_options(options), columns_of(rulebook), _decode(raw)
    is_json = re.match(r'\s*(\[\s*[\[\]{"]|\{\s*["}])', text) is not None
    combatants: list[Data] = []
    problems: list[str] = []
    for row in _json_rows(text, columns) if is_json else _table_rows(text, columns):
        try:
            combatants += _combatants(row, rulebook, options, from_cells=not is_json)
        except Rejected as error:
            problems.append(error.message)
        if len(problems) == _MAX_PROBLEMS:
            break
        if len(combatants) > MAX_COMBATANTS:
            raise Rejected("too_large", f"A roster can have at most {MAX_COMBATANTS} combatants.")
    if problems or not combatants:
        raise Rejected("invalid", " ".join(problems) or "This roster has no combatants.")
    if not is_json:
        # "Raiders" and "raiders" are not meant to fight each other.
        sides: dict[str, str] = {}
        for each in combatants:
            each["side"] = sides.setdefault(each["side"].casefold(), each["side"])
    return combatants


def _decode(raw: bytes) -> str:
    if raw.startswith(_WORKBOOKS):
        raise Rejected(
            "invalid", "This is a workbook. Save the sheet as CSV, or copy its rows and paste them."
        )
    try:
        return raw.decode(
            chardet.detect(raw, include_encodings=_ENCODINGS, max_bytes=len(raw) + 1)["encoding"] or "utf-8"
        )
    except UnicodeError:
        raise Rejected("invalid", "This is not text that can be read. Save it as CSV in UTF-8.") from None


def _table_rows(text: str, columns: Columns) -> Iterator[_Row]:
    for number, cells in read_rows(text, columns):
        yield _Row(f"Row {number}, column", [(column, *cell) for column, cell in cells])


def _json_rows(text: str, columns: Columns) -> Iterator[_Row]:
    try:
        found = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        at = re.search(r"\(byte (\d+)\)", str(error))
        where = f" in line {text.encode()[: int(at[1])].count(10) + 1}" if at else ""
        raise Rejected("invalid", f"This is not valid JSON{where}: {error}.") from None
    listed = found.get("combatants", [found]) if isinstance(found, dict) else found
    for number, each in enumerate(listed if isinstance(listed, list) else [listed], 1):
        if not isinstance(each, dict):
            raise Rejected("invalid", f'Combatant {number} is not an object such as {{"name": "Bert"}}.')
        row = _Row(f"Combatant {number}, field")
        # A preview has `stats`, and an `add_combatant` has `type`.
        given = {key: value for key, value in each.items() if key not in ("stats", "type", "picture")}
        sheet, at_cell = given.pop("sheet", None), given.pop("at", None)
        if not isinstance(sheet, dict | None):
            raise row.problem("sheet", "must be an object.")
        if at_cell is not None:
            if not isinstance(at_cell, list) or len(at_cell) != 2:
                raise row.problem("at", _ALLOWED["at"])
            given |= {columns.common["x"].heading: at_cell[0], columns.common["y"].heading: at_cell[1]}
        # Beside a `sheet`, `size` is the token's. Without one, the keys are the headings of a table.
        for known, values in (
            (columns.common if sheet is not None else {}, given),
            (columns.sheet, sheet or {}),
        ):
            for key, value in values.items():
                column = known.get(key) or columns.find(key)
                if column is None:
                    hint = suggest(key, [each.heading for each in columns.all])
                    raise row.problem(key, f"there is no such field. {hint}")
                row.values.append((column, key, value))
        yield row


def _combatants(row: _Row, rulebook: Rulebook, options: Data, *, from_cells: bool) -> list[Data]:
    common: Data = {"side": DEFAULT_SIDE}
    sheet: Data = {}
    for column, heading, given in row.values:
        try:
            value = _value(given, column, from_cells)
        except Invalid as error:
            raise row.problem(heading, error.problem) from None
        if value is not None:
            (sheet if column.on_sheet else common)[column.field] = value
    try:
        sheet = rulebook.read_sheet(sheet, options)
    except Invalid as error:
        raise _located(row, error.field, error.problem, on_sheet=True) from None
    count = common.pop("count", 1)
    if type(count) is not int or not 0 <= count <= MAX_COMBATANTS:
        raise _located(row, "count", f"must be a whole number from 0 to {MAX_COMBATANTS}.")
    if "x" in common or "y" in common:
        common["at"] = [common.pop("x", None), common.pop("y", None)]
    stats = rulebook.assess_sheet(sheet, options).stats
    name = common.get("name", "")
    copies = [common | {"name": f"{name} {number}" if number > 1 else name} for number in range(1, count + 1)]
    return [_checked(row, each) | {"sheet": sheet, "stats": stats} for each in copies]


def _value(given: Any, column: Column, from_cells: bool) -> Any:
    if not isinstance(given, str) or column.is_text or (not from_cells and "string" in column.shape.types):
        return given
    return None if is_blank(given.strip()) else read_cell(given, column.shape)


def _checked(row: _Row, common: Data) -> Data:
    try:
        checked: Data = plain(msgspec.convert(common, AddCombatant))
    except msgspec.ValidationError as error:
        name = re.findall(r"`\$\.(\w+)", str(error))[-1]
        raise _located(row, "x" if name == "at" else name, _ALLOWED.get(name, "must be yes or no.")) from None
    del checked["type"]
    return checked


def _located(row: _Row, path: str, problem: str, *, on_sheet: bool = False) -> Rejected:
    """`path` is a field, or leads into one, as `armor[1].weight` does."""
    name, *inside = re.split(r"(?=[.\[])", path)
    typed = [
        heading for column, heading, _ in row.values if (column.field, column.on_sheet) == (name, on_sheet)
    ]
    steps = [f"item {int(step[1:-1]) + 1}" if re.fullmatch(r"\[\d+\]", step) else step[1:] for step in inside]
    return row.problem(typed[0] if typed else name, ": ".join([*steps, problem]))
