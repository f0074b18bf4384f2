"""A player's undo, which is an ordinary command that puts back what they last changed."""

from collections.abc import AsyncIterator
from typing import NamedTuple, cast

from ..errors import Rejected
from ..knowledge import Viewer
from ..model import commands as c
from ..model import events as e
from ..model.entry import Entry
from ..model.state import Fight
from ..sight import forgetting
from ..turns import turn_model
from .encounter import BLOCK, Encounter, is_step
from .reader import Reader

_MOST_SEARCHED = 2 * BLOCK


class TakeBack(NamedTuple):
    entry: Entry
    # The player must be allowed to send this.
    inverse: c.FightCommand
    # The same, and then the forgetting of any ground that the entry explored.
    command: c.FightCommand


class Search(NamedTuple):
    """What a look back from one head has found for a seat."""

    head: int
    # The entry, or 0 if there is none; how many entries lie between; and its combatants, each with what it changed.
    seq: int = 0
    depth: int = 0
    subjects: tuple[tuple[str, str], ...] = ()
    # Someone has changed the same thing since.
    is_overtaken: bool = False


async def search_back(
    reader: Reader, head: int, seat: str, seq: int | None = None, earlier: Search | None = None
) -> Search:
    """For the seat's latest move or declaration since the last roll, or the one at `seq`.

    It reads no further than the head of the same seat's `earlier` search.
    """
    at, reverted, touched = head, set[int](), set[tuple[str, str]]()
    for depth in range(_MOST_SEARCHED):
        if earlier and at == earlier.head and all(each > at for each in reverted):
            if depth + earlier.depth >= _MOST_SEARCHED:
                break
            is_overtaken = earlier.is_overtaken or not touched.isdisjoint(earlier.subjects)
            return Search(head, earlier.seq, depth + earlier.depth, earlier.subjects, is_overtaken)
        entry = await reader.entry(at)
        if not entry.parent or (is_step(entry.events) and Viewer(seat).is_among(entry.seen_by)):
            break
        parts = entry.command.parts()
        changes = [cast(c.OnCombatant, part) for part in parts if part.traits.taken_back_as]
        subjects = tuple([(part.combatant, part.traits.taken_back_as) for part in changes])
        if entry.reverts:
            reverted.add(entry.reverts)
        elif entry.seq not in reverted:
            if entry.author == seat and len(changes) == len(parts) and seq in (None, entry.seq):
                return Search(head, entry.seq, depth, subjects, not touched.isdisjoint(subjects))
            touched.update(subjects)
        at = entry.parent
    return Search(head)


async def find_take_back(reader: Reader, encounter: Encounter, seat: str, seq: int | None) -> TakeBack:
    """Raises Rejected."""
    found = await search_back(reader, encounter.head, seat, seq)
    if not found.seq:
        raise Rejected(
            "forbidden", "You can only take back your own move or declaration, before dice are rolled on it."
        )
    if found.is_overtaken:
        raise Rejected("forbidden", "That has been changed again since, so it cannot be taken back.")
    entry = await reader.entry(found.seq)
    before = await reader.fight_at(entry.parent)
    inverses = tuple([_inverse(cast(c.OnCombatant, part), before) for part in entry.command.parts()])
    inverse = inverses[0] if len(inverses) == 1 else c.Batch(inverses)
    forget = None
    if any(isinstance(event, e.SightChanged) for event in entry.events):
        movers = {combatant for combatant, _ in found.subjects}
        later = [
            each
            async for each in _moves_since(reader, encounter.head, entry.seq)
            if each.combatant not in movers
        ]
        forget = forgetting(before, await reader.fight_at(entry.seq), encounter.fight, later)
    return TakeBack(entry, inverse, c.Batch((*inverses, forget)) if forget else inverse)


async def _moves_since(reader: Reader, head: int, seq: int) -> AsyncIterator[e.Moved]:
    """The latest first."""
    while head > seq:
        entry = await reader.entry(head)
        for event in reversed(entry.events):
            if isinstance(event, e.Moved):
                yield event
        head = entry.parent


def _inverse(command: c.OnCombatant, before: Fight) -> c.Batchable:
    was = before.combatants[command.combatant]
    if isinstance(command, c.Move):
        return c.Move(was.id, was.at, by_player=was.at is not None)
    if isinstance(command, c.Face):
        return c.Face(was.id, was.facing)
    return turn_model(before).inverse(command, before)
