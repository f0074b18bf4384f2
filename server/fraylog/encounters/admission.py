"""From a token to a viewer in a room, for sockets and HTTP alike."""

import hashlib
from dataclasses import dataclass
from time import monotonic

from fraylog_events.errors import Rejected
from fraylog_events.model.commands import Join
from fraylog_events.views import Viewer
from fraylog_events.views.shapes import View

from ..protocol.messages import ViewerRole
from ..protocol.refusals import link_is_gone
from ..rooms.feed import role_of
from ..rooms.registry import Rooms
from ..rooms.requests import RepeatedAck
from ..rooms.room import Room
from ..rooms.sources import now_ms
from ..store.parties import PLAYER, SPECTATOR, Grant, Parties, Party


@dataclass(frozen=True)
class Admitted:
    room: Room
    # Of its links, this has only the grant's.
    party: Party
    grant: Grant

    @property
    def encounter_id(self) -> str:
        return self.room.id

    @property
    def seat(self) -> str | None:
        """None for a spectator, for an invitation, and in an earlier encounter."""
        return None if self.grant.visiting or self.grant.link in (PLAYER, SPECTATOR) else self.grant.link

    @property
    def viewer(self) -> Viewer:
        return Viewer.at(self.room.encounter.table, self.seat)

    @property
    def role(self) -> ViewerRole:
        return role_of(self.viewer)

    async def view(self, seq: int | None = None) -> View:
        """What the viewer sees now, or just after `seq`. Raises Rejected outside their history."""
        return await self.room.reading.view(self.room.seen_by(self.seat), self.viewer, seq)


async def admit(rooms: Rooms, parties: Parties, proof: str | Grant, *, stays: bool = False) -> Admitted:
    """Raises Rejected or StoreError. One who `stays` is told later of anything that the room has missed.

    The link is good as of the moment of return: a socket that enters the room before its next `await`
    is certain to be dismissed when the link is renewed.
    """
    while True:
        started = monotonic()
        grant, party = await parties.check(proof) or (None, None)
        encounter_id = party and grant and party.encounter_for(grant, now_ms())
        if not (grant and party and encounter_id):
            raise link_is_gone()
        room = await rooms.open(encounter_id)
        known = grant.link in (PLAYER, SPECTATOR) or grant.link in room.encounter.table.seats
        if not (stays and known and room.storing) or room.peers:
            await room.sync()
        if not room.ended and room.links.checked_at <= started:
            break
    admitted = Admitted(room, party, grant)
    if admitted.seat and admitted.seat not in room.encounter.table.seats:
        raise link_is_gone()
    room.links.expect_move(party)
    return admitted


async def visit(
    rooms: Rooms, parties: Parties, admitted: Admitted, encounter_id: str, *, stays: bool = False
) -> Admitted:
    """Lets someone who is at the party's table watch one of its earlier encounters. Raises Rejected."""
    grant = admitted.grant
    if grant.link == PLAYER or encounter_id not in admitted.party.earlier(grant.link, now_ms()):
        raise Rejected("not_found", "That is none of this party's earlier fights.")
    return await admit(rooms, parties, grant._replace(visiting=encounter_id), stays=stays)


async def take_seat(parties: Parties, invited: Admitted, name: str, secret: str) -> tuple[Grant, str]:
    """A new seat and its token. The same `secret` gives the same again, until the seat's link is renewed."""
    # The command's id is in the log for good, so it must not be the secret itself.
    digest = hashlib.sha256(secret.encode()).hexdigest()
    command_id, nonce = digest[:24], digest[24:48]
    ack = await invited.room.submit("", command_id, Join(name))
    (seat,) = ack.minted
    party = await parties.read(invited.party.id)
    if isinstance(ack, RepeatedAck) and party.nonce(seat) not in (None, nonce):
        raise link_is_gone()
    return await parties.renew(party, seat, nonce)
