"""The way from one place to another. It is the same on squares, hexes and no grid: straight, and bent at walls."""

from functools import partial
from math import inf
from typing import TYPE_CHECKING

from ..model.board import Board
from ..model.ground import KnownGround
from .barriers import barriers_of
from .lines import clear_line
from .measure import Body, Place, Way, distance, length_of, nudged

if TYPE_CHECKING:
    from .arrays.barriers import Barriers

# A token's middle may not come to rest nearer to a wall than this, where it would be on both sides.
_ON_A_WALL = 0.005


def find_way(
    board: Board,
    start: Place,
    goal: Place,
    size: float = 1,
    *,
    known: KnownGround | None = None,
    must_fit: bool = True,
) -> Way | None:
    """Between two places of a token's middle, round walls and closed doors; None if there is no way.

    With `known`, it is a player's: it keeps to that ground, and uses no secret door. Unless it `must_fit`, a large
    token only has to get near `goal`.
    """
    if not board.has_walls and known is None:
        return start, goal
    if not (board.includes(*start) and board.includes(*goal)):
        return None
    search = partial(_search, start, goal, size, known, must_fit)
    if known is not None:
        return search(barriers_of(board, "players' movement"))
    return barriers_of(board, "movement").recall((start, goal, size, must_fit), search)


def _search(
    start: Place, goal: Place, size: float, known: KnownGround | None, must_fit: bool, barriers: "Barriers"
) -> Way | None:
    x, y = nudged(goal)
    cross = [(x - _ON_A_WALL, y), (x, y - _ON_A_WALL)], [(x + _ON_A_WALL, y), (x, y + _ON_A_WALL)]
    if must_fit and min(barriers.first_hits(*cross)) <= 1:
        return None
    way = barriers.way(nudged(start), (x, y), size, known, must_fit)
    if way is None:
        return None
    turns = [(round(x, 3), round(y, 3)) for x, y in way[1:-1]]
    return start, *(turn for turn in turns if turn not in (start, goal)), goal


def distance_round_walls(board: Board, one: Body, other: Body) -> float:
    """Straight if the line is clear, and else along the way; infinity if there is none."""
    if clear_line(board, one, other):
        return distance(one, other)
    way = find_way(board, one.centre, other.centre, one.size, must_fit=False)
    return length_of(way) if way else inf
