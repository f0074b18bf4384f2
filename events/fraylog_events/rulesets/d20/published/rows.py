"""Reads the cells of a spreadsheet's row that are written as in a stat block."""

import re
from contextlib import suppress
from typing import Any, get_args

import msgspec

from ....rules import RowReading, Ruleset, TableRow
from ..damage import Defence
from ..figures import ABILITIES
from .creatures import read_block
from .databases import entries_of
from .draft import MAX_TEXT
from .entries import split_entries, unjoined
from .stat_block import FIGURE_OF, SECTIONS, TRAIT, Entry, StatBlock, tidied, unmarked

# For the sheet's fields whose cells may hold paragraphs, the heading that they would have in a stat block.
_PROSE = {
    "traits": "traits",
    "attacks": "actions",
    "acts": "actions",
    "legendary_actions": "legendary actions",
}
_OTHER_HEADINGS = {"abilities": "traits", "special": "traits", "action": "actions", "desc": "description"}
_KIND = ("meta", "type", "creature type", "subtype", "tags", "alignment")
# The sheet's fields whose cells may be worded as in a stat block, each with its value if all is left to the GM.
_WORDED: dict[str, Any] = {
    **dict.fromkeys(["ac", "hp", "speed", "initiative"]),
    **{field: {} for field in ("saves", "skills")},
    **dict.fromkeys(["resistances", "immunities", "vulnerabilities"], ()),
}
# Cells that the roster reader takes as they are: numbers, dice, and the notation of its own exports.
_PLAIN = re.compile(r"none|[-+\d\s.,d]*|[\[{\"].*|.*\w=.*", re.DOTALL)
_DEFENCES = {word for words in get_args(Defence) for word in get_args(words)}
_CHALLENGE = re.compile(r"0\.(?:5|25|125)|[\d/]{1,3} \(.*XP.*\)")
# A spreadsheet takes 1/4 for a day of this year.
_DATE = re.compile(
    r"0?([248])[- ]Jan\w*|Jan\w*[- ]0?([248])|0?1/0?([248])/\d+|\d{4}-(?:01-0([248])|0([248])-01)(?:[ T][0:]+)?"
)


def read_row(row: TableRow, ruleset: Ruleset[Any, Any]) -> RowReading | None:
    """Raises Invalid."""
    block, warnings = StatBlock(row.name, is_whole=False), []
    taken, used = _read_own_cells(row, block), _read_other_cells(row, block)
    if date := _DATE.fullmatch(block.figures.get("challenge") or row.sheet.get("challenge", "")):
        block.figures["challenge"] = f"1/{next(filter(None, date.groups()))}"
        warnings.append(f'{row.name}: the challenge "{date[0]}" is read as {block.figures["challenge"]}.')
    if not (used or block.entries or block.figures.keys() - ABILITIES.keys()):
        return None
    block.entries.sort(key=lambda each: each.section != TRAIT)
    sheet, fields = read_block(block, ruleset)
    for field in sorted(sheet.keys() & row.sheet.keys() - taken.keys() - block.figures.keys()):
        if field == "condition_immunities":
            sheet[field] += filter(None, map(str.strip, re.split("[,;]", row.sheet[field])))
        elif field in ("attacks", "acts", "traits"):
            # The paragraphs have filled this list, so the cell for it stays as text.
            text = {"name": field.title(), "text": row.sheet[field][:MAX_TEXT]}
            sheet["traits"] = [*sheet.get("traits", ()), text]
        else:
            del sheet[field]
    return RowReading(taken | sheet, used, fields, warnings)


def _read_own_cells(row: TableRow, block: StatBlock) -> dict[str, Any]:
    """Returns an empty value for each field whose cell has gone into the block, but for numbers."""
    taken: dict[str, Any] = {}
    for field, text in row.sheet.items():
        is_plain = _PLAIN.fullmatch(text) or _DEFENCES.issuperset(text.split("; "))
        if field in _PROSE and not is_plain and re.search(r"[.:]\**(?: \S+){3}", text):
            block.entries += split_entries(unjoined(tidied(text)), SECTIONS[_PROSE[field]])
            taken[field] = 0 if field == "legendary_actions" else ()
        elif field in ABILITIES and (score := re.fullmatch(r"([12]?[1-9]|[123]0)(?: ?\(.{1,4}\))?", text)):
            block.figures[field] = score[1]
        elif (field in _WORDED and not is_plain) or (field == "challenge" and _CHALLENGE.fullmatch(text)):
            block.figures[field] = unmarked(tidied(text))
            taken |= {field: _WORDED[field]} if _WORDED.get(field) is not None else {}
    return taken


def _read_other_cells(row: TableRow, block: StatBlock) -> list[str]:
    """Returns the headings of those that have gone into the block."""
    used, kinds = [], {}
    for heading, text in row.others.items():
        key = " ".join(re.findall(r"[a-z]+", heading.casefold()))
        if section := SECTIONS.get(_OTHER_HEADINGS.get(key, key)):
            block.entries += _entries(text, section)
        elif key in FIGURE_OF and FIGURE_OF[key] not in (*block.figures, *row.sheet):
            block.figures[FIGURE_OF[key]] = unmarked(tidied(text))
        elif key in _KIND:
            kinds[key] = tidied(text)
        else:
            continue
        used.append(heading)
    block.kind = ", ".join([kinds[key] for key in _KIND if key in kinds])
    return used


def _entries(text: str, section: str) -> list[Entry]:
    """A table that was made from JSON may have a list of names and descriptions in one cell."""
    with suppress(msgspec.DecodeError, RecursionError):
        return list(entries_of(msgspec.json.decode(text, type=list), section))
    return split_entries(unjoined(tidied(text)), section)
