"""The way round walls. Two floods meet on the lattice, and their path is then pulled taut."""

from collections.abc import Callable
from functools import cache
from itertools import count
from math import ceil, dist, floor, hypot

import numpy as np

from ..measure import Place, Way, length_of
from .index import Index
from .lattice import POINTS, Window, girth
from .ranges import Floats, Ints

# The first search keeps within this many cells of the two ends, plus half their distance.
_MARGIN = 6
_MAX_WINDOW_CELLS = 64_000
# Each of the two floods stops after this many steps, so no way is much longer than 500 cells.
_MAX_STEPS = 1000
# A token may stand nearer to a wall than the lattice allows: this near its ends, a way need only not cross one.
_SLACK = 0.4
# How many points of a path are tried as the far end of one straight stretch.
_LOOKAHEAD = 64

Opener = Callable[[tuple[int, int, int, int]], Window]


def search(
    index: Index,
    opener: Opener,
    start: Place,
    goal: Place,
    size: float,
    extent: tuple[int, int],
    must_fit: bool,
) -> Way | None:
    """`opener` gives the window for a box of cells. Unless it `must_fit`, the token only has to get near `goal`."""
    apart, ends = dist(start, goal), np.array((start, goal))
    wide = _SLACK + girth(size) / POINTS * 1.5
    slack = wide, _SLACK if must_fit else wide
    best, margin, searched = None, 1.0 + wide, None
    while True:
        low, high = ends.min(0) - margin, ends.max(0) + margin
        box = (
            max(floor(low[0]), 0),
            max(floor(low[1]), 0),
            min(ceil(high[0]), extent[0]),
            min(ceil(high[1]), extent[1]),
        )
        if searched and (box[2] - box[0]) * (box[3] - box[1]) > _MAX_WINDOW_CELLS:
            return best
        window, near = opener(box), index.around((*(low - 1), *(high + 1)))
        if searched is None:
            if must_fit and girth(size) and not window.is_free(ends[1]):
                return None
            if _is_straight(near, window, ends, slack):
                return start, goal
            margin, searched = _MARGIN + wide + min(apart / 2, 24), (0, 0, 0, 0)
            continue
        if box == searched:
            return best
        floods = [
            _Flood(window, _entry(near, window, end, room)) for end, room in zip(ends, slack, strict=True)
        ]
        path = _meet(*floods)
        if path is not None:
            inner = _taut(window, _resampled(_taut(window, window.points(path)))[::-1])[::-1]
            best = _with_ends(near, window, ends, inner, slack)
            # A way that left the window could not be shorter.
            if length_of(best) <= hypot(apart, 2 * margin):
                return best
        elif any(flood.is_final() for flood in floods):
            return best
        margin, searched = margin * 3, box


def _is_straight(index: Index, window: Window, ends: Floats, slack: tuple[float, float]) -> bool:
    if index.first_hits(ends[:1], ends[1:])[0] <= 1:
        return False
    length = dist(*ends)
    along = np.arange(_SLACK if window.is_free(ends[0]) else slack[0], length - slack[1], 0.5 / POINTS)
    return bool(window.is_free(ends[0] + (ends[1] - ends[0]) * (along / (length or 1))[:, None]).all())


def _entry(index: Index, window: Window, point: Floats, slack: float) -> Ints:
    """The nearest free point of the lattice that no wall parts from `point`, if there is one."""
    # A shortcut for a fifth of a search: no wall is as near to a free point as `point` is to its nearest.
    if window.holds(point) and window.is_free(point):
        return window.numbers(point[None])
    around = (np.rint(point * POINTS) + _square(ceil(slack * POINTS))) / POINTS
    rows, columns = window.free.shape
    corner = np.array((window.left, window.top))
    inside = ((around * POINTS > corner) & (around * POINTS < np.add(corner, (columns, rows)))).all(1)
    around = around[inside & window.is_free(around)]
    around = around[np.square(around - point).sum(1).argsort(kind="stable")[:32]]
    return window.numbers(around[index.first_hits(point[None], around) > 1][:1])


@cache
def _square(half: int) -> Ints:
    """The x and y of each step of up to this many points."""
    steps = np.arange(-half, half + 1)
    return np.stack(np.meshgrid(steps, steps), -1).reshape(-1, 2)


class _Flood:
    """Steps go in four and in eight directions by turns, so that the flood spreads nearly as a circle."""

    def __init__(self, window: Window, front: Ints) -> None:
        width = window.free.shape[1]
        self._shape = window.free.shape
        self._offsets = np.array((1, -1, width, -width, width + 1, width - 1, 1 - width, -1 - width))
        self._dry = window.free.ravel().copy()
        self._order = np.empty(self._dry.size, np.int32)
        self.steps = np.zeros(self._dry.size, np.int16)
        self._taken = 0
        self._reach(front)

    def _reach(self, front: Ints) -> None:
        self._taken += 1
        self._dry[front] = False
        self.steps[front] = self._taken
        self.front = front

    def spread(self) -> None:
        found = (self.front + self._offsets[: 8 if self._taken % 2 else 4, None]).ravel()
        found = found[self._dry[found]]
        order = np.arange(len(found), dtype=np.int32)
        self._order[found] = order
        self._reach(found[self._order[found] == order])

    def is_final(self) -> bool:
        """Whether a wider window would not help: the flood is shut in, or has gone as far as it may."""
        steps = self.steps.reshape(self._shape)
        at_edge = steps[[1, -2]].any() or steps[:, [1, -2]].any()
        return self._taken >= _MAX_STEPS or not (len(self.front) or at_edge)

    def back_from(self, point: int) -> list[int]:
        steps, offsets, path = self.steps.data, self._offsets.tolist(), [point]
        while steps[point] > 1:
            point = min(
                (point + offset for offset in offsets), key=lambda each: steps[each] or _MAX_STEPS * 2
            )
            path.append(point)
        return path


def _meet(outward: _Flood, inward: _Flood) -> Ints | None:
    for turn in count():
        flood, other = (outward, inward) if turn % 2 else (inward, outward)
        if not len(flood.front) or turn > 2 * _MAX_STEPS:
            break
        if turn:
            flood.spread()
        reached = other.steps[flood.front]
        if np.count_nonzero(reached):
            met = np.sort(flood.front[reached > 0])
            middle = int(met[len(met) // 2])
            return np.array(outward.back_from(middle)[::-1] + inward.back_from(middle)[1:])
    return None


def _taut(window: Window, path: Floats) -> Floats:
    """Keeps from each corner the farthest point of the path that a straight line reaches."""
    kept = [0]
    while kept[-1] < len(path) - 1:
        corner, ahead = path[kept[-1]], path[kept[-1] + 1 : kept[-1] + 1 + _LOOKAHEAD]
        shares = np.linspace(0, 1, 2 * len(ahead) + 2)[:, None, None]
        reached = np.logical_and.reduce(window.is_free(corner + (ahead - corner) * shares))
        reached[0] = True
        kept.append(kept[-1] + 1 + int(reached.nonzero()[0][-1]))
    return path[kept]


def _resampled(corners: Floats) -> Floats:
    along = np.append(0, np.sqrt(np.square(np.diff(corners, axis=0)).sum(1)).cumsum())
    wanted = np.sort(np.concatenate((along, np.arange(0.5 / POINTS, along[-1], 1 / POINTS))))
    return np.stack([np.interp(wanted, along, each) for each in corners.T], 1)


def _with_ends(index: Index, window: Window, ends: Floats, inner: Floats, slack: tuple[float, float]) -> Way:
    """The points at which the way enters and leaves the lattice are dropped where it can do without them."""
    if len(inner) > 1 and _is_straight(index, window, np.array((ends[0], inner[1])), (slack[0], 0)):
        inner = inner[1:]
    if len(inner) > 1 and _is_straight(index, window, np.array((inner[-2], ends[1])), (0, slack[1])):
        inner = inner[:-1]
    return tuple((x, y) for x, y in np.concatenate((ends[:1], inner, ends[1:])).tolist())
