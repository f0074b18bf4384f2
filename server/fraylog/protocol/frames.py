"""Messages from the server as websocket frames, built once however many sockets get them."""

from functools import lru_cache

import msgspec
from websockets.frames import Frame, Opcode

from fraylog_events.errors import Rejected

from .messages import Kind

_encode = msgspec.msgpack.Encoder().encode


def frame(*message: object) -> bytes:
    """`message` starts with its Kind."""
    payload = _encode(message)
    return _header(len(payload)) + payload


@lru_cache(maxsize=1024)
def _header(size: int) -> bytes:
    return Frame(Opcode.BINARY, bytes(size)).serialize(mask=False)[:-size]


def rejection(id: str, why: Rejected) -> bytes:
    return frame(Kind.REJECTED, id, why.code, why.message)
