"""A room's queue: decide all that waits, append it as one batch, and only then tell anyone."""

import asyncio
import logging
from collections import deque
from time import perf_counter
from typing import TYPE_CHECKING, Any, cast

import msgspec

from fraylog_events.errors import Rejected
from fraylog_events.model.commands import Command, HeadCommand, Join, OnHead
from fraylog_events.timeline.writer import Writer, Written

from ..refusals import store_is_away
from ..store import keys
from ..store.appender import BEHIND, STORED, Append, ScriptFailure
from ..store.clients import AWAY, is_away
from ..store.store import SUMMARY
from .member import Member
from .news import GiveWay
from .sources import SOURCES
from .summary import summary_of
from .tickets import Receipt, Ticket, answer, resolve

if TYPE_CHECKING:
    from .room import Room

logger = logging.getLogger(__name__)

BATCH_COMMANDS = 256
BATCH_S = 0.004
FIRST_RETRY_S = 0.025
LONGEST_RETRY_S = 0.5
LOSSES_BEFORE_ASKING = 2
# For each loss, how long a node waits for the other to get its append in.
GIVE_WAY_S = 0.02


class Desk:
    def __init__(self, room: "Room") -> None:
        self._room = room
        self.keys = (keys.log(room.id).encode(), keys.guard(room.id).encode(), keys.caches(room.id).encode())
        self.storing = True
        self._queue: deque[Ticket] = deque()
        # From deciding until Redis has answered: the tickets, their entries, and those to be told of.
        self._batch: list[Ticket] = []
        self._writer = Writer(room.encounter, SOURCES)
        self._told: list[Written] = []
        self._woke_peers = False
        self._busy = False
        self._behind = False
        self._pause: asyncio.TimerHandle | None = None
        self._retry_s = FIRST_RETRY_S
        self._losses = 0

    def __len__(self) -> int:
        return len(self._queue) + len(self._batch)

    def submit(self, ticket: Ticket) -> None:
        self._queue.append(ticket)
        if not self._busy:
            self._room.node.store.appender.schedule(self)

    async def run(self, seat: str, id: str, work: Command | Join | None) -> Receipt:
        """For the server's own requests, which do not wait for Redis to come back. Raises Rejected."""
        if self._room.ended:
            raise Rejected(self._room.ended.code, self._room.ended.message)
        ticket = Ticket(None, seat, id, work)
        ticket.future = asyncio.get_running_loop().create_future()
        self.submit(ticket)
        return await ticket.future

    def check(self) -> None:
        """Finds out whether the room is behind, and whether Redis is there."""
        if not self._queue:
            self.submit(Ticket(None, "", "", None))

    def wake(self) -> None:
        """Another node has stored something."""
        self._behind = True
        self._resume()

    def give_way(self, losses: int) -> None:
        if losses > self._losses:
            self._wait(min(losses * GIVE_WAY_S, 1.0))

    def refuse(self, member: Member, why: Rejected) -> None:
        """Turns down the member's commands that wait."""
        for ticket in self._queue:
            if ticket.member is member and ticket.key:
                ticket.work = why

    def close(self, why: Rejected) -> None:
        self._busy = True
        for ticket in (*self._batch, *self._queue):
            resolve(ticket, why)
        self._queue.clear()

    def prepare(self) -> Append | None:
        room = self._room
        if self._busy or self._pause or room.ended:
            return None
        if not self._batch:
            if self._behind:
                self._busy = True
                room.spawn(self._catch_up())
            elif self._queue:
                self._decide_batch()
            if self._busy or not self._batch:
                return None
        self._busy = True
        return self._append()

    def settle(self, result: int | list[bytes | None] | ScriptFailure) -> None:
        room = self._room
        if room.ended:
            return
        try:
            self._set_storing(True)
            if result == STORED:
                self._commit()
            elif result == BEHIND:
                self._fall_behind()
            elif isinstance(result, list):
                self._recognise(result)
            else:
                raise cast(ScriptFailure, result)
        except Exception:
            room.fail()
        else:
            self._go_on()

    def lose(self) -> None:
        if self._room.ended:
            return
        self._requeue()
        self._set_storing(False)
        waiting, self._queue = self._queue, deque()
        # Commands wait. A closed socket's are sent again on the next one, and would pile up.
        for ticket in waiting:
            if ticket.member and ticket.work is not None:
                if ticket.member.open:
                    self._queue.append(ticket)
            else:
                ticket.outcome = store_is_away()
                answer(self._room, [ticket])
        self._busy = False
        self._wait(self._retry_s)
        self._retry_s = min(self._retry_s * 2, LONGEST_RETRY_S)
        self.check()

    def _decide_batch(self) -> None:
        queue, batch, seen = self._queue, self._batch, set()
        writer = self._writer = Writer(self._room.encounter, SOURCES)
        told = self._told = []
        deadline = perf_counter() + BATCH_S
        while queue and len(batch) < BATCH_COMMANDS:
            ticket = queue[0]
            work = ticket.work
            if batch and (ticket.key in seen or isinstance(work, OnHead) or perf_counter() > deadline):
                return
            batch.append(queue.popleft())
            if ticket.key:
                seen.add(ticket.key)
            if work is None or isinstance(work, (Receipt, Rejected)):
                ticket.outcome = work or Receipt(0)
            elif isinstance(work, OnHead):
                self._busy = True
                self._room.spawn(self._move_head(ticket, work))
                return
            else:
                try:
                    if isinstance(work, Join):
                        written = writer.join(work.name, ticket.id)
                    else:
                        written = writer.submit(work, ticket.seat, ticket.id)
                except Exception as error:
                    ticket.outcome = self._refusal(error)
                else:
                    ticket.outcome = Receipt(written.entry.seq, written.entry.minted)
                    told.append(written)

    async def _move_head(self, ticket: Ticket, command: HeadCommand) -> None:
        try:
            written = await self._room.history.submit(self._writer, command, ticket.seat, ticket.id)
        except Exception as error:
            if is_away(error):
                self.lose()
                return
            ticket.outcome = self._refusal(error)
            self._writer = Writer(self._room.encounter, SOURCES)
        else:
            ticket.outcome = Receipt(written.entry.seq, written.entry.minted)
            self._told.append(written)
        self._go_on()

    def _refusal(self, error: Exception) -> Rejected:
        if isinstance(error, Rejected):
            return error
        logger.error("A command could not be decided", exc_info=error, extra={"encounter": self._room.id})
        return Rejected("invalid", "The rules could not work that out, so nothing has changed.")

    def _append(self) -> Append:
        room, writer = self._room, self._writer
        before, after = writer.base, writer.encounter
        updates: list[Any] = ["tail", after.tail, "updated_ms", after.time_ms]
        ids = []
        for ticket in self._batch:
            if ticket.key:
                ids.append(ticket.key)
                if isinstance(ticket.outcome, Receipt):
                    seq, minted = ticket.outcome.seq, ticket.outcome.minted
                    updates += ticket.key, f"{seq} {' '.join(minted)}" if minted else f"{seq}"
        if (summary := summary_of(after)) != summary_of(before):
            writer.caches[SUMMARY] = msgspec.msgpack.encode(summary)
        self._woke_peers = bool(room.presence.peers)
        channel, wake_up = (keys.news(room.id), room.node.wake_up) if self._woke_peers else ("", b"")
        return Append(
            before.tail,
            room.epoch,
            ids,
            before.seq + 1,
            writer.records,
            updates,
            writer.caches,
            channel,
            wake_up,
        )

    def _commit(self) -> None:
        room, batch, told = self._room, self._batch, self._told
        self._batch, self._told = [], []
        if told:
            self._losses = 0
            room.encounter = self._writer.encounter
            room.node.counters.appends += 1
            if room.presence.peers and not self._woke_peers:
                room.presence.wake_peers()
        # Or the entries of a large amend would stay in memory until the next command.
        self._writer.records, self._writer.caches = [], {}
        answer(room, batch, told)

    def _fall_behind(self) -> None:
        if self._told:
            self._losses += 1
            self._room.node.counters.conflicts += 1
            if self._losses >= LOSSES_BEFORE_ASKING:
                self._room.presence.publish(GiveWay(self._room.node.id, self._losses))
        self._requeue()
        self._behind = True

    def _recognise(self, first_acks: list[bytes | None]) -> None:
        for ticket, ack in zip([each for each in self._batch if each.key], first_acks, strict=True):
            if ack:
                seq, *minted = ack.decode().split()
                ticket.key, ticket.work = "", Receipt(int(seq), tuple(minted), repeated=True)
        self._requeue()

    async def _catch_up(self) -> None:
        self._behind = False
        # These ask only that the room has all that was stored before now. On a busy log, an append that
        # confirms it might never get through.
        while self._queue and not self._queue[0].key:
            ticket = self._queue.popleft()
            ticket.outcome = cast(Receipt | None, ticket.work) or Receipt(0)
            self._batch.append(ticket)
        try:
            await self._room.catch_up()
        except AWAY as error:
            if not is_away(error):
                raise
            self._behind = True
            self.lose()
        else:
            batch, self._batch = self._batch, []
            self._set_storing(True)
            answer(self._room, batch)
            # With work waiting, the append will show whether we are behind again. Else a busy peer's
            # wake-ups could keep us reading for ever.
            self._behind = self._behind and not self._queue
            self._go_on()

    def _requeue(self) -> None:
        self._queue.extendleft(reversed(self._batch))
        self._batch, self._told = [], []

    def _set_storing(self, storing: bool) -> None:
        if storing != self.storing:
            self.storing, self._retry_s = storing, FIRST_RETRY_S
            self._room.presence.changed()

    def _go_on(self) -> None:
        self._busy = False
        if self._queue or self._batch or self._behind:
            self._room.node.store.appender.schedule(self)

    def _wait(self, seconds: float) -> None:
        if self._pause:
            self._pause.cancel()
        self._pause = asyncio.get_running_loop().call_later(seconds, self._resume)

    def _resume(self) -> None:
        if self._pause:
            self._pause.cancel()
            self._pause = None
        self._room.node.store.appender.schedule(self)
