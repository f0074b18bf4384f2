"""The shape that a lasting area has for an audience, which may not know all the walls that stop it."""

from collections.abc import Callable
from functools import lru_cache
from math import ceil, dist
from statistics import fmean

from ..model.conditions import LastingArea

_Place = tuple[float, float]
_Polygon = tuple[_Place, ...]

_RAYS = 96
# In cells, how far before a wall the ground must be known for the wall to be.
_BEFORE_WALL = 0.15
# Rays run this far inside the rim, or rounding would take the side of a cone for a wall.
_INSIDE = 0.05


def source_of(area: LastingArea) -> _Place:
    return area.aim if area.shape in ("circle", "cube") else area.origin


def known_outline(area: LastingArea, knows_point: Callable[[float, float], bool]) -> list[_Place]:
    """Each ray from the source ends at its wall if the ground there is known, and otherwise at the area's rim.

    The rays are spaced along the rim, so their directions say nothing of the walls.
    """
    source = source_of(area)
    rays = [
        (rim, stop if stop != rim and knows_point(*_towards(stop, source, _BEFORE_WALL)) else rim)
        for rim, stop in _rays(source, area.open_outline, area.outline)
    ]
    return [end for _, end in rays] if any(rim != end for rim, end in rays) else list(area.open_outline)


@lru_cache(maxsize=256)
def _rays(source: _Place, whole: _Polygon, cut: _Polygon) -> list[tuple[_Place, _Place]]:
    """Points round the whole outline, each with where the way to it leaves the cut one."""
    if whole == cut or not cut:
        return []
    stride = sum(dist(*edge) for edge in _edges(whole)) / _RAYS
    rim = [
        _towards(start, end, dist(start, end) * index / count)
        for start, end in _edges(whole)
        if (count := ceil(dist(start, end) / stride))
        for index in range(count)
    ]
    middle, edges = (fmean(x for x, _ in whole), fmean(y for _, y in whole)), _edges(cut)
    start = _towards(source, middle, min(_INSIDE, dist(source, middle)))
    return [(point, _stop(start, _towards(point, middle, _INSIDE), edges) or point) for point in rim]


def _stop(source: _Place, goal: _Place, edges: list[tuple[_Place, _Place]]) -> _Place | None:
    """Where the way last crosses an edge, if that is clearly before `goal`."""
    (x, y), length, shares = source, dist(source, goal), []
    right, down = goal[0] - x, goal[1] - y
    for (x1, y1), (x2, y2) in edges:
        if abs(cross := right * (y2 - y1) - down * (x2 - x1)) > 1e-9:
            along_edge = ((x1 - x) * down - (y1 - y) * right) / cross
            if -1e-6 <= along_edge <= 1 + 1e-6:
                shares.append(((x1 - x) * (y2 - y1) - (y1 - y) * (x2 - x1)) / cross)
    reach = length * max([0.0, *shares])
    return None if reach > length - _BEFORE_WALL else _towards(source, goal, reach)


def _edges(polygon: _Polygon) -> list[tuple[_Place, _Place]]:
    return list(zip(polygon, (*polygon[1:], polygon[0]), strict=True))


def _towards(start: _Place, goal: _Place, length: float) -> _Place:
    share = length / (dist(start, goal) or 1)
    return round(start[0] + (goal[0] - start[0]) * share, 2), round(
        start[1] + (goal[1] - start[1]) * share, 2
    )
