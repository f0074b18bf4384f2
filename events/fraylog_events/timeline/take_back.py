"""A player's undo, which is an ordinary command that puts back what they last changed."""

from typing import NamedTuple, cast

from ..errors import Rejected
from ..knowledge import Viewer
from ..model import commands as c
from ..model.entry import Entry
from ..model.state import Fight
from .encounter import BLOCK, Encounter, is_step
from .reader import Reader


class TakeBack(NamedTuple):
    entry: Entry
    command: c.FightCommand


async def find_take_back(reader: Reader, encounter: Encounter, seat: str, seq: int | None) -> TakeBack:
    """The seat's latest move or declaration since the last roll, or the one at `seq`. Raises Rejected."""
    at, reverted, touched = encounter.head, set[int](), set[tuple[str, str]]()
    for _ in range(2 * BLOCK):
        entry = await reader.entry(at)
        if not entry.parent or (is_step(entry.events) and Viewer(seat).is_among(entry.seen_by)):
            break
        parts = entry.command.parts()
        changes = [cast(c.OnCombatant, part) for part in parts if part.traits.taken_back_as]
        subjects = {(part.combatant, part.traits.taken_back_as) for part in changes}
        if entry.reverts:
            reverted.add(entry.reverts)
        elif entry.seq not in reverted:
            if entry.author == seat and len(changes) == len(parts) and seq in (None, entry.seq):
                if subjects & touched:
                    raise Rejected(
                        "forbidden", "That has been changed again since, so it cannot be taken back."
                    )
                before = await reader.fight_at(entry.parent)
                inverses = tuple([_inverse(change, before) for change in changes])
                return TakeBack(entry, inverses[0] if len(inverses) == 1 else c.Batch(inverses))
            touched |= subjects
        at = entry.parent
    raise Rejected(
        "forbidden", "You can only take back your own move or declaration, before dice are rolled on it."
    )


def _inverse(command: c.OnCombatant, before: Fight) -> c.Batchable:
    was = before.combatants[command.combatant]
    if isinstance(command, c.Move):
        return c.Move(was.id, was.at, by_player=was.at is not None)
    if isinstance(command, c.Face):
        return c.Face(was.id, was.facing)
    return c.Withdraw(was.id) if was.feat is None else c.Declare(was.id, was.feat)
