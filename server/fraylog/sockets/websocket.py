"""A websocket with no task of its own: `websockets`' sans-I/O protocol on an asyncio transport."""

import asyncio
import logging
from abc import ABC, abstractmethod
from contextlib import suppress
from os import write
from typing import cast

from websockets.exceptions import PayloadTooBig
from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import Protocol, Side
from websockets.server import ServerProtocol

# A flood is noticed between slices, so that little of it is parsed.
READ_SLICE_BYTES = 8192
LARGE_WRITE_BYTES = 65536
CLOSE_TIMEOUT_S = 2.0

_PROTOCOL_LOGGER = logging.getLogger("websockets.server")
_CLOSE = Opcode.CLOSE
_PING = Frame(Opcode.PING, b"").serialize(mask=False)
# Between messages a parser holds nothing, so sockets share one. It saves memory, and stays in the CPU's cache.
_spare_parsers: list[Protocol] = []


class WebSocket(asyncio.Protocol, ABC):
    __slots__ = (
        "_descriptor",
        "_fragments",
        "_heard",
        "_largest_write",
        "_message_limit",
        "_protocol",
        "_transport",
        "_unparsed",
        "_write_limit",
        "open",
    )

    def __init__(self) -> None:
        self.open = False
        # Only while the socket is open and the transport has never had to queue a write.
        self._descriptor: int | None = None
        # Only while part of a message has come.
        self._protocol: Protocol | None = None
        self._fragments: bytearray | None = None
        self._heard = True
        self._largest_write = 0
        self._message_limit = 0
        # Bytes received that are not yet part of a whole frame; None before the handshake.
        self._unparsed: int | None = None
        self._write_limit = 0

    @abstractmethod
    def refusal(self, request: Request) -> tuple[int, str] | None:
        """An HTTP status and a sentence, if the handshake is not to succeed."""

    @abstractmethod
    def opened(self) -> None:
        """Must call `set_limits`."""

    @abstractmethod
    def may_receive(self, size: int) -> bool:
        """Asked for each frame. If not, the socket must have been closed."""

    @abstractmethod
    def received(self, message: bytes) -> None: ...

    @abstractmethod
    def received_too_much(self) -> None:
        """A message is over the limit. This is the last chance to send something."""

    @abstractmethod
    def closed(self) -> None:
        """Called once if `opened` was, and never from within `send` or `close`."""

    def set_limits(self, message_bytes: int, write_buffer_bytes: int) -> None:
        if self.open:
            self._message_limit = message_bytes
            if self._protocol:
                self._protocol.max_message_size = message_bytes
            self._write_limit = write_buffer_bytes
            self._transport.set_write_buffer_limits(write_buffer_bytes + self._largest_write)

    def send(self, frames: bytes) -> None:
        # Past the transport, whose bookkeeping adds a tenth to the cost of a write. It gets what is left over.
        if self._descriptor is not None:
            try:
                sent = write(self._descriptor, frames)
            except OSError:
                sent = 0
            if sent == len(frames):
                return
            self._descriptor, frames = None, frames[sent:]
        if self.open:
            # The limit is on falling behind, so one large view must not reach it alone.
            if len(frames) > LARGE_WRITE_BYTES and len(frames) > self._largest_write:
                self._largest_write = len(frames)
                self._transport.set_write_buffer_limits(self._write_limit + len(frames))
            self._transport.write(frames)

    def close(self, code: CloseCode = CloseCode.NORMAL_CLOSURE) -> None:
        if self.open:
            protocol = self._protocol or self._parser()
            protocol.fail(code)
            self._write_output(protocol)

    def abort(self) -> None:
        self._stop_sending()
        self._transport.abort()

    def keep_alive(self) -> None:
        """Pings, or drops a peer that has sent nothing since the last ping."""
        if not self._heard:
            self.abort()
        else:
            self._heard = False
            self.send(_PING)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_sending()
        # The parser refers back to its protocol, so both would wait for the cycle collector.
        if self._protocol:
            self._protocol.parser.close()

    def eof_received(self) -> None:
        self.abort()

    def pause_writing(self) -> None:
        # A graceful close would wait for ever on a peer that has stopped reading.
        self.abort()

    def data_received(self, data: bytes) -> None:
        if self._unparsed is None:
            self._shake_hands(data)
            return
        if not self.open:
            return
        self._heard = True
        unparsed = self._unparsed + len(data)
        protocol = self._protocol or self._parser()
        for start in range(0, len(data), READ_SLICE_BYTES):
            protocol.receive_data(data[start : start + READ_SLICE_BYTES])
            for frame in protocol.events_received():
                assert isinstance(frame, Frame)
                # A client's frame has a two-byte header, a mask, and a longer length where it needs one.
                size = len(frame.data)
                unparsed -= size + (6 if size < 126 else 8 if size < 65536 else 14)
                if self.open and self.may_receive(size) and frame.opcode < _CLOSE:
                    self._take(frame)
            if protocol.writes:
                if isinstance(protocol.parser_exc, PayloadTooBig):
                    self.received_too_much()
                self._write_output(protocol)
            if not self.open:
                return
        self._unparsed = unparsed
        if unparsed == 0 and self._fragments is None:
            self._protocol = None
            if _spare_parsers:
                protocol.parser.close()
            else:
                _spare_parsers.append(protocol)

    def _parser(self) -> Protocol:
        protocol = _spare_parsers.pop() if _spare_parsers else Protocol(Side.SERVER, logger=_PROTOCOL_LOGGER)
        protocol.max_message_size = self._message_limit
        self._protocol = protocol
        return protocol

    def _shake_hands(self, data: bytes) -> None:
        """uvicorn has read the whole request, and hands it over in one piece."""
        handshake = ServerProtocol(logger=_PROTOCOL_LOGGER)
        handshake.receive_data(data)
        for request in handshake.events_received():
            assert isinstance(request, Request)
            refusal = self.refusal(request)
            response = handshake.reject(*refusal) if refusal else handshake.accept(request)
            self._transport.write(response.serialize())
            self.open = response.status_code == 101
        handshake.parser.close()
        self._unparsed = 0
        if self.open:
            if not self._transport.get_write_buffer_size():
                self._descriptor = self._transport.get_extra_info("socket").fileno()
            self.opened()
        else:
            self._transport.close()

    def _take(self, frame: Frame) -> None:
        if frame.fin and self._fragments is None:
            self.received(bytes(frame.data))
            return
        fragments = self._fragments or bytearray()
        fragments += frame.data
        self._fragments = None if frame.fin else fragments
        if frame.fin:
            self.received(bytes(fragments))

    def _write_output(self, protocol: Protocol) -> None:
        for data in protocol.data_to_send():
            if data:
                self.send(data)
            elif self.open:
                self._stop_sending()
                # Closing with unread input would reset the connection, and could lose what we just sent.
                with suppress(OSError):
                    self._transport.write_eof()
                asyncio.get_running_loop().call_later(CLOSE_TIMEOUT_S, self._transport.abort)

    def _stop_sending(self) -> None:
        if self.open:
            self.open, self._descriptor = False, None
            asyncio.get_running_loop().call_soon(self.closed)
