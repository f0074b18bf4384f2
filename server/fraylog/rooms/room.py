"""An encounter in memory. It is a cache: whenever it cannot be trusted, it closes and people come back."""

import asyncio
import logging
from collections.abc import Coroutine
from time import monotonic
from typing import TYPE_CHECKING, Any

import msgspec

from fraylog_events.errors import Rejected
from fraylog_events.model.entry import decode_entry
from fraylog_events.model.state import Table
from fraylog_events.timeline.encounter import Encounter
from fraylog_events.timeline.history import History
from fraylog_events.views import PUBLIC, Audience, Knowledge, Viewer

from ..protocol.frames import frame
from ..protocol.messages import Kind
from ..protocol.refusals import encounter_is_damaged, encounter_is_gone, link_is_gone
from ..protocol.signals import Signal
from ..protocol.throttle import Rate
from ..store.archive import Excerpt
from ..store.parties import PLAYER
from ..store.store import READ_ENTRIES
from . import peer_messages as news
from .command_queue import Desk
from .delay import Delay
from .feed import Update, update_between
from .lobby import Lobby
from .member import Member
from .presence import Presence
from .seats import Seats
from .signals import as_seen
from .sources import now_ms
from .spectators import Crowd
from .view_cache import Glances

if TYPE_CHECKING:
    from ..node import Node

logger = logging.getLogger(__name__)


class Room:
    __slots__ = (
        "_move_ms", "_rates", "_seated", "_tasks", "archive", "crowd", "delay", "desk", "encounter", "ended",
        "epoch", "glances", "history", "id", "links_checked_at", "lobby", "members", "node", "presence", "seats",
        "used_at", "working_out_odds",
    )  # fmt: skip

    def __init__(self, node: "Node", id: str, encounter: Encounter, epoch: bytes) -> None:
        self.node = node
        self.id = id
        # The log's tail, as far as Redis has confirmed it.
        self.encounter = encounter
        self.epoch = epoch
        # A party that was read before this may have changed unnoticed.
        self.links_checked_at = self.used_at = monotonic()
        self.ended: Rejected | None = None
        self.archive = node.store.archive(id)
        self.history = History(self.archive)
        self.members: set[Member] = set()
        self.seats = Seats(id, encounter)
        self.crowd = Crowd(self)
        self.delay = Delay(self)
        self.glances = Glances(self)
        self.lobby = Lobby(self)
        self.presence = Presence(self)
        self.desk = Desk(self)
        self.working_out_odds = asyncio.Lock()
        self._seated: set[Member] = set()
        self._move_ms = 0
        self._rates: dict[tuple[str, str], Rate] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        node.store.relay.listen(id, self)

    def seen_by(self, seat: str | None) -> Encounter:
        """What is live for a seat, or for spectators."""
        return self.encounter if seat else self.crowd.encounter

    def rate(self, seat: str, what: str) -> Rate:
        """The seat's allowance of "commands", say, which is `commands_per_s`. Its sockets share it."""
        rate = self._rates.get((seat, what))
        if rate is None:
            limits = self.node.settings.limits
            rate = self._rates[seat, what] = Rate(getattr(limits, f"{what}_per_s"), limits.burst_s)
        return rate

    async def sync(self) -> None:
        """Returns once the room has all that was stored before. Raises Rejected."""
        await self.desk.run("", "", None)

    def enter(self, member: Member, token: str | None = None, claim: str | None = None) -> None:
        """Sends the member's first message. Raises Rejected."""
        limits = self.node.settings.limits
        if member.holder is None and len(self.members) >= limits.connections_per_encounter:
            raise Rejected("rate_limited", "This table has as many spectators as it can hold.")
        if member.seat and self.seats.count(member.seat, member.looking) >= limits.connections_per_seat:
            raise Rejected("rate_limited", "This seat is open in too many tabs. Close some of them.")
        if member.grant.link == PLAYER:
            first = self.lobby.add(member, claim)
        elif member.seat:
            gm = Viewer.at(self.encounter.table, member.seat).gm
            first = self.seats.add(member, token) + self.presence.status(gm=gm)
        else:
            first = self.crowd.add(member) + self.presence.status(spectator=True)
        self.members.add(member)
        if member.holder:
            self._seated.add(member)
        member.send(first)
        self.presence.changed()

    def leave(self, member: Member) -> None:
        self.members.remove(member)
        self._seated.discard(member)
        if member.grant.link == PLAYER:
            self.lobby.remove(member)
        else:
            (self.seats if member.seat else self.crowd).remove(member)
        self.used_at = monotonic()
        self.presence.changed()

    def tell(self, update: Update | None, replies: dict[Member, bytes]) -> None:
        """Takes what has been stored as the room's encounter, and sends each reply after its patch."""
        if update:
            self.encounter = now = update.now
            if now.table is not update.before.table:
                self._check_seats(update.before.table, replies)
            self.seats.tell(update, replies)
            self.delay.tell(update)
        for member, reply in replies.items():
            member.send(reply)

    def answer(self, member: Member, id: str, value: object) -> None:
        self.crowd.bring_up_to_date(member)
        member.send(frame(Kind.ANSWER, id, value))

    def relay(self, seat: str, signal: Signal, sender: Member | None = None) -> None:
        """With no `sender`, the signal comes from another node."""
        if sender and self.presence.peers:
            self.presence.publish(news.Signalled(self.node.id, seat, signal))
        frames: dict[Audience, bytes] = {}
        for place in self.seats:
            if place.audience not in frames:
                frames[place.audience] = _signal_frame(self.encounter, place.audience, seat, signal)
            for member in place.members:
                if member is not sender and frames[place.audience]:
                    member.send(frames[place.audience])

        def deliver() -> None:
            if seen := _signal_frame(self.crowd.encounter, PUBLIC, seat, signal):
                self.crowd.send(seen, (seat, type(signal), getattr(signal, "combatant", None)))

        if len(self.crowd):
            self.delay.hold(deliver)

    async def catch_up(self) -> None:
        """Reads what other nodes have stored. Only the desk calls it, while no append is under way."""
        while True:
            start = self.encounter
            tail = await self.node.store.read_tail(self.id, start.seq)
            if tail.id is None:
                return self.close(encounter_is_gone())
            if not tail.records or decode_entry(tail.records[0]).id != start.tail:
                logger.warning("A log has lost entries; reading it again", extra={"encounter": self.id})
                return self.close(Rejected("unavailable", "The server is reading this encounter again."))
            if len(tail.records) == 1 and tail.id != start.tail.encode():
                logger.error("A log ends before its last stored entry", extra={"encounter": self.id})
                return self.close(encounter_is_damaged())
            # Before any entry is told, so that a link renewed before it was made does not get it.
            if tail.epoch != self.epoch:
                await self._check_links(tail.epoch)
            last = start.seq + len(tail.records) - 1
            if told := [
                each async for each in History(Excerpt(self.archive, last, tail.records)).follow(start)
            ]:
                self.tell(update_between(start, told[-1].after, told), {})
                if not self.presence.peers:
                    self.presence.say_here(arriving=True)
            if len(tail.records) < READ_ENTRIES:
                return None

    def poll(self) -> None:
        self.glances.forget()
        self.presence.poll()
        self.desk.check()

    def subscribed(self) -> None:
        self.presence.say_here(arriving=True)
        self.desk.check()

    def interrupted(self) -> None:
        self.desk.check()

    def hear(self, message: bytes) -> None:
        try:
            heard = news.decode_news(message)
        except msgspec.DecodeError:
            return
        if heard.node == self.node.id:
            return
        match heard:
            case news.Wake():
                self.desk.wake()
            case news.GiveWay():
                self.desk.give_way(heard.losses)
            case news.Signalled():
                self.relay(heard.seat, heard.signal)
            case news.ClaimAnswered():
                self.lobby.answer(heard.id, heard.allow)
            case _:
                self.presence.hear(heard)

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Runs `work` for as long as the room lasts. If it raises, the room closes."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._reap)

    def fail(self, error: BaseException | None = None) -> None:
        logger.error("A room failed", exc_info=error or True, extra={"encounter": self.id})
        self.close(Rejected("unavailable", "Something went wrong with this encounter on the server."))

    def close(self, why: Rejected) -> None:
        if self.ended:
            return
        self.ended = why
        self.node.rooms.forget(self)
        self.node.store.relay.forget(self.id)
        if self.presence.peers:
            self.presence.publish(news.Gone(self.node.id))
        self.desk.close(why)
        for member in list(self.members):
            member.dismiss(why)
        for task in self._tasks:
            task.cancel()

    def _reap(self, task: "asyncio.Task[None]") -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            self.fail(error)

    def _check_seats(self, was: Table, replies: dict[Member, bytes]) -> None:
        table = self.encounter.table
        if was.settings is not table.settings or was.seats is not table.seats:
            self.presence.changed()
        if was.seats is table.seats:
            return
        self._rates = {key: rate for key, rate in self._rates.items() if key[0] in table.seats}
        for member in list(self._seated):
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

    async def _check_links(self, epoch: bytes) -> None:
        # Those who enter from now on have read their party after the change.
        self.links_checked_at = monotonic()
        members = [(member, member.grant) for member in self.members]
        parties = {id: await self.node.parties.read(id) for id in {grant.party for _, grant in members}}
        now = now_ms()
        for member, grant in members:
            if member not in self.members or member.grant is not grant:
                continue
            party = parties[grant.party]
            if not party.honours(grant):
                self.desk.refuse(member, link_is_gone())
                member.dismiss(link_is_gone())
            elif party.encounter_for(grant.link, now) != self.id:
                self.desk.refuse(member, Rejected("stale", "The party has moved on to its next fight."))
                member.greet_again(grant)
            elif party.encounter_id != self.id:
                self.expect_move(party.previous_until_ms)
        self.epoch = epoch

    def expect_move(self, time_ms: int) -> None:
        """Checks the links again when delayed spectators are due to follow their party."""
        if time_ms != self._move_ms:
            self._move_ms = time_ms
            asyncio.get_running_loop().call_later((time_ms - now_ms() + 5) / 1000, self.doubt_links)

    def doubt_links(self) -> None:
        """Nothing more is appended or told until the members' links have been checked."""
        self.epoch = b""
        self.desk.wake()


def _signal_frame(now: Encounter, audience: Audience, seat: str, signal: Signal) -> bytes:
    seen = as_seen(Knowledge(now.table, now.fight, audience), seat, signal)
    return frame(Kind.SIGNAL, seat, seen) if seen else b""
