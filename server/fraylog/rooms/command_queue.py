"""A room's queue: decide all that waits, append it as one batch, and only then tell anyone."""

import asyncio
import logging
from collections import deque
from sys import maxsize
from time import perf_counter
from typing import TYPE_CHECKING, cast

import msgspec

from fraylog_events.errors import Rejected
from fraylog_events.model.commands import Command, HeadCommand, Join, OnHead
from fraylog_events.timeline.writer import Writer, Written
from fraylog_events.views import Viewer

from ..protocol.refusals import store_is_away
from ..store.appender import BEHIND, STORED, Ack, Append, Result, Submitted
from ..store.errors import StoreDamaged, StoreUnavailable
from ..store.store import SUMMARY
from .feed import Update, update_between
from .member import Member
from .peer_messages import GiveWay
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
    __slots__ = (
        "_appender", "_batch", "_behind", "_busy", "_decided", "_losses", "_pause", "_queue", "_retry_s", "_room",
        "_update", "_woke_peers", "storing",
    )  # fmt: skip

    def __init__(self, room: "Room") -> None:
        self._room = room
        self._appender = room.node.store.appender
        self.storing = True
        self._queue: deque[Ticket] = deque()
        # From deciding until Redis has answered: the tickets, and what is to be told of their entries.
        self._batch: list[Ticket] = []
        self._update: Update | None = None
        # A head move that waits for its append.
        self._decided: tuple[Writer, list[Written]] | None = None
        self._woke_peers = False
        self._busy = False
        self._behind = False
        self._pause: asyncio.TimerHandle | None = None
        self._retry_s = FIRST_RETRY_S
        self._losses = 0

    def submit(self, ticket: Ticket, limit: int = maxsize) -> bool:
        """False if `limit` tickets are waiting already."""
        if len(self._queue) >= limit:
            return False
        self._queue.append(ticket)
        if not self._busy:
            self._appender.schedule(self)
        return True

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
        decided, self._decided = self._decided, None
        if decided is None and self._behind:
            self._busy = True
            room.spawn(self._catch_up())
        elif decided or self._queue:
            self._busy = True
            try:
                decided = decided or self._decide_batch()
                return decided and self._append(*decided)
            except Exception:
                room.fail()
        return None

    def settle(self, result: Result) -> None:
        room = self._room
        if room.ended:
            return
        try:
            if not self.storing:
                self._set_storing(True)
            if result == STORED:
                self._commit()
            elif result == BEHIND:
                self._fall_behind()
            elif isinstance(result, list):
                self._recognise(result)
            else:
                raise cast(StoreDamaged, result)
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

    def _decide_batch(self) -> tuple[Writer, list[Written]] | None:
        """None for a head move, which has to read the log first."""
        queue, batch, seen = self._queue, self._batch, set()
        writer = Writer(self._room.encounter, SOURCES)
        told: list[Written] = []
        deadline = perf_counter() + BATCH_S
        while queue and len(batch) < BATCH_COMMANDS:
            ticket = queue[0]
            work = ticket.work
            if batch and (ticket.key in seen or isinstance(work, OnHead) or perf_counter() > deadline):
                break
            batch.append(queue.popleft())
            if ticket.key:
                seen.add(ticket.key)
            if work is None or isinstance(work, (Receipt, Rejected)):
                ticket.outcome = work or Receipt(0)
            elif isinstance(work, OnHead):
                self._room.spawn(self._move_head(writer, ticket, work))
                return None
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
        return writer, told

    async def _move_head(self, writer: Writer, ticket: Ticket, command: HeadCommand) -> None:
        try:
            written = await self._room.history.submit(writer, command, ticket.seat, ticket.id)
        except Exception as error:
            if isinstance(error, StoreUnavailable):
                self.lose()
                return
            ticket.outcome = self._refusal(error)
            self._decided = Writer(writer.base, SOURCES), []
        else:
            ticket.outcome = Receipt(written.entry.seq, written.entry.minted)
            self._decided = writer, [written]
        self._go_on()

    def _refusal(self, error: Exception) -> Rejected:
        if isinstance(error, Rejected):
            return error
        logger.error("A command could not be decided", exc_info=error, extra={"encounter": self._room.id})
        return Rejected("invalid", "The rules could not work that out, so nothing has changed.")

    def _append(self, writer: Writer, told: list[Written]) -> Append:
        room, before, after = self._room, writer.base, writer.encounter
        # Now, while both states are in the CPU's cache.
        self._update = update_between(before, after, told) if told else None
        commands = []
        for ticket in self._batch:
            if ticket.key:
                outcome, is_gm = ticket.outcome, Viewer.at(before.table, ticket.seat).gm
                ack = Ack(outcome.seq, outcome.minted) if isinstance(outcome, Receipt) else None
                commands.append(Submitted(ticket.seat, ticket.id, is_gm, ack))
        if (summary := summary_of(after)) != summary_of(before):
            writer.caches[SUMMARY] = msgspec.msgpack.encode(summary)
        self._woke_peers = bool(room.presence.peers)
        wake_up = room.node.wake_up if self._woke_peers else None
        return Append(
            room.id, before.tail, room.epoch, before.seq + 1, writer.records, writer.caches, commands,
            after.tail, after.time_ms, wake_up,
        )  # fmt: skip

    def _commit(self) -> None:
        room, batch, update = self._room, self._batch, self._update
        self._batch, self._update = [], None
        if update:
            self._losses = 0
            room.node.counters.appends += 1
            if not self._woke_peers and room.presence.peers:
                room.presence.wake_peers()
        answer(room, batch, update)

    def _fall_behind(self) -> None:
        if self._update:
            self._losses += 1
            self._room.node.counters.conflicts += 1
            if self._losses >= LOSSES_BEFORE_ASKING:
                self._room.presence.publish(GiveWay(self._room.node.id, self._losses))
        self._requeue()
        self._behind = True

    def _recognise(self, first_acks: list[Ack | Rejected | None]) -> None:
        for ticket, ack in zip([each for each in self._batch if each.key], first_acks, strict=True):
            if isinstance(ack, Ack):
                ticket.key, ticket.work = "", Receipt(ack.seq, ack.minted, repeated=True)
            elif ack:
                ticket.work = ack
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
        except StoreUnavailable:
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
        self._batch, self._update = [], None

    def _set_storing(self, storing: bool) -> None:
        if storing != self.storing:
            self.storing, self._retry_s = storing, FIRST_RETRY_S
            self._room.presence.changed()

    def _go_on(self) -> None:
        self._busy = False
        if self._queue or self._batch or self._behind:
            self._appender.schedule(self)

    def _wait(self, seconds: float) -> None:
        if self._pause:
            self._pause.cancel()
        self._pause = asyncio.get_running_loop().call_later(seconds, self._resume)

    def _resume(self) -> None:
        if self._pause:
            self._pause.cancel()
            self._pause = None
        self._appender.schedule(self)
