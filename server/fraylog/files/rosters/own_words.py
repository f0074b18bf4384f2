"""Lets a ruleset read the cells that are in its game's own words, such as a column of published actions."""

from fraylog_events.model.values import Data
from fraylog_events.rules import TableRow
from fraylog_events.rules.rulebook import Rulebook

from .cells import is_blank
from .rows import Cell, Report, Row


def in_own_words(rows: list[Row], rulebook: Rulebook, options: Data, report: Report) -> list[Row]:
    """Changes the rows, and returns them."""
    used: set[str] = set()
    passed_over: set[str] = set()
    for row in rows:
        texts = [each for each in row.cells if isinstance(each.value, str) and not is_blank(each.value)]
        name = next((each.value for each in texts if each.column.heading == "name"), "")
        sheet = {each.column.field: each.value for each in texts if each.column.on_sheet}
        reading = rulebook.ruleset.read_row(TableRow(name, sheet, row.others), rulebook.options(options))
        if reading is None:
            passed_over.update(row.others)
            continue
        used.update(reading.used)
        passed_over.update(row.others.keys() - {*reading.used})
        report.warnings += reading.warnings
        headings = {each.column.heading: each.heading for each in row.cells}
        filled = {each.column.heading for each in row.cells if each.value not in ("", None)}
        read = [(report.columns.sheet[field], value) for field, value in reading.sheet.items()]
        common = [(report.columns.common[field], value) for field, value in reading.fields.items()]
        notes = next((each.value for each in texts if each.column.heading == "notes"), "")
        if notes and "notes" in reading.fields:
            read.append((report.columns.common["notes"], f"{notes}\n{reading.fields['notes']}"))
        read += [(column, value) for column, value in common if column.heading not in filled]
        replaced = {column.heading for column, _ in read}
        row.cells = [each for each in row.cells if each.column.heading not in replaced]
        row.cells += [
            Cell(column, headings.get(column.heading, column.heading), value) for column, value in read
        ]
    report.take_back(used - passed_over)
    return rows
