"""Decides the requests at the front of a room's queue, as one batch that is stored whole or not at all."""

import logging
from collections.abc import Sequence
from copy import copy
from time import perf_counter

import msgspec

from fraylog_events.errors import Rejected
from fraylog_events.model.commands import Command, Configure, Face, Join, Move, OnHead
from fraylog_events.timeline.abandoned import UnreadRolls
from fraylog_events.timeline.encounter import BLOCK, Encounter
from fraylog_events.timeline.history import History
from fraylog_events.timeline.writer import Writer, Written

from ..store.appender import Ack, Append, Submitted
from ..store.encoding import pack_caches
from ..store.parts import Parts, Staged, is_bulky
from ..store.store import SUMMARY
from .feed import Update
from .requests import Reply, Request, Submit, known_outcome
from .sources import SOURCES
from .summary import summary_of

logger = logging.getLogger(__name__)

BATCH_S = 0.002
# Redis does one thing at a time, so all tables wait while it stores a batch.
BATCH_BYTES = 256 * 1024
_QUICK = frozenset({Move, Face})


def is_quick(now: Encounter, request: Request) -> bool:
    """Whether the request is sure to take well under a millisecond, so that it needs no thread."""
    if type(request) is not Submit:
        return True
    if type(request.command) not in _QUICK:
        return isinstance(request.command, Rejected)
    # An entry that begins or ends a block is stored with snapshots.
    return now.head // BLOCK == (now.seq + 2) // BLOCK and not (
        now.fight.board.bars_the_way or now.fight.turns
    )


class Batch:
    __slots__ = (
        "_commands",
        "_encounter_id",
        "_keeps_entries",
        "_played_ms",
        "_told",
        "_writer",
        "replies",
        "staged",
        "update",
    )

    def __init__(self, encounter_id: str, base: Encounter, keeps_entries: bool = True) -> None:
        """Unless it `keeps_entries`, an update with a common patch lists none."""
        self._encounter_id, self._keeps_entries = encounter_id, keeps_entries
        self._writer = Writer(base, SOURCES)
        self._told: list[Written] = []
        self._commands: dict[tuple[str, str], Submitted] = {}
        self._played_ms: int | None = None
        self.replies: list[Reply] = []
        # It stays None if no entry was written.
        self.update: Update | None = None
        self.staged: Staged | None = None

    async def decide(self, history: History, requests: Sequence[Request]) -> "Batch":
        """For a lane. A command that reads the log, as every head move does, makes a batch of its own."""
        first = requests[0]
        if self.decide_several(requests, only_quick=False).replies:
            return self
        assert isinstance(first, Submit) and not isinstance(first.command, Rejected | Join)
        self._add(first, await self._decide_from_log(history, first, first.command))
        return self._finish()

    def decide_several(self, requests: Sequence[Request], *, only_quick: bool) -> "Batch":
        """Takes as many requests as fit, and stops before one that must read the log."""
        deadline = perf_counter() + BATCH_S
        for request in requests:
            if self.replies and not (perf_counter() < deadline and self._has_room(request, only_quick)):
                break
            if not isinstance(request, Submit):
                self.replies.append((request, known_outcome(request)))
            elif (result := self._decide(request)) is None:
                break
            else:
                self._add(request, result)
        return self._finish()

    async def stage(self, parts: Parts) -> bool:
        """Writes ahead what is too large for an append. Returns False if another node got in the way."""
        writer, base = self._writer, self._writer.base
        if not is_bulky(writer.records, writer.caches):
            return True
        self.staged = await parts.stage(base.tail, base.seq + 1, writer.records, writer.caches)
        return self.staged is not None

    def as_append(self, epoch: bytes, wake_up: bytes | None) -> Append:
        writer, before, after = self._writer, self._writer.base, self._writer.encounter
        return Append(
            self._encounter_id, before.tail, epoch, before.seq + 1, writer.records, writer.caches,
            list(self._commands.values()), after.tail, self._played_ms, wake_up, self.staged,
        )  # fmt: skip

    def _has_room(self, request: Request, only_quick: bool) -> bool:
        if not isinstance(request, Submit):
            return True
        # Redis recognises an id only once it is stored, so a repeat goes in a later batch.
        if (request.seat, request.id) in self._commands:
            return False
        if only_quick:
            return is_quick(self._writer.encounter, request)
        return sum(map(len, self._writer.records)) < BATCH_BYTES

    def _decide(self, request: Submit) -> Written | Rejected | None:
        command = request.command
        if isinstance(command, Rejected):
            return command
        if isinstance(command, OnHead):
            return None
        try:
            if isinstance(command, Join):
                return self._writer.join(command.name, request.id)
            return self._writer.submit(command, request.seat, request.id)
        except UnreadRolls:
            return None
        except Exception as error:
            return self._refusal(error)

    async def _decide_from_log(
        self, history: History, request: Submit, command: Command
    ) -> Written | Rejected:
        try:
            return await history.submit(self._writer, command, request.seat, request.id)
        except Exception as error:
            self._writer = Writer(self._writer.base, SOURCES)
            return self._refusal(error)

    def _add(self, request: Submit, result: Written | Rejected) -> None:
        ack = None
        if isinstance(result, Rejected):
            self.replies.append((request, result))
        else:
            ack = Ack(result.entry.seq, result.entry.minted)
            self.replies.append((request, ack))
            self._told.append(result)
            # Renaming a fight, or changing its settings, does not make it the one that was played last.
            if type(request.command) is not Configure:
                self._played_ms = result.entry.time_ms
        seat = self._writer.base.table.seats.get(request.seat)
        is_gm = seat is not None and seat.role == "gm"
        self._commands[request.seat, request.id] = Submitted(request.seat, request.id, is_gm, ack)

    def _finish(self) -> "Batch":
        before, after = self._writer.base, self._writer.encounter
        if self._told:
            self.update = Update(before, after, self._told)
            if not self.update.common and (summary := summary_of(after)) != summary_of(before):
                self._writer.caches[SUMMARY] = msgspec.msgpack.encode(summary)
            # A shortcut: to free them later, when they have left the processor's cache, adds 8% to a move.
            if self.update.common and not self._keeps_entries:
                self._told.clear()
        if self._writer.caches:
            self._writer.caches = pack_caches(self._writer.caches)
        return self

    def _refusal(self, error: Exception) -> Rejected:
        if isinstance(error, Rejected):
            # Its traceback would keep this batch, and all that the command built, until the next collection.
            return copy(error)
        logger.error(
            "A command could not be decided", exc_info=error, extra={"encounter": self._encounter_id}
        )
        return Rejected("invalid", "The rules could not work that out, so nothing has changed.")
