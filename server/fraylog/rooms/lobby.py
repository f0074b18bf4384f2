"""People with an invitation who have no seat yet, and their claims to a seat whose link they have lost."""

from typing import NamedTuple

from fraylog_events.errors import Rejected
from fraylog_events.model.state import Table
from fraylog_events.model.text import name_key

from ..protocol.frames import frame
from ..protocol.messages import Kind, SeatClaim
from ..protocol.messages import Lobby as LobbyMessage
from ..store.parties import new_id
from .member import Member


class RefusedName(NamedTuple):
    name: str
    problem: str


class Lobby:
    def __init__(self, most_claims: int) -> None:
        self._most_claims = most_claims
        self._claims: dict[Member, SeatClaim] = {}

    def claims(self) -> list[SeatClaim]:
        return list(self._claims.values())

    def add(self, member: Member, table: Table, claim: str | None, refused: RefusedName | None) -> None:
        """Sends the `lobby` message. Raises Rejected for a claim that cannot be made."""
        seats = {id: seat.name for id, seat in table.seats.items() if seat.role == "player"}
        if claim is not None:
            if claim not in seats:
                raise Rejected("not_found", "There is no such seat at this table.")
            if len(self._claims) >= self._most_claims:
                raise Rejected("rate_limited", "Too many people are waiting for the GM. Try again shortly.")
            self._claims[member] = SeatClaim(id=new_id(), seat=claim, name=seats[claim])
        message = LobbyMessage(
            name=table.name,
            seats=[{"seat": id, "name": name} for id, name in seats.items()],
            waiting=claim is not None,
        )
        if refused:
            message["problem"] = refused.problem
            for id, name in seats.items():
                if name_key(name) == name_key(refused.name):
                    message["taken_by"] = id
        member.send(frame(Kind.LOBBY, message))

    def remove(self, member: Member) -> None:
        self._claims.pop(member, None)

    def take_claim(self, claim_id: str) -> tuple[Member, str] | None:
        """The claimant and the seat, if the claimant is on this node."""
        for member, claim in self._claims.items():
            if claim["id"] == claim_id:
                self.remove(member)
                return member, claim["seat"]
        return None
