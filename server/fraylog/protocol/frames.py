"""Messages from the server as websocket frames, built once however many sockets get them."""

import msgspec
from websockets.frames import Frame, Opcode

from fraylog_events.errors import Rejected

from .messages import Kind

_encode = msgspec.msgpack.Encoder().encode


def frame(kind: Kind, *rest: object) -> bytes:
    return Frame(Opcode.BINARY, _encode((kind, *rest))).serialize(mask=False)


def rejection(id: str, why: Rejected) -> bytes:
    return frame(Kind.REJECTED, id, why.code, why.message)
