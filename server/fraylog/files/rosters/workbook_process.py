"""A program that takes a workbook on its input, and prints the cells of its visible sheets as JSON.

calamine sets aside memory for every cell up to the farthest, and aborts if there is none. A small file can
ask for gigabytes that way, so it is read in a process of its own, with a limit.
"""

import resource
import sys
from contextlib import suppress
from io import BytesIO

import msgspec
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

_MAX_MEMORY_BYTES = 400 * 2**20
_MAX_OUTPUT_BYTES = 16 * 2**20
# Exit statuses. Python gives the first for any other exception too.
_UNREADABLE = 1
_TOO_LARGE = 2


def _plain(cell: object) -> str | float:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, int | float):
        # Spreadsheets show 15 digits, and formulas leave dust beyond those.
        return float(f"{cell:.15g}") if abs(cell) < 1e15 else str(cell)
    return cell.value if isinstance(cell, CellError) else str(cell)


def _rows(sheet: CalamineSheet) -> list[list[str | float]]:
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for row in rows:
        while row and row[-1] == "":
            row.pop()
    return [[_plain(cell) for cell in row] for row in rows]


def _main() -> int:
    # macOS has no such limit.
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_DATA, (_MAX_MEMORY_BYTES, _MAX_MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        workbook = CalamineWorkbook.from_filelike(BytesIO(sys.stdin.buffer.read()))
        sheets = {
            each.name: _rows(workbook.get_sheet_by_name(each.name, load_merged_cells=False))
            for each in workbook.sheets_metadata
            if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible
        }
        output = msgspec.json.encode(sheets)
    except (MemoryError, CalamineError) as error:
        return _TOO_LARGE if isinstance(error, MemoryError) or "limit" in str(error) else _UNREADABLE
    if len(output) > _MAX_OUTPUT_BYTES:
        return _TOO_LARGE
    sys.stdout.buffer.write(output)
    return 0


if __name__ == "__main__":
    sys.exit(_main())
