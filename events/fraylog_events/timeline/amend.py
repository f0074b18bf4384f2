"""Decides a stretch of the past again, with the same dice, after one change to it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import cast

from msgspec.structs import asdict, replace

from ..decide import Mint
from ..errors import Rejected
from ..evolve import evolve_all
from ..model import commands as c
from ..model.entry import Entry
from ..model.events import rolls_of
from ..model.outcomes import DiceKey, Rolled
from ..model.state import GM_SEAT, Combatant, Fight, Table
from ..views.labels import label_of
from .encounter import Encounter
from .uncovering import reveals, shows_more
from .writer import Decision, decision_on

_ROLLING = (c.RollInitiative, c.Resolve, c.Choose)
_OF_ONE_ROUND = (
    *_ROLLING,
    c.Declare,
    c.Withdraw,
    c.DeclareDefaults,
    c.RequestFeat,
    c.AnswerRequest,
    c.SetInitiative,
)
_ABSOLUTE = (c.UpdateCombatant, c.SetWounds, c.SetStatus, c.SetInitiative, c.RemoveCombatant)
_NO_FIGHT = Fight()
_NO_MOMENT = "that moment of the round no longer comes"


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
        # Each with the seq of the entry that it retells, or 0, and without its state, which would fill memory.
        self.decisions: list[tuple[Decision, int]] = []
        self.dropped: list[str] = []
        self.notes: list[str] = []
        self.minted: tuple[str, ...] = ()
        self._now = now
        self._table = now.table
        self._control = entries[0].control if entries else None
        self._shows_more = False
        # Those not yet retold, by round and chooser.
        self._choices: dict[tuple[int, str], dict[int, Entry]] = {}
        for entry in entries:
            if isinstance(entry.command, c.Choose):
                self._choices.setdefault((entry.position.round, entry.command.combatant), {})[entry.seq] = (
                    entry
                )
        self._rolls = recorded_rolls(entries)
        self._last_roll = max(
            [entry.seq for entry in entries if isinstance(entry.command, _ROLLING)], default=0
        )

    def insert(self, command: c.FightCommand, author: str) -> None:
        """Raises Rejected if the command makes no sense at this point."""
        self._add(command, author, ())
        self._compare()

    def replace(self, entry: Entry, command: c.FightCommand, author: str) -> None:
        self._add(command, author, entry.minted)
        self._pass(entry)
        self._compare()

    def drop(self, entry: Entry) -> None:
        if isinstance(entry.command, c.RollInitiative | c.Resolve) and entry.seq < self._last_roll:
            self.notes.append(
                f"{_when(self.old)}: later actions need this roll, so it is made again with the same dice."
            )
        self._pass(entry)
        self._compare()

    def reveals(self) -> bool:
        """Whether any moment of the new line shows the public something that the old one kept from it."""
        return self._shows_more or reveals(self._table, self._now.fight, self.new)

    def retell(self, entry: Entry) -> None:
        before, command, self._control = self.old, entry.command, entry.control
        pending = self._pass(entry)
        # With no roll still to come, a dropped step stays dropped: that is a GM's undo overtaken by a move.
        if entry.seq <= self._last_roll:
            self._catch_up(before)
        if isinstance(command, c.Resolve | c.Choose):
            self._retell_step(entry, before, pending)
        elif _of_one_round(command) and _stage(self.new) != _stage(before):
            self._drop(entry, before, _NO_MOMENT)
        else:
            if isinstance(command, c.RollInitiative):
                self._repeat_feats(before)
            self._again(entry, before)
        if self.old.round > before.round > 0:
            self._finish_round(before.round)
        self._compare()

    def _add(self, command: c.FightCommand, author: str, ids: Sequence[str]) -> None:
        mint = Mint(self._table.seed, f"amend {self._now.tree.newest.last}", ids)
        decision = decision_on(self._table, self.new, command, author, mint, self._rolls)
        self._take(decision)
        self.minted = decision.minted
        # Faces entered with the change outrank the recorded ones if a later entry throws the same roll.
        for event in decision.events:
            self._rolls.update({rolled.key: rolled for rolled in rolls_of(event)})

    def _pass(self, entry: Entry) -> bool:
        """Moves along the old line. Returns False for a choice that the new line has already made."""
        self.old = evolve_all(self.old, entry.events)
        return not isinstance(entry.command, c.Choose) or self._tick_off(entry)

    def _tick_off(self, choice: Entry) -> bool:
        chooser = cast(c.Choose, choice.command).combatant
        return self._choices[choice.position.round, chooser].pop(choice.seq, None) is not None

    def _compare(self) -> None:
        if self.new.phase != "setup" and not self._shows_more:
            seen = self._now.fight if self.old.phase == "setup" else self.old
            self._shows_more = shows_more(self._table, seen, self.new)

    def _retell_step(self, entry: Entry, before: Fight, pending: bool) -> None:
        """Steps are matched by who acts in them, since the new round may have more or fewer."""
        whole_round = isinstance(entry.command, c.Resolve) and entry.command.all
        actors = set(self.new.combatants if whole_round else before.next_step())

        def waiting() -> bool:
            new = self.new
            left = actors & (new.ranks.keys() - new.acted.keys())
            return _stage(new) == _stage(before) and any(not new.combatants[id].out for id in left)

        while waiting() and actors.isdisjoint(self.new.next_step()):
            self._fill_step()
        if pending and waiting():
            self._again(entry, before)
        elif pending and isinstance(entry.command, c.Choose):
            self._drop(entry, before, "that choice no longer comes up")
        elif pending and self.new.phase in ("setup", "over"):
            self._drop(entry, before, _NO_MOMENT)
        while waiting() and self.old.position != before.position:
            self._fill_step()

    def _fill_step(self) -> None:
        """Resolves a step ahead of its recorded place, with the choices that were made in it there."""
        position, round, step = self.new.position, self.new.round, self.new.next_step()
        choosers = tuple([id for id in step if self._choices.get((round, id))])
        if choosers and not self.new.open_questions():
            self._fill(c.Resolve(ask=choosers))
            if self.new.position != position:
                return
        choices = [choice for id in choosers for choice in self._choices[round, id].values()]
        for choice in sorted(choices, key=lambda entry: entry.seq):
            if isinstance(decided := self._try(self.new, choice), Decision):
                self._tick_off(choice)
                self._take(decided)
                if self.new.position != position:
                    return
        self._fill(c.Resolve())

    def _again(self, entry: Entry, before: Fight) -> None:
        was = self.new
        now = self._try(was, entry)
        if _outcome(now) != entry.events and _outcome(now) == _outcome(self._try(before, entry)):
            # The change does not touch this entry, so today's rules must not either.
            fight = evolve_all(was, entry.events)
            now = Decision(
                entry.author, entry.command, was.position, entry.events, entry.revision, entry.minted, fight
            )
        if isinstance(now, Rejected):
            self._drop(entry, before, now.message.rstrip("."))
            return
        self._take(replace(now, reverts=entry.reverts), entry.seq)
        for command in _parts(entry.command):
            if isinstance(command, _ABSOLUTE):
                id = command.combatant
                lost = _differences(before, was, id) - _differences(self.old, self.new, id)
                if "out" in lost if isinstance(command, c.RemoveCombatant) else lost:
                    label = label_of(command, before)
                    self.notes.append(f'{_when(before)}: the later override "{label}" hides the correction.')

    def _try(self, fight: Fight, entry: Entry) -> Decision | Rejected:
        try:
            return decide_again(self._table, fight, entry, self._rolls)
        except Rejected as refusal:
            return refusal

    def _catch_up(self, to: Fight) -> None:
        while self.new.phase in ("declare", "resolve") and _stage(self.new) < _stage(to):
            self._fill(c.RollInitiative() if self.new.phase == "declare" else c.Resolve(all=True))

    def _finish_round(self, round: int) -> None:
        if self.new.round == round and self.new.phase == "resolve":
            self._fill(c.Resolve(all=True))

    def _repeat_feats(self, before: Fight) -> None:
        """Those who were out on the old line have no recorded declarations."""
        for id, survivor in self.new.combatants.items():
            was = before.combatants.get(id)
            if survivor.out or survivor.feat or not survivor.last_feat or (was and not was.out):
                continue
            try:
                self._fill(c.Declare(id, survivor.last_feat))
                doing = "repeats the last feat"
            except Rejected:
                self._fill(c.DeclareDefaults((id,)))
                doing = "cannot repeat the last feat, so takes the default one"
            self.notes.append(f"{_when(before)}: {survivor.name} has no declaration, and {doing}.")

    def _fill(self, command: c.FightCommand) -> None:
        self._take(decision_on(self._table, self.new, command, GM_SEAT, Mint(b"", ""), self._rolls))

    def _take(self, decision: Decision, source: int = 0) -> None:
        self.decisions.append((replace(decision, fight=_NO_FIGHT, control=self._control), source))
        self.new = decision.fight

    def _drop(self, entry: Entry, before: Fight, reason: str) -> None:
        self.dropped.append(f"{_when(before)}: {label_of(entry.command, before)} ({reason}).")


def _parts(command: c.StoredCommand) -> Sequence[c.StoredCommand]:
    return command.commands if isinstance(command, c.Batch) else (command,)


def _of_one_round(command: c.StoredCommand) -> bool:
    return any(isinstance(part, _OF_ONE_ROUND) for part in _parts(command))


def _stage(fight: Fight) -> tuple[int, bool]:
    return fight.round, fight.phase == "resolve"


def _when(fight: Fight) -> str:
    return f"Round {fight.round}" if fight.round else "Set-up"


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
