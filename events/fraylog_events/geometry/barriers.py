"""The one way into the array code, so that a board without walls never imports numpy."""

from typing import TYPE_CHECKING

from ..model.board import Board

if TYPE_CHECKING:
    from .arrays.barriers import Barriers, Purpose


def barriers_of(board: Board, purpose: "Purpose") -> "Barriers":
    from .arrays.barriers import floorplan_of

    return floorplan_of(board).barriers(board.doors, purpose)
