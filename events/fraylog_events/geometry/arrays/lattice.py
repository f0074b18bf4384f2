"""Where the middle of a token may be: the points of a fine lattice that keep clear of walls."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .index import Index
from .ranges import Flags, Floats, Ints, expand

# Points to a cell, and to the side of a tile, which is the unit in which the lattice is worked out and kept.
POINTS = 4
TILE_POINTS = 64
TILE_CELLS = TILE_POINTS // POINTS
# In cells. It is more than half a diagonal step, so no step between two clear points passes a wall.
CLEARANCE = 0.2


def blocked_tile(index: Index, column: int, row: int) -> Flags:
    left, top = column * TILE_CELLS, row * TILE_CELLS
    near = index.near((left - 1, top - 1, left + TILE_CELLS + 1, top + TILE_CELLS + 1))
    ends = (index.ends.take(near, 1) - np.array(((left,), (top,), (left,), (top,)))) * POINTS
    span = ends[2:] - ends[:2]
    squared = np.square(span).sum(0)
    # Every point that is too near a segment is a corner of the square round one of its samples.
    gaps = np.ceil(np.sqrt(squared)).astype(np.int64)
    segment, sample = expand(np.zeros_like(gaps), gaps + 1)
    (x1, y1), (dx, dy), share = ends[:2].take(segment, 1), span.take(segment, 1), sample / gaps[segment]
    x = np.floor(x1 + dx * share) + np.array(((0,), (1,), (0,), (1,)))
    y = np.floor(y1 + dy * share) + np.array(((0,), (0,), (1,), (1,)))
    foot = (((x - x1) * dx + (y - y1) * dy) / squared[segment]).clip(0, 1)
    close = np.square(x1 + dx * foot - x) + np.square(y1 + dy * foot - y) < (CLEARANCE * POINTS) ** 2
    close &= (np.minimum(x, y) >= 0) & (np.maximum(x, y) < TILE_POINTS)
    blocked = np.zeros((TILE_POINTS, TILE_POINTS), bool)
    blocked[y[close].astype(np.int64), x[close].astype(np.int64)] = True
    return blocked


class Window(NamedTuple):
    """A rectangle of the lattice. Its outermost points are never free, so no step leads out of it."""

    left: int
    top: int
    free: Flags

    def numbers(self, points: Floats) -> Ints:
        """The nearest lattice point to each of `points`, whose last axis holds x and y."""
        nearest = np.rint(points * POINTS).astype(np.int64)
        number: Ints = (nearest[..., 1] - self.top) * self.free.shape[1] + nearest[..., 0] - self.left
        return number

    def points(self, numbers: Ints) -> Floats:
        row, column = np.divmod(numbers, self.free.shape[1])
        return np.stack(((column + self.left) / POINTS, (row + self.top) / POINTS), 1)

    def holds(self, point: Floats) -> bool:
        (x, y), (rows, columns) = point.tolist(), self.free.shape
        return bool(0 < x * POINTS - self.left < columns - 1 and 0 < y * POINTS - self.top < rows - 1)

    def is_free(self, points: Floats) -> Flags:
        return self.free.take(self.numbers(points), mode="clip")


def girth(size: float) -> int:
    """By how many points more than a small one a token of this size must keep clear."""
    return max(round((size - 1) * POINTS / 2), 0)


def open_window(tile: Callable[[int, int], Flags], box: tuple[int, int, int, int], size: float) -> Window:
    """`box` is in cells, and `tile` gives the blocked points of a tile."""
    extra = girth(size)
    left, top = (edge * POINTS - extra for edge in box[:2])
    right, bottom = (edge * POINTS + extra + 1 for edge in box[2:])
    columns, rows = (
        range(low // TILE_POINTS, (high - 1) // TILE_POINTS + 1)
        for low, high in ((left, right), (top, bottom))
    )
    blocked = np.concatenate([np.concatenate([tile(column, row) for column in columns], 1) for row in rows])
    blocked = blocked[top % TILE_POINTS :, left % TILE_POINTS :][: bottom - top, : right - left]
    for _ in range(2 * extra):
        blocked = blocked[1:] | blocked[:-1]
        blocked = blocked[:, 1:] | blocked[:, :-1]
    free = ~blocked
    free[0] = free[-1] = free[:, 0] = free[:, -1] = False
    return Window(left + extra, top + extra, free)
