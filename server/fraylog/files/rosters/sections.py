"""Tells the rows of a table that are combatants from titles of sections, totals and footnotes."""

import re
from typing import TypeAlias

from .cells import is_blank
from .columns import Column
from .rows import Report

# The cells of each row, by its number.
Lines: TypeAlias = dict[int, list[str]]

_TOTAL = re.compile(r"\W*((grand |sub-?|.* )?totals?( xp| hp| for .*| \(.*)?|sum)\W*", re.IGNORECASE)
_TITLE = re.compile(
    r"(room|area|level|floor|wave|encounter|section|chapter|scene|part|act|zone) ?#?([a-z]?\d+[a-z]?|[ivx]+|[a-z])"
    r"( ?[-:.,(\u2013\u2014].*)?|.*:|(#+ |[=*-]{2}).*",
    re.IGNORECASE,
)
_MAX_NAMED = 50


def without_sections(lines: Lines, placed: list[Column | None], report: Report) -> Lines:
    """Names the rows that it leaves out in the report."""
    headings = [column.heading if column else "" for column in placed]
    if "name" not in headings:
        return lines
    name = headings.index("name")
    filled = {
        row: {at for at, text in enumerate(texts) if not is_blank(text)} for row, texts in lines.items()
    }
    read = {at for at, heading in enumerate(headings) if heading}
    side = {headings.index("side")} if "side" in headings else set()
    first = min((min(cells) for cells in filled.values() if cells), default=name)

    def is_total(row: int) -> bool:
        label = min(filled[row] & {name} or filled[row])
        return not filled[row] & side - {label} and bool(_TOTAL.fullmatch(lines[row][label][:80]))

    others = {row for row, cells in filled.items() if cells and (not cells & read or is_total(row))}
    lone = [row for row, cells in filled.items() if cells in ({name}, {first}) and row not in others]
    full = sorted(filled.keys() - others - set(lone))
    # A name with nothing else is a combatant, unless the rows around it show that one always has more.
    usual = set.intersection(*(filled[row] for row in full)) - {name} if full else set()
    sectioned = (
        len(placed) > 2
        and len(lone) <= len(full) + 1
        and any(at < len(placed) and _describes(placed[at]) for at in usual)
    )
    for row in lone:
        titled = _TITLE.fullmatch(lines[row][name][:80]) and len(placed) > 1
        set_apart = sectioned and (row < full[-1] or row - 1 not in lines or row - 1 in others)
        if titled or set_apart or (full and name not in filled[row]):
            others.add(row)
    if others:
        named = [f'{row} ("{lines[row][min(filled[row])][:40]}")' for row in sorted(others)[:_MAX_NAMED]]
        more = f" and {len(others) - _MAX_NAMED} more" if len(others) > _MAX_NAMED else ""
        report.warnings.append(
            f"Rows that look like titles, totals or footnotes are left out: {', '.join(named)}{more}. "
            "If one is a combatant, give it a name and a side."
        )
    return {row: texts for row, texts in lines.items() if row not in others}


def _describes(column: Column | None) -> bool:
    """Whether a column says what a combatant is. The others, such as notes, are often left empty."""
    return column is None or column.on_sheet or column.field == "side"
