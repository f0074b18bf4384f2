"""Ways to keep one sender's work from crowding out the tables."""

import asyncio
from collections import deque
from collections.abc import Callable
from time import monotonic

from .refusals import too_fast

MAX_WAITING = 50_000
# How long the event loop spends on jobs that were put off, before it looks at its sockets again.
SLICE_S = 0.001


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


class Turnstile:
    """Lets tasks into a block a few at a time. A place is free again only in the next turn of the event loop."""

    __slots__ = ("_places", "_waiting")

    def __init__(self, places: int = 1) -> None:
        self._places = asyncio.Semaphore(places)
        self._waiting = 0

    async def __aenter__(self) -> None:
        """Raises Rejected if too many wait."""
        if self._waiting >= MAX_WAITING:
            raise too_fast()
        self._waiting += 1
        try:
            await self._places.acquire()
        finally:
            self._waiting -= 1

    async def __aexit__(self, *_: object) -> None:
        asyncio.get_running_loop().call_soon(self._places.release)

    async def pass_through(self) -> None:
        async with self:
            pass


class Scheduler:
    """Runs short jobs in order, as many as fit into a slice of each turn of the event loop."""

    __slots__ = ("_due", "_jobs")

    def __init__(self) -> None:
        self._jobs: deque[Callable[[], object]] = deque()
        self._due = False

    def add(self, job: Callable[[], object]) -> None:
        self._jobs.append(job)
        self._call_soon()

    def run_or_add(self, job: Callable[[], object]) -> None:
        """Runs the job at once if it is the first of this turn."""
        if self._due:
            self._jobs.append(job)
        else:
            self._due = True
            asyncio.get_running_loop().call_soon(self._run)
            job()

    def _run(self) -> None:
        deadline = monotonic() + SLICE_S
        try:
            while self._jobs and monotonic() < deadline:
                self._jobs.popleft()()
        finally:
            self._due = False
            self._call_soon()

    def _call_soon(self) -> None:
        if self._jobs and not self._due:
            self._due = True
            asyncio.get_running_loop().call_soon(self._run)
