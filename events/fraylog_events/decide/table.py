"""Seats, control, settings and chat."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..draft import Mint, no_such_combatant
from ..errors import Invalid, Rejected
from ..knowledge import is_concealed
from ..model import commands as c
from ..model import events as e
from ..model.state import GM_SEAT, Fight, Role, Seat, Table
from ..model.text import filled_line, name_key, one_line
from ..model.values import given
from .chat import say

MAX_SEATS = 200
_GM_NAMES = ("gm", "thegm", "dm", "gamemaster", "dungeonmaster")


def decide_table(
    table: Table, fight: Fight, command: c.TableCommand | c.Join, author: str, seq: int, mint: Mint
) -> Sequence[e.TableEvent]:
    """Raises Rejected. `seq` is that of the entry to be made."""
    match command:
        case c.Join():
            return [_join(table, filled_line(command.name, "name"), mint)]
        case c.Assign() | c.Claim():
            if command.combatant not in fight.combatants:
                raise no_such_combatant()
            seat = command.seat if isinstance(command, c.Assign) else author
            if seat is not None:
                _seat(table, seat)
            return [e.Assigned(command.combatant, None if seat == GM_SEAT else seat)]
        case c.RemoveSeat():
            _guest(table, command.seat)
            return [e.SeatSet(command.seat, None)]
        case c.SetRole():
            return _set_role(table, fight, command.seat, command.role)
        case c.Pause():
            return [e.PauseSet(command.paused)]
        case c.Configure():
            name = filled_line(command.name, "name") if isinstance(command.name, str) else table.name
            return [e.Configured(name, replace(table.settings, **given(command, but="name")))]
        case c.Say():
            return [say(table, command, author, seq)]
        case c.NameBranch():
            return [e.BranchNamed(command.branch, one_line(command.name))]


def _join(table: Table, name: str, mint: Mint) -> e.SeatSet:
    if len(table.seats) >= MAX_SEATS:
        raise Rejected("too_large", f"A table has at most {MAX_SEATS} seats. Ask the GM to remove one.")
    check_name_is_free(table, name)
    return e.SeatSet(mint.next(table.seats), Seat(name))


def check_name_is_free(table: Table, name: str) -> None:
    """Raises Invalid if a new seat of this name could be mistaken for the GM or for another seat."""
    key = name_key(name)
    if "".join(filter(str.isalnum, key)) in _GM_NAMES:
        raise Invalid("name", "that name is kept for the GM. Choose another.")
    for seat in table.seats.values():
        if name_key(seat.name) == key:
            raise Invalid(
                "name",
                f"{seat.name} has a seat here already. Ask for it back, or choose another name.",
            )


def _set_role(table: Table, fight: Fight, id: str, role: Role) -> list[e.TableEvent]:
    """A GM who becomes a player hands back the combatants that players may not know."""
    seat = _guest(table, id)
    held = [combatant for combatant, holder in table.control.items() if holder == id]
    if role == seat.role:
        return [e.SeatSet(id, seat)]
    if role == "gm":
        return [e.SeatSet(id, Seat(seat.name, role, tuple(held)))]

    known = {
        each.id
        for each in fight.combatants.values()
        if (each.playable or each.open) and not is_concealed(fight, each)
    }
    secrets = [each for each in held if each not in known and each not in seat.played]
    return [*[e.Assigned(each, None) for each in secrets], e.SeatSet(id, Seat(seat.name, role))]


def _seat(table: Table, id: str) -> Seat:
    if id not in table.seats:
        raise Rejected("not_found", "There is no such seat.")
    return table.seats[id]


def _guest(table: Table, id: str) -> Seat:
    if id == GM_SEAT:
        raise Invalid("seat", "the first GM's seat cannot be changed.")
    return _seat(table, id)
