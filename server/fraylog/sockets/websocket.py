"""A websocket with no task of its own: the sans-I/O protocol of `websockets` on an asyncio transport."""

from abc import ABC, abstractmethod
from functools import partial
from http import HTTPStatus

from websockets.frames import Close, CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import SEND_EOF, Protocol, Side
from websockets.server import ServerProtocol

from .writer import SocketWriter, Traffic

# One read can hold thousands of messages. Beyond this many bytes, the rest waits for the scheduler.
READ_SLICE_BYTES = 1024
MAX_SPARE_PARSERS = 64

_CLOSE = Opcode.CLOSE
_PING = Frame(Opcode.PING, b"").serialize(mask=False)
_HANDSHAKE_HEADERS = (
    b"host:",
    b"x-forwarded-host:",
    b"origin:",
    b"connection:",
    b"upgrade:",
    b"sec-websocket-",
)
# Between messages a parser holds nothing, so sockets share them. One each would double a spectator's memory.
_spare_parsers: list[Protocol] = []


class WebSocket(SocketWriter, ABC):
    __slots__ = (
        "_fragments",
        "_heard",
        "_parser",
        "_paused",
        "_unparsed_bytes",
        "_unread",
        "message_limit_bytes",
    )

    def __init__(self, traffic: Traffic, message_limit_bytes: int, behind_limit_bytes: int) -> None:
        super().__init__(traffic, behind_limit_bytes)
        self.message_limit_bytes = message_limit_bytes
        # These two exist only while part of a message has come.
        self._parser: Protocol | None = None
        self._fragments: bytearray | None = None
        # How much the parser holds that is not yet a whole frame. It is None before the handshake.
        self._unparsed_bytes: int | None = None
        # What the parser has yet to be given. Unless it is None, the transport is not reading.
        self._unread: memoryview | None = None
        self._paused = False
        self._heard = True

    @abstractmethod
    def refusal(self, request: Request) -> tuple[int, str] | None:
        """An HTTP status and a sentence, if the handshake is not to succeed."""

    @abstractmethod
    def opened(self) -> None: ...

    @abstractmethod
    def may_receive(self, size: int) -> bool:
        """Asked for each frame. Before it returns False, it must close the socket."""

    @abstractmethod
    def received(self, message: bytes) -> None: ...

    @abstractmethod
    def received_too_much(self) -> None:
        """A message is over the limit. This must close the socket."""

    def close(self, last_frames: bytes, code: CloseCode) -> None:
        self.finish(last_frames + Frame(_CLOSE, Close(code, "").serialize()).serialize(mask=False))
        # What the peer is still sending is read and dropped, so that it can get to reading these frames.
        self._unread = None
        self._transport.resume_reading()

    def pause_reading(self) -> None:
        """The messages of the slice that is being read still arrive."""
        self._paused = True
        self._keep_unread(self._unread or memoryview(b""))

    def resume_reading(self) -> None:
        if self._paused:
            self._paused = False
            self._traffic.scheduler.add(self._read_slice)

    def keep_alive(self) -> None:
        """Pings, or drops a peer that has given no sign of life since the last ping."""
        if self._heard or (self._paused and self._writable):
            self._heard = False
            self.send(_PING)
        else:
            self.abort()

    def resume_writing(self) -> None:
        # A peer that is reading a large message is alive, though it has not come to the ping yet.
        self._heard = True
        super().resume_writing()

    def eof_received(self) -> None:
        self.abort()

    def data_received(self, data: bytes) -> None:
        self._heard = True
        if self._unparsed_bytes is None:
            self._unparsed_bytes = 0
            # A whole crowd may connect at once.
            self._traffic.scheduler.run_or_add(partial(self._shake_hands, data))
        elif self._parser is None and (message := _short_message(data)):
            if self.open and self.may_receive(len(message)):
                self.received(message)
        elif self.open and len(data) <= READ_SLICE_BYTES:
            self._parse(data)
        elif self.open:
            self._keep_unread(memoryview(data))
            self._read_slice()

    def _keep_unread(self, data: memoryview) -> None:
        self._unread = data
        self._transport.pause_reading()

    def _read_slice(self) -> None:
        if self._unread is None or self._paused:
            return
        data, self._unread = self._unread[:READ_SLICE_BYTES], self._unread[READ_SLICE_BYTES:]
        if self.open:
            self._parse(bytes(data))
        if self._unread:
            self._traffic.scheduler.add(self._read_slice)
        elif not self._paused:
            self._unread = None
            self._transport.resume_reading()

    def _parse(self, data: bytes) -> None:
        parser = self._parser or (
            _spare_parsers.pop() if _spare_parsers else Protocol(Side.SERVER, max_size=None)
        )
        parser.receive_data(data)
        unparsed = (self._unparsed_bytes or 0) + len(data)
        for frame in parser.events_received():
            assert isinstance(frame, Frame)
            # A client's frame has a two-byte header, a mask, and a longer length where it needs one.
            size = len(frame.data)
            unparsed -= size + (6 if size < 126 else 8 if size < 65536 else 14)
            if self.open and self.may_receive(size) and frame.opcode < _CLOSE:
                self._take(frame)
        self._unparsed_bytes, self._parser = unparsed, parser
        # The parser answers pings, and closes after a close frame or a broken one.
        if output := parser.data_to_send():
            (self.finish if output[-1] == SEND_EOF else self.send)(b"".join(output))
        if unparsed or self._fragments is not None:
            # Of the bytes that are not yet parsed, up to 14 are a header.
            if unparsed - 14 + len(self._fragments or b"") > self.message_limit_bytes:
                self.received_too_much()
        elif self.open:
            self._parser = None
            if len(_spare_parsers) < MAX_SPARE_PARSERS:
                _spare_parsers.append(parser)

    def _take(self, frame: Frame) -> None:
        message = frame.data
        if not frame.fin or self._fragments is not None:
            message = self._fragments or bytearray()
            message += frame.data
            self._fragments = None if frame.fin else message
        if len(message) > self.message_limit_bytes:
            self.received_too_much()
        elif frame.fin:
            self.received(bytes(message))

    def _shake_hands(self, head: bytes) -> None:
        """uvicorn has read the head of the request, and hands it over in one piece."""
        if self._transport.is_closing():
            return
        # `websockets` refuses a line of over 8 KB, and other sites of the same domain may set longer cookies.
        first, *lines = head.split(b"\r\n")
        needed = [line for line in lines if line.lower().startswith(_HANDSHAKE_HEADERS)]
        handshake = ServerProtocol()
        handshake.receive_data(b"\r\n".join([first, *needed, b"\r\n"]))
        match handshake.events_received():
            case [Request() as request]:
                refusal = self.refusal(request)
                response = handshake.reject(*refusal) if refusal else handshake.accept(request)
            case _:
                response = handshake.reject(HTTPStatus.BAD_REQUEST, "That request could not be read.\n")
        self._transport.write(response.serialize())
        self.open = response.status_code == HTTPStatus.SWITCHING_PROTOCOLS
        if self.open:
            self.opened()
        else:
            self._transport.close()


def _short_message(data: bytes) -> bytes | None:
    """The message, if `data` is exactly one whole binary frame of under 126 bytes, masked as a client's must be.

    A shortcut: nearly all commands come so, and the parser would add 6% to their cost.
    """
    size = len(data) - 6
    if not 0 < size < 126 or data[0] != 0x82 or data[1] != 0x80 | size:
        return None
    mask = (data[2:6] * 32)[:size]
    return (int.from_bytes(data[6:]) ^ int.from_bytes(mask)).to_bytes(size)
