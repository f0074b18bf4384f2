"""Which part of a tile a viewer may not see. It is worked out from the viewer's own view, and nothing else."""

import math
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

import msgspec

from fraylog.protocol.pyramid import TILE_PX, Pyramid, Tile
from fraylog_events.model.ground import BLOCK_CELLS, WHOLE_BLOCK, Ground, block_name, block_place
from fraylog_events.views.shapes import BoardView, MapView

# Left, top, right and bottom.
Cells = tuple[int, int, int, int]
# A type code that `array` and numpy both read as a 64-bit integer.
FOG_NUMBER = "q"


class Cover(msgspec.Struct, frozen=True):
    """All that decides how a tile looks to a viewer, so equal covers give equal tiles."""

    image: str
    pyramid: Pyramid
    tile: Tile
    cell_px: float
    offset: tuple[float, float]
    # The cells that the tile touches.
    cells: Cells
    # Those of them under fog, as an array of `Cells`. To copy 100,000 tuples to a worker would hold up all tables.
    fog: bytes
    fine_fog: Ground
    # What each side has explored there. None if there is no sight, or if all is explored.
    explored: tuple[Ground, ...] | None
    # The four numbers of each known wall and door near the tile, if the cover follows walls.
    walls: tuple[float, ...]
    whole: bool

    @property
    def hides_nothing(self) -> bool:
        return not self.fog and not self.fine_fog and self.explored is None


def cover_of(board: BoardView, shown: MapView, pyramid: Pyramid, tile: Tile) -> Cover:
    span_px, cell_px, (offset_x, offset_y) = TILE_PX << tile.level, shown["cell_px"], shown["offset"]

    def cells(index: int, offset: float, length_px: int) -> range:
        stop_px = min(length_px, (index + 1) * span_px)
        return range(math.floor(offset + index * span_px / cell_px), math.ceil(offset + stop_px / cell_px))

    columns, rows = cells(tile.x, offset_x, pyramid.width_px), cells(tile.y, offset_y, pyramid.height_px)
    boxes, across = array(FOG_NUMBER), set[int]()
    for left, top, right, bottom in _fog_on(board, columns, rows):
        box = max(left, columns.start), max(top, rows.start), min(right, columns.stop), min(bottom, rows.stop)
        if box[0] < box[2] and box[1] < box[3]:
            boxes.extend(box)
            across.update(range(box[1], box[3]) if box[2] - box[0] == len(columns) else ())
    blocks = tuple(
        range(each.start // BLOCK_CELLS, (each.stop - 1) // BLOCK_CELLS + 1) for each in (columns, rows)
    )
    explored = None
    if board["sight"]:
        found = tuple(filter(None, (_within(seen["explored"], *blocks) for seen in board["seen"].values())))
        everything = [WHOLE_BLOCK] * (len(blocks[0]) * len(blocks[1]) if found else 0)
        explored = None if any(list(each.values()) == everything for each in found) else found
    extent, fine_fog = (
        (columns.start, rows.start, columns.stop, rows.stop),
        _within(board["fine_fog"], *blocks),
    )
    whole = len(across) == len(rows) or explored == ()
    walls = tuple(_walls_near(board, *blocks)) if explored or fine_fog else ()
    offset = offset_x, offset_y
    return Cover(
        shown["image"],
        pyramid,
        tile,
        cell_px,
        offset,
        extent,
        boxes.tobytes(),
        fine_fog,
        explored,
        walls,
        whole,
    )


def _walls_near(board: BoardView, columns: range, rows: range) -> Iterator[float]:
    """In and beside these blocks, in a fixed order. Where several sides share a view, a block's name ends in one."""
    columns, rows = (range(each.start - 1, each.stop + 1) for each in (columns, rows))
    for name, pieces in sorted(board["walls"].items()):
        column, row = block_place(name.partition(" ")[0])
        if column in columns and row in rows:
            yield from pieces
    for door in board["doors"].values():
        xs, ys = ([end[axis] // BLOCK_CELLS for end in door["ends"]] for axis in (0, 1))
        if (
            min(xs) < columns.stop
            and max(xs) >= columns.start
            and min(ys) < rows.stop
            and max(ys) >= rows.start
        ):
            yield from (number for end in door["ends"] for number in end)


def _fog_on(board: BoardView, columns: range, rows: range) -> Iterator[Cells]:
    """Beyond the board's edge, a pixel is as covered as the nearest cell; where fog follows walls, it always is."""
    fog, width, height = board["fog"], board["columns"], board["rows"]
    if board["fine_fog"]:
        yield width, 0, columns.stop, rows.stop
        yield 0, height, columns.stop, rows.stop
    # With tiny cells a tile spans more rows than a board can have.
    for row in sorted({height - 1, *(rows if len(rows) < len(fog) else map(int, fog))}):
        edges = fog.get(str(row), [])
        first = bisect_right(edges, min(columns.start, width - 1)) // 2 * 2
        near = edges[first : (bisect_left(edges, columns.stop) + 1) // 2 * 2]
        for start, stop in zip(near[::2], near[1::2], strict=True):
            right = columns.stop if start < width <= stop and row < height else stop
            yield start, row, right, rows.stop if row == height - 1 else row + 1


def _within(ground: Ground, columns: range, rows: range) -> Ground:
    """The blocks in a fixed order, since a tile's tag is made from them."""
    if len(columns) * len(rows) < len(ground):
        places = [(column, row) for column in columns for row in rows]
    else:
        places = sorted(
            place for place in map(block_place, ground) if place[0] in columns and place[1] in rows
        )
    return {name: ground[name] for place in places if (name := block_name(*place)) in ground}
