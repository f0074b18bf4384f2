"""Which part of a tile the fog covers."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

import msgspec

from fraylog.protocol.pyramid import TILE_PX, Pyramid, Tile
from fraylog_events.views.shapes import BoardView, MapView


class Cover(msgspec.Struct, frozen=True):
    """All that decides how a tile looks under fog, so equal covers give equal tiles."""

    image: str
    pyramid: Pyramid
    tile: Tile
    cell_px: float
    offset: tuple[float, float]
    # Each row that has fog on the tile, with the columns at which it starts and stops in turn.
    rows: tuple[tuple[int, tuple[int, ...]], ...]
    whole: bool

    def boxes(self, unit_px: int) -> Iterator[tuple[int, int, int, int]]:
        """Left, top, right and bottom of the fog from the tile's corner, rounded outwards to whole units."""
        span_px = TILE_PX << self.tile.level

        def across(column: int) -> float:
            return ((column - self.offset[0]) * self.cell_px - self.tile.x * span_px) / unit_px

        def down(row: int) -> float:
            return ((row - self.offset[1]) * self.cell_px - self.tile.y * span_px) / unit_px

        for row, edges in self.rows:
            top, bottom = math.floor(down(row)), math.ceil(down(row + 1))
            for start, stop in zip(edges[::2], edges[1::2], strict=True):
                yield math.floor(across(start)), top, math.ceil(across(stop)), bottom


def cover_of(board: BoardView, shown: MapView, pyramid: Pyramid, tile: Tile) -> Cover:
    span_px, cell_px, (offset_x, offset_y) = TILE_PX << tile.level, shown["cell_px"], shown["offset"]

    def cells(index: int, offset: float, length_px: int) -> range:
        stop_px = min(length_px, (index + 1) * span_px)
        return range(math.floor(offset + index * span_px / cell_px), math.ceil(offset + stop_px / cell_px))

    columns, rows = cells(tile.x, offset_x, pyramid.width_px), cells(tile.y, offset_y, pyramid.height_px)
    fog = board["fog"]
    # With tiny cells a tile spans more rows than a board can have.
    candidates = rows if len(rows) < len(fog) else sorted(row for row in map(int, fog) if row in rows)
    covered = tuple((row, edges) for row in candidates if (edges := _clip(fog.get(str(row), []), columns)))
    whole = len(covered) == len(rows) and all(edges == (columns.start, columns.stop) for _, edges in covered)
    return Cover(shown["image"], pyramid, tile, cell_px, (offset_x, offset_y), covered, whole)


def _clip(edges: list[int], columns: range) -> tuple[int, ...]:
    first, last = bisect_right(edges, columns.start), bisect_left(edges, columns.stop)
    return (columns.start,) * (first % 2) + tuple(edges[first:last]) + (columns.stop,) * (last % 2)
