"""Checks a roster's rows against the rules, and finds every problem at once."""

import random
import re
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from fraylog_events.dice import faces_of
from fraylog_events.dice.notation import Expression
from fraylog_events.errors import Invalid, Rejected
from fraylog_events.model.commands import MAX_COMBATANTS, AddCombatant
from fraylog_events.model.text import one_line
from fraylog_events.model.values import MAX_CELLS, Data, plain
from fraylog_events.rules.reading import convert
from fraylog_events.rules.rulebook import Rulebook

from .cells import is_blank, read_cell, read_dice
from .columns import Column
from .rows import Cell, Report, Row

DEFAULT_SIDE = "foes"

# A column with this many unreadable cells, and fewer readable ones, is from another game.
_FOREIGN_FROM = 10
# Explaining a fault takes time, so the columns are judged once there are this many.
_ENOUGH_FAULTS = 1000


class Group(NamedTuple):
    """The combatants of one row: the fields of an `add_combatant` for each, and its `stats`."""

    copies: list[Data]
    # Whether the row is complete and has no count, as in an export.
    exported: bool


class _Fault(NamedTuple):
    row: Row
    heading: str
    problem: str
    # The column, if the fault lies in one that may be skipped.
    column: Column | None


def check_rows(
    rows: list[Row], rulebook: Rulebook, options: Data, report: Report, *, once_each: bool = False
) -> list[Group]:
    """Columns that the rules cannot read are skipped. Other faults are added to the report. Raises Rejected.

    With `once_each`, a row gives one combatant whatever its count, and there may be more than a fight holds.
    """
    unread: set[str] = set()
    while True:
        checker = _Checker(rulebook, options, unread, once_each)
        groups = [checker.group(row) for row in rows if len(checker.faults) < _ENOUGH_FAULTS]
        foreign = checker.foreign_columns()
        if not foreign:
            report.problems += [each.row.problem(each.heading, each.problem) for each in checker.faults]
            return groups
        for heading, fault in foreign.items():
            report.skip(
                fault.heading,
                f"These rules cannot read it. {fault.row.problem(fault.heading, fault.problem)}",
            )
            unread |= {"x", "y"} if heading in ("x", "y") else {heading}


class _Checker:
    """One pass over the rows, without the columns whose headings are `unread`."""

    def __init__(self, rulebook: Rulebook, options: Data, unread: set[str], once_each: bool) -> None:
        self._rulebook = rulebook
        self._options = options
        self._unread = unread
        self._once_each = once_each
        self._filled: Counter[str] = Counter()
        self._combatants = 0
        self.faults: list[_Fault] = []

    def foreign_columns(self) -> dict[str, _Fault]:
        """The first fault of each column that has no readable cell, or few among many."""
        by_column: dict[str, list[_Fault]] = {}
        for fault in self.faults:
            if fault.column:
                by_column.setdefault(fault.column.heading, []).append(fault)
        return {
            heading: faults[0]
            for heading, faults in by_column.items()
            if len(faults) >= min(self._filled[heading], max(_FOREIGN_FROM, self._filled[heading] // 2 + 1))
        }

    def group(self, row: Row) -> Group:
        cells = [cell for cell in row.cells if cell.column.heading not in self._unread]
        counts = [cell for cell in cells if cell.column.heading == "count"]
        count = 1 if self._once_each else self._count(row, counts)
        if not count:
            return Group([], False)
        common = self._common(
            row, [cell for cell in cells if not cell.column.on_sheet and cell not in counts]
        )
        sheet = self._values(row, [cell for cell in cells if cell.column.on_sheet])
        has_dice = any(isinstance(value, _Dice) for value in sheet.values())
        sheets = [self._sheet(row, sheet) for _ in range(count if has_dice else 1)]
        whole = {cell.column.field for cell in row.cells if cell.column.on_sheet} >= sheets[0]["sheet"].keys()
        return Group([common | sheets[index % len(sheets)] for index in range(count)], whole and not counts)

    def _count(self, row: Row, cells: list[Cell]) -> int:
        count = _rolled(self._values(row, cells)).get("count", 1)
        if type(count) is not int or not 0 <= count <= MAX_COMBATANTS:
            self._fault(row, "count", f"must be a whole number from 0 to {MAX_COMBATANTS}.")
            return 1
        self._combatants += count
        # With faults, the count's own column may yet turn out to hold something else.
        if self._combatants > MAX_COMBATANTS and not any(each.column for each in self.faults):
            raise Rejected(
                "too_large",
                f"A roster can add at most {MAX_COMBATANTS} combatants. A count of 0 leaves a row out, "
                "and the library takes more.",
            )
        return count if self._combatants <= MAX_COMBATANTS else min(count, 1)

    def _common(self, row: Row, cells: list[Cell]) -> Data:
        earlier_faults, values = len(self.faults), _rolled(self._values(row, cells))
        at = [values.pop(axis, None) for axis in "xy"]
        if all(type(each) in (int, float) and abs(each) <= MAX_CELLS for each in at):
            values["at"] = at
        elif at != [None, None] and len(self.faults) == earlier_faults:
            problem = f"x and y must both be numbers from -{MAX_CELLS} to {MAX_CELLS}."
            self._fault(row, "y" if at[0] is None else "x", problem)
        values = {"name": "", "side": DEFAULT_SIDE} | values
        for required in ("name", "side"):
            if isinstance(values[required], str):
                values[required] = one_line(values[required])
            if values[required] == "":
                self._fault(row, required, "is empty. Fill it in, or take out the row if it is no combatant.")
                del values[required]

        def read(fields: Data) -> Data:
            # The stand-ins let the other fields be checked after a fault in a required one.
            checked: Data = plain(convert({"name": "?", "side": "?"} | fields, AddCombatant, "combatant"))
            del checked["type"]
            return checked

        return self._without_faults(row, values, read, on_sheet=False)

    def _sheet(self, row: Row, values: Data) -> Data:
        """The `sheet` and `stats` of one copy. Values that are at fault leave `values`, so each is named once."""
        rulebook, options = self._rulebook, self._options
        sheet = self._without_faults(
            row, values, lambda fields: rulebook.read_sheet(_rolled(fields), options), on_sheet=True
        )
        return {"sheet": sheet, "stats": rulebook.assess_sheet(sheet, options).stats}

    def _values(self, row: Row, cells: list[Cell]) -> Data:
        values: Data = {}
        for column, _, given in cells:
            try:
                value = _value(given, column, row.is_json)
            except Invalid as error:
                self._filled[column.heading] += 1
                self._fault(row, column.field, error.problem, on_sheet=column.on_sheet)
                continue
            if value is not None:
                values[column.field] = value
                self._filled[column.heading] += value not in ("", [])
        return values

    def _without_faults(
        self, row: Row, values: Data, read: Callable[[Data], Data], *, on_sheet: bool
    ) -> Data:
        """The rules name one fault at a time, so each is noted and its field taken out, until the rest passes."""
        while True:
            try:
                return read(values)
            except Invalid as error:
                if not values:
                    raise
                field = self._fault(row, error.field, error.problem, on_sheet=on_sheet)
                if values.pop(field, None) is None:
                    values.clear()

    def _fault(self, row: Row, path: str, problem: str, *, on_sheet: bool = False) -> str:
        """`path` is a field, or leads into one, as `armor[1].weight` does. Returns that field."""
        field, *inside = re.split(r"(?=[.\[])", path)
        steps = [
            f"item {int(step[1:-1]) + 1}" if re.fullmatch(r"\[\d+\]", step) else step[1:] for step in inside
        ]
        cell = next(
            (each for each in row.cells if (each.column.field, each.column.on_sheet) == (field, on_sheet)),
            None,
        )
        column = cell.column if cell and cell.value not in (None, "") else None
        needed = column and (column.keeps_a_secret or column.heading in ("name", "side"))
        heading = cell.heading if cell else field
        self.faults.append(_Fault(row, heading, ": ".join([*steps, problem]), None if needed else column))
        return field


class _Dice(NamedTuple):
    """Dice in a cell for a whole number. A roll beyond the field's bounds gives the nearest value within them."""

    expression: Expression
    lowest: float
    highest: float

    def roll(self) -> int:
        rolled = self.expression.throw(lambda sides: random.choice(faces_of(sides)))
        least, most = self.expression.root.span
        if most < self.lowest or least > self.highest:
            return rolled
        return int(min(max(rolled, self.lowest), self.highest))


def _rolled(values: Data) -> Data:
    return {field: value.roll() if isinstance(value, _Dice) else value for field, value in values.items()}


def _value(given: Any, column: Column, is_json: bool) -> Any:
    if not isinstance(given, str) or column.is_text or (is_json and "string" in column.shape.types):
        return given
    if is_blank(given.strip()):
        return None
    if "integer" in column.shape.types and (dice := read_dice(given)):
        return _Dice(dice, *column.shape.bounds)
    return read_cell(given, column.shape)
