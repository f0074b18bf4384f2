"""The pieces of walls, and the doors, that border on known ground.

A piece is rebuilt from its line and from whole subcells. So it does not tell where a wall's segments end, that a
stretch of it is a secret door, or that another wall joins it from behind.
"""

import numpy as np

from ...model.ground import BLOCK_CELLS, BLOCK_SUBCELLS, SUBCELLS
from ...model.walls import Segments
from .crossings import find_crossings
from .index import Index
from .ranges import Flags, Floats, Ints, distinct, ranked
from .regions import BLOCKS_ACROSS, SAMPLE, STRIDE, Region, block_of, name_of

# Lines are rounded to these fractions of a cell. The odd bias keeps round numbers away from the ties.
_SLOPE_STEPS, _PLACE_STEPS, _BIAS = 1024, 256, 0.47
# A bit of wall is one number made of these: block, axis, slope, place, and subcell along the line.
_BIT = (BLOCKS_ACROSS**2, 2, 4 * _SLOPE_STEPS, 4 * BLOCK_CELLS * _PLACE_STEPS, 2 * BLOCK_SUBCELLS)
# Each wall is followed along the axis that it runs closer to. These limits leave no doubt about diagonals.
_STEEPEST = (1.01, 1 / 1.01)
# In cells. Where walls lie so thick that there would be no room between them, players are shown none.
_MAX_LENGTH = 50_000


def find_pieces(
    index: Index, near: Ints, as_wall: Flags, known: Region
) -> tuple[Segments, dict[str, list[int]]]:
    """By block, the pieces of the segments `near` and the places of their doors that border on `known`.

    `as_wall` marks the doors that pass for walls.
    """
    ends, door = index.ends.take(near, 1), index.door[near]
    if known.is_empty or abs(ends[2:] - ends[:2]).sum() > _MAX_LENGTH:
        return {}, {}
    is_wall = np.append(as_wall, True)[door]
    bits, doors = [], []
    for axis in (0, 1):
        segment, block, bit = _bordering(ends, known, axis)
        bits.append(bit[is_wall[segment]])
        doors.append((block * len(as_wall) + door[segment])[~is_wall[segment]])
    by_block: dict[str, list[int]] = {}
    for number in sorted(set(np.concatenate(doors).tolist())):
        by_block.setdefault(name_of(number // len(as_wall)), []).append(number % len(as_wall))
    return _joined(np.concatenate(bits)), by_block


def _bordering(ends: Floats, known: Region, axis: int) -> tuple[Ints, Ints, Ints]:
    """The segment, block and number of each bit of wall that is the first thing beside a known subcell."""
    found = find_crossings(ends, axis)
    count = len(found.line)
    # The subcells before all crossings, then those after them.
    line, beside = np.concatenate((found.line, found.line)), np.concatenate((found.after - 1, found.after))
    row, column = (line, beside) if axis == 0 else (beside, line)
    subcell = row * STRIDE + column
    taken = (known.has(subcell) & (column >= 0)).nonzero()[0]
    is_after = taken >= count
    crossing = taken - count * is_after
    gap = found.place[crossing] * (2 * is_after - 1)
    groups, group = ranked(subcell[taken] * 2 + is_after)
    nearest = np.full(len(groups), -np.inf)
    np.maximum.at(nearest, group, gap)
    shown = (gap > nearest[group] - 1e-4) & (abs(found.slope[crossing]) < _STEEPEST[axis])
    taken, crossing = taken[shown], crossing[shown]
    along, slope = line[taken] % BLOCK_SUBCELLS, found.slope[crossing]
    # The place of the line where it enters the block, from the block's corner.
    place = found.place[crossing] - slope * (along + SAMPLE[1 - axis]) / SUBCELLS
    place -= beside[taken] // BLOCK_SUBCELLS * BLOCK_CELLS
    block = block_of(row[taken], column[taken])
    slope_step = (slope * _SLOPE_STEPS + _BIT[2] // 2 + _BIAS).astype(np.int64)
    place_step = (place * _PLACE_STEPS + _BIT[3] * 3 // 8 + _BIAS).astype(np.int64)
    bits = np.ravel_multi_index((block, np.full_like(block, axis), slope_step, place_step, along), _BIT)
    return found.segment[crossing], block, bits


def _joined(bits: Ints) -> Segments:
    """Bits that follow each other on one line make a piece."""
    bits.sort()
    bits = bits[distinct(bits)]
    heads = distinct(bits - np.arange(len(bits))).nonzero()[0]
    block, axis, slope, place, first = np.unravel_index(bits[heads], _BIT)
    along = np.array((first, first + np.diff(heads, append=len(bits)))) / SUBCELLS
    across = (place - _BIT[3] * 3 // 8) / _PLACE_STEPS + along * ((slope - _BIT[2] // 2) / _SLOPE_STEPS)
    x = np.where(axis == 0, across, along) + block % BLOCKS_ACROSS * BLOCK_CELLS
    y = np.where(axis == 0, along, across) + block // BLOCKS_ACROSS * BLOCK_CELLS
    flat = np.stack((x[0], y[0], x[1], y[1]), 1).round(3).ravel().tolist()
    starts = distinct(block).nonzero()[0].tolist()
    bounds = zip(block[starts].tolist(), starts, [*starts[1:], len(block)], strict=False)
    return {name_of(number): flat[4 * start : 4 * stop] for number, start, stop in bounds}
