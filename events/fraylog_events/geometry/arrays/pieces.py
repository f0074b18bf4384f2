"""The pieces of walls, and the doors, that border on known ground.

A piece is rebuilt from its line and from whole subcells. So it does not tell where a wall's segments end, that a
stretch of it is a secret door, or that another wall joins it from behind.
"""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

import numpy as np

from ...model.ground import BLOCK_CELLS, BLOCK_SUBCELLS, SUBCELLS
from ...model.segments import Segments
from .crossings import find_crossings
from .index import Index
from .ranges import Flags, Floats, Ints, distinct, ranked
from .regions import BLOCKS_ACROSS, SAMPLE, STRIDE, Packed, block_of, block_spans, name_of, packed_numbers

# Lines are rounded to these fractions of a cell. The odd bias keeps round numbers away from the ties.
_SLOPE_STEPS, _PLACE_STEPS, _BIAS = 1024, 256, 0.47
# A bit of wall is one number made of these: block, axis, slope, place, and subcell along the line.
_BIT = (BLOCKS_ACROSS**2, 2, 4 * _SLOPE_STEPS, 4 * BLOCK_CELLS * _PLACE_STEPS, 2 * BLOCK_SUBCELLS)
# Each wall is followed along the axis that it runs closer to. These limits leave no doubt about diagonals.
_STEEPEST = (1.01, 1 / 1.01)
# In cells. Where walls lie so thick that there would be no room between them, players are shown none.
_MAX_LENGTH = 50_000


class Borders(NamedTuple):
    """The bits of wall and of doors that are the first thing beside a subcell, in the order of the subcells."""

    # Numbered as in packed ground.
    subcells: Ints
    # Numbered as `_BIT` says.
    bits: Ints
    # As `Index.door`.
    door: Ints

    def by_block(self) -> dict[str, "Borders"]:
        spans = block_spans(self.subcells)
        return {name: Borders(self.subcells[span], self.bits[span], self.door[span]) for name, span in spans}


_NO_BORDERS = Borders(*np.zeros((3, 0), np.int64))


def are_too_thick(ends: Floats) -> bool:
    return bool(abs(ends[2:] - ends[:2]).sum() > _MAX_LENGTH)


def find_borders(index: Index, blocks: Ints) -> Borders:
    """All in these blocks, which are rows of column and row, and some beside them."""
    near = index.near_blocks(blocks)
    ends = index.ends.take(near, 1)
    if not len(near) or are_too_thick(ends):
        return _NO_BORDERS
    subcells, bits, segment = map(np.concatenate, zip(_bordering(ends, 0), _bordering(ends, 1), strict=True))
    order = subcells.argsort()
    return Borders(subcells[order], bits[order], index.door[near[segment[order]]])


def find_pieces(
    borders: Sequence[Borders], as_wall: Flags, known: Packed
) -> tuple[Segments, dict[str, list[int]]]:
    """By block, the pieces of wall and the places of the doors that border on `known`.

    `as_wall` marks the doors that pass for walls.
    """
    subcells, bits, door = map(np.concatenate, zip(*borders, strict=True))
    taken = known.has(subcells).nonzero()[0]
    bits, door = bits[taken], door[taken]
    is_wall = np.append(as_wall, True)[door]
    doors: dict[str, list[int]] = {}
    blocks = bits[~is_wall] // prod(_BIT[1:])
    for block, place in sorted(set(zip(blocks.tolist(), door[~is_wall].tolist(), strict=True))):
        doors.setdefault(name_of(block), []).append(place)
    return _joined(bits[is_wall]), doors


def _bordering(ends: Floats, axis: int) -> tuple[Ints, Ints, Ints]:
    """The subcell, number and segment of each bit that is the first thing beside a subcell along this axis."""
    found = find_crossings(ends, axis)
    count = len(found.line)
    # The subcells before all crossings, then those after them.
    line, beside = np.concatenate((found.line, found.line)), np.concatenate((found.after - 1, found.after))
    row, column = (line, beside) if axis == 0 else (beside, line)
    taken = ((np.minimum(row, column) >= 0) & (np.maximum(row, column) < STRIDE)).nonzero()[0]
    is_after = taken >= count
    crossing = taken - count * is_after
    gap = found.place[crossing] * (2 * is_after - 1)
    groups, group = ranked((row * STRIDE + column)[taken] * 2 + is_after)
    nearest = np.full(len(groups), -np.inf)
    np.maximum.at(nearest, group, gap)
    shown = (gap > nearest[group] - 1e-4) & (abs(found.slope[crossing]) < _STEEPEST[axis])
    taken, crossing = taken[shown], crossing[shown]
    row, column = row[taken], column[taken]
    along, slope = line[taken] % BLOCK_SUBCELLS, found.slope[crossing]
    # The place of the line where it enters the block, from the block's corner.
    place = found.place[crossing] - slope * (along + SAMPLE[1 - axis]) / SUBCELLS
    place -= beside[taken] // BLOCK_SUBCELLS * BLOCK_CELLS
    block = block_of(row, column)
    slope_step = (slope * _SLOPE_STEPS + _BIT[2] // 2 + _BIAS).astype(np.int64)
    place_step = (place * _PLACE_STEPS + _BIT[3] * 3 // 8 + _BIAS).astype(np.int64)
    bits = np.ravel_multi_index((block, np.full_like(block, axis), slope_step, place_step, along), _BIT)
    return packed_numbers(row, column), bits, found.segment[crossing]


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
