"""What stands in the way on one board, with the answers that are worth keeping."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, partial
from typing import Any, Literal, TypeAlias, TypeVar

import numpy as np

from ...model.board import Board
from ...model.ground import BLOCK_CELLS, SUBCELLS, KnownGround, block_name, block_place
from ...model.walls import Door
from ..measure import Place, Way, nudged
from .index import Index, build_index, index_of
from .lattice import POINTS, Window, blocked_tile, open_window
from .pieces import Borders, are_too_thick, find_borders
from .regions import Region, known_part
from .search import search
from .visibility import find_horizon, seen_region

# Players do not know that a secret door is open, so it bars the ways that are found for them.
Purpose: TypeAlias = Literal["sight", "movement", "players' movement"]


# Sight is kept for this many runs of subcells in all, which take 16 bytes each, and then starts afresh.
_RUNS_KEPT = 250_000
_ANSWERS_KEPT = 10_000
_WAYS_KEPT = 16
# Borders are found and kept for squares of this many blocks across.
_SQUARE = 4

T = TypeVar("T")


def _stops(door: Door, purpose: Purpose) -> bool:
    if purpose == "sight":
        return not door.open and (door.secret or not door.window)
    return not door.open or (door.secret and purpose == "players' movement")


class Barriers:
    """The walls, and those doors that stop one purpose."""

    def __init__(self, index: Index, extent: tuple[int, int], shut: bytes) -> None:
        """`shut` has a 1 for each of the board's doors that counts."""
        self.shut = shut
        self._index = index = index.keeping(np.frombuffer(shut, bool))
        self._extent = extent
        self._tile = lru_cache(512)(partial(blocked_tile, index))
        self._answers: dict[Hashable, Any] = {}
        self._latest_ways: tuple[tuple[object, Way | None], ...] = ()

    def recall(self, question: Hashable, work_out: Callable[["Barriers"], T]) -> T:
        """A forecast asks for the same lines and ways in fight after fight."""
        answer: T = self._answers.get(question, self)
        if answer is self:
            if len(self._answers) >= _ANSWERS_KEPT:
                self._answers = {}
            answer = self._answers[question] = work_out(self)
        return answer

    def recall_way(self, question: object, work_out: Callable[["Barriers"], Way | None]) -> Way | None:
        """For a question that holds a side's known ground, which is large and has no hash, so only a few are kept.

        A shortcut: a drag has just asked for the way that its move takes, and a search is a tenth of a long move.
        """
        for asked, way in self._latest_ways:
            if asked == question:
                return way
        way = work_out(self)
        self._latest_ways = ((question, way), *self._latest_ways[: _WAYS_KEPT - 1])
        return way

    def first_hits(self, starts: Sequence[Place], stops: Sequence[Place]) -> list[float]:
        """How far along each line the first barrier lies, from 0 to 1, or infinity."""
        hits: list[float] = self._index.first_hits(np.array(starts), np.array(stops)).tolist()
        return hits

    def look(self, eye: Place, reach: float) -> Region:
        return seen_region(find_horizon(self._index, *nudged(eye), reach), *self._extent)

    def sees(self, eye: Place, reach: float, points: Sequence[Place]) -> list[bool]:
        seen: list[bool] = find_horizon(self._index, *eye, reach).sees(np.array(points)).tolist()
        return seen

    def clip(self, eye: Place, polygon: Sequence[Place]) -> list[Place]:
        """The part of a convex polygon that is seen from a point inside it."""
        corners = np.array(polygon)
        walls = self._index.ends.take(self._index.near((*corners.min(0), *corners.max(0))), 1)
        ends = np.concatenate((walls, np.concatenate((corners, np.roll(corners, 1, 0)), 1).T), 1)
        reach = float(abs(corners - eye).sum(1).max()) + 1
        x, y = find_horizon(index_of(ends, np.full(ends.shape[1], -1)), *eye, reach).corners()
        return list(zip((x[:-1] + eye[0]).tolist(), (y[:-1] + eye[1]).tolist(), strict=True))

    def way(
        self, start: Place, goal: Place, size: float, known: KnownGround | None, must_fit: bool
    ) -> Way | None:
        def opener(box: tuple[int, int, int, int]) -> Window:
            window = open_window(self._tile, box, size)
            if known is not None:
                left, top, right, bottom = (edge // BLOCK_CELLS for edge in box)
                blocks = [block_name(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]
                step, (rows, columns) = SUBCELLS // POINTS, window.free.shape
                ground = known_part(known, blocks).pixels(
                    window.left * step, window.top * step, columns, rows, step
                )
                window.free[...] &= ground
            return window

        return search(self._index, opener, start, goal, size, self._extent, must_fit)


class Floorplan:
    """All walls and doors of a board. It lasts while doors only open, close and change their nature."""

    def __init__(self, board: Board) -> None:
        self._doors = board.doors
        self.index = index = build_index(board.walls.blocks, list(board.doors.values()))
        self._extent = extent = board.columns, board.rows
        self._door_parts = index_of(index.ends[:, index.door >= 0], index.door[index.door >= 0])
        self._barriers = lru_cache(4)(partial(Barriers, index, extent))
        self._latest: dict[Purpose, tuple[dict[str, Door], Barriers]] = {}
        self._looks: dict[tuple[Place, float], tuple[bytes, Region]] = {}
        self._runs_kept = 0
        # Borders take about 400 bytes for each cell of wall, so this keeps them to some 20 MB.
        self._may_keep_borders = not are_too_thick(index.ends)
        self._borders = lru_cache(64)(partial(_borders_in_square, index))

    def fits(self, board: Board) -> bool:
        """A door's id is made from its ends, so the same ids mean the same places."""
        if board.doors is not self._doors and list(board.doors) == list(self._doors):
            self._doors = board.doors
        return board.doors is self._doors and (board.columns, board.rows) == self._extent

    def barriers(self, doors: dict[str, Door], purpose: Purpose) -> Barriers:
        known = self._latest.get(purpose)
        if known is None or known[0] is not doors:
            shut = bytes([_stops(door, purpose) for door in doors.values()])
            known = self._latest[purpose] = doors, self._barriers(shut)
        return known[1]

    def look(self, doors: dict[str, Door], eye: Place, reach: float) -> Region:
        """What an eye sees, or a light lights. The answer is kept until a door within its reach moves."""
        barriers, kept = self.barriers(doors, "sight"), self._looks.get((eye, reach))
        shut = barriers.shut
        if kept and (kept[0] == shut or not self._differ_near(kept[0], shut, eye, reach)):
            return kept[1]
        region = barriers.look(eye, reach)
        self._runs_kept += len(region.starts) + 50
        if self._runs_kept > _RUNS_KEPT:
            self._looks, self._runs_kept = {}, 0
        self._looks[eye, reach] = shut, region
        return region

    def borders(self, blocks: Sequence[str], *, keep: bool) -> list[Borders]:
        """Those of these blocks, in parts that are not empty.

        To `keep` them is a shortcut: finding them anew would add a tenth to a move with sight.
        """
        places = list(map(block_place, blocks))
        if not (keep and self._may_keep_borders):
            found = find_borders(self.index, np.array(places))
            return [found] if len(found.subcells) else []
        squares = [self._borders(column // _SQUARE, row // _SQUARE) for column, row in places]
        return [square[name] for square, name in zip(squares, blocks, strict=True) if name in square]

    def _differ_near(self, one: bytes, other: bytes, eye: Place, reach: float) -> bool:
        near = self._door_parts.door[self._door_parts.gaps(*eye) <= reach]
        return bool((np.frombuffer(one, bool) != np.frombuffer(other, bool))[near].any())


def _borders_in_square(index: Index, column: int, row: int) -> dict[str, Borders]:
    """It also has blocks beside the square, but not all of their borders."""
    places = np.argwhere(np.ones((_SQUARE, _SQUARE))) + np.array((column, row)) * _SQUARE
    return find_borders(index, places).by_block()


def floorplan_of(board: Board) -> Floorplan:
    kept: Floorplan | None = vars(board.walls).get("floorplan")
    if kept is None or not kept.fits(board):
        kept = vars(board.walls)["floorplan"] = Floorplan(board)
    return kept
