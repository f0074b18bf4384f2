"""Works out where undo, redo, rewind and amend take the head."""

from collections.abc import AsyncIterator
from typing import NamedTuple

from msgspec.structs import replace

from ..authorise import as_stored
from ..dice.entered import FacesByKey
from ..errors import Invalid, Rejected
from ..evolve import evolve_all
from ..model import commands as c
from ..model import events as e
from ..model.entry import Entry
from ..model.state import Reroll, Table
from ..model.values import Data
from ..turns import turn_model
from .abandoned import read_rolls
from .amend import Retelling
from .encounter import Encounter
from .other_dice import find_rolls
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
    # The new line's first entry stands in the place of the old one's.
    replaces: bool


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
        heads = await self.heads()
        if leap := self.encounter.tree.leap_to(*[each.seq for each in heads]):
            return "unamend" if leap.how == "amend" else "unrewind", leap.source
        return None if heads[-1].seq == ROOT else ("undo", heads[-1].parent)

    async def redo_target(self) -> tuple[e.Jump, int] | None:
        if redos := self.encounter.tree.redos:
            return redos[-1]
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
        in_sight = looked_at(now.table, fight)
        _confirm(command, uncovering=reveals(now.table, now.fight, in_sight))
        events: list[e.Event] = [
            e.HeadMoved(how, fight.round, isinstance(command, c.Rewind) and command.reroll)
        ]
        rerolls = await self._rerolls_after(how, head)
        if isinstance(command, c.Rewind) and command.reroll:
            # A step's number differs from line to line, and counts secret steps. Earlier rolls keep their logged faces.
            since = replace(fight.position, step=min(fight.position.step, 1))
            fresh = Reroll(since, writer.sources.random_bytes(SEED_BYTES))
            rerolls = (*(each for each in rerolls if each.position < since), fresh)
        events += self._reseeding(rerolls)
        jump, fork = Jump(now.table, now.fight, in_sight), now.tree.fork_of(now.head, head)
        await jump.add_all(self._after(fork, now.head), taken=False)
        await jump.add_all(self._after(fork, head), taken=True)
        jump.add_look(fight, in_sight)
        return writer.add(
            "head", author, command_id, command, events, to=(head, fight), seen_by=jump.seen_by()
        )

    async def _after(self, fork: int, tip: int) -> AsyncIterator[Passage]:
        async for passage in self.reader.passages(Line.to(self.encounter.tree, tip).beyond(fork)):
            yield passage

    async def line_to(self, tip: int | None) -> Line:
        """The line that ends at a fight entry, or else at the head. Raises Rejected."""
        if tip is not None and (await self._entry(tip)).kind != "fight":
            raise no_such_entry()
        return Line.to(self.encounter.tree, tip or self.encounter.head)

    async def amendment(self, command: c.Amend, author: str) -> Amendment:
        """Raises Rejected if the change is malformed, or makes no sense where it goes."""
        now = self.encounter
        inserting = command.after is not None and command.insert is not None
        ways = [command.replace, command.drop or None, command.rolls or None, command.feat]
        changing = command.seq is not None and any(each is not None for each in ways)
        given = [command.after, command.insert, command.seq, *ways]
        if not (inserting or changing) or sum([each is not None for each in given]) != 2:
            raise Invalid(
                "",
                "An amend takes `after` with `insert`, or `seq` with one of `replace`, `drop`, `rolls` and `feat`.",
            )
        if command.head not in (None, now.head):
            raise Rejected("stale", "The fight has moved on since that preview. Have another look.")
        line = await self.line_to(command.tip)
        asked_base = await self._base_of(command, line)
        if command.feat is not None:
            other = await self._with_other_feat(command.seq or 0, command.combatant or "", command.feat)
            return await self.amendment(replace(other, tip=command.tip), author)
        base = await self._once_joined(command.insert, asked_base, line)
        other_faces: FacesByKey = {}
        if command.rolls:
            base, other_faces = await find_rolls(
                self.reader, await self._entry(command.seq or 0), command.rolls
            )
        entries: list[Entry] = []
        spans, played = line.beyond(base), now.table.played()

        def control_at(table: Table) -> dict[str, str] | None:
            return None if table.played() == played else table.played()

        async for entry, table, _, _ in self.reader.passages(spans, folds=lambda _: False):
            if entry.kind == "fight":
                entries.append(replace(entry, control=control_at(table)))
            if len(entries) > MAX_AMEND_ENTRIES:
                raise Rejected(
                    "too_large", f"A correction can reach back at most {MAX_AMEND_ENTRIES:,} actions."
                )
        fight = await self.reader.fight_at(base)
        table = replace(now.table, rerolls=await self._rerolls_on(command.tip or now.head))
        on_branch = replace(now, table=table)
        retelling = Retelling(
            on_branch, fight, entries, await read_rolls(self.reader, on_branch, fight.round)
        )
        if command.insert and base != asked_base:
            retelling.note(fight, "the combatant joins only now, so the edit is true from here")
        if command.insert is not None:
            then = (await self.reader.entry(base)).as_played(await self.reader.table_at(base))
            retelling.insert(as_stored(now.table, fight, author, command.insert), author, control_at(then))
        elif command.replace is not None:
            retelling.replace(entries[0], as_stored(now.table, fight, author, command.replace), author)
        elif command.drop:
            retelling.drop(entries[0])
        retelling.other_faces = other_faces
        for entry in entries[0 if inserting or other_faces else 1 :]:
            await self.reader.archive.checkpoint()
            retelling.retell(entry)
        return Amendment(base, entries, retelling, command.replace is not None)

    async def _with_other_feat(self, seq: int, combatant: str, feat: Data) -> c.Amend:
        """The turn model says at which entry, from this one back, the feat is changed."""
        entry = await self._entry(seq)
        before = await self.reader.fight_at(entry.parent)
        model = turn_model(before)
        if combatant in model.feats_in(entry, before):
            for _ in range(MAX_AMEND_ENTRIES):
                if found := model.with_other_feat(entry, combatant, feat):
                    return found
                if not entry.parent:
                    break
                entry = await self.reader.entry(entry.parent)
        raise Invalid("combatant", "that action resolves no feat that was chosen for this combatant.")

    async def _is_overtaken(self, seq: int | None) -> bool:
        """Whether an undo names something other than the latest action or leap. Raises Rejected."""
        heads, tree = [each.seq for each in await self.heads()], self.encounter.tree
        if seq is None or seq in heads:
            return False
        named, leap = await self._entry(seq), tree.leap_to(*heads)
        if named.kind == "head" and leap and (named.parent, named.head) == (leap.source, leap.target):
            return False
        if named.kind == "head" or any(each.target == seq for each in tree.leaps):
            raise Rejected(
                "stale", "Play has gone on since the past was changed. Undo the later steps first."
            )
        return True

    async def _base_of(self, command: c.Amend, line: Line) -> int:
        named = await self._entry(command.after or command.seq or 0)
        if command.insert is None and (named.kind != "fight" or isinstance(named.command, c.Create | c.Look)):
            raise Invalid("seq", "only an action in the fight can be undone, replaced or dropped.")
        if named.moment not in line:
            raise Rejected(
                "stale", "That action is not on the current line: it has been undone or corrected."
            )
        return named.parent if command.insert is None else named.moment

    async def _once_joined(self, inserted: c.FightCommand | None, base: int, line: Line) -> int:
        """An edit that is dated before its combatant was there is true since the combatant joined."""
        parts = inserted.parts() if inserted else ()
        absent = {each.combatant for each in parts if isinstance(each, c.UpdateCombatant)}
        if absent:
            absent -= (await self.reader.fight_at(base)).combatants.keys()
        async for entry in self.reader.fight_entries(line.beyond(base) if absent else ()):
            absent -= {each.combatant.id for each in entry.events if isinstance(each, e.CombatantAdded)}
            if not absent:
                return entry.seq
        return base

    async def _amend(
        self, writer: Writer, command: c.HeadCommand, amend: c.Amend, author: str, command_id: str
    ) -> Written:
        head, entries, retelling, replaces = await self.amendment(amend, author)
        _confirm(command, uncovering=retelling.reveals())
        fight, seqs, now = retelling.base, dict[int, int](), self.encounter
        jump, stands_for = Jump(now.table, now.fight, retelling.new), [head]
        fork = now.tree.fork_of(now.head, head)
        await jump.add_all(self._after(fork, now.head), taken=False)
        await jump.add_all(self._after(fork, head), taken=True)
        tellings = {entry.seq: entry.first_telling for entry in entries}
        for count, (decision, source) in enumerate(retelling.decisions):
            await self.reader.archive.checkpoint()
            before, fight = fight, evolve_all(fight, decision.events)
            placed = replace(decision, fight=fight, reverts=seqs.get(decision.reverts, decision.reverts))
            retold = entries[0].seq if replaces and not count else source
            entry = writer.add_fight(placed, head, before=before, retells=tellings.get(retold, 0)).entry
            jump.add(Passage(entry, entry.as_played(now.table), before, fight), taken=True)
            head = entry.seq
            stands_for.append(source or stands_for[-1])
            if source:
                seqs[source] = head
        # If the new line still needs a look, its entries are not all that stands for the old one.
        seen_by = jump.seen_by() if looked_at(now.table, fight) is fight else None
        tip = amend.tip or now.head
        # The branch's last entry stands for all that was left of the old line.
        is_stand_in = seen_by is not None and retelling.decisions and tip == now.head
        sources = (*stands_for[1:-1], now.head) if is_stand_in else ()
        events = [
            e.HeadMoved("amend", retelling.new.round, sources=sources),
            *self._reseeding(await self._rerolls_on(tip)),
        ]
        return writer.add(
            "head", author, command_id, command, events, retelling.minted, (head, fight), seen_by
        )

    async def _rerolls_after(self, how: e.Jump, head: int) -> tuple[Reroll, ...]:
        """Undoing a leap brings back the dice from before it, and redoing it those from after it."""
        tree = self.encounter.tree
        if how in ("unamend", "unrewind"):
            return (await self.reader.table_at(tree.leaps[-1].seq - 1)).rerolls
        if how in ("reamend", "rerewind") and tree.withdrawn:
            return (await self.reader.table_at(tree.withdrawn[-1].seq)).rerolls
        return await self._rerolls_on(head) if how == "rewind" else self.encounter.table.rerolls

    async def _rerolls_on(self, seq: int) -> tuple[Reroll, ...]:
        """Another branch goes on with the dice that it had."""
        now = self.encounter
        if now.tree.leads_to(seq, now.head):
            return now.table.rerolls
        return (await self.reader.table_at(now.tree.run_of(seq).last)).rerolls

    def _reseeding(self, rerolls: tuple[Reroll, ...]) -> list[e.Event]:
        table = self.encounter.table
        return [] if rerolls == table.rerolls else [e.Reseeded(table.seed, rerolls)]

    async def _entry(self, seq: int) -> Entry:
        if not ROOT <= seq <= self.encounter.seq:
            raise no_such_entry()
        return await self.reader.entry(seq)


def _confirm(command: c.HeadCommand, *, uncovering: bool) -> None:
    if uncovering and not command.confirm:
        raise Rejected("would_reveal", "That would show the players something that is hidden now.")
