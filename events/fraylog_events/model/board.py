"""The board: its grid, map, fog and drawings. All positions are in cells."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta
from msgspec.structs import force_setattr

from .ground import BlockName, Fog, Ground, is_fogged
from .segments import SharedSegments, share_blocks
from .values import MAX_CELLS, UNSHOWN, ImageHash, Label, Point, Value
from .walls import Door, Light, Walls

Grid: TypeAlias = Literal["square", "hex", "flat_hex", "none"]
Unit: TypeAlias = Literal["m", "km", "ft", "yd", "mi"]
METRES: dict[Unit, float] = {"m": 1.0, "km": 1000.0, "ft": 0.3048, "yd": 0.9144, "mi": 1609.344}
Extent: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_CELLS)]
Scale: TypeAlias = Annotated[float, Meta(ge=0.01, le=10_000)]
Cell: TypeAlias = Annotated[int, Meta(ge=0, le=MAX_CELLS)]
# x, y, width, height
Rectangle: TypeAlias = tuple[Cell, Cell, Extent, Extent]
Pixels: TypeAlias = Annotated[int, Meta(ge=1, le=1_000_000)]
Offset: TypeAlias = Annotated[float, Meta(ge=0, le=MAX_CELLS)]


class Map(Value, frozen=True):
    """Pixel (x, y) of the image lies at `offset + (x, y) / cell_px`, so no part of it is in a negative cell."""

    image: ImageHash
    width_px: Pixels
    height_px: Pixels
    cell_px: Annotated[float, Meta(ge=1, le=10_000)]
    offset: tuple[Offset, Offset] = (0.0, 0.0)


class Drawing(Value, frozen=True):
    """A `line` joins its points. The other shapes have two: opposite corners, or origin and far edge."""

    shape: Literal["line", "rectangle", "circle", "cone"]
    points: Annotated[tuple[Point, ...], Meta(min_length=2, max_length=500)]
    colour: Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z")] = "#f2c14e"
    label: Label = ""
    # Only the GM sees it.
    hidden: bool = False
    # The server sets this. What a player draws is no secret, and only that can a player move or erase.
    by_player: Annotated[bool, UNSHOWN] = False

    def __post_init__(self) -> None:
        # Every past state that is read has its drawings decoded anew. This way they cost little to keep, compare
        # and free, and a thread that decodes hundreds of them can be interrupted.
        force_setattr(self, "points", _shared(self.points))


@lru_cache(maxsize=1024)
def _shared(points: tuple[Point, ...]) -> tuple[Point, ...]:
    return points


class Seen(Value, frozen=True):
    """What one side knows of the board."""

    # The combatants that look for it.
    eyes: tuple[str, ...] = ()
    explored: Ground = {}
    in_sight: Ground = {}
    # By block, the pieces of wall and the ids of the doors beside explored ground that no fog covers.
    walls: SharedSegments = {}
    doors: dict[BlockName, list[str]] = {}

    def __post_init__(self) -> None:
        share_blocks(self.walls)


class Board(Value, frozen=True):
    grid: Grid = "square"
    columns: int = 24
    rows: int = 16
    # The width of a cell, in `unit`.
    scale: float = 1.5
    unit: Unit = "m"
    map: Map | None = None
    fog: Fog = {}
    drawings: dict[str, Drawing] = {}
    walls: Walls = Walls()
    doors: dict[str, Door] = {}
    lights: dict[str, Light] = {}
    # Players see only what their combatants do.
    sight: bool = False
    # With sight, they see only what is lit, or within their darkvision.
    dark: bool = False
    # Attacks need reach or a clear line. Null, which counts as off, is for a fight from before there was a choice.
    reach: bool | None = None
    seen: dict[str, Seen] = {}
    # Fog on parts of cells, which is left where a room's fog was lifted along its walls.
    fine_fog: Ground = {}
    # On squares, a diagonal step counts as one cell in moves, reach and ranges.
    even_diagonals: bool = False

    @property
    def has_walls(self) -> bool:
        return bool(self.walls.blocks or self.doors)

    @property
    def bars_the_way(self) -> bool:
        """Whether a player's move needs a way."""
        return self.sight or self.has_walls

    def includes(self, x: float, y: float) -> bool:
        return 0 <= x < self.columns and 0 <= y < self.rows


def paint(fog: Fog, rectangles: Iterable[Rectangle], *, cover: bool) -> Fog:
    painted = dict(fog)
    for x, y, width, height in rectangles:
        for row in range(y, y + height):
            edges = _paint_row(painted.pop(row, ()), x, x + width, cover)
            if edges:
                painted[row] = edges
    return painted


def uncovers(before: Fog, after: Fog) -> bool:
    """Whether some cell is under fog in `before` and not in `after`."""
    return any(
        is_fogged(before, x, row) and not is_fogged(after, x, row)
        for row, edges in before.items()
        if edges != after.get(row)
        for x in (*edges, *after.get(row, ()))
    )


def _paint_row(edges: tuple[int, ...], start: int, stop: int, cover: bool) -> tuple[int, ...]:
    left = edges[: bisect_right(edges, start - 1)]
    passed = bisect_right(edges, stop)
    opening = (start,) if len(left) % 2 != cover else ()
    closing = (stop,) if passed % 2 != cover else ()
    return left + opening + closing + edges[passed:]
