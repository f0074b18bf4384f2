"""Folds events into the table."""

from msgspec.structs import replace

from ..model import events as e
from ..model.state import Table


def evolve_table(table: Table, event: e.Event) -> Table:
    match event:
        case e.TableOpened():
            return event.table
        case e.SeatSet(id, None):
            seats = {each: seat for each, seat in table.seats.items() if each != id}
            control = {combatant: seat for combatant, seat in table.control.items() if seat != id}
            return replace(table, seats=seats, control=control)
        case e.SeatSet(id, seat):
            return replace(table, seats={**table.seats, id: seat})
        case e.Assigned(combatant, seat_id):
            control = {each: seat for each, seat in table.control.items() if each != combatant}
            return replace(table, control=control if seat_id is None else {**control, combatant: seat_id})
        case e.PauseSet(paused):
            return replace(table, paused=paused)
        case e.Configured(name, settings):
            return replace(table, name=name, settings=settings)
        case e.BranchNamed(branch, name):
            return replace(table, branch_names={**table.branch_names, branch: name})
        case e.Reseeded(seed, rerolls):
            return replace(table, seed=seed, rerolls=rerolls)
    return table
