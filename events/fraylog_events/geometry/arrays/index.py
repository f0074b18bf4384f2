"""A board's walls and doors as arrays, and the search for those near a place."""

from array import array
from typing import NamedTuple

import numpy as np

from ...model.ground import BLOCK_CELLS
from ...model.segments import Segments
from ...model.walls import Door
from ..measure import Box
from .ranges import Flags, Floats, Ints, clipped, distinct, expand

# Longer segments are cut up, so that a segment's bounding box says well where it is.
_LONGEST = 8
# An end that meets no other is lengthened by this, which seals the cracks that rounding leaves at junctions.
_SEAL = 0.005
# A segment this near to a block can be the first thing beside one of its subcells.
_TOUCH = 0.25
_DECIMALS = 1e6
# An end on a quarter of a cell, in those decimals, was snapped there and leaves no crack.
_SNAPPED = 250_000


class Index(NamedTuple):
    """One comparison over all bounding boxes takes microseconds, less than any tree would in Python."""

    # Rows of x1, y1, x2 and y2, with a column for each segment.
    ends: Floats
    # Rows of left, top, -right and -bottom.
    boxes: Floats
    # The place of each segment's door among the board's doors, or -1 for a wall.
    door: Ints

    def near(self, box: Box) -> Ints:
        left, top, right, bottom = box
        boxes = self.boxes
        overlaps: Flags = (
            (boxes[0] <= right) & (boxes[1] <= bottom) & (boxes[2] <= -left) & (boxes[3] <= -top)
        )
        return overlaps.nonzero()[0]

    def around(self, box: Box) -> "Index":
        """Only the segments near a box, for many questions about what is in it."""
        near = self.near(box)
        return Index(self.ends.take(near, 1), self.boxes.take(near, 1), self.door[near])

    def near_blocks(self, places: Ints) -> Ints:
        """The segments that may lie in or touch these blocks, which are rows of column and row."""
        low, high = places.min(0), places.max(0)
        near = self.near((*(low * BLOCK_CELLS - _TOUCH), *((high + 1) * BLOCK_CELLS + _TOUCH)))
        # With the count of the given blocks above and left of each corner, four corners count those in any box.
        counts = np.zeros(high - low + 2, np.int64)
        counts[tuple((places - low + 1).T)] = 1
        counts = counts.cumsum(0).cumsum(1)
        boxes, limits = (self.boxes.take(near, 1) - _TOUCH) / BLOCK_CELLS, (high - low + 1)[:, None]
        left, top = clipped(np.floor(boxes[:2]).astype(np.int64) - low[:, None], 0, limits)
        right, bottom = clipped(np.floor(-boxes[2:]).astype(np.int64) - (low[:, None] - 1), 0, limits)
        return near.compress(
            counts[right, bottom] + counts[left, top] > counts[left, bottom] + counts[right, top]
        )

    def gaps(self, x: float, y: float) -> Floats:
        """For each segment, half the width of the largest square round the point that it surely stays out of."""
        boxes = self.boxes
        gaps: Floats = np.maximum(
            np.maximum(boxes[0] - x, boxes[1] - y), np.maximum(boxes[2] + x, boxes[3] + y)
        )
        return gaps

    def keeping(self, doors: Flags) -> "Index":
        """Without the doors that are not marked. The ends are shared: those doors are just never near."""
        if doors.all():
            return self
        boxes = self.boxes.copy()
        boxes[:, ~np.append(doors, True)[self.door]] = np.inf
        return Index(self.ends, boxes, self.door)

    def first_hits(self, starts: Floats, stops: Floats) -> Floats:
        """How far along each line the first segment lies, from 0 to 1, or infinity. Points are rows of x and y."""
        across, down = np.concatenate((starts, stops)).T.tolist()
        x1, y1, x2, y2 = self.ends.take(self.near((min(across), min(down), max(across), max(down))), 1)
        (x, y), (dx, dy) = starts.T[:, :, None], (stops - starts).T[:, :, None]
        side1, side2 = dx * (y1 - y) - dy * (x1 - x), dx * (y2 - y) - dy * (x2 - x)
        crosses = (side1 > 0) != (side2 > 0)
        along = ((x1 - x) * (y2 - y1) - (y1 - y) * (x2 - x1)) / np.where(crosses, side2 - side1, 1)
        hits: Floats = along.min(1, initial=np.inf, where=crosses & (along >= 0) & (along <= 1))
        return hits


def build_index(walls: Segments, doors: list[Door]) -> Index:
    # Block by block, since one call for all of them would hold up other threads.
    parts = [array("d", each) for each in (*walls.values(), *(end for door in doors for end in door.ends))]
    ends = np.frombuffer(b"".join(parts)).reshape(-1, 4).T.copy()
    door = np.maximum(np.arange(ends.shape[1]) - (ends.shape[1] - len(doors)), -1)
    lengths = np.sqrt(np.square(ends[2:] - ends[:2]).sum(0))
    ends, owner = _cut_up(_sealed(ends, lengths), np.ceil(lengths / _LONGEST).astype(np.int64))
    return index_of(ends, door[owner])


def index_of(ends: Floats, door: Ints) -> Index:
    return Index(
        ends, np.concatenate((np.minimum(ends[:2], ends[2:]), -np.maximum(ends[:2], ends[2:]))), door
    )


def _sealed(ends: Floats, lengths: Floats) -> Floats:
    x, y = (np.rint(ends[axis::2].ravel() * _DECIMALS).astype(np.int64) for axis in (0, 1))
    # Equal points get equal keys. The product may wrap round, which does no harm.
    keys = x * 4_294_967_311 + y
    order = keys.argsort()
    first = np.append(distinct(keys[order]), True)
    loose = np.empty(len(keys), bool)
    loose[order] = first[:-1] & first[1:]
    loose &= (x % _SNAPPED != 0) | (y % _SNAPPED != 0)
    step = (ends[2:] - ends[:2]) * (_SEAL / lengths)
    return np.concatenate((ends[:2] - step * loose[: len(lengths)], ends[2:] + step * loose[len(lengths) :]))


def _cut_up(ends: Floats, counts: Ints) -> tuple[Floats, Ints]:
    owner, part = expand(np.zeros_like(counts), counts)
    if len(owner) == len(counts):
        return ends, owner
    start, stop = ends[:2].take(owner, 1), ends[2:].take(owner, 1)
    shares = (part / counts[owner], (part + 1) / counts[owner])
    return np.concatenate(
        [np.where(share == 1, stop, start + (stop - start) * share) for share in shares]
    ), owner
