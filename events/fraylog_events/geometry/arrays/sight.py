"""What a side sees, what that adds to its explored ground, and the walls and doors that it then knows."""

from collections.abc import Sequence

import numpy as np

from ...model.board import Board, Seen
from ...model.ground import SUBCELLS, WHOLE_BLOCK, Ground, KnownGround, block_changes
from ...model.segments import Segments
from ...model.walls import Light
from ..measure import Eye
from .barriers import floorplan_of
from .pieces import find_pieces
from .regions import (
    NOWHERE,
    STRIDE,
    Packed,
    Region,
    blocks_of,
    disc,
    in_blocks,
    known_packed,
    load,
    load_packed,
    pack,
    store,
    store_packed,
    unfogged,
    union,
)

# In the dark, a token still makes out what is this near to its edge: the cells that touch it.
_ARMS_LENGTH = 1.1
# Pieces are found for this many blocks at once, which bounds the memory.
_GROUP = 64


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


def survey(
    board: Board, eyes: Sequence[Eye], torches: Sequence[Light], glances: Region, was: Seen
) -> tuple[Ground, Ground]:
    """The ground in sight, and the changes to the explored ground that take it in, and what `glances` showed too."""
    seen = pack(unfogged(ground_seen(board, eyes, torches), board.fog, board.fine_fog))
    in_sight = store_packed(seen)
    fresh = [
        name
        for name, runs in in_sight.items()
        if runs != was.in_sight.get(name) and was.explored.get(name) not in (runs, WHOLE_BLOCK)
    ]
    more = union([in_blocks(seen, fresh), pack(unfogged(glances, board.fog, board.fine_fog))])
    return in_sight, added_to(was.explored, Packed(more))


def added_to(explored: Ground, more: Packed) -> Ground:
    """The changes to `explored` that take `more` in."""
    joined = store_packed(Packed(union([load_packed(explored, blocks_of(more)), more])))
    return {name: runs for name, runs in joined.items() if runs != explored.get(name)}


def kept_without(was: Ground, became: Ground, now: Ground, spared: Region) -> Ground:
    """Each block that grew from `was` to `became`, as it is `now` without that growth. An empty one has no runs."""
    names = [name for name, runs in became.items() if runs != was.get(name)]
    growth = load(became, names).without(load(was, names)).without(spared)
    kept = store(load(now, names).without(growth))
    return {name: kept.get(name, "") for name in names}


def cut_to(seen: Seen, keeping: Ground) -> Ground:
    """The changes to the explored ground that leave, in the blocks of `keeping`, only that and what is in sight."""
    kept = union([load(keeping, filter(keeping.get, keeping)), load(seen.in_sight, keeping)])
    was = {name: seen.explored[name] for name in keeping if name in seen.explored}
    return block_changes(was, store(load(was, was).within(kept)))


def walls_known(
    board: Board, known: KnownGround, blocks: Sequence[str]
) -> tuple[Segments, dict[str, list[str]]]:
    """For those of `blocks` that have any, the pieces of wall and the ids of the doors beside known ground."""
    walls: Segments = {}
    doors: dict[str, list[str]] = {}
    plan, ids = floorplan_of(board), list(board.doors)
    secret = np.array([door.secret for door in board.doors.values()], bool)
    for first in range(0, len(blocks), _GROUP):
        names = blocks[first : first + _GROUP]
        if borders := plan.borders(names, keep=board.sight):
            pieces, found = find_pieces(borders, secret, known_packed(known, names))
            walls |= pieces
            doors |= {name: sorted(ids[place] for place in places) for name, places in found.items()}
    return walls, doors
