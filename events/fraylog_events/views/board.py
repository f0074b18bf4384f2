"""The allowlist for the board."""

from functools import lru_cache

from ..knowledge import Knowledge, Outline
from ..model.board import Drawing, Map
from ..model.values import Point
from .shapes import BoardView, DrawingView, MapView


def show_board(knowledge: Knowledge) -> BoardView:
    board = knowledge.fight.board
    return {
        "grid": board.grid,
        "columns": board.columns,
        "rows": board.rows,
        "scale": board.scale,
        "unit": board.unit,
        "map": None if board.map is None else _show_map(board.map),
        "fog": {str(row): list(edges) for row, edges in board.fog.items()},
        "drawings": {
            id: _show_drawing(drawing, outline)
            for id, drawing in board.drawings.items()
            if (outline := knowledge.outline(drawing))
        },
    }


def _show_map(image: Map) -> MapView:
    return {
        "image": image.image,
        "width_px": image.width_px,
        "height_px": image.height_px,
        "cell_px": image.cell_px,
        "offset": list(image.offset),
    }


def _show_drawing(drawing: Drawing, outline: Outline) -> DrawingView:
    shown: DrawingView = {
        "shape": drawing.shape,
        "points": _as_lists(outline.points),
        "colour": drawing.colour,
        "label": outline.label,
    }
    if outline.breaks:
        shown["breaks"] = list(outline.breaks)
    if drawing.by_player:
        shown["by_player"] = True
    if drawing.hidden:
        shown["hidden"] = True
    return shown


@lru_cache(maxsize=1024)
def _as_lists(points: tuple[Point, ...]) -> list[list[float]]:
    """Views share these lists, so that many views of long drawings take the memory of one."""
    return [list(point) for point in points]
