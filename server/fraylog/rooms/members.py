"""Everyone who is connected to a room on this node, and how each is told of what has been stored."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Sequence
from functools import partial
from time import monotonic
from typing import NamedTuple

from fraylog_events.errors import Rejected
from fraylog_events.model.state import Table
from fraylog_events.timeline.encounter import Encounter
from fraylog_events.views import LatestViews, Viewer

from ..compute.lanes import Lane
from ..protocol.frames import frame, rejection
from ..protocol.messages import Kind
from ..protocol.throttle import SLICE_S, Rate
from ..store.appender import Ack
from ..store.parties import PLAYER
from .delay import Delay
from .feed import SPECTATORS, Perspective, Update, is_small, welcome
from .lobby import Lobby, RefusedName
from .member import Member
from .requests import Reply, Submit, resolve
from .seats import Seats
from .services import Services
from .spectators import Spectators
from .tasks import Tasks


class Arrival(NamedTuple):
    """What a member's first message needs, besides the encounter."""

    # A new personal token, for the welcome.
    token: str | None = None
    # These two are for someone with an invitation: the seat that they ask for, or the name that got them none.
    claim: str | None = None
    refused: RefusedName | None = None


class Members:
    def __init__(
        self,
        encounter_id: str,
        services: Services,
        lane: Lane,
        tasks: Tasks,
        spectators: Spectators,
        delay: Delay,
    ) -> None:
        self._encounter_id, self._lane, self._tasks = encounter_id, lane, tasks
        self._limits, self._counters = services.limits, services.counters
        self.spectators, self._delay = spectators, delay
        self.seats = Seats()
        self.lobby = Lobby(services.limits.claims)
        self.all: set[Member] = set()
        # Those whose link gives a seat, whoever's eyes they look through.
        self._holders: set[Member] = set()
        self._rates: dict[tuple[str, str], Rate] = {}
        self._latest = LatestViews()

    def rate(self, seat: str, what: str) -> Rate:
        """The seat's allowance of "commands", say, which is `commands_per_s`. Its sockets share it."""
        rate = self._rates.get((seat, what))
        if rate is None:
            rate = self._rates[seat, what] = Rate(
                getattr(self._limits, f"{what}_per_s"), self._limits.burst_s
            )
        return rate

    def add(self, member: Member, now: Encounter, arrival: Arrival) -> None:
        """Sends the member's first message. Raises Rejected."""
        self._require_space(member)
        if member.grant.link == PLAYER:
            self.lobby.add(member, now.table, arrival.claim, arrival.refused)
        elif member.seat:
            self.seats.add(member)
            self.welcome(member, now, arrival.token)
        else:
            self.spectators.add(member)
        self.all.add(member)
        if member.holder:
            self._holders.add(member)

    def welcome(self, member: Member, now: Encounter, token: str | None) -> None:
        """For a member with a seat."""
        making = partial(welcome, self._encounter_id, now, member.seat, token)
        if is_small(now):
            member.send(making())
        else:
            member.send_later(self._tasks.start(self._lane.run(making)))

    def remove(self, member: Member) -> None:
        self.all.remove(member)
        self._holders.discard(member)
        if member.grant.link == PLAYER:
            self.lobby.remove(member)
        else:
            (self.seats if member.seat else self.spectators).remove(member)

    async def render(self, update: Update) -> None:
        """When this returns, the update holds the frames of all who are here, those who came meanwhile too."""
        while update.common is None and (missing := self._perspectives() - update.frames.keys()):
            await self._lane.run(update.render, self._encounter_id, missing, self._latest)

    def tell(self, now: Encounter, update: Update | None, replies: Sequence[Reply]) -> None:
        """Sends the patch, and after it each reply."""
        frames: dict[Member, bytes] = {}
        syncs = []
        for request, outcome in replies:
            sender = request.sender
            if sender is None or isinstance(sender, asyncio.Future):
                resolve(request, outcome)
            elif isinstance(outcome, Ack):
                ack = (
                    (request.id, outcome.seq, outcome.minted) if outcome.minted else (request.id, outcome.seq)
                )
                frames[sender] = frames.get(sender, b"") + frame(Kind.ACK, *ack)
            elif outcome:
                self._counters.rejections += isinstance(request, Submit)
                frames[sender] = frames.get(sender, b"") + rejection(request.id, outcome)
            else:
                syncs.append((sender, request.id))
        if update:
            if update.before.table.seats is not now.table.seats:
                self._check_seats(now.table, frames)
            self.seats.tell(update, frames)
            self._delay.tell(update)
        for member, reply in frames.items():
            member.send(reply)
        for member, id in syncs:
            self._answer_sync(member, id, now)

    def _answer_sync(self, member: Member, id: str, now: Encounter) -> None:
        if member in self.all:
            self.spectators.bring_up_to_date(member)
            member.send(frame(Kind.ANSWER, id, (now if member.seat else self.spectators.encounter).seq))
        else:
            member.send(rejection(id, Rejected("unavailable", "Your view is starting afresh. Ask again.")))

    def _perspectives(self) -> set[Perspective]:
        live_spectators = self.spectators and self._delay.lagging is None
        return {*self.seats.by_perspective, *([SPECTATORS] if live_spectators else [])}

    def _require_space(self, member: Member) -> None:
        limits = self._limits
        if member.holder is None and len(self.all) >= limits.connections_per_encounter:
            raise Rejected("rate_limited", "This table has as many spectators as it can hold.")
        tabs = self.seats.count_like(member)
        crowded = tabs > 0 and len(self.seats) >= limits.seated_connections_per_encounter
        if tabs >= limits.connections_per_seat or crowded:
            raise Rejected("rate_limited", "This seat is open in too many tabs. Close some of them.")

    def _check_seats(self, table: Table, replies: dict[Member, bytes]) -> None:
        self._rates = {key: rate for key, rate in self._rates.items() if key[0] in table.seats}
        for member in list(self._holders):
            if member.holder not in table.seats:
                why = Rejected("forbidden", "The GM has removed your seat from this table.")
            elif member.looking and not Viewer.at(table, member.holder).gm:
                why = Rejected("forbidden", "Only the GM can look through others' eyes.")
            elif member.seat and member.seat not in table.seats:
                why = Rejected("not_found", "That seat is no longer at this table.")
            else:
                continue
            member.send(replies.pop(member, b""))
            member.dismiss(why)


async def in_slices(members: Iterable[Member]) -> AsyncIterator[Member]:
    """Lets the event loop run after each slice of them, since there may be thousands."""
    ends_at = monotonic() + SLICE_S
    for member in list(members):
        yield member
        if monotonic() > ends_at:
            await asyncio.sleep(0)
            ends_at = monotonic() + SLICE_S
