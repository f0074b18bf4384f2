"""How much of a drawing the public sees."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from math import atan, atan2, ceil, cos, dist, floor, pi, sin
from typing import NamedTuple

from ..model.board import Board, Drawing, Seen
from ..model.ground import BLOCK_CELLS, Ground, block_name
from ..model.values import Point
from .concealment import is_known

# A line is tried at about this many places besides its points, and an area on a grid of this many a side.
_LINE_SAMPLES = 500
_AREA_SAMPLES = 24
# A place counts as in sight only if the ground this close to it is too, so the rim of the fog shows nothing.
_MARGIN = 0.001
# A cone is as wide at its end as it is long.
_CONE_HALF_ANGLE = atan(0.5)


class Outline(NamedTuple):
    points: tuple[Point, ...]
    label: str
    # In a line that cover cuts into pieces, the indexes of the points that start a new piece.
    breaks: tuple[int, ...] = ()


def whole_outline(drawing: Drawing) -> Outline:
    return Outline(drawing.points, drawing.label)


def outline_of(board: Board, drawing: Drawing, sides: Iterable[str] | None = None) -> Outline | None:
    """None if no part of the drawing lies on ground that `sides` know, by default all of them."""
    if drawing.hidden:
        return None
    if drawing.by_player or not (board.fog or board.fine_fog or board.sight):
        return whole_outline(drawing)
    return _clipped(drawing, _Surroundings(board, board.seen if sides is None else sides, _box(drawing)))


class _Surroundings:
    """The fog and the explored ground round a drawing, as a key, so that a change elsewhere finds it cached."""

    def __init__(self, board: Board, sides: Iterable[str], box: tuple[int, int, int, int]) -> None:
        left, top, right, bottom = (
            min(max(edge, 0), end - 1) for edge, end in zip(box, (board.columns, board.rows) * 2, strict=True)
        )
        rows = {*range(max(box[1], 0), box[3] + 1), top, bottom} & board.fog.keys() if board.fog else ()
        fog = {row: board.fog[row] for row in rows}
        columns, lines = (
            range(low // BLOCK_CELLS, high // BLOCK_CELLS + 1) for low, high in ((left, right), (top, bottom))
        )

        def near(ground: Ground) -> Ground:
            if len(ground) < len(columns) * len(lines):
                return ground
            names = (block_name(column, row) for column in columns for row in lines)
            return {name: ground[name] for name in names if name in ground}

        fine_fog = near(board.fine_fog)
        seen = {side: Seen(explored=near(board.seen[side].explored)) for side in sides if board.sight}
        self.board = Board(
            columns=board.columns, rows=board.rows, fog=fog, sight=board.sight, seen=seen, fine_fog=fine_fog
        )
        grounds = fine_fog, *(each.explored for each in seen.values())
        blocks = tuple([tuple(ground.items()) for ground in grounds])
        self._key = board.columns, board.rows, board.sight, tuple(fog.items()), blocks

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Surroundings) and self._key == other._key


@lru_cache(maxsize=2048)
def _box(drawing: Drawing) -> tuple[int, int, int, int]:
    """The first and last column and row of the cells that the drawing touches."""
    xs, ys = zip(*drawing.points, strict=True)
    if drawing.shape in ("circle", "cone"):
        reach = dist(*drawing.points[:2])
        xs, ys = (xs[0] - reach, xs[0] + reach), (ys[0] - reach, ys[0] + reach)
    return (
        floor(min(xs) - _MARGIN),
        floor(min(ys) - _MARGIN),
        floor(max(xs) + _MARGIN),
        floor(max(ys) + _MARGIN),
    )


@lru_cache(maxsize=2048)
def _clipped(drawing: Drawing, surroundings: _Surroundings) -> Outline | None:
    board = surroundings.board
    if not (board.fog or board.fine_fog or board.sight):
        return whole_outline(drawing)
    origin, edge = drawing.points[:2]
    # The label stands where the page draws it, and is as secret as that place.
    anchor = _between(origin, edge, 0.5 if drawing.shape == "rectangle" else 0.65)
    label = drawing.label if _in_sight(board, anchor) else ""
    if drawing.shape == "line":
        return _clipped_line(board, drawing.points, label)
    if drawing.shape == "rectangle":
        return _clipped_rectangle(board, origin, edge, label)
    # Any arc gives away the whole of a circle or a cone, so these are not cut.
    half_angle = pi if drawing.shape == "circle" else _CONE_HALF_ANGLE
    seen = any(_in_sight(board, point) for point in _inside_sector(origin, edge, half_angle))
    return Outline((origin, edge), label) if seen else None


def _clipped_line(board: Board, line: tuple[Point, ...], label: str) -> Outline | None:
    stride = max(0.25, sum(map(dist, line, line[1:])) / _LINE_SAMPLES)
    points: list[Point] = []
    starts: list[int] = []
    drawing = False
    for start, end in pairwise(line):
        count = max(1, ceil(dist(start, end) / stride))
        for index in range(count):
            was_drawing, drawing = drawing, _in_sight(board, _between(start, end, (index + 0.5) / count))
            if not drawing:
                continue
            if not was_drawing:
                starts.append(len(points))
                points.append(_between(start, end, index / count))
            elif index:
                points.pop()
            points.append(_between(start, end, (index + 1) / count))
    return Outline(tuple(points), label, tuple(starts[1:])) if points else None


def _clipped_rectangle(board: Board, corner: Point, opposite: Point, label: str) -> Outline | None:
    """The smallest rectangle round the parts in sight."""
    columns, rows = (_strips(*sorted(ends)) for ends in zip(corner, opposite, strict=True))
    seen = [
        (across, down)
        for across in columns
        for down in rows
        if _in_sight(board, (sum(across) / 2, sum(down) / 2))
    ]
    if len(seen) == len(columns) * len(rows):
        return Outline((corner, opposite), label)
    if not seen:
        return None
    xs, ys = [x for across, _ in seen for x in across], [y for _, down in seen for y in down]
    return Outline(((min(xs), min(ys)), (max(xs), max(ys))), label)


def _strips(low: float, high: float) -> list[tuple[float, float]]:
    """Cuts a length at the edges of cells; a long one, at every few."""
    stride = max(1, ceil((high - low) / _AREA_SAMPLES))
    return list(pairwise([low, *range(floor(low) + 1, ceil(high), stride), high]))


def _inside_sector(origin: Point, edge: Point, half_angle: float) -> Iterator[Point]:
    reach, axis = dist(origin, edge), atan2(edge[1] - origin[1], edge[0] - origin[0])
    shares = [(index + 0.5) / _AREA_SAMPLES for index in range(_AREA_SAMPLES)]
    for outwards in shares:
        for round_about in shares:
            angle = axis + half_angle * (2 * round_about - 1)
            yield origin[0] + reach * outwards * cos(angle), origin[1] + reach * outwards * sin(angle)


def _between(start: Point, end: Point, share: float) -> Point:
    if share in (0, 1):
        return end if share else start
    return round(start[0] + (end[0] - start[0]) * share, 3), round(start[1] + (end[1] - start[1]) * share, 3)


def _in_sight(board: Board, point: Point) -> bool:
    x, y = point
    return all(is_known(board, board.seen, x + shift, y + shift) for shift in (-_MARGIN, _MARGIN))
