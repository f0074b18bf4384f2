"""An audience's view of a state. A view shares structure with the state: never change one."""

from collections.abc import Iterable
from typing import NamedTuple

from ..knowledge import Audience, Knowledge
from ..model.board import Drawing, Map
from ..model.state import Fight, Table
from .combatant import show_combatant
from .order import show_order
from .shapes import DrawingView, MapView, View


class Parts(NamedTuple):
    """Which items of a view's large collections to show. Those that do not exist are passed over."""

    combatants: Iterable[str]
    seats: Iterable[str]
    fog_rows: Iterable[int]
    drawings: Iterable[str]


def view(table: Table, fight: Fight, audience: Audience) -> View:
    everything = Parts(fight.combatants, table.seats, fight.board.fog, fight.board.drawings)
    return show(Knowledge(table, fight, audience), everything)


def show(knowledge: Knowledge, parts: Parts) -> View:
    table, fight = knowledge.table, knowledge.fight
    settings, board = table.settings, fight.board
    return {
        "name": table.name,
        "ruleset": table.ruleset,
        "paused": table.paused,
        "settings": {
            "players_roll": settings.players_roll,
            "players_enter_dice": settings.players_enter_dice,
            "free_movement": settings.free_movement,
            "spectator_delay_s": settings.spectator_delay_s,
        },
        "seats": {
            id: {"name": seat.name, "role": seat.role} for id in parts.seats if (seat := table.seats.get(id))
        },
        "options": fight.options,
        "round": fight.round,
        "phase": fight.phase,
        "combatants": {
            id: show_combatant(knowledge, each) for id in parts.combatants if (each := knowledge.find(id))
        },
        "order": show_order(knowledge) if fight.ranks else [],
        "board": {
            "grid": board.grid,
            "columns": board.columns,
            "rows": board.rows,
            "scale": board.scale,
            "unit": board.unit,
            "map": None if board.map is None else _show_map(board.map),
            "fog": {str(row): list(board.fog[row]) for row in parts.fog_rows if row in board.fog},
            "drawings": {
                id: _show_drawing(drawing)
                for id in parts.drawings
                if (drawing := board.drawings.get(id)) and knowledge.sees_drawing(drawing)
            },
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


def _show_drawing(drawing: Drawing) -> DrawingView:
    points: list[list[float]] = [list(point) for point in drawing.points]
    return {"shape": drawing.shape, "points": points, "colour": drawing.colour, "label": drawing.label}
