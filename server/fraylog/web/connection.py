"""An HTTP connection with the bounds that uvicorn leaves out."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from ..settings.limits import MB, Limits

# More than one read, which may hold the end of the request before.
MAX_HEAD_BYTES = MB


class Connection(HttpToolsProtocol):
    """Drops a peer that never finishes a request's head, or stops reading an answer."""

    _head_timer: asyncio.TimerHandle | None = None
    _read_timer: asyncio.TimerHandle | None = None
    _head_bytes = 0

    @property
    def _limits(self) -> Limits:
        limits: Limits = self.app_state["node"].settings.limits
        return limits

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._expect_head()

    def connection_lost(self, exc: Exception | None) -> None:
        _cancel(self._head_timer, self._read_timer)
        super().connection_lost(exc)

    def data_received(self, data: bytes | memoryview) -> None:
        super().data_received(data)
        if self._head_timer:
            self._head_bytes += len(data)
            if self._head_bytes > MAX_HEAD_BYTES:
                self.transport.abort()

    def on_message_begin(self) -> None:
        self._expect_head()
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        _cancel(self._head_timer)
        self._head_timer, self._head_bytes = None, 0
        super().on_headers_complete()

    def pause_writing(self) -> None:
        super().pause_writing()
        self._read_timer = self.loop.call_later(self._limits.upload_stall_s, self.transport.abort)

    def resume_writing(self) -> None:
        _cancel(self._read_timer)
        super().resume_writing()

    def _expect_head(self) -> None:
        self._head_timer = self._head_timer or self.loop.call_later(
            self._limits.hello_s, self.transport.abort
        )


def _cancel(*timers: asyncio.TimerHandle | None) -> None:
    for timer in timers:
        if timer:
            timer.cancel()
