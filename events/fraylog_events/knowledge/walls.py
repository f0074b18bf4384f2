"""The walls and doors that players know."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..model.board import Board
from ..model.segments import Segments
from ..model.walls import Door, Walls


def known_walls(board: Board, sides: Sequence[str]) -> Segments:
    """The pieces beside explored ground. Secret doors are part of them."""
    if len(sides) == 1:
        return board.seen[sides[0]].walls
    return {f"{name} {side}": pieces for side in sides for name, pieces in board.seen[side].walls.items()}


def known_doors(board: Board, sides: Sequence[str]) -> dict[str, Door]:
    """In an order that does not follow the board's. A lock shows only when a door is tried."""
    ids = sorted({id for side in sides for block in board.seen[side].doors.values() for id in block})
    doors = {id: door for id in ids if (door := board.doors.get(id)) and not door.secret}
    return {id: replace(door, locked=False) if door.locked else door for id, door in doors.items()}


def known_board(board: Board, sides: Sequence[str]) -> Board:
    """For working out what a player asks, so that the answer cannot tell of other walls."""
    if not (board.has_walls or board.seen):
        return board
    return replace(
        board,
        walls=Walls(known_walls(board, sides)),
        doors=known_doors(board, sides),
        lights={},
        seen={side: board.seen[side] for side in sides},
    )
