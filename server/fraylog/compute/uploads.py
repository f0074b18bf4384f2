"""Takes in large files and works on them without the tables noticing: on disk, in turn, in a process apart."""

import asyncio
import os
import signal
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TypeVar, TypeVarTuple

from fraylog.compute.places import Places
from fraylog.compute.workers import Workers, in_time
from fraylog.files.records import HEAD_BYTES
from fraylog.files.scratch import scratch_folder
from fraylog.settings.limits import Limits
from fraylog_events.errors import Rejected

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# Uploads come in runs. After one, the process ends and gives its memory back.
IDLE_S = 30


class Uploads:
    """A queue of uploads: a few arrive at once, and one is worked on."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._places = Places(limits.uploads_at_once, 1 / 4, "uploads")
        self._lock = asyncio.Lock()
        self._worker = Workers(1, niceness=10)
        self._idle: asyncio.TimerHandle | None = None

    @asynccontextmanager
    async def receive(
        self, sender: str, chunks: AsyncIterator[bytes], check_head: Callable[[bytes], None]
    ) -> AsyncIterator[Path]:
        """The body as a file, in a folder that lasts as long as the block. Raises Rejected, as early as it can."""
        try:
            with self._places.take(sender):
                async with scratch_folder() as folder:
                    yield await _save(chunks, folder / "upload", check_head)
        except OSError as error:
            raise Rejected("unavailable", f"The server cannot keep this file: {error.strerror}.") from error

    async def work(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Runs it in the queue's own process, which can die alone. Raises Rejected if it does."""
        async with self._lock:
            if self._idle:
                self._idle.cancel()
            try:
                pid = await self._worker.run(os.getpid)
                try:
                    return await self._worker.run(in_time, self._limits.file_work_s, function, arguments)
                except asyncio.CancelledError:
                    # Or a server that is told to stop would wait for the work to end.
                    os.kill(pid, signal.SIGKILL)
                    self._worker.close()
                    raise
            finally:
                self._idle = asyncio.get_running_loop().call_later(IDLE_S, self._worker.close)

    async def finish(self) -> None:
        await self._worker.finish()


async def _save(chunks: AsyncIterator[bytes], path: Path, check_head: Callable[[bytes], None]) -> Path:
    head = b""
    with path.open("wb") as file:
        async for chunk in chunks:
            if len(head) < HEAD_BYTES and len(head := head + chunk) >= HEAD_BYTES:
                check_head(head)
            await asyncio.to_thread(file.write, chunk)
    check_head(head)
    return path
