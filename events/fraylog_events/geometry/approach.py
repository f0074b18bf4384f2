"""Where a token goes to get at another."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import islice
from math import dist, sqrt

from msgspec.structs import astuple

from ..model.board import Board
from ..model.ground import KnownGround
from .grid import places_near
from .lines import clear_line
from .measure import Body, Place, Way, along, counts_squares, length_of, squares_between, walked
from .ways import find_way

# Tokens are next to each other with a gap of up to this many cells between them.
_GAP = 0.5
_ROUNDING = 1e-3
# Each try may search for a way, so only the likeliest places get one.
_TRIES = 8
# A token that cannot get all the way stops within this many cells of where its speed runs out.
_NEARBY = 2


def is_beside(board: Board, one: Body, other: Body) -> bool:
    """Whether two tokens touch, with no wall between. On squares, touching at a corner counts."""
    (x, y), (other_x, other_y), most = one.centre, other.centre, _touching(one, other) + _GAP
    across, down = abs(x - other_x), abs(y - other_y)
    if across > most or down > most or abs(one.elevation - other.elevation) > most:
        return False
    is_near = board.grid == "square" or sqrt(across * across + down * down) <= most
    return is_near and clear_line(board, one, other, by_hand=True)


def is_level(one: Body, other: Body) -> bool:
    """Whether their heights would let two tokens touch."""
    return abs(one.elevation - other.elevation) <= _touching(one, other) + _GAP


def _touching(one: Body, other: Body) -> float:
    return ((one.size if one.size > 1 else 1) + (other.size if other.size > 1 else 1)) / 2


class Approach:
    """One token's moves towards another, within its speed. It ends on the grid, and on nobody in `others`."""

    def __init__(
        self,
        board: Board,
        mover: Body,
        target: Body,
        speed: float,
        others: Sequence[Body],
        known: KnownGround | None,
    ) -> None:
        self._board, self._mover, self._target, self._known = board, mover, target, known
        self._limit = speed + _ROUNDING
        self._measure = squares_between if counts_squares(board) else dist
        self._others = others
        self._towards = (
            find_way(board, mover.centre, target.centre, mover.size, known=known, must_fit=False) or ()
        )
        length, counted = length_of(self._towards), sum(map(self._measure, self._towards, self._towards[1:]))
        # How far it is along that way until the two touch, and how far along it the speed goes.
        self._length = length - _touching(mover, target)
        self._speed = speed * (length / counted) if counted else speed

    def beside(self) -> Way | None:
        """To the nearest free place beside the target."""
        board, mover, target = self._board, self._mover, self._target
        ring = _touching(mover, target) * sqrt(2) + _GAP
        if not self._towards or self._length - ring > self._speed:
            return None
        last_turn = self._towards[-2]
        places = sorted(places_near(board, target.centre, mover.size, ring), key=partial(dist, last_turn))
        return self._first(places, lambda body: is_beside(board, body, target))

    def until(self, suits: Callable[[Body], bool]) -> Way | None:
        """To the first free place along the way that suits."""
        points = islice(along(self._towards, 1), max(0, int(min(self._speed, self._length + 1))))
        return self._first(
            (place for each in points for place in places_near(self._board, each, self._mover.size, 1)), suits
        )

    def nearer(self) -> Way | None:
        """As far along the way as the speed goes."""
        length = min(self._speed, self._length)
        if length < _GAP:
            return None
        point = next(along(self._towards, length))
        radius = min(_NEARBY + self._mover.size / 2, dist(self._mover.centre, point) - _ROUNDING)
        return self._first(places_near(self._board, point, self._mover.size, radius), lambda _: True)

    def _first(self, places: Iterable[Place], suits: Callable[[Body], bool]) -> Way | None:
        (start, size, elevation), limit, tries = astuple(self._mover), self._limit, 0
        for place in places:
            if (
                self._measure(start, place) > limit
                or not self._is_free(place)
                or not suits(Body(place, size, elevation))
            ):
                continue
            way = find_way(self._board, start, place, size, known=self._known)
            if way and walked(self._board, way) <= limit:
                return way
            if (tries := tries + 1) == _TRIES:
                break
        return None

    def _is_free(self, place: Place) -> bool:
        (x, y), mover, square = place, self._mover, self._board.grid == "square"
        for other in self._others:
            room, (at_x, at_y) = (mover.size + other.size) / 2 - 0.01, other.centre
            if (
                -room < x - at_x < room
                and -room < y - at_y < room
                and (square or dist(place, other.centre) < room)
                and abs(other.elevation - mover.elevation) < _touching(mover, other)
            ):
                return False
        return True
