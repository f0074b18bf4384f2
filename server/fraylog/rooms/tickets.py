"""A request that waits in a room's queue, and its answer."""

import asyncio
from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias

from msgspec import Struct

from fraylog_events.errors import Rejected
from fraylog_events.model.commands import Command, Join

from ..protocol.frames import frame, rejection
from ..protocol.messages import Kind
from .feed import Update
from .member import Member

if TYPE_CHECKING:
    from .room import Room


class Receipt(Struct, frozen=True, gc=False):
    seq: int
    minted: tuple[str, ...] = ()
    # The id had been accepted before.
    repeated: bool = False


Outcome: TypeAlias = Receipt | Rejected


class Ticket:
    """A request in the queue. Its answer goes to `member`, or else into `future`.

    `work` is a command; None for a sync; a refusal that stands unless the id was accepted before; or the
    receipt of such an id, which waits until the room has the entry.
    """

    __slots__ = ("future", "id", "key", "member", "outcome", "seat", "work")
    outcome: Outcome

    def __init__(
        self, member: Member | None, seat: str, id: str, work: Command | Join | Outcome | None
    ) -> None:
        self.member = member
        self.future: asyncio.Future[Receipt] | None = None
        self.seat = seat
        self.id = id
        # Empty once there is nothing to look up. Ids are the seat's own, so nobody can use up another's.
        self.key = "" if work is None else f"{seat}:{id}"
        self.work = work


def answer(room: "Room", tickets: Sequence[Ticket], update: Update | None = None) -> None:
    """Tells the room of `update`, and gives each ticket its outcome."""
    replies: dict[Member, bytes] = {}
    syncs = []
    for ticket in tickets:
        member, outcome = ticket.member, ticket.outcome
        if member is None:
            resolve(ticket, outcome)
            continue
        if isinstance(outcome, Rejected):
            room.node.counters.rejections += ticket.work is not None
            reply = rejection(ticket.id, outcome)
        elif ticket.work is None:
            syncs.append((member, ticket.id))
            continue
        elif outcome.minted:
            reply = frame(Kind.ACK, ticket.id, outcome.seq, outcome.minted)
        else:
            reply = frame(Kind.ACK, ticket.id, outcome.seq)
        replies[member] = replies.get(member, b"") + reply
    room.tell(update, replies)
    for member, id in syncs:
        if member in room.members:
            room.answer(member, id, room.seen_by(member.seat).seq)
        else:
            member.send(rejection(id, Rejected("unavailable", "Your view is starting afresh. Ask again.")))


def resolve(ticket: Ticket, outcome: Outcome) -> None:
    future = ticket.future
    if future is None or future.done():
        return
    if isinstance(outcome, Rejected):
        future.set_exception(Rejected(outcome.code, outcome.message))
    else:
        future.set_result(outcome)
