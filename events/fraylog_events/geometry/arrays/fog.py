"""Fog that follows walls: whole cells are painted fog, and what is left of the others is fine fog."""

import numpy as np

from ...model.board import Board, Rectangle, paint
from ...model.ground import SUBCELLS, Ground, block_changes
from ..measure import Place
from .barriers import floorplan_of
from .regions import STRIDE, Region, load, of_cells, of_runs, store, union
from .rooms import find_room


def lift_room(board: Board, point: Place) -> tuple[list[Rectangle], Ground]:
    """The cells to lift, which are all that the room touches, and the changes that keep the rest of them covered."""
    room = find_room(floorplan_of(board).index, *point, board.columns, board.rows)
    cells = cells_touched(room)
    touched = paint({}, cells, cover=True)
    lifted = of_cells(touched, touched).within(of_cells(board.fog, touched))
    fine = union([lifted, load(board.fine_fog, board.fine_fog)]).without(room)
    return [] if lifted.is_empty else cells, block_changes(board.fine_fog, store(fine))


def without_cells(fine_fog: Ground, cells: tuple[Rectangle, ...]) -> Ground:
    """The changes that clear these cells."""
    painted = paint({}, cells, cover=True)
    return block_changes(fine_fog, store(load(fine_fog, fine_fog).without(of_cells(painted, painted))))


def cells_under(fine_fog: Ground) -> list[Rectangle]:
    return cells_touched(load(fine_fog, fine_fog))


def cells_touched(region: Region) -> list[Rectangle]:
    firsts = region.starts // STRIDE // SUBCELLS * STRIDE
    starts, stops = (
        firsts + region.starts % STRIDE // SUBCELLS,
        firsts - (-(region.stops % STRIDE) // SUBCELLS),
    )
    runs = of_runs(np.sort(starts), np.sort(stops))
    return [
        (start % STRIDE, start // STRIDE, stop - start, 1)
        for start, stop in zip(runs.starts.tolist(), runs.stops.tolist(), strict=True)
    ]
