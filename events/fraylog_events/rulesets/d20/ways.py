"""Where a turn that plays itself can walk: round a foe, but not through one."""

from itertools import pairwise
from math import ceil, dist

from msgspec.structs import replace

from ...rules import Way, in_reach
from ...rules.reach import Shot, way_into_reach
from .figures import D20Fighter, D20Play

_STEPS_IN_A_CELL = 4
# Tokens overlap when their middles are nearer than this share of what they are side by side.
_OVERLAP = 0.8


def open_way(play: D20Play, actor: D20Fighter, foe: D20Fighter, reach: Shot | None) -> Way | None:
    """The way into reach, unless it leads past a foe with no room on either side, as in a doorway that is held."""
    way = way_into_reach(play, actor, foe, reach)
    return None if way and play.board.has_walls and _is_held(play, actor, way) else way


def gets_there(play: D20Play, actor: D20Fighter, foe: D20Fighter, reach: Shot | None) -> bool:
    way = open_way(play, actor, foe, reach)
    return in_reach(play, replace(actor, centre=way[-1]) if way else actor, foe, reach)


def _is_held(play: D20Play, actor: D20Fighter, way: Way) -> bool:
    foes = [
        (each, each.centre)
        for each in play.around(way[0], sum(map(dist, way, way[1:])) + actor.size)
        if each.centre and each.side != actor.side and not (each.out or each.concealed)
    ]
    for (x, y), (to_x, to_y) in pairwise(way):
        steps = ceil(dist((x, y), (to_x, to_y)) * _STEPS_IN_A_CELL)
        places = [(x + (to_x - x) * step / steps, y + (to_y - y) * step / steps) for step in range(steps)]
        for foe, centre in foes:
            gap = (foe.size + actor.size) / 2
            if any(dist(place, centre) < _OVERLAP * gap <= dist(way[0], centre) for place in places):
                along = (1, 0) if abs(to_x - x) > abs(to_y - y) else (0, 1)
                sides = [
                    (centre[0] + sign * gap * along[1], centre[1] + sign * gap * along[0]) for sign in (1, -1)
                ]
                free = [each for each in sides if all(dist(each, other) >= _OVERLAP for _, other in foes)]
                if not any(_lets_by(play, replace(actor, centre=each), foe, along) for each in free):
                    return True
    return False


def _lets_by(play: D20Play, beside: D20Fighter, foe: D20Fighter, along: tuple[int, int]) -> bool:
    """Whether no wall parts a place from the foe next to it, or from the places before and after it."""
    (x, y), (dx, dy) = beside.centre or (0, 0), (along[0] * beside.size, along[1] * beside.size)
    others = [foe, replace(beside, centre=(x + dx, y + dy)), replace(beside, centre=(x - dx, y - dy))]
    return all(in_reach(play, beside, each) for each in others)
