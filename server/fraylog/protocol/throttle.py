"""Ways to keep one sender's work from crowding out the tables."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import monotonic

from .refusals import too_fast

MAX_WAITING = 50_000
LONGEST_REST_S = 1.0


class Rate:
    """A token bucket, kept as the time at which it is full again."""

    __slots__ = ("_burst_s", "_each_s", "_full_at")

    def __init__(self, per_s: float, burst_s: float) -> None:
        self._each_s = 1 / per_s
        self._burst_s = max(burst_s, self._each_s)
        self._full_at = 0.0

    def allows(self, cost: int = 1) -> bool:
        now = monotonic()
        owed_s = cost * self._each_s
        if self._full_at > now:
            owed_s += self._full_at - now
        if owed_s > self._burst_s:
            return False
        self._full_at = now + owed_s
        return True

    async def wait(self) -> None:
        """Holds back one who is over the rate, as a refusal would only bring them back sooner.

        Raises Rejected if a whole burst is waiting already.
        """
        if not self.allows():
            wait_s = self._full_at + self._each_s - self._burst_s - monotonic()
            if wait_s > self._burst_s:
                raise too_fast()
            self._full_at += self._each_s
            await asyncio.sleep(wait_s)


class Turns:
    """Work that is done one piece at a time, each followed by a pause `rest` times as long."""

    __slots__ = ("_lock", "_rest", "_rested_at", "_waiting")

    def __init__(self, rest: float) -> None:
        self._lock = asyncio.Lock()
        self._rest = rest
        self._rested_at = 0.0
        self._waiting = 0

    @asynccontextmanager
    async def take(self) -> AsyncIterator[None]:
        """Raises Rejected if too many wait. No two pieces start in the same turn of the loop."""
        if self._waiting >= MAX_WAITING:
            raise too_fast()
        self._waiting += 1
        try:
            async with self._lock:
                # Timers are no finer than a millisecond.
                await asyncio.sleep(round(self._rested_at - monotonic(), 3))
                started = monotonic()
                try:
                    yield
                finally:
                    now = monotonic()
                    self._rested_at = now + min((now - started) * self._rest, LONGEST_REST_S)
        finally:
            self._waiting -= 1

    async def pass_through(self) -> None:
        async with self.take():
            pass
