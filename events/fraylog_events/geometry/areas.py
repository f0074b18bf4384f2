"""Circles, cones, lines and cubes, which walls and closed doors stop."""

from collections.abc import Mapping
from math import atan, atan2, cos, dist, hypot, pi, sin
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from ..model.board import Board
from ..model.ground import middles
from .barriers import barriers_of
from .measure import Body, Place, nudged

Shape: TypeAlias = Literal["circle", "cone", "line", "cube"]
K = TypeVar("K")

# A cone is as wide at its end as it is long.
CONE_HALF_ANGLE = atan(0.5)
_CIRCLE_CORNERS, _CONE_CORNERS = 48, 9
# In cells: whoever stands exactly on the edge is caught, whatever the rounding.
_TOLERANCE = 1e-3


class Area(NamedTuple):
    """A circle or a cube has its middle at `aim`. A cone or a line runs from `origin` towards `aim`."""

    shape: Shape
    origin: Place
    aim: Place
    # A circle's radius, a cube's side, or the length of a cone or a line.
    size: float
    # Of a line.
    width: float = 1.0
    elevation: float = 0.0

    @property
    def heading(self) -> float:
        return atan2(self.aim[1] - self.origin[1], self.aim[0] - self.origin[0])

    @property
    def extent(self) -> float:
        """None of it lies farther than this from its source."""
        return self.size + self.width + 1

    @property
    def source(self) -> Place:
        """The point from which it spreads. One that is aimed at a wall stays on the side of its origin."""
        centred = self.shape in ("circle", "cube")
        return nudged(_step(self.aim if centred else self.origin, self.heading, -1e-3 if centred else 1e-3))


def caught(board: Board, area: Area, bodies: Mapping[K, Body]) -> list[K]:
    """Those whose middle, or for a large one some part, is in the area."""
    inside = [
        (key, point)
        for key, body in bodies.items()
        for point in middles(*body.centre, body.size)
        if _contains(area, point, body.elevation - area.elevation)
    ]
    if inside and board.has_walls:
        asked = area.source, area.extent, tuple([nudged(point) for _, point in inside])
        seen = barriers_of(board, "sight").recall(asked, lambda barriers: barriers.sees(*asked))
        inside = [each for each, is_seen in zip(inside, seen, strict=True) if is_seen]
    return list(dict.fromkeys(key for key, _ in inside))


def outline(board: Board, area: Area) -> list[Place]:
    """A polygon. It follows every wall of `board`, so what players get must come from the board that they know."""
    corners = _polygon(area)
    if board.has_walls and area.size > 0:
        corners = _without_straight_corners(barriers_of(board, "sight").clip(area.source, corners))
    return [(round(x, 2) + 0.0, round(y, 2) + 0.0) for x, y in corners]


def _step(place: Place, heading: float, length: float) -> Place:
    return place[0] + cos(heading) * length, place[1] + sin(heading) * length


def _contains(area: Area, point: Place, height: float) -> bool:
    size = area.size + _TOLERANCE
    if area.shape == "circle":
        return hypot(dist(point, area.aim), height) <= size
    if area.shape == "cube":
        return max(abs(point[0] - area.aim[0]), abs(point[1] - area.aim[1]), abs(height) / 2) <= size / 2
    x, y, heading = point[0] - area.origin[0], point[1] - area.origin[1], area.heading
    ahead, aside = x * cos(heading) + y * sin(heading), abs(y * cos(heading) - x * sin(heading))
    if area.shape == "line":
        return ahead > _TOLERANCE and hypot(ahead, height) <= size and aside <= area.width / 2 + _TOLERANCE
    return ahead > _TOLERANCE and hypot(x, y, height) <= size and aside <= ahead / 2 + _TOLERANCE


def _polygon(area: Area) -> list[Place]:
    heading, size = area.heading, area.size
    if area.shape == "circle":
        return [_step(area.aim, 2 * pi * n / _CIRCLE_CORNERS, size) for n in range(_CIRCLE_CORNERS)]
    if area.shape == "cube":
        (x, y), half = area.aim, size / 2
        return [(x - half, y - half), (x + half, y - half), (x + half, y + half), (x - half, y + half)]
    if area.shape == "cone":
        turns = [CONE_HALF_ANGLE * (2 * n / (_CONE_CORNERS - 1) - 1) for n in range(_CONE_CORNERS)]
        return [area.origin, *(_step(area.origin, heading + turn, size) for turn in turns)]
    left, right = (_step(area.origin, heading + turn, area.width / 2) for turn in (-pi / 2, pi / 2))
    return [left, _step(left, heading, size), _step(right, heading, size), right]


def _without_straight_corners(corners: list[Place]) -> list[Place]:
    """Such corners would tell where hidden walls end."""
    apart = [
        each
        for each, before in zip(corners, [corners[-1], *corners], strict=False)
        if dist(each, before) > 1e-7
    ]
    around = zip(apart[-1:] + apart[:-1], apart, apart[1:] + apart[:1], strict=True)
    return [
        b
        for a, b, c in around
        if abs((b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])) > 1e-4 * dist(a, b) * dist(b, c)
    ]
