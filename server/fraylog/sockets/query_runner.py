"""Runs a socket's queries: who may ask, how often, and how many at once."""

import asyncio
import logging
from copy import copy

import msgspec

from fraylog_events.errors import Rejected
from fraylog_events.timeline.encounter import Encounter
from fraylog_events.views import Viewer

from ..node import Node
from ..protocol import queries as q
from ..protocol.frames import answer_prefix, frame, rejection
from ..protocol.messages import Kind
from ..protocol.refusals import store_is_away, too_fast
from ..protocol.throttle import Rate
from ..rooms.member import Member
from ..rooms.requests import Sync
from ..rooms.room import Room
from ..store.clients import stop_if_cancelled
from ..store.errors import StoreError
from .query_handlers import ANSWERS, Asked, Row

logger = logging.getLogger(__name__)

# An answer up to this size is copied into one frame. Sockets share a larger one.
COPIED_BYTES = 4096


class QueryRunner:
    """It lasts for as long as the socket stays in one room."""

    __slots__ = ("_member", "_node", "_rate", "_reading_lock", "_room", "_tasks")

    def __init__(self, node: Node, room: Room, member: Member) -> None:
        self._node, self._room, self._member = node, room, member
        limits, holder = node.settings.limits, member.holder
        self._rate = (
            room.members.rate(holder, "queries") if holder else Rate(limits.queries_per_s, limits.burst_s)
        )
        self._reading_lock = asyncio.Lock()
        self._tasks: dict[str, asyncio.Task[None]] = {}

    def ask(self, id: str, query: q.Query) -> None:
        if isinstance(query, q.Sync):
            if not (self._rate.allows() and self._room.enqueue(Sync(self._member, id))):
                self._member.send(rejection(id, too_fast()))
        elif isinstance(query, q.Cancel):
            self._stop(query.id, Rejected("stale", "That was cancelled."))
            self._member.send(frame(Kind.ANSWER, id, None))
        else:
            try:
                self._start(id, query)
            except Rejected as why:
                self._member.send(rejection(id, why))

    def cancel(self) -> None:
        for id in list(self._tasks):
            self._stop(id, Rejected("stale", "Your view has started afresh. Ask again."))

    def _stop(self, id: str, why: Rejected) -> None:
        if task := self._tasks.pop(id, None):
            task.cancel()
            self._member.send(rejection(id, why))

    def _start(self, id: str, query: q.Query) -> None:
        row, viewer = ANSWERS[type(query)], self._viewer()
        if row.who == "gm" and (self._member.looking or not viewer.gm):
            raise Rejected("forbidden", "Only the GM can ask that.")
        if row.who == "seats" and viewer.seat is None:
            raise Rejected("forbidden", "Spectators cannot ask that.")
        if id in self._tasks:
            raise Rejected("invalid", "A query with that id is still under way.")
        if len(self._tasks) >= self._node.settings.limits.queries_at_once or not self._rate.allows(row.cost):
            raise too_fast()
        self._tasks[id] = asyncio.create_task(self._run(id, query, row, viewer))

    def _viewer(self) -> Viewer:
        return Viewer.at(self._room.encounter.table, self._member.seat)

    async def _run(self, id: str, query: q.Query, row: Row, viewer: Viewer) -> None:
        answer: bytes | Rejected
        try:
            answer = await self._answer(id, query, row, viewer)
        except Rejected as why:
            # The copy has no traceback, which would keep all that the query read until the next collection.
            answer = copy(why)
        except StoreError:
            answer = store_is_away()
        except Exception:
            logger.exception("A query could not be answered", extra={"encounter": self._room.id})
            answer = Rejected("invalid", "The server could not work that out.")
        stop_if_cancelled()
        del self._tasks[id]
        self._send(
            id, answer if self._viewer() == viewer else Rejected("stale", "Your role has changed. Ask again.")
        )

    async def _answer(self, id: str, query: q.Query, row: Row, viewer: Viewer) -> bytes:
        room, member = self._room, self._member

        def report_progress(*items: object) -> None:
            member.send(frame(Kind.PROGRESS, id, *items))

        async def work(now: Encounter) -> bytes:
            value = await row.answer(Asked(self._node, room, member, now, viewer, report_progress), query)
            if isinstance(value, msgspec.Raw):
                return bytes(value)
            return await room.lane.run(msgspec.msgpack.encode, value)

        if viewer.seat and not row.reads_log:
            return await work(room.encounter)
        async with self._reading_lock:
            # Answers are made no faster than the peer reads them.
            await member.drain()
            if viewer.seat is None:
                return await room.reading.share(msgspec.msgpack.encode(query), work)
            async with room.reading.seats_turnstile:
                return await work(room.encounter)

    def _send(self, id: str, answer: bytes | Rejected) -> None:
        member = self._member
        self._room.members.spectators.bring_up_to_date(member)
        if isinstance(answer, Rejected):
            member.send(rejection(id, answer))
        elif len(answer) <= COPIED_BYTES:
            member.send(answer_prefix(id, answer) + answer)
        else:
            member.send(answer_prefix(id, answer))
            member.send(answer)
