"""The sending half of a socket: it writes at once where it can, and else a piece at a time."""

import asyncio
from contextlib import suppress
from os import write
from typing import cast

from ..compute.threads import unfinished_jobs
from ..protocol.throttle import Scheduler
from .backlog import PIECE_BYTES, Backlog, Outgoing, Unsent

CLOSE_TIMEOUT_S = 2.0


class Traffic:
    """What the sockets of a node share, so that none of them takes the event loop or the memory for itself."""

    def __init__(self, most_unsent_bytes: int) -> None:
        self.scheduler = Scheduler()
        self.unsent = Unsent()
        # The sockets that have a backlog. The one that has had it the longest comes first.
        self.behind: dict[SocketWriter, None] = {}
        self._most_unsent_bytes = most_unsent_bytes

    def limit_memory(self) -> None:
        while self.unsent.size_bytes > self._most_unsent_bytes and len(self.behind) > 1:
            next(iter(self.behind)).cut_off()


class SocketWriter(asyncio.Protocol):
    __slots__ = (
        "_backlog",
        "_descriptor",
        "_scheduled",
        "_traffic",
        "_transport",
        "_writable",
        "behind_limit_bytes",
        "open",
    )

    def __init__(self, traffic: Traffic, behind_limit_bytes: int) -> None:
        self.open = False
        self.behind_limit_bytes = behind_limit_bytes
        self._traffic = traffic
        self._backlog: Backlog | None = None
        self._writable = True
        self._scheduled = False

    def closed(self) -> None:
        """Called once after the socket has been open, and never from within one of its other methods."""

    def send(self, frames: bytes) -> None:
        if self._backlog is None and self.open and len(frames) <= PIECE_BYTES:
            # A shortcut: the transport adds 7% to the cost of a write. But unlike `write`, it keeps the
            # interpreter, which a thread with work would take at each of a crowd's sockets.
            try:
                # A transport that is closing may have given up its descriptor already.
                sent = (
                    0 if unfinished_jobs or self._transport.is_closing() else write(self._descriptor, frames)
                )
            except OSError:
                sent = 0
            if sent < len(frames):
                self._transport.write(frames[sent:])
        elif self.open:
            self._put_off(frames)

    def send_later(self, frames: "asyncio.Future[bytes]") -> None:
        """All that is sent from now on waits behind these frames. They are cancelled if the socket closes."""
        if self.open:
            self._put_off(frames)
            frames.add_done_callback(lambda _: self._schedule())
        else:
            frames.cancel()

    async def drain(self) -> None:
        """Waits until all that was sent has been written, or the socket has closed."""
        while self._backlog is not None:
            await self._backlog.ended.wait()

    def finish(self, last_frames: bytes) -> None:
        """Closes the connection once the peer has been sent these frames."""
        if self.open:
            backlog = self._begin_backlog()
            backlog.give_up_futures()
            backlog.add(last_frames)
            self._stop_sending()
            self._write_piece()
            asyncio.get_running_loop().call_later(CLOSE_TIMEOUT_S, self._transport.abort)

    def abort(self) -> None:
        self._stop_sending()
        self._end_backlog()
        self._transport.abort()

    def cut_off(self) -> None:
        """Drops a peer that is too far behind. A graceful close would wait for ever if it has stopped reading."""
        self.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._descriptor: int = transport.get_extra_info("socket").fileno()
        # The transport calls `pause_writing` as soon as the kernel does not take a whole write. So without a backlog,
        # it holds nothing that a write to the descriptor could overtake.
        self._transport.set_write_buffer_limits(0)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_sending()
        self._end_backlog()

    def pause_writing(self) -> None:
        self._writable = False
        self._begin_backlog()

    def resume_writing(self) -> None:
        self._writable = True
        self._schedule()

    def _put_off(self, item: Outgoing) -> None:
        self._begin_backlog().add(item)
        self._schedule()

    def _schedule(self) -> None:
        if self._backlog is not None and self._backlog.behind_bytes > self.behind_limit_bytes:
            self.cut_off()
        self._traffic.limit_memory()
        if self._backlog is not None and self._writable and not self._scheduled:
            self._scheduled = True
            self._traffic.scheduler.add(self._write_piece)

    def _write_piece(self) -> None:
        self._scheduled = False
        if self._backlog is None or not self._writable or self._transport.is_closing():
            return
        if piece := self._backlog.take():
            self._transport.write(piece)
        if self._writable and not self._backlog:
            self._end_backlog()
            if not self.open:
                # Closing with unread input would reset the connection, and could lose what was just sent.
                with suppress(OSError):
                    self._transport.write_eof()
        elif piece:
            self._schedule()

    def _begin_backlog(self) -> Backlog:
        if self._backlog is None:
            self._backlog = Backlog(self._traffic.unsent)
            self._traffic.behind[self] = None
        return self._backlog

    def _end_backlog(self) -> None:
        if self._backlog is not None:
            self._backlog.end()
            self._backlog = None
            del self._traffic.behind[self]

    def _stop_sending(self) -> None:
        if self.open:
            self.open = False
            asyncio.get_running_loop().call_soon(self.closed)
