"""Works out where undo, redo, rewind and amend take the head."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from msgspec.structs import replace

from ..authorise import as_stored
from ..errors import Invalid, Rejected
from ..evolve import evolve_all
from ..model import commands as c
from ..model import events as e
from ..model.entry import Entry
from ..model.state import Fight, Reroll
from .amend import Retelling
from .encounter import Encounter
from .reader import Passage, Reader
from .tree import Line
from .uncovering import reveals
from .witnesses import Jump
from .writer import SEED_BYTES, Writer, Written, looked_at

MAX_AMEND_ENTRIES = 20_000
ROOT = 1


class Amendment(NamedTuple):
    # The entry from which the new branch grows, and the old line after it.
    base: int
    entries: list[Entry]
    retelling: Retelling


def no_such_entry() -> Rejected:
    return Rejected("not_found", "There is no such moment in this fight.")


class Mover:
    """Head moves for a GM, from one encounter."""

    def __init__(self, reader: Reader, encounter: Encounter) -> None:
        self.reader = reader
        self.encounter = encounter

    async def heads(self) -> list[Entry]:
        """The head, and back from it to the latest action: entries that only change who looks count as part of that."""
        found = [await self.reader.entry(self.encounter.head)]
        while isinstance(found[-1].command, c.Look):
            found.append(await self.reader.entry(found[-1].parent))
        return found

    async def undo_target(self) -> tuple[e.Jump, int] | None:
        heads, amends = await self.heads(), self.encounter.tree.amends
        if amends and any(amends[-1][1] == each.seq for each in heads):
            return "unamend", amends[-1][0]
        return None if heads[-1].seq == ROOT else ("undo", heads[-1].parent)

    async def redo_target(self) -> tuple[e.Jump, int] | None:
        tree = self.encounter.tree
        if tree.undone:
            return tree.undone[-1]
        forks = [each.seq for each in await self.heads()]
        for fork in forks:
            async for entry in self._children(fork):
                if not isinstance(entry.command, c.Look):
                    return "redo", entry.seq
                if entry.seq not in forks:
                    forks.append(entry.seq)
        return None

    async def _children(self, fork: int) -> AsyncIterator[Entry]:
        """The one last visited comes first."""
        tree = self.encounter.tree
        if turn := tree.turn_at(fork):
            yield await self.reader.entry(turn)
        async for entry in self.reader.fight_entries([(fork + 1, tree.run_of(fork).last)]):
            yield entry
            break
        for run in reversed(tree.runs if turn else ()):
            if run.parent == fork and run.first != turn:
                yield await self.reader.entry(run.first)

    async def move(self, writer: Writer, command: c.HeadCommand, author: str, command_id: str) -> Written:
        now = self.encounter
        if isinstance(command, c.Undo) and await self._is_overtaken(command.seq):
            return await self._amend(writer, command, c.Amend(seq=command.seq, drop=True), author, command_id)
        if isinstance(command, c.Amend):
            return await self._amend(writer, command, command, author, command_id)
        if isinstance(command, c.Rewind):
            target: tuple[e.Jump, int] | None = "rewind", (await self._entry(command.to)).moment
        else:
            target = await (self.undo_target() if isinstance(command, c.Undo) else self.redo_target())
        if target is None:
            raise Rejected(
                "invalid", f"There is nothing to {'undo' if isinstance(command, c.Undo) else 'redo'}."
            )
        how, head = target
        fight = await self.reader.fight_at(head)
        _confirm(command, uncovering=reveals(now.table, now.fight, looked_at(now.table, fight)))
        events: list[e.Event] = [
            e.HeadMoved(how, fight.round, isinstance(command, c.Rewind) and command.reroll)
        ]
        if isinstance(command, c.Rewind):
            events += await self._reseed(writer, command, head, fight)
        jump, fork = Jump(now.table, now.fight, fight), now.tree.fork_of(now.head, head)
        await jump.add_all(self._after(fork, now.head), taken=False)
        await jump.add_all(self._after(fork, head), taken=True)
        return writer.add(
            "head", author, command_id, command, events, to=(head, fight), seen_by=jump.seen_by()
        )

    async def _after(self, fork: int, tip: int) -> AsyncIterator[Passage]:
        async for passage in self.reader.passages(Line.to(self.encounter.tree, tip).beyond(fork)):
            yield passage

    async def amendment(self, command: c.Amend, author: str) -> Amendment:
        """Raises Rejected if the change is malformed, or makes no sense where it goes."""
        now = self.encounter
        inserting = command.after is not None and command.insert is not None
        changing = command.seq is not None and (command.replace is not None) != command.drop
        given = [command.after, command.insert, command.seq, command.replace, command.drop or None]
        if not (inserting or changing) or sum([each is not None for each in given]) != 2:
            raise Invalid(
                "", "An amend takes `after` with `insert`, or `seq` with either `replace` or `drop`."
            )
        if command.head not in (None, now.head):
            raise Rejected("stale", "The fight has moved on since that preview. Have another look.")
        base = await self._base_of(command)
        entries: list[Entry] = []
        spans, played = Line.to(now.tree, now.head).beyond(base), now.table.played()
        async for entry, table, _, _ in self.reader.passages(spans, folds=lambda _: False):
            if entry.kind == "fight":
                entries.append(replace(entry, control=None if table.played() == played else table.played()))
            if len(entries) > MAX_AMEND_ENTRIES:
                raise Rejected(
                    "too_large", f"A correction can reach back at most {MAX_AMEND_ENTRIES:,} actions."
                )
        fight = await self.reader.fight_at(base)
        retelling = Retelling(now, fight, entries)
        if command.insert is not None:
            retelling.insert(as_stored(now.table, fight, author, command.insert), author)
        elif command.replace is not None:
            retelling.replace(entries[0], as_stored(now.table, fight, author, command.replace), author)
        else:
            retelling.drop(entries[0])
        for entry in entries[0 if inserting else 1 :]:
            await self.reader.archive.checkpoint()
            retelling.retell(entry)
        return Amendment(base, entries, retelling)

    async def _is_overtaken(self, seq: int | None) -> bool:
        """Whether an undo names something other than the latest action or amend. Raises Rejected."""
        heads, amends = [each.seq for each in await self.heads()], self.encounter.tree.amends
        if seq is None or seq in heads:
            return False
        named = await self._entry(seq)
        if named.kind == "head" and named.head in heads and amends[-1:] == ((named.parent, named.head),):
            return False
        if named.kind == "head" or any(target == seq for _, target in amends):
            raise Rejected("stale", "Play has gone on since that correction. Undo the later steps first.")
        return True

    async def _base_of(self, command: c.Amend) -> int:
        named = await self._entry(command.after or command.seq or 0)
        if command.insert is None and (named.kind != "fight" or named.seq == ROOT):
            raise Invalid("seq", "only an action in the fight can be undone, replaced or dropped.")
        seq = named.moment
        if not self.encounter.tree.leads_to(seq, self.encounter.head):
            raise Rejected(
                "stale", "That action is not on the current line: it has been undone or corrected."
            )
        return named.parent if command.insert is None else seq

    async def _amend(
        self, writer: Writer, command: c.HeadCommand, amend: c.Amend, author: str, command_id: str
    ) -> Written:
        head, _, retelling = await self.amendment(amend, author)
        _confirm(command, uncovering=retelling.reveals())
        fight, seqs, now = retelling.base, dict[int, int](), self.encounter
        jump, stands_for = Jump(now.table, now.fight, retelling.new), [head]
        await jump.add_all(self._after(head, now.head), taken=False)
        for decision, source in retelling.decisions:
            await self.reader.archive.checkpoint()
            before, fight = fight, evolve_all(fight, decision.events)
            placed = replace(decision, fight=fight, reverts=seqs.get(decision.reverts, decision.reverts))
            entry = writer.add_fight(placed, head, before=before).entry
            jump.add(Passage(entry, entry.as_played(now.table), before, fight), taken=True)
            head = entry.seq
            stands_for.append(source or stands_for[-1])
            if source:
                seqs[source] = head
        seen_by = jump.seen_by()
        # The branch's last entry stands for all that was left of the old line.
        sources = (*stands_for[1:-1], now.head) if seen_by is not None and retelling.decisions else ()
        moved = e.HeadMoved("amend", retelling.new.round, sources=sources)
        return writer.add(
            "head", author, command_id, command, [moved], retelling.minted, (head, fight), seen_by
        )

    async def _reseed(self, writer: Writer, command: c.Rewind, head: int, fight: Fight) -> list[e.Event]:
        """Another branch goes on with the dice that it had; a reroll changes those from its position on."""
        table = self.encounter.table
        rerolls = table.rerolls
        if not self.encounter.tree.leads_to(head, self.encounter.head):
            rerolls = (await self.reader.table_at(self.encounter.tree.run_of(head).last)).rerolls
        if command.reroll:
            fresh = Reroll(fight.position, writer.sources.random_bytes(SEED_BYTES))
            rerolls = (*(each for each in rerolls if each.position < fight.position), fresh)
        return [] if rerolls == table.rerolls else [e.Reseeded(table.seed, rerolls)]

    async def _entry(self, seq: int) -> Entry:
        if not ROOT <= seq <= self.encounter.seq:
            raise no_such_entry()
        return await self.reader.entry(seq)


def _confirm(command: c.HeadCommand, *, uncovering: bool) -> None:
    if uncovering and not command.confirm:
        raise Rejected("would_reveal", "That would show the players something that is hidden now.")
