"""An audience's view of a state."""

from ..model.board import Board, Drawing
from ..model.state import Fight, Table
from .audience import Audience, Sight
from .combatant import show_combatant
from .order import show_order
from .shapes import BoardView, CombatantView, DrawingView, View


def view(table: Table, fight: Fight, audience: Audience) -> View:
    return Projector(audience).see(table, fight)


class Projector:
    """Makes one audience's views of successive states, reusing every part whose inputs did not change.

    The views share structure with each other and with the state: never change one.
    """

    def __init__(self, audience: Audience) -> None:
        self.audience = audience
        self._sight = Sight(Table(), Fight(), audience)
        self._view: View = {
            **_show_table(self._sight.table),  # type: ignore[typeddict-item]
            "combatants": {},
            "board": _show_board(self._sight, None, None),
        }

    def see(self, table: Table, fight: Fight) -> View:
        was, sight = self._sight, Sight(table, fight, self.audience)
        shown = self._view.copy()
        if table is not was.table:
            shown.update(_show_table(table))  # type: ignore[typeddict-item]
        if fight.board is not was.fight.board:
            shown["board"] = _show_board(sight, was.fight.board, shown["board"])
        shown["options"] = fight.options
        shown["round"] = fight.position.round
        shown["phase"] = fight.phase
        shown["combatants"] = self._combatants(sight)
        shown["order"] = show_order(sight) if fight.ranks else []
        self._sight, self._view = sight, shown
        return shown

    def _combatants(self, sight: Sight) -> dict[str, CombatantView]:
        fight, was, shown = sight.fight, self._sight.fight, self._view["combatants"]
        now, before = fight.combatants, was.combatants
        alike = (
            sight.table.control is self._sight.table.control
            and fight.board.fog is was.board.fog
            and fight.phase == was.phase
            and len(now) == len(before)
        )
        if alike and now is before:
            return shown
        if alike:
            shown = shown.copy()
            for id, combatant in now.items():
                if before.get(id) is combatant:
                    continue
                # Who is in sight also shows in the feats of others, so a change to that redoes them all.
                if id not in before or sight.sees(combatant) != (id in shown):
                    break
                if id in shown:
                    shown[id] = show_combatant(sight, combatant)
            else:
                return shown
        return {id: show_combatant(sight, each) for id, each in now.items() if sight.sees(each)}


def _show_table(table: Table) -> dict[str, object]:
    settings = table.settings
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
        "seats": {id: {"name": seat.name, "role": seat.role} for id, seat in table.seats.items()},
    }


def _show_board(sight: Sight, was: Board | None, was_shown: BoardView | None) -> BoardView:
    board = sight.fight.board
    image = board.map
    same_fog = was is not None and was.fog is board.fog
    kept = was_shown["drawings"] if was_shown and same_fog else {}
    return {
        "grid": board.grid,
        "columns": board.columns,
        "rows": board.rows,
        "scale": board.scale,
        "unit": board.unit,
        "map": None
        if image is None
        else {
            "image": image.image,
            "width_px": image.width_px,
            "height_px": image.height_px,
            "cell_px": image.cell_px,
            "offset": list(image.offset),
        },
        "fog": was_shown["fog"]
        if was_shown and same_fog
        else {str(row): list(edges) for row, edges in board.fog.items()},
        "drawings": {
            id: kept[id] if was and id in kept and was.drawings[id] is drawing else _show_drawing(drawing)
            for id, drawing in board.drawings.items()
            if sight.sees_drawing(drawing)
        },
    }


def _show_drawing(drawing: Drawing) -> DrawingView:
    points: list[list[float]] = [list(point) for point in drawing.points]
    return {"shape": drawing.shape, "points": points, "colour": drawing.colour, "label": drawing.label}
