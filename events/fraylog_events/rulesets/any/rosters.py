"""A roster's columns for the table's scores and counters."""

import re

from ...rules import RowReading, TableRow
from .options import Options

_NUMBER = r"([+-]?[0-9]{1,7}) ?%?"
_NAMED_NUMBER = re.compile(rf"(.*[^\s=:])[ =:]+{_NUMBER}")


def read_row(row: TableRow, options: Options) -> RowReading | None:
    """Reads a column that is headed with such a name, and a cell such as `Guile 3, Swim 40%`."""
    sheet, used = {}, []
    for field in ("scores", "counters"):
        listed = [
            _NAMED_NUMBER.fullmatch(each.strip())
            for each in re.split("[,;]", row.sheet.get(field, ""))
            if each.strip()
        ]
        if not all(listed):
            # The cell is left to the roster's reader, which takes JSON or says what is wrong.
            continue
        numbers = {each[1]: int(each[2]) for each in listed if each}
        names = {each.name.casefold(): each.name for each in getattr(options, field)}
        for heading, text in row.others.items():
            name, number = names.get(heading.strip().casefold()), re.fullmatch(_NUMBER, text.strip())
            if name and number:
                numbers[name] = int(number[1])
                used.append(heading)
        if numbers:
            sheet[field] = numbers
    return RowReading(sheet, used) if sheet else None
