"""Sets of subcells, held as runs so that their cost follows their outline and not their area."""

from collections.abc import Collection, Iterable, Sequence
from itertools import chain, pairwise
from typing import NamedTuple

import numpy as np

from ...model.ground import (
    BLOCK_SUBCELLS,
    SUBCELLS,
    Fog,
    Ground,
    KnownGround,
    block_name,
    block_place,
)
from ...model.values import MAX_CELLS
from .ranges import Flags, Floats, Ints, distinct, expand

# A subcell's number is `row * STRIDE + column`. The stride exceeds the widest board, so no run spans two rows.
STRIDE = 1 << 14
BLOCKS_ACROSS = STRIDE // BLOCK_SUBCELLS
BLOCK_AREA = BLOCK_SUBCELLS**2
# A subcell belongs to whatever holds this point of it. It lies just off the middle, so no wall runs through it.
SAMPLE = (0.50131, 0.50073)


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
        return self.starts.searchsorted(subcells, "right") > self.stops.searchsorted(subcells, "right")

    def pixels(self, left: int, top: int, columns: int, rows: int, step: int = 1) -> Flags:
        """Every `step`th subcell of every `step`th row from this corner, as an array of `rows` by `columns`."""
        row, column = np.divmod(np.stack((self.starts, self.stops), 1), STRIDE)
        taken = ((row[:, 0] - top) % step == 0) & (row[:, 0] >= top) & (row[:, 0] < top + rows * step)
        edges = (row[taken] - top) // step * columns + (-((left - column[taken]) // step)).clip(0, columns)
        lengths = np.diff(edges.ravel(), prepend=0, append=rows * columns)
        return np.reshape((np.arange(len(lengths)) % 2 == 1).repeat(lengths), (rows, columns))


NOWHERE = Region(np.zeros(0, np.int64), np.zeros(0, np.int64))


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
    apart = np.ones(len(starts) + 1, bool)
    np.greater(starts[1:], stops[:-1], out=apart[1:-1])
    starts, stops = starts[apart[:-1]], stops[apart[1:]]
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
    row = np.arange(*first_sampled(np.array((y - radius, y + radius)), 1).clip(0, rows * SUBCELLS))
    half = np.sqrt(np.abs(radius * radius - np.square((row + SAMPLE[1]) / SUBCELLS - y)))
    left, right = first_sampled(np.array((x - half, x + half)), 0).clip(0, columns * SUBCELLS)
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


def numbers_of(blocks: Iterable[str]) -> Ints:
    places = map(block_place, blocks)
    return np.array([row * BLOCKS_ACROSS + column for column, row in places], np.int64)


def name_of(block: int) -> str:
    return block_name(block % BLOCKS_ACROSS, block // BLOCKS_ACROSS)


def load(ground: Ground, blocks: Iterable[str]) -> Region:
    """The part of stored ground that lies in these blocks."""
    names = [name for name in blocks if name in ground]
    if not names:
        return NOWHERE
    counts = np.array([len(ground[name]) for name in names])
    lengths = np.fromiter(chain.from_iterable(ground[name] for name in names), np.int64, counts.sum())
    edges = lengths.cumsum()
    edges -= (edges - lengths)[counts.cumsum() - counts].repeat(counts)
    run, row, left, right = _cut(edges[::2], edges[1::2])
    down, across = np.divmod(numbers_of(names), BLOCKS_ACROSS)
    corners = ((down * STRIDE + across) * BLOCK_SUBCELLS).repeat(counts // 2)
    firsts = corners[run] + row * STRIDE
    return of_runs(np.sort(firsts + left), np.sort(firsts + right))


def store(region: Region) -> Ground:
    if region.is_empty:
        return {}
    _, piece, left, right = _cut(*region)
    row = piece // BLOCKS_ACROSS
    block = row // BLOCK_SUBCELLS * BLOCKS_ACROSS + piece % BLOCKS_ACROSS
    # Twice a block's area keeps the last run of one block from touching the first of the next.
    firsts = block * 2 * BLOCK_AREA + row % BLOCK_SUBCELLS * BLOCK_SUBCELLS
    runs = of_runs(np.sort(firsts + left), np.sort(firsts + right))
    block, edges = np.divmod(np.stack(runs, 1).ravel(), 2 * BLOCK_AREA)
    heads = distinct(block).nonzero()[0]
    lengths = np.diff(edges, prepend=0)
    lengths[heads] = edges[heads]
    flat, bounds = lengths.tolist(), pairwise([*heads.tolist(), len(edges)])
    return {
        name_of(n): flat[start:stop] for n, (start, stop) in zip(block[heads].tolist(), bounds, strict=True)
    }


def _cut(starts: Ints, stops: Ints) -> tuple[Ints, Ints, Ints, Ints]:
    """Cuts runs at each multiple of a block's width. A piece is its run, its multiple, and its ends beyond that."""
    first = starts // BLOCK_SUBCELLS
    run, piece = expand(first, (stops - 1) // BLOCK_SUBCELLS - first + 1)
    base = piece * BLOCK_SUBCELLS
    return run, piece, np.maximum(starts[run] - base, 0), np.minimum(stops[run] - base, BLOCK_SUBCELLS)


def blocks_of(region: Region) -> list[str]:
    row, first = np.divmod(region.starts // BLOCK_SUBCELLS, BLOCKS_ACROSS)
    last = (region.stops - 1) // BLOCK_SUBCELLS % BLOCKS_ACROSS
    taken = np.zeros(BLOCKS_ACROSS**2, bool)
    taken[expand(row // BLOCK_SUBCELLS * BLOCKS_ACROSS + first, last - first + 1)[1]] = True
    return list(map(name_of, taken.nonzero()[0].tolist()))


def known_part(known: KnownGround, blocks: Collection[str]) -> Region:
    explored = {name: [0, BLOCK_AREA] for name in blocks} if known.explored is None else known.explored
    return unfogged(load(explored, blocks), known.fog, known.fine_fog)


def unfogged(region: Region, fog: Fog, fine_fog: Ground) -> Region:
    """Without what painted fog covers."""
    if fog and not region.is_empty:
        first, last = (region.starts[[0, -1]] // STRIDE // SUBCELLS).tolist()
        region = region.without(of_cells(fog, range(first, last + 1)))
    return region.without(load(fine_fog, blocks_of(region))) if fine_fog else region


def outside(regions: Sequence[Region], rows: range) -> Region:
    """What these rows of cells hold besides `regions`, across the widest board."""
    return of_cells(dict.fromkeys(rows, (0, MAX_CELLS)), rows).without(union(regions))


def boxes_of(region: Region) -> Ints:
    """The left, top, right and bottom of each run, in subcells."""
    row, left = np.divmod(region.starts, STRIDE)
    return np.stack((left, row, region.stops - row * STRIDE, row + 1), 1)
