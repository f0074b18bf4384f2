"""Turns walls, doors and lights as they are given into their stored form, and changes it."""

from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import islice, pairwise
from math import dist
from typing import TypeAlias

from msgspec import DecodeError, json

from ..errors import Invalid, Rejected
from ..model.board import Board
from ..model.ground import BLOCK_CELLS, block_at, block_changes
from ..model.segments import Segments
from ..model.values import Point
from ..model.walls import (
    MAX_DOORS,
    MAX_LIGHTS,
    MAX_SEGMENTS,
    MAX_WALL_LENGTH,
    Door,
    Light,
    Polyline,
)
from .measure import Box, between

Segment: TypeAlias = tuple[Point, Point]

SEGMENTS_IN_A_PART = 1000

_DECIMALS = 6
# In cells: a wall this near to a line lies along it, and a stub this short is dropped.
_ALONG = 0.01
_MAX_TRIES = 50_000


def tidy(point: Point) -> Point:
    """Rounded, and whole where it can be, which is shorter to store and to send."""
    x, y = point
    if x % 1 or y % 1:
        x, y = round(x, _DECIMALS), round(y, _DECIMALS)
    return x if x % 1 else int(x), y if y % 1 else int(y)


def segments_of(walls: Iterable[Polyline]) -> Iterator[Segment]:
    """Those with no length are left out."""
    return ((start, stop) for wall in walls for start, stop in pairwise(map(tidy, wall)) if start != stop)


def packed(walls: Sequence[Polyline]) -> tuple[str, ...]:
    """The segments as JSON, in parts. Raises Rejected if there are too many.

    As tuples, the most walls are 400,000 objects. Making or freeing those each time that their command is read
    from the log would stop all tables for 30 ms.
    """
    check_size(sum(len(wall) - 1 for wall in walls), 0, 0, 0)
    segments, parts = segments_of(walls), []
    while part := list(islice(segments, SEGMENTS_IN_A_PART)):
        parts.append(json.encode(part).decode())
    return tuple(parts)


def unpacked(parts: Iterable[str]) -> Iterator[Polyline]:
    try:
        for part in parts:
            yield from json.decode(part, type=list[Segment])
    except DecodeError as error:
        raise Invalid("packed_walls", "only the server fills this in. Send `walls`.") from error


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


def check_size(segments: int, length: float, doors: int, lights: int) -> None:
    """Raises Rejected if a board cannot hold so much. `length` is that of all walls and doors."""
    for count, limit, what in (
        (segments, MAX_SEGMENTS, "segments of wall"),
        (length, MAX_WALL_LENGTH, "cells' length of wall"),
        (doors, MAX_DOORS, "doors and windows"),
        (lights, MAX_LIGHTS, "lights"),
    ):
        if count > limit:
            raise Rejected("too_large", f"That makes {count:,.0f} {what}. A board can hold {limit:,}.")


def erased(blocks: Segments, gaps: list[Segment]) -> Segments:
    """The changes that take out all walls along `gaps`. Raises Rejected if that is too much work for one edit."""
    if not gaps:
        return {}
    boxes, changes, tries = [_box([*start, *stop]) for start, stop in gaps], {}, 0
    whole = _box([number for box in boxes for number in box])
    for name, numbers in blocks.items():
        if not _overlap(extent := _box(numbers), whole):
            continue
        near = [gap for gap, box in zip(gaps, boxes, strict=True) if _overlap(box, extent)]
        tries += len(gaps) // 4 + len(near) * len(numbers) // 4
        if tries > _MAX_TRIES:
            raise Rejected("too_large", "That is too much wall for one edit. Do it in parts.")
        left = list(listed(numbers))
        for gap in near:
            left = [part for segment in left for part in outside(segment, gap)]
        if (kept := [number for start, stop in left for number in (*start, *stop)]) != numbers:
            changes[name] = kept
    return changes


def changed_box(old: Board, new: Board) -> tuple[int, int, int, int] | None:
    """The first and last column and row of the blocks in which walls, or the doors that pass for walls, differ."""
    numbers: list[float] = []
    if (old.columns, old.rows) != (new.columns, new.rows):
        numbers += 0, 0, new.columns, new.rows
    if old.walls is not new.walls:
        for name in block_changes(old.walls.blocks, new.walls.blocks):
            numbers += _box([*old.walls.blocks.get(name, ()), *new.walls.blocks.get(name, ())])
    if old.doors is not new.doors:
        was, now = ({(door.ends, door.secret) for door in board.doors.values()} for board in (old, new))
        numbers += [number for ends, _ in was ^ now for end in ends for number in end]
    if not numbers:
        return None
    left, top, right, bottom = _box(numbers)
    return (
        int(left - 1) // BLOCK_CELLS,
        int(top - 1) // BLOCK_CELLS,
        int(right + 1) // BLOCK_CELLS,
        int(bottom + 1) // BLOCK_CELLS,
    )


def _box(numbers: list[float]) -> Box:
    """Round points that are given as one x and y after another."""
    xs, ys = numbers[::2], numbers[1::2]
    return min(xs) - _ALONG, min(ys) - _ALONG, max(xs) + _ALONG, max(ys) + _ALONG


def _overlap(one: Box, other: Box) -> bool:
    return one[0] <= other[2] and other[0] <= one[2] and one[1] <= other[3] and other[1] <= one[3]


def corner_at(middle: tuple[float, float], size: float) -> Point:
    """The top left corner of a token whose middle is there."""
    return tidy((middle[0] - size / 2, middle[1] - size / 2))
