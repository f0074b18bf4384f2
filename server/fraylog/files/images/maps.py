"""Reads a map, an image or a Universal VTT file, and finds its grid."""

import math
import re
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from fraylog.files.records import HEAD_BYTES, frame
from fraylog.protocol.pyramid import Stored
from fraylog_events.errors import Rejected
from fraylog_events.model.board import Map
from fraylog_events.model.values import MAX_CELLS
from fraylog_events.model.walls import Light, Polyline

from .cutting import cut_map
from .decoding import Source
from .signatures import is_json, require_map
from .universal_vtt import Geometry, read_geometry, read_universal_vtt

# What map makers usually export, most telling first.
_USUAL_CELLS_PX = (140, 256, 70, 72, 100, 128, 150, 200, 300, 50, 64)
_MAX_CELL_PX = 10_000
# An image that ends this far into a cell, in pixels, was rounded and does not start another.
_ROUNDING_PX = 1.0


class Layout(NamedTuple):
    """How an image lies on the board."""

    columns: int
    rows: int
    cell_px: float
    offset: tuple[float, float]


class PlacedMap(msgspec.Struct):
    """The fields of `set_board` that show a map."""

    map: Map
    columns: int
    rows: int
    walls: tuple[Polyline, ...]
    doors: list[dict[str, Any]]
    lights: tuple[Light, ...]
    left_out: int


def read_map(path: Path, name: str) -> tuple[Source, Layout, Geometry]:
    """`name` is what its owner calls the file, which often gives the grid. Raises Rejected."""
    with path.open("rb") as file:
        head = file.read(HEAD_BYTES)
        require_map(head)
        file.seek(0)
        if not is_json(head):
            source = Source(file)
            layout = _lay_out(source, _guess_cell_px(source.width_px, source.height_px, name), (0, 0))
            return source, layout, Geometry()
        found, image = read_universal_vtt(file.read())
    source, resolution = Source(BytesIO(image)), found.resolution
    # `pixels_per_grid` is whole, and stays as it was when a tool scales the image; the size in cells holds.
    cell_px = source.width_px / resolution.map_size.x
    layout = _lay_out(source, cell_px, (resolution.map_origin.x % 1, resolution.map_origin.y % 1))
    return source, layout, read_geometry(found, layout.columns, layout.rows)


def prepare_map(path: Path, name: str, tiles_path: Path) -> tuple[Stored, PlacedMap]:
    """Writes the map's tiles to `tiles_path`, one record each. Raises Rejected."""
    source, layout, geometry = read_map(path, name)
    with tiles_path.open("wb") as tiles:
        stored = cut_map(source, lambda tile: tiles.write(frame(tile)))
    placed = Map(stored.id, source.width_px, source.height_px, layout.cell_px, layout.offset)
    return stored, PlacedMap(placed, layout.columns, layout.rows, **geometry.fields())


def _guess_cell_px(width_px: int, height_px: int, name: str) -> float:
    """The GM aligns the grid afterwards, so this only has to be right often."""
    for across, down in re.findall(r"(?<!\d)([1-9]\d{0,2}) ?[x\u00d7] ?([1-9]\d{0,2})(?!\d)", name.lower()):
        for columns, rows in ((int(across), int(down)), (int(down), int(across))):
            cell_px = width_px / columns
            if 8 <= cell_px <= _MAX_CELL_PX and abs(height_px / cell_px - rows) < 0.1:
                return cell_px
    # A resolution in the name may be meant for the printer, so it too must divide both sides.
    named = re.findall(r"(?<!\d)([5-9]\d|[1-5]\d\d)[ _-]?(?:ppi|dpi|ppg|pps)", name.lower())
    sizes_px = (*map(int, named), *_USUAL_CELLS_PX)
    fitting = [cell_px for cell_px in sizes_px if width_px % cell_px == height_px % cell_px == 0]
    return float(fitting[0] if fitting else 70)


def _lay_out(source: Source, cell_px: float, offset: tuple[float, float]) -> Layout:
    columns, rows = (
        max(1, math.ceil(start + (length_px - _ROUNDING_PX) / cell_px))
        for start, length_px in zip(offset, (source.width_px, source.height_px), strict=True)
    )
    if max(columns, rows) > MAX_CELLS:
        raise Rejected("too_large", f"This map is {columns} x {rows} cells. The limit is {MAX_CELLS} a side.")
    if not 1 <= cell_px <= _MAX_CELL_PX:
        raise Rejected("invalid", f"This map's cells are {cell_px:g} pixels wide; use 1 to {_MAX_CELL_PX:,}.")
    return Layout(columns, rows, cell_px, offset)
