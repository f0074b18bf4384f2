"""Runs a socket's queries: who may ask, how often, and how many at once."""

import asyncio
import logging
from functools import partial
from typing import TYPE_CHECKING

import msgspec

from fraylog_events.errors import Rejected
from fraylog_events.timeline.encounter import Encounter
from fraylog_events.views import Viewer

from ..protocol import queries as q
from ..protocol.frames import frame, rejection
from ..protocol.messages import Kind
from ..protocol.refusals import store_is_away, too_fast
from ..protocol.throttle import Rate
from ..rooms.room import Room
from ..rooms.tickets import Ticket
from ..store.clients import stop_if_cancelled
from ..store.errors import StoreError
from .query_handlers import ANSWERS, Asked, Row

if TYPE_CHECKING:
    from .session import Session

logger = logging.getLogger(__name__)


class Asking:
    """Lasts for as long as the session stays in one room."""

    __slots__ = ("_rate", "_room", "_session", "_tasks")

    def __init__(self, session: "Session", room: Room) -> None:
        self._session = session
        self._room = room
        limits = room.node.settings.limits
        holder = session.holder
        self._rate = room.rate(holder, "queries") if holder else Rate(limits.queries_per_s, limits.burst_s)
        self._tasks: dict[str, asyncio.Task[None]] = {}

    def ask(self, id: str, query: q.Query) -> None:
        session, room = self._session, self._room
        if isinstance(query, q.Sync):
            if self._rate.allows():
                session.enqueue(room, Ticket(session, "", id, None))
            else:
                session.send(rejection(id, too_fast()))
        elif isinstance(query, q.Cancel):
            self._stop(query.id, Rejected("stale", "That was cancelled."))
            room.answer(session, id, None)
        else:
            try:
                self._start(id, query)
            except Rejected as why:
                session.send(rejection(id, why))

    def cancel(self) -> None:
        for id in list(self._tasks):
            self._stop(id, Rejected("stale", "Your view has started afresh. Ask again."))

    def _stop(self, id: str, why: Rejected) -> None:
        if task := self._tasks.pop(id, None):
            task.cancel()
            self._session.send(rejection(id, why))

    def _start(self, id: str, query: q.Query) -> None:
        row, viewer = ANSWERS[type(query)], self._viewer()
        if row.who == "gm" and (self._session.looking or not viewer.gm):
            raise Rejected("forbidden", "Only the GM can ask that.")
        if row.who == "seats" and viewer.seat is None:
            raise Rejected("forbidden", "Spectators cannot ask that.")
        if id in self._tasks:
            raise Rejected("invalid", "A query with that id is still under way.")
        if len(self._tasks) >= self._room.node.settings.limits.queries_at_once or not self._rate.allows(
            row.cost
        ):
            raise too_fast()
        self._tasks[id] = asyncio.create_task(self._run(id, query, row, viewer))

    def _viewer(self) -> Viewer:
        return Viewer.at(self._room.encounter.table, self._session.seat)

    async def _run(self, id: str, query: q.Query, row: Row, viewer: Viewer) -> None:
        session, room = self._session, self._room

        def report(share: float) -> None:
            session.send(frame(Kind.PROGRESS, id, share))

        async def work(now: Encounter) -> object:
            return await row.answer(Asked(session, room, now, viewer, report), query)

        share = partial(room.crowd.share, msgspec.msgpack.encode(query), work)
        value: object
        try:
            value = await (work(room.encounter) if viewer.seat else share())
        except Rejected as why:
            value = why
        except StoreError:
            value = store_is_away()
        except Exception:
            logger.exception("A query could not be answered", extra={"encounter": room.id})
            value = Rejected("invalid", "The server could not work that out.")
        stop_if_cancelled()
        del self._tasks[id]
        if self._viewer() != viewer:
            value = Rejected("stale", "Your role has changed. Ask again.")
        if isinstance(value, Rejected):
            session.send(rejection(id, value))
        else:
            room.answer(session, id, value)
