"""What lies between two tokens: how far apart they are, and which blows and shots get across."""

from collections.abc import Callable, Hashable
from math import inf
from typing import Any

from msgspec import Struct

from ..geometry import Body, Way, apart, clear_line, distance, distance_round_walls, is_beside
from ..model.board import METRES, Board
from .fighter import Fighter

# Of gaps, and of ways. Each takes up to about a kilobyte.
_MOST_KEPT = 10_000


class Shot(Struct, frozen=True):
    metres: float
    # The ruleset says itself what a target beyond `metres` means, so only walls stop the shot here.
    judged: bool = False
    # With no shot from where it stands, the shooter moves to get one.
    advance: bool = False
    # It is measured in whole cells between the nearest cells of the two tokens, and not between their middles.
    by_cells: bool = False
    # It is a blow with a long reach, and the cards call it no shot.
    by_hand: bool = False


ANY_LINE = Shot(inf, judged=True)


def reaches(board: Board, actor: Body, target: Body, shot: Shot | None) -> bool:
    """Whether a blow by hand, or else this shot, gets from one to the other."""
    if shot is None:
        return is_beside(board, actor, target)
    cell = board.scale * METRES[board.unit]
    if shot.by_cells:
        is_near = apart(board, actor, target) <= shot.metres / cell + 0.5
    else:
        is_near = round(distance(actor, target) * cell, 2) <= shot.metres
    return (shot.judged or is_near) and clear_line(board, actor, target)


class Gap:
    """From one token to another. It keeps its answers."""

    __slots__ = ("_board", "_cells", "_reached", "actor", "target")

    def __init__(self, board: Board, actor: Body, target: Body) -> None:
        self._board, self.actor, self.target = board, actor, target
        self._reached: dict[Shot | None, bool] = {}
        self._cells: float | None = None

    def is_reached(self, shot: Shot | None) -> bool:
        found = self._reached.get(shot)
        if found is None:
            found = self._reached[shot] = reaches(self._board, self.actor, self.target, shot)
        return found

    def cells(self) -> float:
        """1 for neighbours, and round the walls if there is no clear line."""
        if self._cells is None:
            board, ends = self._board, (self.actor, self.target)
            detour = distance_round_walls(board, *ends) - distance(*ends) if board.has_walls else 0
            self._cells = apart(board, *ends) + detour
        return self._cells


class Gaps:
    """Those on one board. Each blow asks about its gap several times, and a forecast in fight after fight.

    Keeping them saves from 5% of a forecast in the open to 15% among walls.
    """

    def __init__(self, board: Board) -> None:
        self._board = board
        self._known: dict[Hashable, Gap] = {}
        self._ways: dict[Hashable, Way] = {}

    def between(self, actor: Fighter[Any], target: Fighter[Any]) -> Gap | None:
        """None where the board has no say."""
        board, here, there = self._board, actor.centre, target.centre
        if not (board.reach and here and there):
            return None
        key = here, actor.size, actor.elevation, there, target.size, target.elevation
        gap = self._known.get(key)
        if gap is None and board.includes(*here) and board.includes(*there):
            if len(self._known) >= _MOST_KEPT:
                self._known = {}
            bodies = Body(here, actor.size, actor.elevation), Body(there, target.size, target.elevation)
            gap = self._known[key] = Gap(board, *bodies)
        return gap

    def way(self, question: Hashable, work_out: Callable[[], Way]) -> Way:
        """A way that closes a gap or leaves it. `question` holds the gap, and all else that the way depends on."""
        way = self._ways.get(question)
        if way is None:
            if len(self._ways) >= _MOST_KEPT:
                self._ways = {}
            way = self._ways[question] = work_out()
        return way
