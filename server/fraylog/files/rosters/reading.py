"""Reads a roster into checked combatants, or says in which row and column it is wrong."""

import re
from typing import Any, NamedTuple

import msgspec
import webencodings

from fraylog_events.errors import Invalid, Rejected
from fraylog_events.model.commands import MAX_COMBATANTS, AddCombatant
from fraylog_events.model.values import MAX_CELLS, Data, plain
from fraylog_events.rules.rulebook import Rulebook, open_rulebook

from .cells import is_blank, read_cell
from .columns import Column, columns_of
from .grid import table_rows
from .objects import is_json, json_rows
from .rows import Headings, Row

DEFAULT_SIDE = "foes"

_RESAVE = 'Save the sheet as "CSV UTF-8", or copy its rows and paste them.'
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# Around rows that were copied from a chat.
_FENCE = re.compile(r"\A\s*```\w*|```\s*\Z")
# A bestiary with a count of 0 for most of it has more rows than a fight has combatants.
_MAX_ROWS = 5000
_MAX_PROBLEMS = 5
_ALLOWED = {
    "name": "must be text of at most 80 characters.",
    "side": "must be text of at most 80 characters.",
    "alias": "must be text of at most 80 characters.",
    "notes": "must be text of at most 4000 characters.",
    "size": "must be a number from 0.25 to 20.",
    "at": f"x and y must both be numbers from -{MAX_CELLS} to {MAX_CELLS}.",
}


class Roster(NamedTuple):
    # The fields of an `add_combatant` for each, and its `stats`.
    combatants: list[Data]
    # Headings that mean nothing to the ruleset.
    skipped: list[str]


def read_roster(raw: bytes, ruleset: str, options: Data) -> Roster:
    """Raises Rejected."""
    rulebook, text = open_rulebook(ruleset), _FENCE.sub("", _decode(raw))
    if not text.strip():
        raise Rejected("invalid", "This roster is empty.")
    options, headings = rulebook.read_options(options), Headings(columns_of(rulebook))
    from_cells = not is_json(text)
    combatants: list[Data] = []
    problems: list[str] = []
    for number, row in enumerate((table_rows if from_cells else json_rows)(text, headings), 1):
        try:
            combatants += _combatants(row, rulebook, options, from_cells=from_cells)
        except Rejected as error:
            problems.append(error.message)
        if len(problems) == _MAX_PROBLEMS:
            break
        if len(combatants) > MAX_COMBATANTS or number > _MAX_ROWS:
            raise Rejected(
                "too_large", f"A roster can have at most {MAX_COMBATANTS} combatants, in {_MAX_ROWS} rows."
            )
    if problems or not combatants:
        raise Rejected("invalid", " ".join(problems) or "This roster has no combatants.")
    return Roster(combatants, headings.skipped)


def _decode(raw: bytes) -> str:
    if raw.startswith(_WORKBOOKS):
        raise Rejected("invalid", f"This is a workbook. {_RESAVE}")
    try:
        # As a browser reads it: UTF-8, unless a byte order mark says UTF-16.
        text: str = webencodings.decode(raw, "utf-8", "strict")[0]
    except UnicodeDecodeError as error:
        line = len(error.object[: error.end].splitlines())
        raise Rejected(
            "invalid",
            f"Line {line} has a letter in an encoding other than UTF-8, and the file does not say which. {_RESAVE}",
        ) from None
    if "\0" in text:
        raise Rejected("invalid", f"This file is not text in UTF-8. {_RESAVE}")
    return text


def _combatants(row: Row, rulebook: Rulebook, options: Data, *, from_cells: bool) -> list[Data]:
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
    for required in ("name", "side"):
        if not str(common.get(required, "")).strip():
            raise _located(row, required, "is empty. Fill it in, or take out the row if it is no combatant.")
    count = common.pop("count", 1)
    if type(count) is not int or not 0 <= count <= MAX_COMBATANTS:
        raise _located(row, "count", f"must be a whole number from 0 to {MAX_COMBATANTS}.")
    if "x" in common or "y" in common:
        common["at"] = [common.pop("x", None), common.pop("y", None)]
    stats = rulebook.assess_sheet(sheet, options).stats
    name = common["name"]
    copies = [common | {"name": f"{name} {number}" if number > 1 else name} for number in range(1, count + 1)]
    return [_checked(row, each) | {"sheet": sheet, "stats": stats} for each in copies]


def _value(given: Any, column: Column, from_cells: bool) -> Any:
    if not isinstance(given, str) or column.is_text or (not from_cells and "string" in column.shape.types):
        return given
    return None if is_blank(given.strip()) else read_cell(given, column.shape)


def _checked(row: Row, common: Data) -> Data:
    try:
        checked: Data = plain(msgspec.convert(common, AddCombatant))
    except msgspec.ValidationError as error:
        name = re.findall(r"`\$\.(\w+)", str(error))[-1]
        raise _located(row, "x" if name == "at" else name, _ALLOWED.get(name, "must be yes or no.")) from None
    del checked["type"]
    return checked


def _located(row: Row, path: str, problem: str, *, on_sheet: bool = False) -> Rejected:
    """`path` is a field, or leads into one, as `armor[1].weight` does."""
    name, *inside = re.split(r"(?=[.\[])", path)
    typed = [
        heading for column, heading, _ in row.values if (column.field, column.on_sheet) == (name, on_sheet)
    ]
    steps = [f"item {int(step[1:-1]) + 1}" if re.fullmatch(r"\[\d+\]", step) else step[1:] for step in inside]
    return row.problem(typed[0] if typed else name, ": ".join([*steps, problem]))
