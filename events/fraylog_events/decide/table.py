"""Seats, control, settings and chat."""

from msgspec.structs import replace

from ..dice.keyed import KeyedDice
from ..dice.notation import parse
from ..draft import Mint, no_such_combatant
from ..errors import Invalid, Rejected
from ..model import commands as c
from ..model import events as e
from ..model.outcomes import DiceKey
from ..model.state import GM_SEAT, Fight, Position, Seat, Table
from ..model.text import filled_line, one_line
from ..model.values import given

MAX_SEATS = 200


def decide_table(
    table: Table, fight: Fight, command: c.TableCommand | c.Join, author: str, seq: int, mint: Mint
) -> e.TableEvent:
    """Raises Rejected. `seq` is that of the entry to be made."""
    match command:
        case c.Join():
            return _join(table, filled_line(command.name, "name"), mint)
        case c.Assign() | c.Claim():
            if command.combatant not in fight.combatants:
                raise no_such_combatant()
            seat = command.seat if isinstance(command, c.Assign) else author
            if seat is not None:
                _seat(table, seat)
            return e.Assigned(command.combatant, None if seat == GM_SEAT else seat)
        case c.RemoveSeat():
            _guest(table, command.seat)
            return e.SeatSet(command.seat, None)
        case c.SetRole():
            return e.SeatSet(command.seat, replace(_guest(table, command.seat), role=command.role))
        case c.Pause():
            return e.PauseSet(command.paused)
        case c.Configure():
            name = filled_line(command.name, "name") if isinstance(command.name, str) else table.name
            return e.Configured(name, replace(table.settings, **given(command, but="name")))
        case c.Say():
            return _say(table, command, author, seq)
        case c.NameBranch():
            return e.BranchNamed(command.branch, one_line(command.name))


def _join(table: Table, name: str, mint: Mint) -> e.SeatSet:
    if len(table.seats) >= MAX_SEATS:
        raise Rejected("too_large", f"A table has at most {MAX_SEATS} seats. Ask the GM to remove one.")
    return e.SeatSet(mint.next(table.seats), Seat(name))


def _seat(table: Table, id: str) -> Seat:
    if id not in table.seats:
        raise Rejected("not_found", "There is no such seat.")
    return table.seats[id]


def _guest(table: Table, id: str) -> Seat:
    if id == GM_SEAT:
        raise Invalid("seat", "the first GM's seat cannot be changed.")
    return _seat(table, id)


def _say(table: Table, command: c.Say, author: str, seq: int) -> e.Said:
    if command.to is not None:
        _seat(table, command.to)
    word, _, expression = filled_line(command.text, "text").partition(" ")
    if word.casefold() not in ("/roll", "/r"):
        return e.Said(command.text, command.to)
    total, rolled = KeyedDice(table.seed_at).throw(
        parse(expression), DiceKey(0, author, "chat", "", seq), Position()
    )
    return e.Said(command.text, command.to, rolled, total)
