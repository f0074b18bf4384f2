"""Applies changes of walls and of sight to a board."""

from typing import TypeVar

from msgspec.structs import replace

from ..model import events as e
from ..model.board import Board, Seen
from ..model.ground import with_blocks
from ..model.walls import Walls

T = TypeVar("T")


def walls_edited(board: Board, event: e.WallsEdited) -> Board:
    return replace(
        board,
        walls=Walls(with_blocks(board.walls.blocks, event.walls)) if event.walls else board.walls,
        doors=_changed(board.doors, event.doors),
        lights=_changed(board.lights, event.lights),
    )


def sight_changed(board: Board, event: e.SightChanged) -> Board:
    sides = {
        side: change and _seen(board.seen.get(side, Seen()), change) for side, change in event.sides.items()
    }
    return replace(board, seen=_changed(board.seen, sides))


def _seen(was: Seen, change: Seen) -> Seen:
    return Seen(
        change.eyes,
        with_blocks(was.explored, change.explored),
        with_blocks(was.in_sight, change.in_sight),
        with_blocks(was.walls, change.walls),
        with_blocks(was.doors, change.doors),
    )


def _changed(items: dict[str, T], changes: dict[str, T | None]) -> dict[str, T]:
    return {key: item for key, item in (items | changes).items() if item is not None} if changes else items
