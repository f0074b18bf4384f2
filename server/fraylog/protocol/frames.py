"""Messages from the server as websocket frames, built once however many sockets get them."""

import struct

import msgspec

from fraylog_events.errors import Rejected
from fraylog_events.model.values import pre_encoded

from .messages import Kind

# The first byte of a frame that holds a whole binary message. RFC 6455, section 5.2, has the layout.
_BINARY = 0x82
_SHORT_HEADERS = [bytes([_BINARY, size]) for size in range(126)]
# The parts of a view that can hold megabytes.
_LARGE = ("combatants", "drawings", "walls")


def frame(*message: object) -> bytes:
    """`message` starts with its Kind."""
    payload = msgspec.msgpack.encode(message)
    return _header(len(payload)) + payload


def encoded(value: object) -> msgspec.Raw:
    """For a value that may be or hold a view or a patch. A large one is done in pieces, so that other threads run."""
    return msgspec.Raw(msgspec.msgpack.encode(_in_pieces(value)))


def _in_pieces(value: object) -> object:
    if type(value) is not dict:
        return value
    inner = {key: _in_pieces(value[key]) for key in ("view", "board") if key in value}
    many = {key: pre_encoded(value[key]) for key in _LARGE if type(value.get(key)) is dict}
    return value | inner | many


def rejection(id: str, why: Rejected) -> bytes:
    return frame(Kind.REJECTED, id, why.code, why.message)


def answer_prefix(id: str, value: bytes) -> bytes:
    """The start of an answer's frame. The encoded value follows it, so sockets can share one copy of that."""
    start = msgspec.msgpack.encode((Kind.ANSWER, id, None))[:-1]
    return _header(len(start) + len(value)) + start


def _header(size: int) -> bytes:
    if size < 126:
        return _SHORT_HEADERS[size]
    return (
        struct.pack("!BBH", _BINARY, 126, size) if size < 2**16 else struct.pack("!BBQ", _BINARY, 127, size)
    )
