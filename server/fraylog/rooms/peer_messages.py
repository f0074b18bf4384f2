"""What the nodes that have an encounter in memory tell each other."""

from typing import TypeAlias

import msgspec

from ..protocol.messages import SeatClaim
from ..protocol.signals import Signal


class Base(msgspec.Struct, frozen=True, array_like=True, tag=True):
    node: str


class Wake(Base, frozen=True):
    """The log or the links have changed."""


class Here(Base, frozen=True):
    online: list[str]
    watchers: int
    claims: list[SeatClaim]
    # The sender may have missed messages, and asks the others to say that they are here.
    arriving: bool = False


class Gone(Base, frozen=True):
    pass


class Signalled(Base, frozen=True):
    seat: str
    signal: Signal


class ClaimAnswered(Base, frozen=True):
    id: str
    allow: bool


class GiveWay(Base, frozen=True):
    """The sender has lost the race to append this many times in a row."""

    losses: int


PeerMessage: TypeAlias = Wake | Here | Gone | Signalled | ClaimAnswered | GiveWay

encode_message = msgspec.msgpack.Encoder().encode
decode_message = msgspec.msgpack.Decoder(PeerMessage).decode
