"""Finds the roster in a workbook of Excel, LibreOffice or Google Sheets."""

import subprocess
import sys
from itertools import islice
from pathlib import Path

import msgspec

from fraylog_events.errors import Rejected

from .cells import spell_number
from .rows import Report
from .tables import MAX_TITLE_ROWS, Table, header_score, no_header

_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_READER = Path(__file__).with_name("workbook_process.py")
_MAX_S = 20
_RESAVE = 'Save its sheet as "CSV UTF-8", or copy the rows and paste them.'


def is_workbook(raw: bytes) -> bool:
    return raw.startswith(_SIGNATURES)


def workbook_table(raw: bytes, report: Report) -> Table:
    """The sheet whose header has the most known headings; of equals, the first. Raises Rejected."""
    found: dict[str, tuple[int, Table]] = {}
    for name, rows in _read_sheets(raw).items():
        filled = islice((index for index, row in enumerate(rows) if row), MAX_TITLE_ROWS)
        scores = {index: header_score(rows[index], report.columns) for index in filled}
        if any(scores.values()):
            index = max(scores, key=scores.__getitem__)
            found[name] = scores[index], Table(index + 1, rows[index], rows[index + 1 :])
    if not found:
        raise no_header()
    best = max(found, key=lambda name: found[name][0])
    if others := [f'"{name[:40]}"' for name in found if name != best]:
        report.warnings.append(
            f'Only the sheet "{best[:40]}" was read. To add those of {", ".join(others[:20])}, paste their rows.'
        )
    return found[best][1]


def _read_sheets(raw: bytes) -> dict[str, list[list[str]]]:
    try:
        reader = subprocess.run(
            [sys.executable, "-P", _READER], input=raw, capture_output=True, timeout=_MAX_S
        )
    except subprocess.TimeoutExpired:
        reader = None
    if reader and reader.returncode == 1:
        raise Rejected("invalid", f"This file is damaged, has a password, or is no workbook. {_RESAVE}")
    if not reader or reader.returncode:
        raise Rejected(
            "too_large", f"This workbook is too large, or has a cell far from all the rest. {_RESAVE}"
        )
    return {
        name: [[each if isinstance(each, str) else spell_number(each) for each in row] for row in rows]
        for name, rows in msgspec.json.decode(reader.stdout).items()
    }
