"""The way from one place to another. It is the same on squares, hexes and no grid: straight, and bent at walls."""

from functools import partial
from math import dist, inf
from typing import TYPE_CHECKING

from ..model.board import Board
from ..model.ground import KnownGround
from .barriers import barriers_of
from .lines import clear_line
from .measure import Body, Place, Way, along, distance, length_of, nudged

if TYPE_CHECKING:
    from .arrays.barriers import Barriers

# A token's middle may not come to rest nearer to a wall than this, where it would be on both sides.
_ON_A_WALL = 0.005
# A straight move of up to this length needs no search if it has this much room on either side.
_SHORT, _ELBOW = 12, 0.2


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
    search, question = partial(_search, start, goal, size, known, must_fit), (start, goal, size, must_fit)
    if known is not None:
        return barriers_of(board, "players' movement").recall_way((*question, known), search)
    return barriers_of(board, "movement").recall(question, search)


def _search(
    start: Place, goal: Place, size: float, known: KnownGround | None, must_fit: bool, barriers: "Barriers"
) -> Way | None:
    x, y = nudged(goal)
    cross = [(x - _ON_A_WALL, y), (x, y - _ON_A_WALL)], [(x + _ON_A_WALL, y), (x, y + _ON_A_WALL)]
    if must_fit and min(barriers.first_hits(*cross)) <= 1:
        return None
    if size <= 1 and _is_short_and_clear(barriers, start, goal, known):
        return start, goal
    way = barriers.way(nudged(start), (x, y), size, known, must_fit)
    if way is None:
        return None
    turns = [(round(x, 3), round(y, 3)) for x, y in way[1:-1]]
    return start, *(turn for turn in turns if turn not in (start, goal)), goal


def _is_short_and_clear(barriers: "Barriers", start: Place, goal: Place, known: KnownGround | None) -> bool:
    """A shortcut for the usual move, which is short and touches nothing. It takes a fifth of the time of a search."""
    length = dist(start, goal)
    if not 0 < length <= _SHORT or (
        known and not all(known.includes(*each) for each in along((start, goal), 0.25))
    ):
        return False
    dx, dy = (start[1] - goal[1]) / length, (goal[0] - start[0]) / length
    starts, goals = (
        [nudged((x + dx * side, y + dy * side)) for side in (-_ELBOW, 0, _ELBOW)] for x, y in (start, goal)
    )
    return min(barriers.first_hits(starts, goals)) > 1


def distance_round_walls(board: Board, one: Body, other: Body) -> float:
    """Straight if the line is clear, and else along the way; infinity if there is none."""
    if clear_line(board, one, other):
        return distance(one, other)
    way = find_way(board, one.centre, other.centre, one.size, must_fit=False)
    return length_of(way) if way else inf
