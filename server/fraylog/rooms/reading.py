"""Reads a room's history for those who ask: in its lane, a few requests at a time, and the same one once."""

from collections.abc import Awaitable, Callable, Coroutine, Sequence
from time import monotonic
from typing import Any, TypeVar, TypeVarTuple

from cachetools import LRUCache

from fraylog_events.model.state import Fight, Table
from fraylog_events.timeline.encounter import Encounter
from fraylog_events.timeline.history import History
from fraylog_events.timeline.writer import Written
from fraylog_events.views import Viewer
from fraylog_events.views.shapes import View

from ..compute.lanes import Lane
from ..protocol.throttle import Turnstile
from .feed import live_view
from .spectators import Spectators

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# Each reading holds some states and blocks of the log in memory.
SEATS_AT_ONCE = 3
KEPT_VIEWS = 8
KEPT_ANSWERS = 16
ENTRIES_KEPT_S = 60


class Reading:
    def __init__(self, history: History, lane: Lane, spectators: Spectators) -> None:
        self._history, self._lane, self._spectators = history, lane, spectators
        # There are two, so that no crowd can keep a seat waiting.
        self.seats_turnstile, self._spectators_turnstile = Turnstile(SEATS_AT_ONCE), Turnstile()
        self._views: LRUCache[tuple[Viewer, int | None], tuple[Encounter, View]] = LRUCache(KEPT_VIEWS)
        self._answers: LRUCache[bytes, tuple[int, bytes]] = LRUCache(KEPT_ANSWERS)
        # Pages read the latest entries after every action. At a table of bots, nobody may ever read.
        self.has_readers = False
        self._noted_at = 0.0

    async def run(
        self, function: Callable[[History, *Arguments], Coroutine[Any, Any, T]], *arguments: *Arguments
    ) -> T:
        """As in `run(History.view_at, now, viewer, seq)`. The caller has passed one of the turnstiles."""
        self.has_readers = True
        return await self._lane.run_steps(function, self._history, *arguments)

    async def state_at(self, now: Encounter, viewer: Viewer, seq: int | None) -> tuple[Table, Fight]:
        """For a seat: the unredacted state just after `seq`, or else at the head. Raises Rejected."""
        if seq is None:
            return now.table, now.fight
        async with self.seats_turnstile:
            return await self.run(History.state_at, now, viewer, seq)

    async def share(self, question: bytes, work: Callable[[Encounter], Awaitable[bytes]]) -> bytes:
        """Answers a spectator. A whole crowd asks the same after each head move, and that is worked out once."""
        spectators = self._spectators
        asked_at = spectators.version
        async with self._spectators_turnstile:
            version, answer = self._answers.get(question, (-1, b""))
            if version < asked_at:
                version, answer = self._answers[question] = (
                    spectators.version,
                    await work(spectators.encounter),
                )
            return answer

    async def view(self, now: Encounter, viewer: Viewer, seq: int | None) -> View:
        """The view that images are served against, which a screen of tiles asks for many times.

        It is the live one, or that just after `seq`. Raises Rejected outside the viewer's history.
        """
        async with self.seats_turnstile if viewer.seat else self._spectators_turnstile:
            kept = self._views.get((viewer, seq))
            if kept is None or kept[0] is not now:
                if seq is None:
                    kept = now, await self._lane.run(live_view, now, viewer)
                else:
                    kept = now, await self.run(History.view_at, now, viewer, seq)
                self._views[viewer, seq] = kept
            return kept[1]

    def note(self, stored: Sequence[Written]) -> None:
        self._history.note(stored)
        self._noted_at = monotonic()

    def forget(self) -> None:
        if monotonic() > self._noted_at + ENTRIES_KEPT_S:
            self._history.forget()
        self._views.clear()
        self._answers.clear()
