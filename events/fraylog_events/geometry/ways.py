"""The way from one place to another. It is the same on squares, hexes and no grid: straight, and bent at walls."""

from ..model.board import Board
from ..model.ground import KnownGround
from .barriers import barriers_of
from .measure import Place, Way, nudged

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
    if not all(0 <= x <= board.columns and 0 <= y <= board.rows for x, y in (start, goal)):
        return None
    barriers, (x, y) = barriers_of(board, "movement" if known is None else "players' movement"), nudged(goal)
    cross = [(x - _ON_A_WALL, y), (x, y - _ON_A_WALL)], [(x + _ON_A_WALL, y), (x, y + _ON_A_WALL)]
    if must_fit and min(barriers.first_hits(*cross)) <= 1:
        return None
    way = barriers.way(nudged(start), (x, y), size, known, must_fit)
    if way is None:
        return None
    turns = [(round(x, 3), round(y, 3)) for x, y in way[1:-1]]
    return start, *(turn for turn in turns if turn not in (start, goal)), goal
