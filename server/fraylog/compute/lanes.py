"""Runs the core's work in threads, so that the event loop stays free for the other tables.

The core is pure and its state is immutable, so it needs no locks. Threads add no speed. They let the
interpreter interrupt long work, which it does at any line of Python but not within one call of a C library.
"""

import asyncio
import sys
import types
from collections import deque
from collections.abc import Awaitable, Callable, Coroutine, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from time import perf_counter
from typing import Any, TypeVar, TypeVarTuple, cast

from fraylog_events.timeline.archive import Archive

from .threads import Threads

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

THREADS = 8
# The event loop gives up the interpreter at each system call, and may wait this long to get it back.
SWITCH_INTERVAL_S = 0.0002
# A long read of the log lets the other jobs of its lane in after this much work.
STEP_S = 0.005


def open_threads() -> ThreadPoolExecutor:
    sys.setswitchinterval(SWITCH_INTERVAL_S)
    return Threads(THREADS, "lane")


class Lane:
    """Runs jobs one at a time and in order. Each table has one lane, so it never takes more than one thread."""

    __slots__ = ("_jobs", "_threads")

    def __init__(self, threads: ThreadPoolExecutor) -> None:
        self._threads = threads
        # The first is running. An idle lane has no queue, which would be most of its memory.
        self._jobs: deque[tuple[asyncio.Future[Any], Callable[[], object]]] | None = None

    @property
    def busy(self) -> bool:
        return self._jobs is not None

    async def run(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """A job that has begun cannot be cancelled: it keeps the lane until it ends.

        A lock round `run_in_executor` would do the same, and add a tenth to the cost of real play.
        """
        loop, job = asyncio.get_running_loop(), partial(function, *arguments)
        outcome: asyncio.Future[T] = loop.create_future()
        if self._jobs is None:
            self._threads.submit(self._work, loop, job)
            self._jobs = deque()
        self._jobs.append((outcome, job))
        try:
            return await outcome
        finally:
            # An error's traceback holds this frame, and the future holds the error: a cycle round large states.
            del outcome

    async def run_steps(
        self, function: Callable[[*Arguments], Coroutine[Any, Any, T]], *arguments: *Arguments
    ) -> T:
        """Runs a coroutine that waits for nothing but a `LaneArchive`. Its work between two waits is one job."""
        step = await self.run(lambda: _Steps(function(*arguments)).resume(None))
        while step.waits_for:
            step = await self.run(step.resume, await step.waits_for())
        return cast(T, step.result)

    def _work(self, loop: asyncio.AbstractEventLoop, function: Callable[[], object]) -> None:
        try:
            loop.call_soon_threadsafe(self._finish, function(), None)
        except Exception as error:
            loop.call_soon_threadsafe(self._finish, None, error)

    def _finish(self, result: object, error: Exception | None) -> None:
        assert self._jobs
        outcome, _ = self._jobs.popleft()
        while self._jobs and self._jobs[0][0].cancelled():
            self._jobs.popleft()
        if self._jobs:
            self._threads.submit(self._work, outcome.get_loop(), self._jobs[0][1])
        else:
            self._jobs = None
        if error and not outcome.cancelled():
            outcome.set_exception(error)
        elif not outcome.cancelled():
            outcome.set_result(result)


class LaneArchive:
    """An archive for the coroutines of `Lane.run_steps`. It has the event loop do the reading."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._step_ends_at = 0.0

    async def read(self, first: int, last: int) -> Sequence[bytes]:
        return await self._on_loop(partial(self._archive.read, first, last))

    async def cached(self, names: Sequence[str]) -> Sequence[bytes | None]:
        return await self._on_loop(partial(self._archive.cached, names))

    async def checkpoint(self) -> None:
        if perf_counter() > self._step_ends_at:
            await self._on_loop(partial(asyncio.sleep, 0))

    @types.coroutine
    def _on_loop(self, call: Callable[[], Awaitable[T]]) -> Generator[Any, T, T]:
        result = yield call
        self._step_ends_at = perf_counter() + STEP_S
        return result


class _Steps:
    """A coroutine that has either stopped to wait for a call, or ended with its result."""

    def __init__(self, coroutine: Coroutine[Any, Any, object]) -> None:
        self._coroutine = coroutine
        self.waits_for: Callable[[], Awaitable[object]] | None = None
        self.result: object = None

    def resume(self, value: object) -> "_Steps":
        try:
            self.waits_for = self._coroutine.send(value)
        except StopIteration as end:
            self.waits_for, self.result = None, end.value
        return self
