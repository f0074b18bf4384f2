"""An HTTP connection with the bounds that uvicorn leaves out."""

import asyncio
from typing import Any, cast

import httptools
from uvicorn.protocols.http.auto import AutoHTTPProtocol

from ..settings.limits import MB, Limits

# It is more than one read, since a read may also hold the end of the request before.
MAX_HEAD_BYTES = MB
# uvicorn parses a whole read at once, and one read can hold thousands of headers or pipelined requests.
MAX_LINES_AT_ONCE = 500


class Connection(asyncio.Protocol):
    """Stands in front of uvicorn's protocol, and drops a peer that stalls or floods it.

    It has a parser of its own, whose callbacks tell it where the head of each request begins and ends.
    """

    def __init__(self, **arguments: Any) -> None:
        self._arguments = arguments
        self._limits: Limits = arguments["app_state"]["node"].settings.limits
        # uvicorn calls `shutdown` and `retire` on these. This one is among them until its first bytes come.
        self._connections: set[object] = arguments["server_state"].connections
        self._http: asyncio.Protocol | None = None
        # The parser refers back to this object, so it is dropped as soon as it is not needed.
        self._parser: httptools.HttpRequestParser | None = None
        self._head_timer: asyncio.TimerHandle | None = None
        self._read_timer: asyncio.TimerHandle | None = None
        self._head_bytes = self._lines = 0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._connections.add(self)
        self.on_message_begin()

    def connection_lost(self, exc: Exception | None) -> None:
        _cancel(self._head_timer, self._read_timer)
        self._parser = None
        self._connections.discard(self)
        if self._http:
            self._http.connection_lost(exc)

    def shutdown(self) -> None:
        self._transport.close()

    def retire(self, within: float) -> None:
        """uvicorn's warning before `shutdown`."""

    def data_received(self, data: bytes) -> None:
        self._lines, is_handshake = 0, False
        self._parser = self._parser or httptools.HttpRequestParser(self)
        try:
            self._parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            self._parser, is_handshake = None, data.startswith(b"GET /ws ") and upgrade.args[0] == len(data)
        except httptools.HttpParserError:
            # uvicorn meets the same, and answers it.
            self._parser = None
        self._head_bytes += len(data) if self._head_timer else 0
        if self._head_bytes > MAX_HEAD_BYTES or self._lines > MAX_LINES_AT_ONCE:
            self._transport.abort()
        elif is_handshake and not self._http:
            # A shortcut: by way of uvicorn's protocol, each socket would keep 2.7 KB instead of 1.8.
            socket = self._begin(self._arguments["config"].ws_protocol_class)
            self._transport.set_protocol(socket)
            socket.data_received(data)
        else:
            self._http = self._http or self._begin(AutoHTTPProtocol)
            self._http.data_received(data)

    def eof_received(self) -> bool | None:
        return self._http.eof_received() if self._http else None

    def pause_writing(self) -> None:
        assert self._http
        self._read_timer = self._abort_after(self._limits.upload_stall_s)
        self._http.pause_writing()

    def resume_writing(self) -> None:
        assert self._http
        _cancel(self._read_timer)
        self._http.resume_writing()

    def on_message_begin(self) -> None:
        self._lines += 1
        if self._lines <= MAX_LINES_AT_ONCE:
            self._head_timer = self._head_timer or self._abort_after(self._limits.hello_s)

    def on_header(self, name: bytes, value: bytes) -> None:
        self._lines += 1

    def on_headers_complete(self) -> None:
        _cancel(self._head_timer)
        self._head_timer, self._head_bytes = None, 0

    def _begin(self, protocol_class: Any) -> asyncio.Protocol:
        self._connections.discard(self)
        protocol: asyncio.Protocol = protocol_class(**self._arguments)
        protocol.connection_made(self._transport)
        return protocol

    def _abort_after(self, seconds: float) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds, self._transport.abort)


def _cancel(*timers: asyncio.TimerHandle | None) -> None:
    for timer in timers:
        if timer:
            timer.cancel()
