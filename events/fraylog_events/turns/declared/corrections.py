"""How a correction matches the old line's steps to the new line's, which may have more or fewer."""

from collections.abc import Sequence

from ...errors import Rejected
from ...model import commands as c
from ...model.entry import Entry
from ...model.state import Fight
from ...pausing import open_pause, paused_step
from ..base import Replay

_NO_MOMENT = "that moment of the round no longer comes"


class StepMatcher:
    """Steps are matched by who acts in them."""

    def __init__(self, replay: Replay, entries: Sequence[Entry]) -> None:
        self._replay = replay
        # The recorded choices that the new line has not made yet, by round and chooser, and then by seq.
        self._choices: dict[tuple[int, str], dict[int, Entry]] = {}
        for entry in entries:
            if isinstance(entry.command, c.Choose):
                key = entry.position.round, entry.command.combatant
                self._choices.setdefault(key, {})[entry.seq] = entry
        self._last_roll = max(
            [each.seq for each in entries if each.command.traits.correction == "roll"], default=0
        )

    def drop(self, entry: Entry, before: Fight) -> None:
        self._tick_off(entry)
        if isinstance(entry.command, c.RollInitiative | c.Resolve | c.Roll) and entry.seq < self._last_roll:
            self._replay.note(before, "later actions need this roll, so it is made again with the same dice")

    def add(self, replaced: Entry | None) -> None:
        if replaced:
            self._tick_off(replaced)

    def retell(self, entry: Entry, before: Fight) -> None:
        replay, command = self._replay, entry.command
        pending = self._tick_off(entry)
        # After the last recorded roll, nothing needs the new line to keep up, so a dropped step stays dropped.
        # This is what a GM expects who undoes a step just as a player's move lands.
        if entry.seq <= self._last_roll and not isinstance(command, c.Roll):
            self._catch_up(before)
        if isinstance(command, c.Roll):
            pass
        elif isinstance(command, c.Resolve | c.Choose):
            self._retell_step(entry, before, pending)
        elif any(part.traits.in_round for part in command.parts()) and _stage(replay.new) != _stage(before):
            replay.leave_out(entry, before, _NO_MOMENT)
        else:
            if isinstance(command, c.RollInitiative):
                self._repeat_feats(before)
            replay.repeat(entry, before)
        if replay.old.round > before.round > 0 and _stage(replay.new) == (before.round, True):
            replay.fill(c.Resolve(all=True))

    def _tick_off(self, entry: Entry) -> bool:
        """Returns False for a choice that the new line has already made."""
        if not isinstance(entry.command, c.Choose):
            return True
        return self._choices[entry.position.round, entry.command.combatant].pop(entry.seq, None) is not None

    def _retell_step(self, entry: Entry, before: Fight, pending: bool) -> None:
        replay, command = self._replay, entry.command
        step = before.next_step()
        # Someone covert who shared the step, and now comes later, must not drag the open steps forward.
        actors = {id for id in step if before.combatants[id].involvement == "overt"} or set(step)
        if isinstance(command, c.Resolve) and command.all:
            actors = set(replay.new.combatants)
        elif isinstance(command, c.Resolve) and command.through:
            actors = {command.through}

        def waiting() -> bool:
            new = replay.new
            left = actors & (new.ranks.keys() - new.acted.keys())
            return _stage(new) == _stage(before) and any(not new.combatants[id].out for id in left)

        # A secret step that now comes later, or is part of an open one, waits so that it drags no open step forward.
        if entry.seen_by == ():
            now = replay.new.next_step()
            joined = [replay.new.combatants[id] for id in now if id not in step]
            if actors.isdisjoint(now) or any(each.involvement == "overt" for each in joined):
                return
        # A player's roll resolves the steps ahead of it by itself, except those with recorded choices.
        while waiting() and actors.isdisjoint(replay.new.next_step()):
            if isinstance(command, c.Resolve) and command.through and not self._choosers():
                break
            self._fill_step()
        if pending and waiting():
            replay.repeat(entry, before)
        elif pending and isinstance(command, c.Choose):
            replay.leave_out(entry, before, "that choice no longer comes up")
        elif pending and not replay.new.is_under_way:
            replay.leave_out(entry, before, _NO_MOMENT)
        # A step that still waits is not done, although one who fell before it has lost their place in it.
        if replay.old.round == before.round and not actors.isdisjoint(paused_step(replay.old)):
            return
        while waiting() and not actors.isdisjoint(_done(replay.old, before)):
            self._fill_step()

    def _choosers(self) -> tuple[str, ...]:
        """Those in the new line's next step who made choices in this round of the old one."""
        new = self._replay.new
        return tuple([id for id in new.next_step() if self._choices.get((new.round, id))])

    def _fill_step(self) -> None:
        """Resolves a step ahead of its recorded place, with the choices that were made in it there."""
        replay, choosers = self._replay, self._choosers()
        position = replay.new.position
        pause = open_pause(replay.new)
        if choosers and not (pause and pause.questions):
            replay.fill(c.Resolve(ask=choosers))
            if replay.new.position != position:
                return
        choices = [choice for id in choosers for choice in self._choices[position.round, id].values()]
        for choice in sorted(choices, key=lambda entry: entry.seq):
            if replay.try_early(choice):
                self._tick_off(choice)
                if replay.new.position != position:
                    return
        replay.fill(c.Resolve())

    def _catch_up(self, to: Fight) -> None:
        replay = self._replay
        while replay.new.is_under_way and _stage(replay.new) < _stage(to):
            replay.fill(c.RollInitiative() if replay.new.phase == "declare" else c.Resolve(all=True))

    def _repeat_feats(self, before: Fight) -> None:
        """Those who were out on the old line have no recorded declarations."""
        replay = self._replay
        for id, survivor in replay.new.combatants.items():
            was = before.combatants.get(id)
            if survivor.out or survivor.feat or not survivor.last_feat or (was and not was.out):
                continue
            try:
                replay.fill(c.Declare(id, survivor.last_feat))
                doing = "repeats the last feat"
            except Rejected:
                replay.fill(c.DeclareDefaults((id,)))
                doing = "cannot repeat the last feat, so takes the default one"
            replay.note(before, f"{survivor.name} has no declaration, and {doing}")


def _stage(fight: Fight) -> tuple[int, bool]:
    """The round, and whether its initiative has been rolled."""
    return fight.round, fight.phase == "resolve"


def _done(after: Fight, before: Fight) -> list[str]:
    """Whose turn in the round of `before` has passed by `after`."""
    return list(after.acted if _stage(after) == _stage(before) else before.combatants)
