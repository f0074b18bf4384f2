"""How a correction matches the old line's turns to the new line's, which may have more, fewer or another order."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...knowledge import is_concealed
from ...model import commands as c
from ...model import events as e
from ...model.entry import Entry
from ...model.state import Fight
from ...model.values import Data
from ...pausing import open_pause
from ..base import Replay
from .order import turns_of

_NO_TURN = "that turn no longer comes"


class TurnMatcher:
    """A turn is matched by its round and by who holds it."""

    def __init__(self, replay: Replay, entries: Sequence[Entry]) -> None:
        self._replay = replay
        # For each turn that was played by hand, its entries that the new line has not come to yet, by seq.
        self._turns: dict[tuple[int, str], dict[int, Entry]] = {}
        self._turn_of: dict[int, tuple[int, str]] = {}
        holder = turns_of(replay.old).holder
        for entry in entries:
            if _actor_of(entry) == holder or isinstance(entry.command, c.Choose):
                turn = self._turn_of[entry.seq] = entry.position.round, holder
                self._turns.setdefault(turn, {})[entry.seq] = entry
            for event in entry.events:
                if isinstance(event, e.TurnBegan) and not event.aside:
                    holder = event.combatant
        self._last_turn = max([seq for seq, turn in self._turn_of.items() if turn[1]], default=0)
        # Whose action waited before the entry that is dropped. It waits on until a later action needs it done.
        self._reopened: Sequence[str] | None = None

    def drop(self, entry: Entry, before: Fight) -> None:
        self._tick_off(entry)
        self._reopened = before.pause.actors if before.pause else None
        for id in getattr(entry.command, "then", ()):
            self._turns.setdefault((before.round + (id in before.acted), id), {})
        if isinstance(entry.command, c.RollInitiative | c.Roll) and entry.seq < self._last_turn:
            self._replay.note(before, "later actions need this roll, so it is made again with the same dice")

    def add(self, replaced: Entry | None) -> None:
        if replaced:
            self._tick_off(replaced)
        self._ask_no_more()

    def retell(self, entry: Entry, before: Fight) -> None:
        if not self._tick_off(entry):
            return
        command = entry.command
        if isinstance(command, c.Choose):
            self._retell_choice(entry, command.combatant, before)
        elif isinstance(command, c.Resolve) and before.pause:
            # It cut a wait short. To end that wait in any other way would change what the table was shown.
            if (waiting := self._replay.new.pause) and waiting.actors == before.pause.actors:
                self._replay.repeat(entry, before)
        elif not isinstance(command, c.Roll):
            self._retell_action(entry, before)
        self._ask_no_more()

    def _tick_off(self, entry: Entry) -> bool:
        """Returns False for an entry that the new line has already played."""
        turn = self._turn_of.get(entry.seq)
        return turn is None or self._turns[turn].pop(entry.seq, None) is not None

    def _retell_action(self, entry: Entry, before: Fight) -> None:
        replay, actor, holder = self._replay, _actor_of(entry), turns_of(before).holder
        # What is done in secret drags no open turn forward.
        is_secret = (
            actor in before.combatants and actor != holder and is_concealed(before, before.combatants[actor])
        )
        if (actor and not is_secret) or isinstance(entry.command, c.Resolve):
            self._catch_up(before.round, holder)
        now = turns_of(replay.new).holder
        if not actor or actor != holder or (replay.new.round, now) == (before.round, holder):
            replay.repeat(entry, before)
            return
        replay.leave_out(entry, before, _NO_TURN)
        if isinstance(entry.command, c.PlayTurn) and now in entry.command.then and now != actor:
            rest = entry.command.then[entry.command.then.index(now) :]
            replay.fill(c.PlayTurn(now, then=rest, ask=entry.command.ask, instead=entry.command.instead))

    def _retell_choice(self, entry: Entry, chooser: str, before: Fight) -> None:
        """Those who are now asked first take their defaults."""
        replay = self._replay
        while (pause := open_pause(replay.new)) and pause.questions and chooser not in pause.questions:
            other, question = next(iter(pause.questions.items()))
            replay.fill(c.Choose(other, question.default))
        if pause and pause.questions:
            replay.repeat(entry, before)
        else:
            replay.leave_out(entry, before, "that choice no longer comes up")

    def _ask_no_more(self) -> None:
        """What only the new line waits for goes on with the defaults."""
        old, new = self._replay.old.pause, self._replay.new.pause
        if new is None or new.actors != self._reopened:
            self._reopened = None
        if new and new.actors not in (self._reopened, old and old.actors):
            self._go_on()

    def _go_on(self) -> None:
        while (pause := open_pause(self._replay.new)) and pause.command and pause.questions:
            chooser, question = next(iter(pause.questions.items()))
            self._replay.fill(c.Choose(chooser, question.default))

    def _catch_up(self, round: int, id: str) -> None:
        """Plays the new line on until it is that turn, if that is still to come."""
        replay = self._replay
        while replay.new.is_under_way and _is_behind(replay.new, round, id):
            holder = turns_of(replay.new).holder
            if replay.new.phase == "declare":
                replay.fill(c.RollInitiative())
            elif holder:
                self._play(holder)
            else:
                replay.fill(c.Resolve())

    def _play(self, holder: str) -> None:
        """Plays a turn ahead of its recorded place, or one that only the new line has."""
        replay, was = self._replay, self._replay.new
        recorded = self._turns.get((was.round, holder))
        if recorded is None:
            name = was.combatants[holder].name
            replay.note(was, f"{name} has no recorded turn here, and plays the default one")
            replay.fill(c.PlayTurn(holder))
            return
        for entry in list(recorded.values()):
            if not isinstance(entry.command, c.Choose):
                self._go_on()
                if replay.new.position != was.position:
                    return
            if replay.try_early(entry):
                self._tick_off(entry)
        self._go_on()
        if replay.new.position == was.position and turns_of(replay.new).holder == holder:
            replay.fill(c.EndTurn(holder))


def feats_in(entry: Entry, before: Fight) -> list[str]:
    """Those whose turns the entry plays, or whose feat it lets go on after a wait. A reaction is a choice instead."""
    chosen, waited = _played_by(entry.command), before.pause and before.pause.command
    is_answer = isinstance(entry.command, c.Choose | c.Roll | c.Resolve)
    if is_answer and waited and waited["type"] in ("take", "play_turn"):
        chosen = (waited["combatant"], *waited.get("then", ()))
    holder, found = turns_of(before).holder, {}
    aside = set(turns_of(before).aside)
    for event in entry.events:
        if isinstance(event, e.TurnBegan) and event.aside:
            aside.add(event.combatant)
        elif isinstance(event, e.TurnBegan):
            holder = event.combatant
        elif isinstance(event, e.FeatTaken) and event.combatant in {holder, *aside}:
            found[event.combatant] = True
    return [id for id in found if id in chosen]


def with_other_feat(entry: Entry, combatant: str, feat: Data) -> c.Amend | None:
    command = entry.command
    if isinstance(command, c.Take) and command.combatant == combatant:
        return c.Amend(seq=entry.seq, replace=replace(command, feat=feat, dice={}))
    if isinstance(command, c.PlayTurn) and combatant in _played_by(command):
        instead = command.instead | {combatant: feat}
        return c.Amend(seq=entry.seq, replace=replace(command, instead=instead, dice={}))
    return None


def _played_by(command: c.Base) -> tuple[str, ...]:
    return (command.combatant, *command.then) if isinstance(command, c.PlayTurn) else ()


def _actor_of(entry: Entry) -> str | None:
    return next((part.combatant for part in entry.command.parts() if isinstance(part, c.InTurn)), None)


def _is_behind(fight: Fight, round: int, id: str) -> bool:
    combatant = fight.combatants.get(id)
    if id and (combatant is None or combatant.out):
        return False
    if fight.round != round or fight.phase == "declare":
        return fight.round <= round
    holder = turns_of(fight).holder
    return bool(holder) and holder != id and id in fight.ranks and id not in fight.acted
