"""People with an invitation who have no seat yet, and their claims to a seat whose link they lost."""

from typing import TYPE_CHECKING

from fraylog_events.errors import Rejected

from ..protocol.frames import frame
from ..protocol.messages import Kind, SeatClaim
from ..protocol.messages import Lobby as LobbyMessage
from ..protocol.refusals import store_is_away
from ..store.errors import StoreError
from ..store.parties import new_id
from .member import Member

if TYPE_CHECKING:
    from .room import Room


class Lobby:
    def __init__(self, room: "Room") -> None:
        self._room = room
        self._claims: dict[Member, SeatClaim] = {}

    def claims(self) -> list[SeatClaim]:
        return list(self._claims.values())

    def add(self, member: Member, claim: str | None) -> bytes:
        """Returns the `lobby` message. Raises Rejected for a claim that cannot be made."""
        table = self._room.encounter.table
        seats = {id: seat.name for id, seat in table.seats.items() if seat.role == "player"}
        if claim is not None:
            if claim not in seats:
                raise Rejected("not_found", "There is no such seat at this table.")
            if len(self._claims) >= self._room.node.settings.limits.claims:
                raise Rejected("rate_limited", "Too many people are waiting for the GM. Try again shortly.")
            self._claims[member] = SeatClaim(id=new_id(), seat=claim, name=seats[claim])
        message = LobbyMessage(
            name=table.name,
            seats=[{"seat": id, "name": name} for id, name in seats.items()],
            waiting=claim is not None,
        )
        return frame(Kind.LOBBY, message)

    def remove(self, member: Member) -> None:
        self._claims.pop(member, None)

    def answer(self, claim_id: str, allow: bool) -> None:
        """Does nothing unless the claimant is on this node."""
        for member, claim in list(self._claims.items()):
            if claim["id"] == claim_id:
                self.remove(member)
                self._room.presence.changed()
                if allow:
                    self._room.spawn(self._hand_over(member, claim["seat"]))
                else:
                    member.dismiss(Rejected("forbidden", "The GM did not give you that seat."))

    async def _hand_over(self, member: Member, seat: str) -> None:
        """The seat gets a new link, as whoever has the lost one may not be its owner."""
        room, parties = self._room, self._room.node.parties
        try:
            grant, token = await parties.renew(await parties.read(member.grant.party), seat)
            await room.node.rooms.links_changed(room.id)
        except (StoreError, Rejected):
            member.dismiss(store_is_away())
        else:
            member.greet_again(grant, token)
