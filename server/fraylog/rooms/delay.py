"""Passes a room's updates on to its spectators: at once, or when they are as old as the GM's delay."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice, takewhile
from time import monotonic
from typing import NamedTuple

from fraylog_events.timeline.archive import Archive
from fraylog_events.timeline.encounter import BLOCK, Encounter
from fraylog_events.timeline.writer import Written

from ..compute.lanes import Lane
from ..store.clients import stop_if_cancelled
from ..store.errors import StoreUnavailable
from .feed import SPECTATORS, Update
from .lagging import Lagging, advance, written_at_ms
from .sources import now_ms
from .spectators import Spectators
from .tasks import Tasks

RETRY_S = 0.5
# Beyond this, signals are dropped, and the entries of each second are played together.
MAX_HELD = 10_000


class Held(NamedTuple):
    # By this node's monotonic clock, since the times in entries come from clocks that may be wrong.
    arrived_at: float
    # Either the entries up to this seq have arrived, or something that is not logged and has this function.
    seq: int = 0
    deliver: Callable[[], None] | None = None


class Delay:
    def __init__(
        self,
        encounter_id: str,
        live: Encounter,
        lagging: Lagging | None,
        archive: Archive,
        lane: Lane,
        tasks: Tasks,
        spectators: Spectators,
    ) -> None:
        self._encounter_id, self._live, self._archive = encounter_id, live, archive
        self._lane, self._tasks, self._spectators = lane, tasks, spectators
        self._seconds = live.table.settings.spectator_delay_s
        # It is None while spectators are live.
        self.lagging: Lagging | None = None
        # The live turn token when the position was last worked out with nobody watching. Head moves change it.
        self._checked_turn: int | None = None
        self._held: deque[Held] = deque()
        self._changed = asyncio.Event()
        if lagging:
            self._start(lagging, live.seq)
            self._show(lagging.shown(live.table))

    def tell(self, update: Update) -> None:
        """While spectators are live, the update must have been rendered for them."""
        was_s, self._live = self._seconds, update.now
        self._seconds = update.now.table.settings.spectator_delay_s
        if self.lagging is None and not self._seconds:
            self._spectators.advance(update.now, update.common or update.frames.get(SPECTATORS, b""))
            return
        lagging = self.lagging or self._start(Lagging.at(update.before), 0)
        now, held = monotonic(), self._held
        if len(held) > MAX_HELD and int(held[-1].arrived_at) == int(now):
            held.pop()
        held.append(Held(now, update.now.seq))
        self._changed.set()
        if self._seconds != was_s:
            self._show(lagging.shown(update.now.table))

    def hold(self, deliver: Callable[[], None]) -> None:
        """Calls `deliver` when spectators have come to the present."""
        if self.lagging is None:
            deliver()
        elif len(self._held) < MAX_HELD:
            self._held.append(Held(monotonic(), deliver=deliver))
            self._changed.set()

    def _start(self, lagging: Lagging, loaded_seq: int) -> Lagging:
        self.lagging = lagging
        self._tasks.start(self._follow(loaded_seq, now_ms(), monotonic()))
        return lagging

    async def _follow(self, loaded_seq: int, loaded_ms: int, loaded_at: float) -> None:
        """The entries up to `loaded_seq` were there before the room, so only the log knows their age."""
        while (lagging := self.lagging) and (self._seconds or lagging.then.seq < self._live.seq):
            stop_if_cancelled()
            self._changed.clear()
            try:
                if lagging.then.seq < loaded_seq:
                    seq = lagging.then.seq + 1
                    time_ms = await self._lane.run_steps(written_at_ms, self._archive, seq, loaded_ms)
                    await self._take(lagging, deque([Held(loaded_at - (loaded_ms - time_ms) / 1000, seq)]))
                else:
                    await self._take(lagging, self._held)
            except StoreUnavailable:
                await asyncio.sleep(RETRY_S)
        # The delay has been lifted.
        self.lagging = None
        self._show(self._live, moved=self._spectators.encounter.head != self._live.head)
        while self._held:
            if deliver := self._held.popleft().deliver:
                deliver()

    async def _take(self, lagging: Lagging, held: deque[Held]) -> None:
        """Plays what is due at the front of `held`, or else waits until something may be."""
        # Entries stay in `held` until they have been played, as Redis may be away.
        while held and held[0].deliver is None and held[0].seq <= lagging.then.seq:
            held.popleft()
        due = list(
            takewhile(lambda each: each.deliver is None and self._due_in_s(each) <= 0, islice(held, BLOCK))
        )
        if due:
            await self._advance(lagging, due[-1].seq)
        elif held and (deliver := held[0].deliver) and self._due_in_s(held[0]) <= 0:
            held.popleft()
            deliver()
            await asyncio.sleep(0)
        elif not self._spectators and self._checked_turn != self._live.turn:
            # With nobody watching, what has been undone need not stay on show for those who come.
            await self._advance(lagging, lagging.then.seq)
        else:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._due_in_s(held[0]) if held else None):
                    await self._changed.wait()

    def _due_in_s(self, held: Held) -> float:
        return held.arrived_at + self._seconds - monotonic()

    async def _advance(self, start: Lagging, last: int) -> None:
        watched = bool(self._spectators)
        self._checked_turn = None if watched else self._live.turn
        to, played, moved = await self._lane.run_steps(
            advance, self._archive, start, self._live, last, watched
        )
        self.lagging = to
        self._show(to.shown(self._live.table), played, moved)

    def _show(self, shown: Encounter, played: Sequence[Written] = (), moved: bool = False) -> None:
        def render(before: Encounter) -> bytes:
            update = Update(before, shown, played, moved)
            update.render(self._encounter_id, [SPECTATORS])
            return update.frames[SPECTATORS]

        spectators = self._spectators
        spectators.advance(
            shown, self._tasks.start(self._lane.run(render, spectators.encounter)) if spectators else b""
        )
