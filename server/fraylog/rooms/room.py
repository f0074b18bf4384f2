"""An encounter in memory. It is a cache: whenever it cannot be trusted, it closes and people come back.

This class makes the parts of a room and passes events between them. None of the parts knows it.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence, Set
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

from fraylog_events.errors import Rejected
from fraylog_events.model.commands import Command, Join
from fraylog_events.timeline.encounter import Encounter
from fraylog_events.timeline.history import History

from ..compute.lanes import Lane, LaneArchive
from ..protocol.refusals import store_is_away, too_fast
from ..protocol.signals import Signal
from ..store.appender import Ack
from ..store.errors import StoreError
from ..store.parties import PLAYER, Party
from . import peer_messages
from .committer import Committer
from .delay import Delay
from .feed import Update
from .lagging import Lagging
from .links import Links
from .member import Member
from .members import Arrival, Members, in_slices
from .peers import Peers
from .presence import Presence
from .reading import Reading
from .requests import Reply, Request, Submit, Sync, resolve
from .services import Services
from .signal_relay import Sent, SignalRelay
from .spectators import Spectators
from .tasks import Tasks

logger = logging.getLogger(__name__)

# A node that has not been heard for this many polls is taken to be gone.
MISSED_POLLS = 3


class Loaded(NamedTuple):
    encounter: Encounter
    epoch: bytes
    # Where spectators stand, if there is a delay.
    lagging: Lagging | None


class Room:
    """It is its committer's observer, and listens to the store's relay."""

    def __init__(
        self,
        services: Services,
        id: str,
        loaded: Loaded,
        on_close: Callable[["Room"], None],
        on_renewal: Callable[[Party], Awaitable[None]],
    ) -> None:
        store, now = services.store, loaded.encounter
        self._services, self.id, self._on_close = services, id, on_close
        self._on_renewal = on_renewal
        self.ended: Rejected | None = None
        self.used_at = monotonic()
        self.odds_lock = asyncio.Lock()

        archive = LaneArchive(store.archive(id))
        history = History(archive)
        self.lane = lane = Lane(services.threads)
        self._tasks = tasks = Tasks(self._fail)
        self.peers = peers = Peers(store.relay, id, services.node_id)
        spectators = Spectators(id, now, lane, tasks)
        delay = Delay(id, now, loaded.lagging, archive, lane, tasks, spectators)
        self.members = members = Members(id, services, lane, tasks, spectators, delay)
        self.presence = Presence(now.table, peers, members.seats, spectators, members.lobby, delay)
        self.links = Links(id, services.parties, members, self.doubt_links)
        self.reading = Reading(history, lane, spectators)
        self._signals = SignalRelay(lane, tasks, members.seats, spectators, delay)
        self._committer = Committer(services, id, now, loaded.epoch, history, lane, tasks, peers, self)
        store.relay.listen(id, self)

    @property
    def encounter(self) -> Encounter:
        return self._committer.encounter

    @property
    def storing(self) -> bool:
        return self._committer.storing

    def seen_by(self, seat: str | None) -> Encounter:
        """What is live for a seat, or for spectators."""
        return self.encounter if seat else self.members.spectators.encounter

    def enter(self, member: Member, arrival: Arrival) -> None:
        """Sends the member's first messages. Raises Rejected."""
        self.members.add(member, self.encounter, arrival)
        if member.grant.link != PLAYER:
            member.send(self.presence.status(member.seat))
        self.presence.changed()

    def leave(self, member: Member) -> None:
        self.members.remove(member)
        self.used_at = monotonic()
        self.presence.changed()

    def enqueue(self, request: Request) -> bool:
        """Returns False, and does nothing, if too much is waiting already."""
        return self._committer.submit(request)

    async def submit(self, seat: str, id: str, command: Command | Join) -> Ack:
        """For the server's own commands, which do not wait for Redis to come back. Raises Rejected."""
        ack = await self._ask(lambda future: Submit(future, id, seat, command))
        assert ack is not None
        return ack

    async def sync(self) -> None:
        """Returns once the room has all that was stored before. Raises Rejected."""
        await self._ask(Sync)

    def signal(self, seat: str, signal: Signal, sender: Member) -> None:
        if self.peers:
            self.peers.publish(peer_messages.Signalled(self.peers.node_id, seat, signal))
        self._signals.relay(Sent(self.encounter, seat, signal, sender))

    def answer_claim(self, claim_id: str, allow: bool) -> None:
        """Raises Rejected."""
        if all(claim["id"] != claim_id for claim in self.presence.claims()):
            raise Rejected("not_found", "Nobody is waiting for that seat any more.")
        self.peers.publish(peer_messages.ClaimAnswered(self.peers.node_id, claim_id, allow))
        self._close_claim(claim_id, allow)

    def wake(self) -> None:
        """Something has changed in Redis."""
        self._committer.wake()

    def doubt_links(self) -> None:
        """Nothing more is appended or told until the members' links have been checked."""
        self._committer.doubt_links()

    def poll(self) -> None:
        self.reading.forget()
        self.presence.poll(MISSED_POLLS * self._services.limits.poll_s)
        self._committer.check()

    def close(self, why: Rejected) -> None:
        if self.ended:
            return
        self.ended = why
        self._on_close(self)
        self._services.store.relay.forget(self.id)
        self.presence.close()
        for request in self._committer.close():
            resolve(request, why)
        self._tasks.cancel()
        self._tasks.start(self._dismiss_all(why))

    # What the committer asks and reports.

    @property
    def wants_entries(self) -> bool:
        return self.reading.has_readers

    async def render(self, update: Update) -> None:
        await self.members.render(update)

    def tell(self, update: Update | None, replies: Sequence[Reply]) -> None:
        if update and update.told:
            self.reading.note(update.told)
        if update and update.now.table is not update.before.table:
            self.presence.table = update.now.table
            if update.now.table.seats is not update.before.table.seats:
                self.presence.changed()
                self._end_links(update.before.table.seats.keys() - update.now.table.seats.keys())
        self.members.tell(self._committer.encounter, update, replies)

    async def check_links(self) -> Mapping[Member, Rejected]:
        return await self.links.check()

    def storing_changed(self, storing: bool) -> None:
        self.presence.storing = storing
        self.presence.changed()

    def found_peer(self) -> None:
        if not self.peers:
            self.presence.publish(arriving=True)

    # What the relay reports.

    def subscribed(self) -> None:
        self.presence.publish(arriving=True)
        self._committer.check()

    def interrupted(self) -> None:
        self._committer.check()

    def hear(self, message: bytes) -> None:
        match heard := self.peers.read(message):
            case peer_messages.Wake():
                self.wake()
            case peer_messages.GiveWay():
                self._committer.give_way(heard.losses)
            case peer_messages.Signalled():
                self._signals.relay(Sent(self.encounter, heard.seat, heard.signal, None))
            case peer_messages.ClaimAnswered():
                self._close_claim(heard.id, heard.allow)
            case peer_messages.Here() | peer_messages.Gone():
                if self.presence.hear(heard):
                    self._committer.check()

    async def _ask(self, request_for: Callable[["asyncio.Future[Ack | None]"], Request]) -> Ack | None:
        if self.ended:
            raise Rejected(self.ended.code, self.ended.message)
        future: asyncio.Future[Ack | None] = asyncio.get_running_loop().create_future()
        if not self.enqueue(request_for(future)):
            raise too_fast()
        return await future

    def _close_claim(self, claim_id: str, allow: bool) -> None:
        if claim := self.members.lobby.take_claim(claim_id):
            member, seat = claim
            self.presence.changed()
            if allow:
                self._tasks.start(self._hand_over(member, seat))
            else:
                member.dismiss(Rejected("forbidden", "The GM did not give you that seat."))

    async def _hand_over(self, member: Member, seat: str) -> None:
        """The seat gets a new link, as whoever has the lost one may not be its owner."""
        parties = self._services.parties
        try:
            party = await parties.read(member.grant.party)
            grant, token = await parties.renew(party, seat)
            await self._on_renewal(party)
        except (StoreError, Rejected):
            member.dismiss(store_is_away())
        else:
            member.greet_again(grant, token)

    def _end_links(self, removed_seats: Set[str]) -> None:
        """Whoever had one of these seats may be watching one of the party's earlier fights."""

        async def end(party_id: str) -> None:
            with suppress(StoreError, Rejected):
                party = await self._services.parties.read(party_id)
                if party.encounter_id == self.id and party.encounters()[1:]:
                    for seat in removed_seats:
                        await self._services.parties.renew(party, seat)
                    await self._on_renewal(party)

        for party_id in {grant.party for grant in self.links.grants()} if removed_seats else ():
            self._tasks.start(end(party_id))

    async def _dismiss_all(self, why: Rejected) -> None:
        async for member in in_slices(self.members.all):
            if member in self.members.all:
                member.dismiss(why)

    def _fail(self, error: BaseException) -> None:
        if isinstance(error, Rejected) and not isinstance(error, StoreError):
            self.close(error)
        else:
            logger.error("A room failed", exc_info=error, extra={"encounter": self.id})
            self.close(Rejected("unavailable", "Something went wrong with this encounter on the server."))
