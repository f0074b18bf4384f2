"""Takes in large files and works on them without the tables noticing: on disk, in turn, in a process apart."""

import asyncio
import math
import os
import shutil
import signal
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import TypeVar, TypeVarTuple

from starlette.requests import ClientDisconnect, Request

from fraylog.limits import MB, Limits
from fraylog.records import HEAD_BYTES, read_frames
from fraylog.workers import Workers
from fraylog_events.errors import Rejected

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Uploads:
    """One lane of uploads: a few arrive at once, and one is worked on."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._senders: list[str] = []
        self._turn = asyncio.Lock()

    @asynccontextmanager
    async def receive(
        self, request: Request, sender: str, what: str, limit_bytes: int, check_head: Callable[[bytes], None]
    ) -> AsyncIterator[Path]:
        """The body as a file, in a folder that lasts as long as the block. Raises Rejected, as early as it can."""
        too_large = Rejected("too_large", f"{what} can be at most {limit_bytes / MB:g} MB.")
        if int(request.headers.get("content-length", 0)) > limit_bytes:
            raise too_large
        places = self._limits.uploads_at_once
        # No one sender can take all the places.
        if len(self._senders) >= places or self._senders.count(sender) >= math.ceil(places / 4):
            raise Rejected("rate_limited", "The server is busy with other uploads. Try again in a moment.")
        folder = Path(tempfile.mkdtemp(prefix="fraylog-"))
        self._senders.append(sender)
        try:
            path, head, size_bytes = folder / "upload", b"", 0
            with path.open("wb") as file:
                chunks = request.stream()
                while chunk := await self._next(chunks):
                    if size_bytes < HEAD_BYTES and len(head := head + chunk) >= HEAD_BYTES:
                        check_head(head)
                    size_bytes += len(chunk)
                    if size_bytes > limit_bytes:
                        raise too_large
                    await asyncio.to_thread(file.write, chunk)
            check_head(head)
            yield path
        except OSError as error:
            raise Rejected("unavailable", f"The server cannot keep this file: {error.strerror}.") from error
        finally:
            self._senders.remove(sender)
            # Shielded, because a stopping server cancels a request more than once.
            await asyncio.shield(asyncio.get_running_loop().run_in_executor(None, shutil.rmtree, folder))

    async def work(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Runs it in a new process, which gives its memory back and can die alone. Raises Rejected if it does."""
        async with self._turn:
            workers = Workers()
            workers.count = 1
            try:
                pid = await workers.run(os.getpid)
                try:
                    return await workers.run(_in_time, self._limits.file_work_s, function, arguments)
                except asyncio.CancelledError:
                    # Or a server that is told to stop would wait for the work to end.
                    os.kill(pid, signal.SIGKILL)
                    raise
            finally:
                workers.close()

    async def _next(self, chunks: AsyncIterator[bytes]) -> bytes:
        try:
            async with asyncio.timeout(self._limits.upload_stall_s):
                return await anext(chunks, b"")
        except (TimeoutError, ClientDisconnect):
            raise Rejected("invalid", "The upload stopped before its end. Try again.") from None


async def read_back(path: Path) -> AsyncIterator[bytes]:
    """The records that a worker has left in a file, still encoded."""
    with path.open("rb") as file:
        frames = read_frames(file)
        while (encoded := await asyncio.to_thread(next, frames, None)) is not None:
            yield encoded


def _in_time(limit_s: float, function: Callable[..., T], arguments: tuple[object, ...]) -> T:
    # The alarm ends the process, also in the middle of a decoder.
    signal.alarm(math.ceil(limit_s))
    return function(*arguments)
