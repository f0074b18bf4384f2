"""Fits a roster's combatants into a fight: a name and a place of its own for each, and no secret given away."""

import re
from collections.abc import Iterator
from itertools import chain, count, islice, product
from math import ceil, floor, hypot

from fraylog_events.knowledge import has_cover, is_concealed
from fraylog_events.model.outcomes import Vitals
from fraylog_events.model.state import Combatant, Fight
from fraylog_events.model.values import Data

from .checking import Group

_Cell = tuple[int, int]

_LONGEST_STEM = 72
# How far from the place that it was given a token looks for a free one, in its own widths.
_REACH = 24
# How many free places it tries for one that is as much under fog as the place that it was given.
_MOST_TRIED = 100
_NEAREST_FIRST = sorted(
    product(range(_REACH, -_REACH - 1, -1), repeat=2), key=lambda by: hypot(by[0], 1.01 * by[1])
)


def arrange(groups: list[Group], fight: Fight) -> list[Data]:
    _place(groups, fight)
    _number(groups, fight)
    return [each for group in groups for each in group.copies]


def hide_if_in_doubt(fields: Data, fight: Fight) -> None:
    """For a newcomer in a place that the GM has not chosen, which on a board with fog may be in sight."""
    if has_cover(fight) and not fields.get("playable"):
        fields["hidden"] = True


def _place(groups: list[Group], fight: Fight) -> None:
    """A position on the board is kept. Further copies, and those off the board, get the nearest free cells."""
    taken = {cell for each in fight.combatants.values() if each.at for cell in _cells(each.at, each.size)}
    waiting: list[Data] = []
    for group in groups:
        for index, each in enumerate(group.copies):
            if "at" not in each:
                hide_if_in_doubt(each, fight)
            elif index or not _is_on_board(each, fight):
                waiting.append(each)
            else:
                taken.update(_cells(each["at"], each.get("size", 1)))
    for each in waiting:
        secret = _is_concealed(each, fight) or (has_cover(fight) and not _is_on_board(each, fight))
        free = _free_places(each, fight, taken)
        nearest = next(free, None) or _nearest_on_board(each, fight)
        alike = (
            at
            for at in chain([nearest], islice(free, _MOST_TRIED))
            if _is_concealed(each | {"at": at}, fight) == secret
        )
        each["at"] = list(next(alike, nearest))
        taken.update(_cells(each["at"], each.get("size", 1)))
        if secret and not _is_concealed(each, fight):
            hide_if_in_doubt(each, fight)


def _cells(at: tuple[float, float], size: float) -> Iterator[_Cell]:
    x, y = at
    return product(range(floor(x), ceil(x + size)), range(floor(y), ceil(y + size)))


def _is_on_board(fields: Data, fight: Fight) -> bool:
    (x, y), half = fields["at"], fields.get("size", 1) / 2
    return bool(0 <= x + half < fight.board.columns and 0 <= y + half < fight.board.rows)


def _nearest_on_board(fields: Data, fight: Fight) -> _Cell:
    (x, y), width = fields["at"], ceil(fields.get("size", 1))
    return max(0, min(round(x), fight.board.columns - width)), max(0, min(round(y), fight.board.rows - width))


def _free_places(fields: Data, fight: Fight, taken: set[_Cell]) -> Iterator[_Cell]:
    (left, top), width = _nearest_on_board(fields, fight), ceil(fields.get("size", 1))
    for across, down in _NEAREST_FIRST:
        x, y = left + across * width, top + down * width
        fits = 0 <= x <= fight.board.columns - width and 0 <= y <= fight.board.rows - width
        if fits and taken.isdisjoint(_cells((x, y), width)):
            yield x, y


def _is_concealed(fields: Data, fight: Fight) -> bool:
    at = fields.get("at")
    token = Combatant(
        "",
        "",
        "",
        {},
        Vitals({}),
        at and tuple(at),
        fields.get("size", 1),
        hidden=fields.get("hidden", False),
    )
    return is_concealed(fight, token)


def _number(groups: list[Group], fight: Fight) -> None:
    """Names that players will read are numbered first and among themselves, or a gap would tell of the others."""
    present = fight.combatants.values()
    shown = {(each.alias or each.name).casefold() for each in present if not is_concealed(fight, each)}
    secret = {name.casefold() for each in present for name in (each.name, each.alias)}
    public: list[tuple[Data, str]] = []
    private: list[tuple[Data, str]] = []
    for group in groups:
        for each in group.copies:
            key, concealed = "alias" if each.get("alias") else "name", _is_concealed(each, fight)
            if group.exported or (key == "alias" and len(group.copies) == 1):
                (secret if concealed else shown).add(each[key].casefold())
            else:
                (private if concealed else public).append((each, key))
            if key == "alias" and not group.exported:
                private.append((each, "name"))
    _give_free_names(public, shown)
    _give_free_names(private, shown | secret)


def _give_free_names(wanted: list[tuple[Data, str]], taken: set[str]) -> None:
    """Each is a combatant and the key of a name. A row's own "Goblin 2" goes before the second copy of a Goblin."""
    repeated = []
    for fields, key in wanted:
        if fields[key].casefold() in taken:
            repeated.append((fields, key))
        taken.add(fields[key].casefold())
    for fields, key in repeated:
        stem, number, *_ = [*re.split(r" ([0-9]{1,6})\Z", fields[key]), "1"]
        names = (f"{stem[:_LONGEST_STEM]} {each}" for each in count(int(number) + 1))
        fields[key] = next(name for name in names if name.casefold() not in taken)
        taken.add(fields[key].casefold())
