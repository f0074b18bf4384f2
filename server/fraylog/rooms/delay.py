"""Keeps a room's crowd at the newest entry that is as old as the GM's delay."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from fraylog_events.model.entry import decode_entry

from ..store.clients import stop_if_cancelled
from ..store.errors import StoreError
from .feed import Update, update_between
from .past import as_watched
from .sources import now_ms

if TYPE_CHECKING:
    from .room import Room

RETRY_S = 0.5
MAX_HELD_SIGNALS = 10_000


class Delay:
    __slots__ = ("_held", "_news", "_placed", "_placing", "_room", "_trailing")

    def __init__(self, room: "Room") -> None:
        self._room = room
        # False until the first spectator comes to a room that was loaded with a delay.
        self._placed = self.seconds == 0
        self._placing = asyncio.Lock()
        self._trailing = False
        self._news = asyncio.Event()
        self._held: deque[tuple[int, Callable[[], None]]] = deque(maxlen=MAX_HELD_SIGNALS)

    @property
    def seconds(self) -> int:
        return self._room.encounter.table.settings.spectator_delay_s

    async def place(self) -> None:
        """Must be awaited before anything is read from the crowd."""
        if self._placed:
            return
        async with self._placing:
            if not self._placed:
                room = self._room
                due = await self._last_due()
                watched = await as_watched(room.archive, room.encounter, due)
                room.crowd.advance(update_between(room.crowd.encounter, watched))
                self._placed = True
                self._start_trailing()

    def tell(self, update: Update) -> None:
        """Called after each change of the room's encounter."""
        if self._trailing:
            self._news.set()
        elif self._placed:
            if self.seconds:
                self._start_trailing()
            else:
                self._room.crowd.advance(update)

    def hold(self, deliver: Callable[[], None]) -> None:
        """Calls `deliver` when the crowd has got to the present."""
        if self._trailing:
            self._held.append((now_ms(), deliver))
            self._news.set()
        elif self._placed:
            deliver()

    async def _last_due(self) -> int:
        cutoff_ms = now_ms() - self.seconds * 1000
        due, too_new = 1, self._room.encounter.seq + 1
        while too_new - due > 1:
            middle = (due + too_new) // 2
            (record,) = await self._room.archive.read(middle, middle)
            due, too_new = (middle, too_new) if decode_entry(record).time_ms <= cutoff_ms else (due, middle)
        return due

    def _start_trailing(self) -> None:
        self._trailing = True
        self._room.spawn(self._trail())

    async def _trail(self) -> None:
        room, crowd = self._room, self._room.crowd
        while self.seconds or crowd.encounter.seq < room.encounter.seq:
            stop_if_cancelled()
            start = crowd.encounter
            if start.seq == room.encounter.seq:
                await self._pass_time(None)
                continue
            with suppress(StoreError):
                async for written in room.history.follow(start, room.encounter.seq):
                    while not self._is_due(written.entry.time_ms):
                        await self._pass_time(written.entry.time_ms)
                    self._release(written.entry.time_ms)
                    crowd.advance(update_between(written.before, written.after, [written]))
            if crowd.encounter is start:
                await asyncio.sleep(RETRY_S)
        self._release(None)
        self._trailing = False

    def _is_due(self, time_ms: int) -> bool:
        return self.seconds == 0 or time_ms + self.seconds * 1000 <= now_ms()

    async def _pass_time(self, next_entry_ms: int | None) -> None:
        """Waits until that entry or a signal is due, or until there is news."""
        stop_if_cancelled()
        self._release(next_entry_ms)
        times = [time_ms for time_ms in (next_entry_ms, self._held[0][0] if self._held else None) if time_ms]
        self._news.clear()
        with suppress(TimeoutError):
            async with asyncio.timeout((min(times) - now_ms() + 1) / 1000 + self.seconds if times else None):
                await self._news.wait()

    def _release(self, before_ms: int | None) -> None:
        held = self._held
        while held and self._is_due(held[0][0]) and (before_ms is None or held[0][0] < before_ms):
            held.popleft()[1]()
