"""What waits in a room's queue, and how it can turn out."""

import asyncio
from copy import copy
from typing import TypeAlias

from msgspec import Struct

from fraylog_events.errors import Rejected
from fraylog_events.model.commands import Command, Join

from ..store.appender import Ack
from .member import Member


class RepeatedAck(Ack, frozen=True):
    """The first ack of a command whose id had been accepted before."""


# A sync that succeeds has the outcome None.
Outcome: TypeAlias = Ack | Rejected | None
# A socket, or the future on which the server waits for a request of its own.
Sender: TypeAlias = "Member | asyncio.Future[Ack | None] | None"


class Sync(Struct, frozen=True, gc=False):
    """Asks only that the room has all that was stored before. With no sender, it is the room's own check."""

    sender: Sender = None
    id: str = ""


class Submit(Struct, frozen=True, gc=False):
    """A command to decide. One that was refused on arrival is still looked up, as its id may be known."""

    sender: Sender
    id: str
    seat: str
    command: Command | Join | Rejected
    size_bytes: int = 0


class Repeat(Struct, frozen=True, gc=False):
    """A command whose id Redis knew. Its ack waits until the room has the entry."""

    sender: Sender
    id: str
    ack: RepeatedAck


Request: TypeAlias = Sync | Submit | Repeat
Reply: TypeAlias = tuple[Request, Outcome]


def known_outcome(request: Request) -> Outcome:
    return request.ack if isinstance(request, Repeat) else None


def outlasts_outage(request: Request) -> bool:
    """Only the commands of open sockets wait for Redis. Those of a closed one are sent again on the next."""
    sender = request.sender
    if isinstance(request, Sync) or sender is None or isinstance(sender, asyncio.Future):
        return False
    return sender.open


def is_servers_sync(request: Request) -> bool:
    """Unlike a socket's, it follows no commands of its sender's, so it can be answered out of turn."""
    return isinstance(request, Sync) and isinstance(request.sender, asyncio.Future)


def explained(request: Submit, verdict: Ack | Rejected | None) -> Request:
    """The request that takes the place of one about which Redis had something to say."""
    if isinstance(verdict, Ack):
        return Repeat(request.sender, request.id, RepeatedAck(verdict.seq, verdict.minted))
    return Submit(request.sender, request.id, request.seat, verdict) if verdict else request


def resolve(request: Request, outcome: Outcome) -> None:
    """Answers a request of the server's own, if anyone still waits for it."""
    future = request.sender
    if isinstance(future, asyncio.Future) and not future.done():
        if isinstance(outcome, Rejected):
            # Many futures may get one refusal, and each raise would add to its traceback.
            future.set_exception(copy(outcome))
        else:
            future.set_result(outcome)
