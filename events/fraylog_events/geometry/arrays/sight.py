"""What a side sees, what that adds to its explored ground, and the walls and doors that it then knows."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from ...model.board import Board
from ...model.ground import BLOCK_CELLS, SUBCELLS, Ground, KnownGround, block_changes, block_place
from ...model.walls import Light, Segments
from ..measure import Eye
from .barriers import floorplan_of
from .pieces import find_pieces
from .regions import NOWHERE, STRIDE, Region, disc, known_part, load, store, unfogged, union

# In the dark, a token still makes out what is this near to its edge: the cells that touch it.
_ARMS_LENGTH = 1.1
# Pieces are found for squares of this many blocks a side at once, which bounds the memory.
_GROUP = 8


def ground_seen(board: Board, eyes: Sequence[Eye], torches: Sequence[Light]) -> Region:
    """Painted fog is still to be taken out."""
    plan = floorplan_of(board)
    lines = [plan.look(board.doors, eye.centre, eye.reach) for eye in eyes]
    if not board.dark or not eyes:
        return union(lines)
    in_line = union(lines)
    if in_line.is_empty:
        return NOWHERE
    left, right = (in_line.starts % STRIDE).min() / SUBCELLS, (in_line.stops % STRIDE).max() / SUBCELLS
    top, bottom = (in_line.starts[[0, -1]] // STRIDE / SUBCELLS).tolist()
    lit = [
        plan.look(board.doors, light.at, light.range)
        for light in (*board.lights.values(), *torches)
        if left - light.range < light.at[0] < right + light.range
        and top - light.range < light.at[1] < bottom + light.range + 1
    ]
    unaided = [
        line.within(
            disc(*eye.centre, max(eye.darkvision, _ARMS_LENGTH) + eye.size / 2, board.columns, board.rows)
        )
        for eye, line in zip(eyes, lines, strict=True)
    ]
    return union([in_line.within(union(lit)), *unaided])


def ground_in_sight(board: Board, eyes: Sequence[Eye], torches: Sequence[Light]) -> Ground:
    ground = store(region := ground_seen(board, eyes, torches))
    if board.fog or board.fine_fog:
        return store(unfogged(region, KnownGround(None, board.fog, board.fine_fog), ground))
    return ground


def added_to(explored: Ground, more: Ground) -> Ground:
    """The changes to `explored` that take `more` in."""
    shared = [name for name, runs in more.items() if explored.get(name, runs) != runs]
    joined = store(union([load(explored, shared), load(more, shared)]))
    old = {name: explored[name] for name in more if name in explored}
    return block_changes(old, more | joined)


def walls_known(
    board: Board, known: KnownGround, blocks: Iterable[str]
) -> tuple[Segments, dict[str, list[str]]]:
    """For those of `blocks` that have any, the pieces of wall and the ids of the doors beside known ground."""
    index, ids = floorplan_of(board).index, list(board.doors)
    secret = np.array([door.secret for door in board.doors.values()], bool)
    groups = defaultdict(list)
    for name in blocks:
        column, row = block_place(name)
        groups[column // _GROUP, row // _GROUP].append(name)
    walls: Segments = {}
    doors: dict[str, list[str]] = {}
    for names in groups.values():
        places = np.array([block_place(name) for name in names]) * BLOCK_CELLS
        near = index.near((*(places.min(0) - 1), *(places.max(0) + BLOCK_CELLS + 1)))
        if len(near):
            pieces, found = find_pieces(index, near, secret, known_part(known, names))
            walls |= pieces
            doors |= {name: sorted(ids[place] for place in places) for name, places in found.items()}
    return walls, doors
