"""Turns walls, doors and lights as they are given into their stored form, and changes it."""

from collections.abc import Iterable, Iterator
from hashlib import blake2b
from itertools import pairwise
from math import dist
from typing import TypeAlias

from ..model.ground import block_at
from ..model.values import Point
from ..model.walls import Door, Light, Polyline, Segments
from .measure import between

Segment: TypeAlias = tuple[Point, Point]

_DECIMALS = 6
# In cells: a wall this near to a line lies along it, and a stub this short is dropped.
_ALONG = 0.01


def tidy(point: Point) -> Point:
    """Rounded, and whole where it can be, which is shorter to store and to send."""
    x, y = round(point[0], _DECIMALS), round(point[1], _DECIMALS)
    return int(x) if x == int(x) else x, int(y) if y == int(y) else y


def segments_of(walls: Iterable[Polyline]) -> Iterator[Segment]:
    """Those with no length are left out."""
    return ((start, stop) for wall in walls for start, stop in pairwise(map(tidy, wall)) if start != stop)


def listed(numbers: list[float]) -> Iterator[Segment]:
    """The segments of one block."""
    return zip(
        zip(numbers[::4], numbers[1::4], strict=True),
        zip(numbers[2::4], numbers[3::4], strict=True),
        strict=True,
    )


def filed(segments: Iterable[Segment]) -> Segments:
    blocks: Segments = {}
    for start, stop in segments:
        blocks.setdefault(block_at(*start), []).extend((*start, *stop))
    return blocks


def id_of(thing: Door | Light) -> str:
    """It is made from the thing's place, so it tells nothing of the others and is the same in every correction."""
    points = sorted(thing.ends) if isinstance(thing, Door) else [thing.at]
    return blake2b(" ".join(f"{x:.6f},{y:.6f}" for x, y in points).encode(), digest_size=6).hexdigest()


def outside(segment: Segment, gap: Segment) -> list[Segment]:
    """What is left of a segment once the part that lies along `gap` is taken out."""
    (start, stop), length, gap_length = segment, dist(*segment), dist(*gap)
    dx, dy = (stop[0] - start[0]) / length, (stop[1] - start[1]) / length
    (low, first), (high, last) = sorted(((x - start[0]) * dx + (y - start[1]) * dy, (x, y)) for x, y in gap)
    inner = max(low, 0), min(high, length)
    if inner[1] - inner[0] < min(_ALONG, length / 2) or high - low < gap_length / 2:
        return [segment]
    for reached in inner:
        if (
            dist(between(start, stop, reached / length), between(first, last, (reached - low) / (high - low)))
            > _ALONG
        ):
            return [segment]
    return [(start, first)] * (low > _ALONG) + [(last, stop)] * (high < length - _ALONG)
