"""Chat, and the commands that can be typed into it."""

import re

from ..dice.keyed import throw_keyed
from ..dice.notation import Expression, parse
from ..errors import Invalid, Rejected
from ..model import commands as c
from ..model import events as e
from ..model.outcomes import DiceKey
from ..model.state import GM_SEAT, Position, Table
from ..model.text import filled_line, name_key

_ROLL = ("roll", "r")
_GM_ROLL = ("gmroll", "gr", "gmr")
_WHISPER = ("whisper", "w")
# The word ends where dice begin, so that "/r1d20" and "/rd20" are rolls.
_COMMAND = re.compile(r"[/\N{FULLWIDTH SOLIDUS}] ?((?:gmroll|roll|gmr|gr|r)(?=d[0-9%f])|[^\W\d]*)(.*)", re.I)
_KNOWN = "Use /roll 2d6, /gmroll 2d6 or /w NAME TEXT. To start a line with a slash, type two."


def say(table: Table, command: c.Say, author: str, seq: int) -> e.Said:
    """Raises Rejected, so that a mistyped command is never posted."""
    if command.to is not None and command.to not in table.seats:
        raise Rejected("not_found", "There is no such seat.")
    return _read(table, command.text, command.to, DiceKey(0, author, "chat", "", seq))


def _read(table: Table, text: str, to: str | None, key: DiceKey) -> e.Said:
    line = filled_line(text, "text")
    if line.startswith("//"):
        return e.Said(text.replace("/", "", 1), to)
    found = _COMMAND.fullmatch(line)
    if found is None:
        return e.Said(text, to)
    word, rest = found[1].casefold(), found[2].strip()
    if word in _ROLL + _GM_ROLL:
        return _roll(table, text, GM_SEAT if word in _GM_ROLL else to, parse(rest), key)
    if word in _WHISPER:
        listener, message = _listener(table, rest)
        if to not in (None, listener):
            raise Invalid("", "This whisper has two listeners. Choose one, or leave out the /w.")
        return _read(table, message, listener, key)
    raise Invalid("", f'Unknown command "{line.split()[0][:40]}", so nothing was sent. {_KNOWN}')


def _roll(table: Table, text: str, to: str | None, dice: Expression, key: DiceKey) -> e.Said:
    total, rolled = throw_keyed(dice, table.seed_at(Position()), key)
    outcome = dice.outcome(rolled.faces)
    return e.Said(text, to, rolled, total, dice.label, dice.reading, "" if outcome == str(total) else outcome)


def _listener(table: Table, text: str) -> tuple[str, str]:
    """The seat whose name `text` starts with, and the words after it. The longest name that fits wins."""
    seats: dict[str, list[str]] = {}
    for id, seat in table.seats.items():
        seats.setdefault(name_key(seat.name), []).append(id)
    seats[name_key("GM")] = [GM_SEAT]
    quoted = re.fullmatch('["\u201c](.+?)["\u201d](.*)', text)
    words = text.split(" ", 40)
    splits = [(" ".join(words[:count]), " ".join(words[count:])) for count in range(len(words), 0, -1)]
    for name, message in [(quoted[1], quoted[2])] if quoted else splits:
        # A name has no stop at its end, but people type "/w Ann, the miller lies".
        named = seats.get(name_key(name)) or seats.get(name_key(name.rstrip(",:").lstrip("@")))
        if not named:
            continue
        if len(named) > 1:
            raise Invalid("", f"Several people here are called {name}. Choose the listener from the list.")
        if not message.strip():
            raise Invalid("", f"Type what to whisper after the name, as in /w {name} hello.")
        return named[0], message.strip()
    names = ", ".join([seat.name for seat in table.seats.values()][:12])
    raise Invalid("", f"Nobody here has that name, so nothing was sent. After /w, type one of: {names}.")
