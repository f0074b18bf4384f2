"""The messages of the socket."""

from enum import IntEnum
from typing import Annotated, Literal, NotRequired, TypeAlias, TypedDict

from msgspec import Meta

from fraylog_events.model.commands import Command
from fraylog_events.model.values import Id, Name, Value
from fraylog_events.views.shapes import Card, View

from .queries import Query, RequestId
from .signals import Signal

ViewerRole: TypeAlias = Literal["gm", "player", "spectator"]


class Hello(Value, frozen=True, tag="hello"):
    token: Annotated[str, Meta(max_length=200)]
    # With an invitation: a name for a new seat, or a seat to ask back.
    name: Name | None = None
    claim: Id | None = None
    # Random and secret. Sent again with `name`, it gives the same seat, so a lost welcome makes no second one.
    id: Annotated[str, Meta(min_length=16, max_length=64)] | None = None
    # A seat or "spectator", for a GM's read-only look.
    view_as: Id | None = None
    # One of the party's earlier encounters, to watch as a spectator.
    earlier: Id | None = None


class SendCommand(Value, frozen=True, tag="command"):
    id: RequestId
    command: Command


class Ask(Value, frozen=True, tag="ask"):
    id: RequestId
    query: Query


class SendSignal(Value, frozen=True, tag="signal"):
    signal: Signal


ClientMessage: TypeAlias = Hello | SendCommand | Ask | SendSignal


class Kind(IntEnum):
    """The first item of every message from the server."""

    WELCOME = 0
    PATCH = 1
    ACK = 2
    REJECTED = 3
    ANSWER = 4
    SIGNAL = 5
    STATUS = 6
    PROGRESS = 7
    BYE = 8
    LOBBY = 9


class Welcome(TypedDict):
    encounter: str
    role: ViewerRole
    seat: str | None
    # The personal token to use from now on, if there is a new one.
    token: str | None
    seq: int
    head: int
    turn: int
    view: View


class PatchExtras(TypedDict):
    turn: NotRequired[int]
    cards: NotRequired[list[Card]]
    moved: NotRequired[bool]


class SeatClaim(TypedDict):
    id: str
    seat: str
    name: str


class Status(TypedDict):
    online: list[str]
    watchers: int
    storing: bool
    claims: list[SeatClaim]


class LobbySeat(TypedDict):
    seat: str
    name: str


class Lobby(TypedDict):
    name: str
    seats: list[LobbySeat]
    waiting: bool
    # Why the name in the `hello` got no seat, and the seat that has this name, if it can be claimed.
    problem: NotRequired[str]
    taken_by: NotRequired[str]
