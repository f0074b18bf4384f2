"""Messages from the server as websocket frames, built once however many sockets get them."""

import struct

from fraylog_events.errors import Rejected
from fraylog_events.model.pieces import encode

from .messages import Kind

# The first byte of a frame that holds a whole binary message. RFC 6455, section 5.2, has the layout.
_BINARY = 0x82
_SHORT_HEADERS = [bytes([_BINARY, size]) for size in range(126)]


def frame(*message: object) -> bytes:
    """`message` starts with its Kind."""
    payload = encode(message)
    # Unlike `+`, `join` lets other threads run while it copies a large one.
    return b"".join((_header(len(payload)), payload))


def rejection(id: str, why: Rejected) -> bytes:
    return frame(Kind.REJECTED, id, why.code, why.message)


def answer_prefix(id: str, value: bytes) -> bytes:
    """The start of an answer's frame. The encoded value follows it, so sockets can share one copy of that."""
    start = encode((Kind.ANSWER, id, None))[:-1]
    return _header(len(start) + len(value)) + start


def _header(size: int) -> bytes:
    if size < 126:
        return _SHORT_HEADERS[size]
    return (
        struct.pack("!BBH", _BINARY, 126, size) if size < 2**16 else struct.pack("!BBQ", _BINARY, 127, size)
    )
