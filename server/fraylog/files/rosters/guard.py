"""Keeps text as text on its way through a spreadsheet, by the apostrophe that spreadsheets use for it."""

import re
import unicodedata

_FORMULA = r"[' \"]*[=+\-@\uff1d\uff0b\uff0d\uff20]"
# A spreadsheet that expects semicolons misses the quotes around a cell, and splits it at these.
_INNER_FORMULA = re.compile(rf"(?<=[;\t\r\n])(?={_FORMULA})")
_INNER_GUARD = re.compile(rf"(?<=[;\t\r\n])'(?={_FORMULA})")
_UNSEEN = str.maketrans("\u00a0", " ", "\0\u200b\ufeff")


def guard(text: str) -> str:
    """A cell that never runs as a formula, and from which `unguard` gets exactly `text`."""
    text = _INNER_FORMULA.sub("'", text)
    return f"'{text}" if _needs_guard(text) else text


def unguard(cell: str) -> str:
    """The text of a cell. Unless it is guarded, stray spaces are dropped."""
    text = cell[1:] if cell.startswith("'") and _needs_guard(cell[1:]) else _tidy(cell)
    return _INNER_GUARD.sub("", text)


def _needs_guard(text: str) -> bool:
    bare = text.lstrip("'")
    return _tidy(bare) != bare or re.match(_FORMULA, bare) is not None


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", text.translate(_UNSEEN)).replace("\r\n", "\n").strip()
