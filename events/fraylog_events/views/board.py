"""The allowlist for the board."""

from functools import lru_cache

from ..knowledge import Knowledge, Outline
from ..model.board import Drawing, Map
from ..model.walls import Door
from .shapes import BoardView, DoorView, DrawingView, MapView


def show_board(knowledge: Knowledge) -> BoardView:
    board, gm = knowledge.fight.board, knowledge.audience.sees_all
    return {
        "grid": board.grid,
        "columns": board.columns,
        "rows": board.rows,
        "scale": board.scale,
        "unit": board.unit,
        "map": None if board.map is None else _show_map(board.map),
        "fog": {str(row): edges for row, edges in board.fog.items()},
        "fine_fog": board.fine_fog,
        "drawings": {
            id: _show_drawing(drawing, outline)
            for id, drawing in board.drawings.items()
            if (outline := knowledge.outline(drawing))
        },
        "walls": knowledge.walls(),
        "doors": {id: _show_door(door, gm) for id, door in knowledge.doors().items()},
        "lights": {id: {"at": list(each.at), "range": each.range} for id, each in board.lights.items() if gm},
        "sight": board.sight,
        "dark": board.dark,
        "reach": bool(board.reach),
        "even_diagonals": board.even_diagonals,
        "seen": {
            side: {"explored": board.seen[side].explored, "in_sight": board.seen[side].in_sight}
            for side in knowledge.sides
            if board.sight
        },
    }


@lru_cache(maxsize=8192)
def _show_door(door: Door, gm: bool) -> DoorView:
    shown: DoorView = {"ends": [list(end) for end in door.ends], "open": door.open, "window": door.window}
    if gm:
        shown["locked"], shown["secret"] = door.locked, door.secret
    return shown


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
        "points": outline.points,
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
