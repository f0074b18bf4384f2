"""Straight lines across the board: shots, cover and pushes. Walls are as high as anyone flies."""

from functools import partial
from math import dist, sqrt
from typing import TYPE_CHECKING, Literal, TypeAlias

from ..model.board import Board
from ..model.ground import middles
from ..model.walls import Door
from .barriers import barriers_of
from .measure import Body, Place, between, nudged

if TYPE_CHECKING:
    from .arrays.barriers import Barriers

Cover: TypeAlias = Literal["none", "half", "three-quarters", "total"]

# The corners of a token are drawn in by this, so that those of one beside a wall are on its own side.
_INSET = 0.02
# How far beyond its corners a token reaches a door. It is too little for one in the next row of cells.
_ARM = 0.5


def clear_line(board: Board, one: Body, other: Body, *, by_hand: bool = False) -> bool:
    """Whether a shot gets from the middle of `one` to some part of `other`. A window stops only a hand."""
    if not board.has_walls:
        return True

    def is_clear(barriers: "Barriers") -> bool:
        # A line that just grazes a corner passes on one side of it or the other.
        points = middles(*other.centre, other.size)
        starts = [nudged(one.centre, sign) for sign in (1, -1) for _ in points]
        return (
            max(barriers.first_hits(starts, [nudged(each, sign) for sign in (1, -1) for each in points])) > 1
        )

    return barriers_of(board, "movement" if by_hand else "sight").recall((one.centre, other), is_clear)


def cover(board: Board, attacker: Body, target: Body) -> Cover:
    """By how many of the target's corners are behind walls, from the best corner that the attacker can lean to."""
    if not board.has_walls:
        return "none"
    if not clear_line(board, attacker, target):
        return "total"
    return barriers_of(board, "sight").recall((attacker, target), partial(_partial_cover, attacker, target))


def _partial_cover(attacker: Body, target: Body, barriers: "Barriers") -> Cover:
    own, corners = _corners(attacker), _corners(target)
    eye = nudged(attacker.centre)
    eyes = [eye, *(each for each, hit in zip(own, barriers.first_hits([eye], own), strict=True) if hit > 1)]
    hits = barriers.first_hits([each for each in eyes for _ in corners], corners * len(eyes))
    hidden = min(sum(hit <= 1 for hit in hits[first : first + 4]) for first in range(0, len(hits), 4))
    return "none" if not hidden else "half" if hidden <= 2 else "three-quarters"


def _corners(body: Body) -> list[Place]:
    (x, y), half = nudged(body.centre), body.size / 2 - _INSET
    return [(x + across, y + down) for across in (-half, half) for down in (-half, half)]


def slide(board: Board, start: Place, goal: Place, margin: float = 0.01) -> Place:
    """How far something gets in a straight line: to `goal`, or to `margin` before a wall, closed door or window."""
    length = dist(start, goal)
    if not board.has_walls or not length:
        return goal
    line = (nudged(start),), (nudged(between(start, goal, 1 + margin / length)),)
    (hit,) = barriers_of(board, "movement").recall(line, lambda barriers: barriers.first_hits(*line))
    room = hit * (length + margin) - margin
    return goal if room >= length - 1e-4 else between(start, goal, max(room, 0) / length)


def can_touch(board: Board, centre: Place, size: float, door: Door) -> bool:
    """Whether a token stands beside a door, or diagonally beside it, with no wall between."""
    (x1, y1), (x2, y2) = door.ends
    share = ((centre[0] - x1) * (x2 - x1) + (centre[1] - y1) * (y2 - y1)) / dist(*door.ends) ** 2
    if dist(centre, between(*door.ends, min(max(share, 0), 1))) > max(size, 1) / 2 * sqrt(2) + _ARM:
        return False
    handles = [between(*door.ends, min(max(share, low), 1 - low)) for low in (0.05, 0.5)]
    return max(barriers_of(board, "movement").first_hits([nudged(centre)], handles)) > 0.98
