"""Writes combatants as CSV or JSON that `read_roster` reads back equal."""

import csv
import io
from collections.abc import Iterable, Iterator

import msgspec

from fraylog_events.knowledge import is_concealed
from fraylog_events.model.commands import AddCombatant
from fraylog_events.model.conditions import Condition, condition_key
from fraylog_events.model.state import Combatant, Fight, Table
from fraylog_events.model.text import one_line
from fraylog_events.model.values import Data, plain
from fraylog_events.rules.rulebook import open_rulebook

from .cells import write_cell
from .checking import DEFAULT_SIDE
from .columns import Column, columns_of
from .guard import guard

_TEMPLATE_ROWS = 3


def fields_to_add(combatant: Combatant | AddCombatant, *, but: str) -> Data:
    """The fields of the `add_combatant` that would add it again, unhurt."""
    names = [
        name
        for name in AddCombatant.__struct_fields__
        if hasattr(combatant, name) and name not in (but, "turn")
    ]
    return {name: getattr(combatant, name) for name in names}


def kept_conditions_named(fight: Fight, sheet: Data) -> list[Condition]:
    """Those of the GM's own making that the sheet's acts and riders give."""
    named = {condition_key(one_line(name)) for name in _conditions_in(sheet)}
    return [each for each in fight.kept_conditions if condition_key(each.name) in named]


def _conditions_in(data: object) -> Iterator[str]:
    if isinstance(data, dict):
        if isinstance(name := data.get("condition"), str):
            yield name
        data = list(data.values())
    for each in data if isinstance(data, list | tuple) else ():
        yield from _conditions_in(each)


def roster_entries(table: Table, fight: Fight) -> list[Data]:
    """Without the values that are defaults, and without pictures, which belong to their encounter.

    Fog and walls stay behind too, so those whom they conceal are written as hidden.
    """
    entries: list[Data] = []
    for id, combatant in fight.combatants.items():
        fields = fields_to_add(combatant, but="picture")
        fields["hidden"] |= is_concealed(fight, combatant) and not table.is_played(id)
        entries.append(plain(AddCombatant(**fields)))
        del entries[-1]["type"]
    return entries


def write_json(combatants: list[Data]) -> bytes:
    return msgspec.json.format(msgspec.json.encode(combatants)) + b"\n"


def write_csv(combatants: Iterable[Data], ruleset: str, *, counts: bool = False) -> bytes:
    columns = [each for each in columns_of(open_rulebook(ruleset)).all if counts or each.heading != "count"]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(column.heading for column in columns)
    writer.writerows([_cell(each, column) for column in columns] for each in combatants)
    # Without a byte order mark, Excel takes UTF-8 for the system's code page.
    return text.getvalue().encode("utf-8-sig")


def write_template(ruleset: str) -> bytes:
    """Every column, with a few of the ruleset's ready-made combatants to show how cells are written."""
    rulebook = open_rulebook(ruleset)
    options = rulebook.read_options({})
    samples = [(each.name, each.sheet) for each in rulebook.ruleset.presets[:_TEMPLATE_ROWS]]
    rows = [
        {"name": name, "side": DEFAULT_SIDE, "count": 1, "sheet": rulebook.read_sheet(sheet, options)}
        for name, sheet in samples or [("Bandit", {})]
    ]
    return write_csv(rows, ruleset, counts=True)


def _cell(combatant: Data, column: Column) -> str:
    source = combatant["sheet"] if column.on_sheet else combatant
    if not column.on_sheet and column.field in ("x", "y"):
        source = dict(zip("xy", combatant.get("at") or (), strict=False))
    if column.field not in source:
        return ""
    value = source[column.field]
    text = value if column.is_text else write_cell(value, column.shape)
    # A negative number is no formula, and should stay a number.
    return text if isinstance(value, int | float) else guard(text)
