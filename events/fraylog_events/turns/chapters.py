"""How a correction keeps the new line in the same fight as the old one, under any turn model."""

from collections.abc import Sequence

from ..model import commands as c
from ..model.chapters import chapter_start
from ..model.entry import Entry
from ..model.events import rolls_of
from ..model.state import Fight
from .base import Matcher, Replay


class ChapterMatcher:
    """Entries from inside a fight go to the turn model's matcher. This one sees to all others."""

    def __init__(self, replay: Replay, entries: Sequence[Entry], in_a_fight: Matcher) -> None:
        self._replay = replay
        self._in_a_fight = in_a_fight
        self._first_round = next((each.position.round for each in entries if each.position.round), None)
        self._last_opening = max(
            [each.seq for each in entries if isinstance(each.command, c.Start | c.Explore)], default=0
        )

    def fitted(self, change: c.FightCommand) -> c.FightCommand:
        """A change that leaves the set-up must lead to the rounds in which the old line's first fight is played."""
        if self._replay.new.has_begun or self._first_round is None:
            return change
        explored_first = chapter_start(self._first_round) > 0
        if isinstance(change, c.Start) and explored_first:
            self._replay.fill(c.Explore())
        return c.Explore(round=0) if isinstance(change, c.Explore) and not explored_first else change

    def drop(self, entry: Entry, before: Fight) -> None:
        if before.is_under_way:
            self._in_a_fight.drop(entry, before)

    def add(self, replaced: Entry | None) -> None:
        self._in_a_fight.add(replaced)

    def retell(self, entry: Entry, before: Fight) -> None:
        if before.is_under_way:
            self._in_a_fight.retell(entry, before)
            # A fight that only the old line has still counts, so that what follows it keeps its round.
            if self._replay.old.is_between_fights and self._replay.new.is_between_fights:
                self._catch_up(self._replay.old)
            return
        if isinstance(entry.command, c.Roll):
            return
        # With no later chapter, an end that is dropped stays dropped, as when it is undone just as a move lands.
        if entry.seq <= self._last_opening:
            # After a fight that ended in format 1, only the next start moves on to the next chapter.
            self._catch_up(self._replay.old if isinstance(entry.command, c.Start) else before)
        if self._replay.new.round != before.round and any(map(rolls_of, entry.events)):
            # In another round it would meet other dice.
            self._replay.leave_out(entry, before, "that moment between fights no longer comes")
        else:
            self._replay.repeat(entry, before)

    def _catch_up(self, to: Fight) -> None:
        replay, wanted = self._replay, chapter_start(to.round)
        if replay.new.is_under_way and replay.new.round < wanted:
            replay.note(replay.new, "later actions come after this fight, so it still ends")
            replay.fill(c.End())
        if replay.new.round < wanted:
            if not replay.new.has_begun:
                replay.note(to, "later actions need the set-up to be over, so exploring still begins")
            replay.fill(c.Explore(round=wanted))
