"""An audience's view of a state. A view shares structure with the state: never change one."""

from collections.abc import Sequence
from typing import cast

from ..knowledge import Audience, Knowledge, colours_of
from ..model.chapters import fight_number, shown_round
from ..model.state import Combatant, Fight, Table
from ..model.values import plain
from .areas import show_areas
from .board import show_board
from .combatant import show_combatant
from .next import outlook_of, show_may, show_next
from .order import show_order
from .shapes import SideView, View, ViewWithoutBoard


def view(table: Table, fight: Fight, audience: Audience) -> View:
    knowledge = Knowledge(table, fight, audience)
    return cast(View, {**view_without_board(knowledge), "board": show_board(knowledge)})


def view_without_board(knowledge: Knowledge) -> ViewWithoutBoard:
    table, fight = knowledge.table, knowledge.fight
    settings, seen, outlook = table.settings, knowledge.seen(), outlook_of(knowledge)
    return {
        "name": table.name,
        "ruleset": table.ruleset,
        "paused": table.paused,
        "settings": {
            "players_roll": settings.players_roll,
            "players_enter_dice": settings.players_enter_dice,
            "gm_enters_dice": settings.gm_enters_dice,
            "free_movement": settings.free_movement,
            "auto_reactions": settings.auto_reactions,
            "spectator_delay_s": settings.spectator_delay_s,
        },
        "seats": {id: {"name": seat.name, "role": seat.role} for id, seat in table.seats.items()},
        "options": fight.options,
        "fight": fight_number(fight.round_on_show),
        "round": shown_round(fight.round_on_show),
        "phase": fight.phase,
        "areas": show_areas(knowledge),
        "kept_conditions": plain(fight.kept_conditions) if knowledge.audience.sees_all else [],
        "combatants": {
            each.id: show_combatant(knowledge, each, show_may(knowledge, outlook, each)) for each in seen
        },
        "sides": _show_sides(fight, seen),
        "order": show_order(knowledge) if fight.ranks else [],
        "next": show_next(knowledge, outlook, seen),
    }


def _show_sides(fight: Fight, seen: Sequence[Combatant]) -> list[SideView]:
    members: dict[str, list[str]] = {}
    for each in seen:
        members.setdefault(each.side, []).append(each.id)
    colours = colours_of(fight, seen)
    return [{"name": side, "colour": colours[side], "combatants": ids} for side, ids in members.items()]
