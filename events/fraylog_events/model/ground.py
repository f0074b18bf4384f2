"""The stored form of a stretch of ground, such as what a side has explored.

A cell is 8 x 8 subcells, and a block is 8 x 8 cells. Ground maps a block's name, "column,row", to the runs of its
4,096 subcells, read row by row: first one that is left out, then one that is taken, and so on. Blocks with no ground
are missing.

The runs are a string, in which each character's code point is the length of one. Lists of numbers add a tenth to
the cost of a move, and to free those of a page of the log holds up all threads for 20 ms.
"""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import Annotated, NamedTuple, TypeAlias, TypeVar, cast

from msgspec import Meta

SUBCELLS = 8
BLOCK_CELLS = 8
BLOCK_SUBCELLS = SUBCELLS * BLOCK_CELLS

BlockName: TypeAlias = Annotated[str, Meta(pattern=r"^-?[0-9]{1,3},-?[0-9]{1,3}\Z")]
Ground: TypeAlias = dict[BlockName, Annotated[str, Meta(pattern=r"^[\x00-\u1000]*\Z")]]
WHOLE_BLOCK = chr(0) + chr(BLOCK_SUBCELLS**2)
# For each row of cells that has fog, the columns at which it starts and stops in turn.
Fog: TypeAlias = dict[int, tuple[int, ...]]
Block = TypeVar("Block", bound=Sequence[object])


class KnownGround(NamedTuple):
    """What is explored and under no painted fog. On a board without sight, `explored` is None for all of it."""

    explored: Ground | None
    fog: Fog
    fine_fog: Ground

    def includes(self, x: float, y: float) -> bool:
        explored = self.explored is None or includes(self.explored, x, y)
        return explored and not is_fogged(self.fog, x, y) and not includes(self.fine_fog, x, y)


def is_fogged(fog: Fog, x: float, y: float) -> bool:
    edges = fog.get(int(y // 1))
    return edges is not None and bisect_right(edges, x) % 2 == 1


def block_name(column: int, row: int) -> str:
    return f"{column},{row}"


def block_place(name: str) -> tuple[int, int]:
    column, _, row = name.partition(",")
    return int(column), int(row)


def block_at(x: float, y: float) -> str:
    return block_name(int(x // BLOCK_CELLS), int(y // BLOCK_CELLS))


# Views ask about the same few blocks and points again and again, which would be 10% of a move with sight.
@lru_cache(maxsize=256)
def _edges(runs: str) -> list[int]:
    return list(accumulate(map(ord, runs)))


@lru_cache(maxsize=1024)
def _subcell_at(x: float, y: float) -> tuple[str, int]:
    column, row = int(x * SUBCELLS) % BLOCK_SUBCELLS, int(y * SUBCELLS) % BLOCK_SUBCELLS
    return block_at(x, y), row * BLOCK_SUBCELLS + column


def includes(ground: Ground, x: float, y: float) -> bool:
    block, subcell = _subcell_at(x, y)
    runs = ground.get(block)
    return runs is not None and bisect_right(_edges(runs), subcell) % 2 == 1


def has_more(one: Ground, other: Ground) -> bool:
    """Whether some of `one` is not in `other`."""
    for name, runs in one.items():
        if runs != other.get(name):
            edges, bounds = _edges(runs), _edges(other.get(name, ""))
            for start, stop in zip(edges[::2], edges[1::2], strict=False):
                place = bisect_right(bounds, start)
                if place % 2 == 0 or stop > bounds[place]:
                    return True
    return False


def with_blocks(blocks: dict[str, Block], changes: dict[str, Block]) -> dict[str, Block]:
    """`blocks` with some replaced. An empty one is removed."""
    if not changes:
        return blocks
    changed = blocks | changes
    for name, content in changes.items():
        if not content:
            del changed[name]
    return changed


def block_changes(old: dict[str, Block], new: dict[str, Block]) -> dict[str, Block]:
    """The changes with which `with_blocks` turns `old` into `new`."""
    removed = {name: cast(Block, content[:0]) for name, content in old.items() if name not in new}
    return {name: content for name, content in new.items() if old.get(name) != content} | removed


def middles(x: float, y: float, size: float) -> list[tuple[float, float]]:
    """The points by which a token with this centre is seen or hit: its centre, and for a large one its rim too."""
    if size < 2:
        return [(x, y)]
    steps = (0, (1 - size) / 2, (size - 1) / 2)
    return [(x + across, y + down) for down in steps for across in steps]
