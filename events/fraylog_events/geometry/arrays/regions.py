"""Sets of subcells, held as runs so that their cost follows their outline and not their area."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, starmap
from math import ceil
from typing import NamedTuple, NewType

import numpy as np

from ...model.ground import (
    BLOCK_SUBCELLS,
    SUBCELLS,
    WHOLE_BLOCK,
    Fog,
    Ground,
    KnownGround,
    block_name,
    block_place,
)
from ...model.values import MAX_CELLS
from .ranges import Flags, Floats, Ints, clipped, distinct, expand

# A subcell's number is `row * STRIDE + column`. The stride exceeds the widest board, so no run spans two rows.
STRIDE = 1 << 14
BLOCKS_ACROSS = STRIDE // BLOCK_SUBCELLS
BLOCK_AREA = BLOCK_SUBCELLS**2
# A subcell belongs to whatever holds this point of it. It lies just off the middle, so no wall runs through it.
SAMPLE = (0.50131, 0.50073)
_NAMES_KEPT = 16_384
# Stored runs in this encoding are an array of this type.
_TEXT, _LENGTH = "utf-16-le", np.dtype("<u2")


class Region(NamedTuple):
    """Runs in rising order, none of which overlap or touch."""

    starts: Ints
    stops: Ints

    @property
    def is_empty(self) -> bool:
        return not len(self.starts)

    def within(self, other: "Region") -> "Region":
        starts, stops = _sorted_ends((self, other))
        overlaps = (starts[1:] < stops[:-1]).nonzero()[0]
        return Region(starts[overlaps + 1], stops[overlaps])

    def without(self, other: "Region") -> "Region":
        if other.is_empty:
            return self
        return self.within(Region(np.append(-1, other.stops), np.append(other.starts, STRIDE**2)))

    def has(self, subcells: Ints) -> Flags:
        stops = np.concatenate(((-(STRIDE**2),), self.stops))
        inside: Flags = subcells < stops[self.starts.searchsorted(subcells, "right")]
        return inside

    def pixels(self, left: int, top: int, columns: int, rows: int, step: int = 1) -> Flags:
        """Every `step`th subcell of every `step`th row from this corner, as an array of `rows` by `columns`."""
        first, last = self.starts.searchsorted((top * STRIDE, (top + rows * step) * STRIDE))
        row, column = _divmod(np.array((self.starts[first:last], self.stops[first:last])).T, STRIDE)
        taken = (row[:, 0] - top) % step == 0
        edges = (row[taken] - top) // step * columns + clipped(-((left - column[taken]) // step), 0, columns)
        bounds = np.concatenate(((0,), edges.ravel(), (rows * columns,)))
        lengths = bounds[1:] - bounds[:-1]
        return np.reshape((np.arange(len(lengths)) % 2 == 1).repeat(lengths), (rows, columns))


NOWHERE = Region(np.zeros(0, np.int64), np.zeros(0, np.int64))

# The same set in the order in which ground is stored. A subcell's number is then `block * _BLOCK_STRIDE` plus its
# place in the block. Twice a block's area keeps the last run of one block from touching the first of the next.
Packed = NewType("Packed", Region)
_BLOCK_STRIDE = 2 * BLOCK_AREA


def _sorted_ends(regions: Sequence[Region]) -> tuple[Ints, Ints]:
    starts, stops = (np.concatenate(ends) for ends in zip(*regions, strict=True))
    # The stable sort merges stretches that are already in order.
    starts.sort(kind="stable")
    stops.sort(kind="stable")
    return starts, stops


def of_runs(starts: Ints, stops: Ints) -> Region:
    """Both arrays are sorted. The runs may overlap, touch or be empty."""
    if not len(starts):
        return NOWHERE
    apart = np.empty(len(starts) + 1, bool)
    apart[0] = apart[-1] = True
    np.greater(starts[1:], stops[:-1], out=apart[1:-1])
    starts, stops = starts.compress(apart[:-1]), stops.compress(apart[1:])
    filled = starts < stops
    return Region(starts[filled], stops[filled])


def union(regions: Sequence[Region]) -> Region:
    filled = [each for each in regions if not each.is_empty] or [NOWHERE]
    return filled[0] if len(filled) == 1 else of_runs(*_sorted_ends(filled))


def first_sampled(places: Floats, axis: int) -> Ints:
    """The first column, or for axis 1 the first row, whose sample lies at or after each place given in cells."""
    return np.ceil(places * SUBCELLS - SAMPLE[axis]).astype(np.int64)


def disc_rows(x: float, y: float, radius: float, columns: int, rows: int) -> tuple[Ints, Ints, Ints]:
    """The rows of subcells that a disc has on a board, and the columns at which each starts and stops."""
    top, bottom = (ceil(edge * SUBCELLS - SAMPLE[1]) for edge in (y - radius, y + radius))
    row = np.arange(max(top, 0), min(bottom, rows * SUBCELLS))
    half = np.sqrt(np.abs(radius * radius - np.square((row + SAMPLE[1]) / SUBCELLS - y)))
    left, right = clipped(first_sampled(np.array((x - half, x + half)), 0), 0, columns * SUBCELLS)
    return row, left, right


def disc(x: float, y: float, radius: float, columns: int, rows: int) -> Region:
    row, left, right = disc_rows(x, y, radius, columns, rows)
    return of_runs(row * STRIDE + left, row * STRIDE + right)


def of_cells(cells: Fog, rows: Iterable[int]) -> Region:
    """These rows of `cells`, which are given as fog is."""
    runs = [(row, *run) for row in rows if row in cells for run in list(pairwise(cells[row]))[::2]]
    if not runs:
        return NOWHERE
    row, start, stop = np.array(runs).T * SUBCELLS
    firsts = (row[:, None] + np.arange(SUBCELLS)) * STRIDE
    return of_runs(np.sort(firsts + start[:, None], None), np.sort(firsts + stop[:, None], None))


def block_of(rows: Ints, columns: Ints) -> Ints:
    """The number of each subcell's block."""
    return rows // BLOCK_SUBCELLS * BLOCKS_ACROSS + columns // BLOCK_SUBCELLS


def packed_numbers(rows: Ints, columns: Ints) -> Ints:
    """Each subcell's number in packed ground."""
    within = rows % BLOCK_SUBCELLS * BLOCK_SUBCELLS + columns % BLOCK_SUBCELLS
    return block_of(rows, columns) * _BLOCK_STRIDE + within


def block_spans(numbers: Ints) -> Iterator[tuple[str, slice]]:
    """The blocks that these rising numbers of packed ground lie in, and which of them lie in each."""
    block = numbers // _BLOCK_STRIDE
    heads = distinct(block).nonzero()[0]
    spans = starmap(slice, pairwise([*heads.tolist(), len(numbers)]))
    return zip(map(name_of, block[heads].tolist()), spans, strict=True)


@lru_cache(_NAMES_KEPT)
def _number_of(block: str) -> int:
    column, row = block_place(block)
    return row * BLOCKS_ACROSS + column


@lru_cache(_NAMES_KEPT)
def name_of(block: int) -> str:
    return block_name(block % BLOCKS_ACROSS, block // BLOCKS_ACROSS)


def load(ground: Ground, blocks: Iterable[str]) -> Region:
    """The part of stored ground that lies in these blocks."""
    packed = load_packed(ground, blocks)
    if packed.is_empty:
        return NOWHERE
    piece, left, right = _cut(*packed)
    block, row = _divmod(piece, _BLOCK_STRIDE // BLOCK_SUBCELLS)
    down, across = _divmod(block, BLOCKS_ACROSS)
    firsts = (down * BLOCK_SUBCELLS + row) * STRIDE + across * BLOCK_SUBCELLS
    return of_runs(np.sort(firsts + left), np.sort(firsts + right))


def store(region: Region) -> Ground:
    return store_packed(pack(region))


def pack(region: Region) -> Packed:
    if region.is_empty:
        return Packed(NOWHERE)
    piece, left, right = _cut(*region)
    row, across = _divmod(piece, BLOCKS_ACROSS)
    down, row = _divmod(row, BLOCK_SUBCELLS)
    firsts = (down * BLOCKS_ACROSS + across) * _BLOCK_STRIDE + row * BLOCK_SUBCELLS
    return Packed(of_runs(np.sort(firsts + left), np.sort(firsts + right)))


def load_packed(ground: Ground, blocks: Iterable[str]) -> Packed:
    found = sorted([(_number_of(name), ground[name]) for name in blocks if name in ground])
    if not found:
        return Packed(NOWHERE)
    numbers, runs = zip(*found, strict=True)
    counts = np.array([len(each) for each in runs])
    lengths = np.frombuffer("".join(runs).encode(_TEXT), _LENGTH)
    edges, heads = lengths.cumsum(dtype=np.int64), counts.cumsum() - counts
    edges += (np.array(numbers) * _BLOCK_STRIDE + lengths[heads] - edges[heads]).repeat(counts)
    return Packed(Region(edges[::2], edges[1::2]))


def store_packed(packed: Packed) -> Ground:
    if packed.is_empty:
        return {}
    (starts, stops), block = packed, packed.starts // _BLOCK_STRIDE
    heads = distinct(block).nonzero()[0]
    lengths = np.empty(2 * len(starts), _LENGTH)
    lengths[1::2], lengths[2::2] = stops - starts, starts[1:] - stops[:-1]
    lengths[2 * heads] = starts[heads] % _BLOCK_STRIDE
    runs, bounds = lengths.tobytes().decode(_TEXT), pairwise([*(2 * heads).tolist(), len(lengths)])
    return {
        name_of(number): runs[start:stop]
        for number, (start, stop) in zip(block[heads].tolist(), bounds, strict=True)
    }


def blocks_of(packed: Packed) -> list[str]:
    block = packed.starts // _BLOCK_STRIDE
    return list(map(name_of, block[distinct(block)].tolist()))


def in_blocks(packed: Packed, blocks: Iterable[str]) -> Packed:
    taken = np.zeros(BLOCKS_ACROSS**2, bool)
    taken[list(map(_number_of, blocks))] = True
    inside = taken[packed.starts // _BLOCK_STRIDE]
    return Packed(Region(packed.starts[inside], packed.stops[inside]))


def _divmod(numbers: Ints, divisor: int) -> tuple[Ints, Ints]:
    """numpy divides by one number several times as fast as it finds the remainder."""
    quotients = numbers // divisor
    return quotients, numbers - quotients * divisor


def _cut(starts: Ints, stops: Ints) -> tuple[Ints, Ints, Ints]:
    """Cuts runs at each multiple of a block's width. A piece is its multiple, and its ends beyond that."""
    first = starts // BLOCK_SUBCELLS
    run, piece = expand(first, (stops - 1) // BLOCK_SUBCELLS - first + 1)
    base = piece * BLOCK_SUBCELLS
    return piece, np.maximum(starts[run] - base, 0), np.minimum(stops[run] - base, BLOCK_SUBCELLS)


def known_part(known: KnownGround, blocks: Collection[str]) -> Region:
    explored = dict.fromkeys(blocks, WHOLE_BLOCK) if known.explored is None else known.explored
    return unfogged(load(explored, blocks), known.fog, known.fine_fog)


def known_packed(known: KnownGround, blocks: Collection[str]) -> Packed:
    """Where no fog is to be taken out, the stored ground is already in that order."""
    if known.explored is None or known.fog or known.fine_fog:
        return pack(known_part(known, blocks))
    return load_packed(known.explored, blocks)


def unfogged(region: Region, fog: Fog, fine_fog: Ground) -> Region:
    """Without what painted fog covers."""
    if fog and not region.is_empty:
        first, last = (region.starts[[0, -1]] // STRIDE // SUBCELLS).tolist()
        region = region.without(of_cells(fog, range(first, last + 1)))
    return region.without(load(fine_fog, blocks_of(pack(region)))) if fine_fog else region


def outside(regions: Sequence[Region], rows: range) -> Region:
    """What these rows of cells hold besides `regions`, across the widest board."""
    return of_cells(dict.fromkeys(rows, (0, MAX_CELLS)), rows).without(union(regions))


def boxes_of(region: Region) -> Ints:
    """The left, top, right and bottom of each run, in subcells."""
    row, left = np.divmod(region.starts, STRIDE)
    return np.stack((left, row, region.stops - row * STRIDE, row + 1), 1)
