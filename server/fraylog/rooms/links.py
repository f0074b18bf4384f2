"""Sends away the members of a room whose link has been renewed, or whose party has moved on."""

import asyncio
from collections.abc import Callable
from time import monotonic

from fraylog_events.errors import Rejected

from ..protocol.refusals import link_is_gone
from ..store.parties import Grant, Parties, Party
from .member import Member
from .members import Members, in_slices
from .sources import now_ms


def leads_to(party: Party, grant: Grant, encounter_id: str) -> bool:
    return party.honours(grant) and party.encounter_for(grant, now_ms()) == encounter_id


class Links:
    def __init__(
        self, encounter_id: str, parties: Parties, members: Members, doubt: Callable[[], None]
    ) -> None:
        """`doubt` asks for `check` to be called."""
        self._encounter_id, self._parties, self._members, self._doubt = encounter_id, parties, members, doubt
        # A party that was read before this time may have changed unnoticed.
        self.checked_at = monotonic()
        self._move_ms = 0

    def grants(self) -> set[Grant]:
        return {member.grant for member in self._members.all}

    async def check(self) -> dict[Member, Rejected]:
        """Returns the seats' sockets that were sent away, each with the refusal for its waiting commands."""
        # Those who enter from now on have read their party after the change.
        self.checked_at = monotonic()
        grants = self.grants()
        parties = {id: await self._parties.read(id) for id in {grant.party for grant in grants}}
        ended = {grant for grant in grants if not leads_to(parties[grant.party], grant, self._encounter_id)}
        for grant in grants - ended:
            self.expect_move(parties[grant.party])
        refusals = {}
        async for member in in_slices(self._members.all if ended else ()):
            if member.grant in ended and member in self._members.all:
                why = _send_away(member, parties[member.grant.party])
                if member.holder:
                    refusals[member] = why
        return refusals

    def expect_move(self, party: Party) -> None:
        """If the party has left, checks the links again when its delayed spectators are due to follow."""
        if party.encounter_id != self._encounter_id and party.previous_until_ms != self._move_ms:
            self._move_ms = party.previous_until_ms
            asyncio.get_running_loop().call_later((self._move_ms - now_ms() + 5) / 1000, self._doubt)


def _send_away(member: Member, party: Party) -> Rejected:
    if party.honours(member.grant):
        member.greet_again(member.grant)
        return Rejected("stale", "The party has moved on to its next fight.")
    member.dismiss(link_is_gone())
    return link_is_gone()
