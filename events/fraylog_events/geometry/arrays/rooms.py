"""The room round a point: all that can be reached from it without passing a wall or a door, open or not."""

from collections import defaultdict

import numpy as np

from ...model.ground import SUBCELLS
from .crossings import find_crossings
from .index import Index
from .ranges import Flags, Floats, distinct
from .regions import NOWHERE, STRIDE, Region, of_runs

# A room ends this many cells from the point.
_RADIUS = 64


def find_room(index: Index, x: float, y: float, columns: int, rows: int) -> Region:
    if not (0 <= x < columns and 0 <= y < rows):
        return NOWHERE
    box = (
        max(int(x) - _RADIUS, 0),
        max(int(y) - _RADIUS, 0),
        min(int(x) + _RADIUS, columns),
        min(int(y) + _RADIUS, rows),
    )
    left, top, right, bottom = (edge * SUBCELLS for edge in box)
    ends, width = index.ends.take(index.near(box), 1), right - left
    # A strip is a stretch of one row between walls. The flood runs from strip to strip.
    opens_strip = _parted(ends, 0, range(top, bottom), range(left, right))
    strip = opens_strip.cumsum(dtype=np.int32).reshape(-1, width) - 1
    joined = ~_parted(ends, 1, range(left, right), range(top, bottom)).T[1:]
    above, below = strip[:-1][joined], strip[1:][joined]
    new = distinct(above) | distinct(below)
    neighbours = defaultdict(list)
    for one, other in zip(above[new].tolist(), below[new].tolist(), strict=True):
        neighbours[one].append(other)
        neighbours[other].append(one)
    waiting = [int(strip[int(y * SUBCELLS) - top, int(x * SUBCELLS) - left])]
    reached = set(waiting)
    while waiting:
        found = [each for each in neighbours[waiting.pop()] if each not in reached]
        reached.update(found)
        waiting += found
    bounds, strips = np.append(opens_strip.ravel().nonzero()[0], opens_strip.size), np.array(sorted(reached))
    row, column = np.divmod(bounds[strips], width)
    starts = (row + top) * STRIDE + column + left
    return of_runs(starts, starts + bounds[strips + 1] - bounds[strips])


def _parted(ends: Floats, axis: int, lines: range, samples: range) -> Flags:
    """For each line of samples, which of them are parted from the one before."""
    found = find_crossings(ends, axis)
    line, after = found.line - lines.start, found.after - samples.start
    inside = (line >= 0) & (line < len(lines)) & (after >= 0) & (after < len(samples))
    parted = np.zeros((len(lines), len(samples)), bool)
    parted[line[inside], after[inside]] = parted[:, 0] = True
    return parted
