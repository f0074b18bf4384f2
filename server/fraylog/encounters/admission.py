"""From a token to a viewer in a room, for sockets and HTTP alike."""

import hashlib
from dataclasses import dataclass
from time import monotonic
from typing import TYPE_CHECKING

from fraylog_events.model.commands import Join
from fraylog_events.views import Viewer
from fraylog_events.views.shapes import View

from ..protocol.messages import ViewerRole
from ..protocol.refusals import link_is_gone
from ..rooms.room import Room
from ..rooms.sources import now_ms
from ..store.parties import PLAYER, SPECTATOR, Grant, Party

if TYPE_CHECKING:
    from ..node import Node


@dataclass(frozen=True)
class Admitted:
    room: Room
    party: Party
    grant: Grant

    @property
    def encounter_id(self) -> str:
        return self.room.id

    @property
    def seat(self) -> str | None:
        """None for a spectator, and for an invitation."""
        return None if self.grant.link in (PLAYER, SPECTATOR) else self.grant.link

    @property
    def viewer(self) -> Viewer:
        return Viewer.at(self.room.encounter.table, self.seat)

    @property
    def role(self) -> ViewerRole:
        return "gm" if self.viewer.gm else "player" if self.viewer.seat else "spectator"

    async def view(self, seq: int | None = None) -> View:
        """What the viewer sees now, or just after `seq`. Raises Rejected outside their history."""
        return await self.room.glances.view(self.viewer, seq)


async def admit(
    node: "Node", proof: str | Grant, *, as_spectator: bool = False, stays: bool = False
) -> Admitted:
    """Raises Rejected or StoreError. One who `stays` is told later of anything that the room has missed.

    The link is good as of the moment of return: a socket that enters the room before its next `await`
    is certain to be dismissed when the link is renewed.
    """
    while True:
        started = monotonic()
        grant, party = await node.parties.check(proof) or (None, None)
        encounter_id = party and grant and party.encounter_for(grant.link, now_ms())
        if not (grant and party and encounter_id):
            raise link_is_gone()
        room = await node.rooms.open(encounter_id)
        known = grant.link in (PLAYER, SPECTATOR) or grant.link in room.encounter.table.seats
        if not (stays and known and room.desk.storing) or room.presence.peers:
            await room.sync()
        if as_spectator or grant.link == SPECTATOR:
            await room.delay.place()
        if not room.ended and room.links_checked_at <= started:
            break
    admitted = Admitted(room, party, grant)
    if admitted.seat and admitted.seat not in room.encounter.table.seats:
        raise link_is_gone()
    if encounter_id != party.encounter_id:
        room.expect_move(party.previous_until_ms)
    return admitted


async def take_seat(invited: Admitted, name: str, secret: str) -> tuple[Grant, str]:
    """A new seat and its token. The same `secret` gives the same again, until the seat's link is renewed."""
    # The command's id is in the log for good, so it must not be the secret itself.
    digest = hashlib.sha256(secret.encode()).hexdigest()
    command_id, nonce = digest[:24], digest[24:48]
    parties = invited.room.node.parties
    receipt = await invited.room.desk.run("", command_id, Join(name))
    (seat,) = receipt.minted
    party = await parties.read(invited.party.id)
    if receipt.repeated and party.nonce(seat) not in (None, nonce):
        raise link_is_gone()
    return await parties.renew(party, seat, nonce)
