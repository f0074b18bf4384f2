"""Whose rolls a command asks for. That is written into it, so that it can be decided again whatever the settings."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from .knowledge import Knowledge, Viewer
from .model import commands as c
from .model.state import Fight, Table
from .pausing import open_pause, requests_seen
from .prompts import NOBODY, Asked


def asked_by(command: c.Base) -> Asked | None:
    """None for a kind of command that never asks. A batch asks as its first part says, if all of its parts can."""
    first: Any = command.parts()[0]
    if not all(hasattr(part, "real_dice") for part in command.parts()):
        return None
    if first.waits_for_nobody():
        return NOBODY
    return Asked(getattr(first, "ask", ()), first.rollers, first.real_dice == "everyone")


def with_rollers(table: Table, fight: Fight, author: str, command: Any) -> Any:
    if isinstance(command, c.Roll):
        return replace(command, rollers=_still_asked(table, fight, author, command))
    if isinstance(command, c.Batch) and asked_by(command):
        first, *rest = command.commands
        return replace(command, commands=(with_rollers(table, fight, author, first), *rest))
    if not hasattr(command, "real_dice"):
        return command
    settings = table.settings
    ids = [
        id
        for id in (fight.combatants if command.real_dice else ())
        if command.real_dice == "everyone"
        or (settings.players_enter_dice if table.is_played(id) else settings.gm_enters_dice)
    ]
    return replace(command, rollers=without(ids, command.dice))


def queued_faces(command: c.Base) -> dict[str, tuple[int, ...]]:
    """All that the command's parts have in `dice`."""
    queued: dict[str, tuple[int, ...]] = {}
    for part in command.parts():
        for id, faces in getattr(part, "dice", {}).items():
            queued[id] = queued.get(id, ()) + faces
    return queued


def without_faces(command: Any) -> Any:
    """The command as it is decided again, when its faces have found their rolls."""
    if isinstance(command, c.Batch):
        return replace(command, commands=tuple(map(without_faces, command.commands)))
    if isinstance(command, c.Roll):
        return replace(command, faces={})
    return replace(command, dice={}) if getattr(command, "dice", None) else command


def without(ids: Iterable[str], others: Iterable[str]) -> tuple[str, ...]:
    left_out = set(others)
    return tuple([id for id in ids if id not in left_out])


def _still_asked(table: Table, fight: Fight, author: str, command: c.Roll) -> tuple[str, ...]:
    """With no faces, the server rolls from here on for all those whose requests the sender could have answered."""
    pause, viewer = open_pause(fight), Viewer.at(table, author)
    if pause is None or command.faces:
        return pause.rollers if pause else ()
    waiting = [each.key.roller for each in requests_seen(Knowledge.of(viewer, table, fight))]
    return without(pause.rollers, [id for id in waiting if viewer.gm or table.control.get(id) == author])
