"""The one way into the array code, so that a board without walls never imports numpy."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from ..model.board import Board

if TYPE_CHECKING:
    from .arrays.barriers import Barriers, Floorplan, Purpose


def barriers_of(board: Board, purpose: "Purpose") -> "Barriers":
    return _floorplan_of()(board).barriers(board.doors, purpose)


@cache
def _floorplan_of() -> "Callable[[Board], Floorplan]":
    from .arrays.barriers import floorplan_of

    return floorplan_of
