"""Distances, in cells."""

from collections.abc import Iterator
from itertools import pairwise
from math import dist, hypot
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from ..model.board import Board

Place: TypeAlias = tuple[float, float]
# The middle of a token at its start, at each turn, and at its end.
Way: TypeAlias = tuple[Place, ...]
# Left, top, right and bottom.
Box: TypeAlias = tuple[float, float, float, float]

# Eyes and the ends of lines are shifted by this, so that none lies exactly on a wall or in line with a corner.
NUDGE = (1.1e-6, 0.7e-6)


class Body(Struct, frozen=True, gc=False):
    """A token on the board: its middle, its width, and its height above the floor."""

    centre: Place
    size: float = 1.0
    elevation: float = 0.0


class Eye(NamedTuple):
    """A token that looks. Darkvision is measured from its edge, and `reach`, the most that it sees, from its middle."""

    centre: Place
    size: float
    darkvision: float
    reach: float


def nudged(place: Place, sign: int = 1) -> Place:
    return place[0] + sign * NUDGE[0], place[1] + sign * NUDGE[1]


def distance(one: Body, other: Body) -> float:
    """In a straight line between the middles."""
    return hypot(dist(one.centre, other.centre), one.elevation - other.elevation)


def length_of(way: Way) -> float:
    return sum(map(dist, way, way[1:]))


def counts_squares(board: Board) -> bool:
    return board.even_diagonals and board.grid == "square"


def squares_between(start: Place, stop: Place) -> float:
    return max(abs(stop[0] - start[0]), abs(stop[1] - start[1]))


def walked(board: Board, way: Way) -> float:
    """The movement that a way takes. Where squares are counted, it is a whole number."""
    if not counts_squares(board):
        return length_of(way)
    return int(sum(map(squares_between, way, way[1:])) + 0.5)


def apart(board: Board, one: Body, other: Body) -> float:
    """Between the two nearest cells of two tokens, so that neighbours are 1 apart whatever their size."""
    height, rims = abs(one.elevation - other.elevation), (max(one.size, 1) + max(other.size, 1)) / 2 - 1
    if counts_squares(board):
        return max(squares_between(one.centre, other.centre), height) - rims
    return hypot(dist(one.centre, other.centre), height) - rims


def between(start: Place, stop: Place, share: float) -> Place:
    return start[0] + (stop[0] - start[0]) * share, start[1] + (stop[1] - start[1]) * share


def along(way: Way, spacing: float) -> Iterator[Place]:
    """The places that lie one spacing along the way, two spacings, and so on."""
    ahead = spacing
    for start, stop in pairwise(way):
        length = dist(start, stop)
        while ahead <= length:
            yield between(start, stop, ahead / length)
            ahead += spacing
        ahead -= length
