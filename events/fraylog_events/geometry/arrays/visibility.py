"""What can be seen from a point: the exact visibility polygon, and the subcells in it.

A direction is a number from 0 to 4 that runs round the diamond |x| + |y| = 1. Between two axes, a straight wall's
nearness (1 over its distance along the direction) is linear in that number. So the polygon is the upper envelope
of straight lines, and takes no trigonometry, which would round differently from one machine to the next.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ...model.ground import SUBCELLS
from .index import Index
from .ranges import Flags, Floats, Ints, clipped, distinct, expand, ranked
from .regions import NOWHERE, SAMPLE, STRIDE, Region, disc_rows, first_sampled, of_runs

# The axes must be among the directions. The others keep each sector narrow.
_FIXED = np.linspace(0, 4, 33)
# The nearest segments are taken first, and then ever wider rings, of which only what is not yet hidden counts.
_FIRST_RING = 400
_RING_GROWTH = 4
_BINS = 512
_BIN_BOUNDS = np.linspace(0, 4, _BINS + 1)
# Walls that would take more work than this shorten the range instead.
_MAX_OVERLAPS = 400_000
_MAX_CROSSINGS = 200_000
# Two walls cross in a sector if the envelope sags by more than this share.
_SAG = 1e-9


class Horizon(NamedTuple):
    """Sectors round an eye, each of which ends at one straight edge."""

    x: float
    y: float
    # Nothing is known beyond this distance.
    reach: float
    # The sectors' bounds, from 0 to 4, and the x and y of the ray along each.
    directions: Floats
    rays: tuple[Floats, Floats]
    # Each sector's nearness at its first and last bound.
    first: Floats
    last: Floats

    def corners(self) -> tuple[Floats, Floats]:
        """The polygon's corners from the eye, two for each sector, and the first once more."""
        corners = np.empty(2 * len(self.first) + 1), np.empty(2 * len(self.first) + 1)
        for into, ray in zip(corners, self.rays, strict=True):
            np.divide(ray[:-1], self.first, into[:-1:2])
            np.divide(ray[1:], self.last, into[1::2])
            into[-1] = into[0]
        return corners

    def sees(self, points: Floats) -> Flags:
        x, y = points[:, 0] - self.x, points[:, 1] - self.y
        towards = _direction(x, y)
        sector = np.minimum(self.directions.searchsorted(towards, "right"), len(self.first)) - 1
        share = (towards - self.directions[sector]) / np.diff(self.directions)[sector]
        nearness = self.first[sector] + (self.last[sector] - self.first[sector]) * share
        seen: Flags = (nearness * (abs(x) + abs(y)) <= 1) & (x * x + y * y <= self.reach**2)
        return seen


class _Envelope(NamedTuple):
    directions: Floats
    rays: tuple[Floats, Floats]
    first: Floats
    last: Floats
    # Tells which of the spans may show in it.
    showing: Callable[[], Flags]


def find_horizon(index: Index, x: float, y: float, reach: float) -> Horizon:
    eye, gaps = np.array((x, y, x, y))[:, None], index.gaps(x, y)
    waiting = np.count_nonzero(gaps < reach)
    inner, outer = 0.0, reach
    if waiting > _FIRST_RING:
        outer = min(reach, max(float(np.partition(gaps, _FIRST_RING)[_FIRST_RING]), 0.5))
    ring = index.ends.take((gaps < outer).nonzero()[0], 1) - eye
    spans, horizon, waiting = _spans(ring), None, waiting - ring.shape[1]
    # A sector with no wall ends where the diamond encloses the whole range.
    while found := _envelope(spans, 1 / (1.5 * reach)):
        horizon = Horizon(x, y, reach, *found[:4])
        if not waiting:
            return horizon
        depths = np.maximum(*map(abs, horizon.corners()))
        still_open = np.maximum(depths[:-1:2], depths[1::2]) > outer
        if not np.count_nonzero(still_open):
            return horizon
        inner, outer = outer, min(reach, outer * _RING_GROWTH, float(depths.max()))
        ring = index.ends.take(((gaps >= inner) & (gaps < outer)).nonzero()[0], 1)
        ring -= eye
        waiting -= ring.shape[1]
        ring = ring.compress(_may_show(ring, horizon.directions, still_open), 1)
        spans = np.concatenate((spans.compress(found.showing(), 1), _spans(ring)), 1)
    near = np.ones(len(_FIXED) - 1)
    return horizon._replace(reach=inner) if horizon else Horizon(x, y, 0, _FIXED, _rays(_FIXED), near, near)


def _direction(x: Floats, y: Floats) -> Floats:
    across = x / (abs(x) + abs(y) + 1e-300)
    return 2.0 - np.copysign(1.0 + across, y)


def _rays(directions: Floats) -> tuple[Floats, Floats]:
    x = abs(directions - 2.0) - 1.0
    return x, np.copysign(1.0 - abs(x), 2.0 - directions)


def _spans(ends: Floats) -> Floats:
    """Rows of the directions of each segment's ends, and of the vector whose product with a ray is its nearness."""
    x1, y1, x2, y2 = ends[0], ends[1], ends[2], ends[3]
    turn = x1 * y2 - y1 * x2
    # A segment that points at the eye hides nothing.
    hides = abs(turn) >= 1e-12
    if np.count_nonzero(hides) < len(hides):
        return _spans(ends.compress(hides, 1))
    spans = np.empty_like(ends)
    spans[:2], spans[2], spans[3] = _direction(ends[::2], ends[1::2]), (y2 - y1) / turn, (x1 - x2) / turn
    return spans


def _may_show(ends: Floats, directions: Floats, still_open: Flags) -> Flags:
    """Which segments may overlap an open sector. Directions are rounded to bins, so that none is searched for."""
    sectors = directions.searchsorted(_BIN_BOUNDS)
    opened = np.concatenate(((0,), still_open.cumsum()))
    bins_before = np.concatenate(
        ((0,), (opened[sectors[1:]] > opened[np.maximum(sectors[:-1], 1) - 1]).cumsum())
    )
    one, other = np.minimum(_direction(ends[::2], ends[1::2]) * (_BINS / 4), _BINS - 1).astype(np.int64)
    low, high = np.minimum(one, other), np.maximum(one, other)
    may_show: Flags = (bins_before[high + 1] > bins_before[low]) | (high - low >= _BINS // 2)
    return may_show


def _envelope(spans: Floats, no_wall: float) -> _Envelope | None:
    """The sectors of a horizon. None if that is too much work."""
    directions, places = ranked(np.concatenate((spans[0], spans[1], _FIXED)))
    count, size = len(directions) - 1, spans.shape[1]
    one, other = places[:size], places[size : 2 * size]
    low, high = np.minimum(one, other), np.maximum(one, other)
    # No segment fills more than half the circle. One that passes direction 0 starts at a negative index.
    passes = (abs(spans[0] - spans[1]) > 2).nonzero()[0]
    low[passes], high[passes] = high[passes] - count, low[passes]
    widths = high - low
    if size * count > _MAX_OVERLAPS and widths.sum() > _MAX_OVERLAPS:
        return None
    span, sector = expand(low, widths)
    ray_x, ray_y = rays = _rays(directions)
    normal_x, normal_y = spans[2][span], spans[3][span]
    at_first = normal_x * ray_x[:-1][sector] + normal_y * ray_y[:-1][sector]
    at_last = normal_x * ray_x[1:][sector] + normal_y * ray_y[1:][sector]
    at_middle = at_first + at_last
    first, last = _greatest(sector, at_first, count), _greatest(sector, at_last, count)
    middle = _greatest(sector, at_middle, count)
    sagging = middle < (first + last) * (1 - _SAG)
    empty = middle == 0
    first[empty] = last[empty] = no_wall
    if np.count_nonzero(sagging):
        crossed = sagging[sector]
        directions, first, last = _split(
            directions, first, last, sector[crossed], at_first[crossed], at_last[crossed]
        )
        rays = _rays(directions)

    def showing() -> Flags:
        shows = np.zeros(size, bool)
        shows[span.compress(at_middle >= np.where(sagging, -np.inf, middle)[sector])] = True
        return shows

    return _Envelope(directions, rays, first, last, showing)


def _greatest(groups: Ints, values: Floats, count: int) -> Floats:
    greatest = np.zeros(count)
    np.maximum.at(greatest, groups, values)
    return greatest


def _split(
    directions: Floats, first: Floats, last: Floats, sector: Ints, at_first: Floats, at_last: Floats
) -> tuple[Floats, Floats, Floats]:
    """Divides sectors where the walls that are nearest at their two bounds cross."""
    count = len(first)
    lead = first - _greatest(sector, np.where(at_last == last[sector], at_first, 0), count)
    lag = last - _greatest(sector, np.where(at_first == first[sector], at_last, 0), count)
    share = lead / (lead + lag + 1e-300)
    nearness = _greatest(sector, at_first + (at_last - at_first) * share[sector], count)
    between = directions[:-1] + np.diff(directions) * share
    divided = (nearness > 0) & (between > directions[:-1]) & (between < directions[1:])
    twice = np.arange(count).repeat(1 + divided)
    added = ~distinct(twice)
    return (
        np.append(np.where(added, between[twice], directions[twice]), 4),
        np.where(added, nearness[twice], first[twice]),
        np.where(divided[twice] & ~added, nearness[twice], last[twice]),
    )


def seen_region(horizon: Horizon, columns: int, rows: int) -> Region:
    """The subcells of a board of this size that the eye sees."""
    x, y = horizon.corners()
    reach = min(horizon.reach, float(np.sqrt((x * x + y * y).max())) + 1)
    x += horizon.x
    y += horizon.y
    while True:
        disc, left, right = disc_rows(horizon.x, horizon.y, reach, columns, rows)
        if not len(disc):
            return NOWHERE
        next_row = clipped(first_sampled(y, 1), disc[0], disc[-1] + 1)
        counts = abs(next_row[1:] - next_row[:-1])
        if counts.sum() <= _MAX_CROSSINGS:
            break
        reach /= 2
    edge, row = expand(np.minimum(next_row[1:], next_row[:-1]), counts)
    slope = (x[1:] - x[:-1]) / np.where(counts, y[1:] - y[:-1], 1)
    column = first_sampled(x[edge] + ((row + SAMPLE[1]) / SUBCELLS - y[edge]) * slope[edge], 0)
    in_disc = row - disc[0]
    edges = row * STRIDE + clipped(column, left[in_disc], right[in_disc])
    edges.sort()
    return of_runs(edges[::2], edges[1::2])
