"""Processes for work that would stall the event loop."""

import asyncio
import math
import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from multiprocessing.context import SpawnContext, SpawnProcess
from typing import Any, Generic, TypeVar, TypeVarTuple

from fraylog_events.errors import Rejected

from .collection import collect_seldom

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# As many as work side by side, within reason: each process takes some 40 MB.
CORES = min(os.cpu_count() or 1, 8)
PIECE_BYTES = 64 * 1024


class Workers:
    """The processes start when they are first needed."""

    def __init__(self, count: int, niceness: int, prepare: Callable[[], object] | None = None) -> None:
        """Each process calls `prepare` before it takes any work."""
        self.count = count
        self._niceness, self._prepare = niceness, prepare
        self._pool: ProcessPoolExecutor | None = None

    def warm_up(self) -> None:
        """Starts one process now."""
        _submit(self._open(), os.getpid)

    async def run(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Raises what `function` raises, or Rejected if its process dies."""
        pool = self._open()
        try:
            return await asyncio.wrap_future(_submit(pool, _Call(function, arguments)))
        except BrokenProcessPool:
            if self._pool is pool:
                self.close()
            raise Rejected("unavailable", "The server could not finish that. Try again.") from None

    async def run_to_end(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """A cancel does not stop a process, so this lets one through only when the work has ended."""
        job = asyncio.ensure_future(self.run(function, *arguments))
        try:
            return await asyncio.shield(job)
        finally:
            await asyncio.gather(job, return_exceptions=True)

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None

    async def finish(self) -> None:
        """Closes, and waits for the processes. A node that is itself a child hangs if it exits before them."""
        pool, self._pool = self._pool, None
        if pool is not None:
            await asyncio.to_thread(pool.shutdown, cancel_futures=True)

    def _open(self) -> ProcessPoolExecutor:
        if self._pool is None:
            self._pool = ProcessPoolExecutor(self.count, _Context(self._niceness), _start, (self._prepare,))
        return self._pool


class _NiceProcess(SpawnProcess):
    """It yields the processor from its first moment. Its imports would otherwise take as much as the tables get."""

    niceness = 0

    def start(self) -> None:
        super().start()
        assert self.pid
        os.setpriority(os.PRIO_PROCESS, self.pid, os.getpriority(os.PRIO_PROCESS, 0) + self.niceness)


class _Context(SpawnContext):
    def __init__(self, niceness: int) -> None:
        self._niceness = niceness

    def Process(self, **options: Any) -> _NiceProcess:  # type: ignore[override]
        process = _NiceProcess(**options)
        process.niceness = self._niceness
        return process


class _Call(Generic[T]):
    """A call that is pickled a piece at a time. Pickling a large fight at once would hold up the event loop."""

    def __init__(self, function: Callable[..., T], arguments: tuple[object, ...]) -> None:
        self._call = partial(function, *arguments)
        self._written: list[bytes] = []

    def __call__(self) -> T:
        return self._call()

    def write(self, data: bytes) -> None:
        """pickle calls this for every 64 KB, or for one longer value, and each call lets other threads run."""
        self._written.append(bytes(data))

    def __reduce__(self) -> tuple[object, ...]:
        """The pool pickles this result again. It takes the pieces from a generator, which lets threads run too."""
        pickle.dump(self._call, self)
        pieces = (
            data[at : at + PIECE_BYTES] for data in self._written for at in range(0, len(data), PIECE_BYTES)
        )
        return _PickledCall, (), None, pieces


class _PickledCall(list[bytes]):
    """A `_Call` as it arrives in a worker."""

    def __call__(self) -> object:
        return pickle.loads(b"".join(self))()


def in_time(limit_s: float, function: Callable[..., T], arguments: tuple[object, ...]) -> T:
    """For a worker. Past the limit its process ends, also in the middle of a decoder."""
    signal.alarm(math.ceil(limit_s))
    try:
        return function(*arguments)
    finally:
        signal.alarm(0)


def _submit(pool: ProcessPoolExecutor, call: Callable[[], T]) -> Future[T]:
    # A process that this starts inherits the mask, so Ctrl+C cannot catch it before `_start` has run.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        return pool.submit(call)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _start(prepare: Callable[[], object] | None) -> None:
    # Ctrl+C reaches the whole process group, and is the server's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_seldom()
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if prepare:
        prepare()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
