"""Decides a stretch of the past again, with the same dice, after one change to it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import cast

from msgspec.structs import asdict, replace

from ..draft import Mint
from ..errors import Rejected
from ..evolve import evolve_all
from ..model import commands as c
from ..model.chapters import round_name
from ..model.entry import Entry
from ..model.events import rolls_of
from ..model.outcomes import DiceKey, Rolled
from ..model.state import GM_SEAT, Combatant, Fight, Table
from ..turns import turn_model
from ..turns.chapters import ChapterMatcher
from ..views.labels import label_of
from .encounter import Encounter
from .uncovering import reveals, shows_more
from .writer import Decision, decision_on

_NO_FIGHT = Fight()


def recorded_rolls(entries: Iterable[Entry]) -> dict[DiceKey, Rolled]:
    return {rolled.key: rolled for entry in entries for event in entry.events for rolled in rolls_of(event)}


def decide_again(
    table: Table, fight: Fight, entry: Entry, recorded: Mapping[DiceKey, Rolled] | None = None
) -> Decision:
    """What today's rules make of a recorded fight entry, with its dice and ids, on `fight`. Raises Rejected."""
    command = cast(c.FightCommand, entry.command)
    mint = Mint(table.seed, f"again {entry.seq}", entry.minted)
    rolls = recorded_rolls([entry]) if recorded is None else recorded
    return decision_on(table, fight, command, entry.author, mint, rolls, enter_dice=False)


class Retelling:
    """Walks the old line and grows the new one beside it.

    Call `insert`, `replace` or `drop` once, then `retell` for each later entry in turn.
    """

    def __init__(self, now: Encounter, base: Fight, entries: Sequence[Entry]) -> None:
        self.base = self.old = self.new = base
        # The new line. Each decision comes with the seq of the entry that it retells, or 0 if it is new.
        # Their states are left out, because thousands of them would fill the memory.
        self.decisions: list[tuple[Decision, int]] = []
        self.dropped: list[str] = []
        self.notes: list[str] = []
        self.minted: tuple[str, ...] = ()
        self._now = now
        self._control = entries[0].control if entries else None
        self._shows_more = False
        self._rolls = recorded_rolls(entries)
        self._matcher = ChapterMatcher(self, entries, turn_model(base).matcher(self, entries))

    def insert(self, command: c.FightCommand, author: str) -> None:
        """Raises Rejected if the command makes no sense at this point."""
        self._add(command, author, ())
        self._compare()

    def replace(self, entry: Entry, command: c.FightCommand, author: str) -> None:
        self._add(command, author, entry.minted)
        self._pass(entry)
        self._matcher.replace(entry)
        self._compare()

    def drop(self, entry: Entry) -> None:
        self._matcher.drop(entry, self._pass(entry))
        self._compare()

    def retell(self, entry: Entry) -> None:
        self._matcher.retell(entry, self._pass(entry))
        self._compare()

    def reveals(self) -> bool:
        """Whether any moment of the new line shows the public something that the old one kept from it."""
        return self._shows_more or reveals(self._now.table, self._now.fight, self.new)

    # The next five are what the turn model calls; see `turns.Replay`.

    def repeat(self, entry: Entry, before: Fight) -> None:
        was = self.new
        now = self._try(was, entry)
        if _outcome(now) != entry.events and _outcome(now) == _outcome(self._try(before, entry)):
            # The change does not touch this entry, so today's rules must not either.
            now = Decision(
                entry.author,
                entry.command,
                was.position,
                entry.events,
                entry.revision,
                entry.minted,
                evolve_all(was, entry.events),
                core_revision=entry.core_revision,
            )
        if isinstance(now, Rejected):
            self.leave_out(entry, before, now.message.rstrip("."))
            return
        self._take(replace(now, reverts=entry.reverts), entry.seq)
        for command in entry.command.parts():
            if isinstance(command, c.OnCombatant) and command.traits.correction == "override":
                id = command.combatant
                lost = _differences(before, was, id) - _differences(self.old, self.new, id)
                if "out" in lost if isinstance(command, c.RemoveCombatant) else lost:
                    self.note(
                        before, f'the later override "{label_of(command, before)}" hides the correction'
                    )

    def try_early(self, entry: Entry) -> bool:
        decided = self._try(self.new, entry)
        if isinstance(decided, Decision):
            self._take(decided)
        return isinstance(decided, Decision)

    def fill(self, command: c.FightCommand) -> None:
        self._take(decision_on(self._table, self.new, command, GM_SEAT, Mint(b"", ""), self._rolls))

    def leave_out(self, entry: Entry, before: Fight, reason: str) -> None:
        self.dropped.append(f"{round_name(before.round)}: {label_of(entry.command, before)} ({reason}).")

    def note(self, when: Fight, text: str) -> None:
        self.notes.append(f"{round_name(when.round)}: {text}.")

    @property
    def _table(self) -> Table:
        """Today's table, with each combatant run by whoever ran it at this point of the old line."""
        table = self._now.table
        return table if self._control is None else replace(table, control=self._control)

    def _add(self, command: c.FightCommand, author: str, ids: Sequence[str]) -> None:
        command = self._matcher.fitted(command)
        mint = Mint(self._table.seed, f"amend {self._now.tree.newest.last}", ids)
        decision = decision_on(self._table, self.new, command, author, mint, self._rolls)
        self._take(decision)
        self.minted = decision.minted
        # Faces entered with the change outrank the recorded ones if a later entry throws the same roll.
        for event in decision.events:
            self._rolls.update({rolled.key: rolled for rolled in rolls_of(event)})

    def _pass(self, entry: Entry) -> Fight:
        """Moves along the old line, and returns the state before the entry."""
        before, self.old, self._control = self.old, evolve_all(self.old, entry.events), entry.control
        return before

    def _compare(self) -> None:
        if self.new.has_begun and not self._shows_more:
            seen = self.old if self.old.has_begun else self._now.fight
            self._shows_more = shows_more(self._now.table, seen, self.new)

    def _try(self, fight: Fight, entry: Entry) -> Decision | Rejected:
        try:
            return decide_again(self._table, fight, entry, self._rolls)
        except Rejected as refusal:
            return refusal

    def _take(self, decision: Decision, source: int = 0) -> None:
        self.decisions.append((replace(decision, fight=_NO_FIGHT, control=self._control), source))
        self.new = decision.fight


def _outcome(decided: Decision | Rejected) -> object:
    return decided.message if isinstance(decided, Rejected) else decided.events


def _differences(old: Fight, new: Fight, id: str) -> set[str]:
    """The fields and sheet keys in which a combatant differs between the two lines."""
    if id not in old.combatants or id not in new.combatants:
        return set()
    was, now = _flat(old.combatants[id]), _flat(new.combatants[id])
    return {key for key in was if was[key] != now.get(key)}


def _flat(combatant: Combatant) -> dict[str, object]:
    sheet = {f"sheet.{key}": value for key, value in combatant.sheet.items()}
    return asdict(combatant) | sheet | {"out": bool(combatant.out)}
