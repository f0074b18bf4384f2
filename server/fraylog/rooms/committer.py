"""Carries out the steps of a room's `CommandQueue` against Redis. It alone moves the room's encounter on."""

import asyncio
import logging
from collections.abc import Coroutine, Mapping, Sequence
from typing import Any, Protocol, cast

from fraylog_events.errors import Rejected
from fraylog_events.model.entry import decode_entry
from fraylog_events.timeline.encounter import Encounter
from fraylog_events.timeline.history import History
from fraylog_events.timeline.reader import Reader

from ..compute.lanes import Lane
from ..protocol.refusals import encounter_is_damaged, encounter_is_gone
from ..store.appender import BEHIND, STORED, Ack, Append, Result
from ..store.archive import Excerpt
from ..store.errors import StoreDamaged, StoreFull, StoreUnavailable
from ..store.store import READ_ENTRIES, Tail
from .batches import Batch, is_quick
from .command_queue import CommandQueue, Decide, Load
from .feed import Update
from .member import Member
from .peer_messages import GiveWay, Wake
from .peers import Peers
from .requests import Reply, Request, Submit, Sync
from .services import Services
from .tasks import Tasks

logger = logging.getLogger(__name__)

FIRST_RETRY_S = 0.025
LONGEST_RETRY_S = 0.5
# The limit on their number is bound enough for commands up to this size.
SMALL_BYTES = 4096
LOSSES_BEFORE_ASKING = 2
# For each race that a peer has lost, this node waits this long to let it get its append in.
GIVE_WAY_S = 0.02


class Observer(Protocol):
    """Whoever is told of what has been stored."""

    @property
    def wants_entries(self) -> bool:
        """Whether it has a use for the entries of an update with a common patch."""

    async def render(self, update: Update) -> None:
        """Does the slow part of `tell`, which follows at once. An update with a common patch has none."""

    def tell(self, update: Update | None, replies: Sequence[Reply]) -> None: ...

    async def check_links(self) -> Mapping[Member, Rejected]:
        """Links may have changed. Returns whose waiting commands to refuse; until then, nothing is told."""

    def storing_changed(self, storing: bool) -> None: ...

    def found_peer(self) -> None:
        """Another node has written to the log."""


class Committer:
    """It is one of the appender's sources."""

    # The step under way, and the batch that it has decided.
    _step: Load | Decide
    _batch: Batch

    def __init__(
        self,
        services: Services,
        encounter_id: str,
        encounter: Encounter,
        epoch: bytes,
        history: History,
        lane: Lane,
        tasks: Tasks,
        peers: Peers,
        observer: Observer,
    ) -> None:
        self._services, self._id, self._archive = services, encounter_id, history.archive
        self._history = history
        self._lane, self._tasks, self._peers, self._observer = lane, tasks, peers, observer
        # The log's tail, as far as Redis has confirmed it and the observer has been told.
        self.encounter = encounter
        self._epoch = epoch
        self._queue = CommandQueue()
        self.storing = True
        # The batch was decided in the lane, and waits for the appender.
        self._ready = False
        self._woke_peers = self._closed = False
        self._pause: asyncio.TimerHandle | None = None
        self._retry_s = FIRST_RETRY_S
        self._losses = 0

    def submit(self, request: Request) -> bool:
        """Returns False, and does nothing, if too much is waiting already."""
        queue, limits = self._queue, self._services.limits
        is_large = type(request) is Submit and request.size_bytes > SMALL_BYTES
        if len(queue) >= limits.queued_commands or (is_large and queue.size_bytes >= limits.queued_bytes):
            return False
        if queue.add(request):
            self._services.store.appender.schedule(self)
        return True

    def check(self) -> None:
        """Finds out whether the room is behind, and whether Redis is there."""
        if not self._queue:
            self.submit(Sync())

    def wake(self) -> None:
        """Another node has stored something."""
        self._queue.mark_behind()
        self._resume()

    def doubt_links(self) -> None:
        self._epoch = b""
        self.wake()

    def give_way(self, losses: int) -> None:
        if losses > self._losses:
            self._wait(min(losses * GIVE_WAY_S, 1.0))

    def close(self) -> list[Request]:
        """Returns the requests that have no answer."""
        self._closed = True
        return self._queue.close()

    def prepare(self) -> Append | None:
        if self._pause or self._closed:
            return None
        try:
            if not self._ready and not self._start_step():
                return None
            self._ready, self._woke_peers = False, bool(self._peers)
            return self._batch.as_append(self._epoch, self._peers.wake_up if self._woke_peers else None)
        except Exception as error:
            self._tasks.fail(error)
            return None

    def settle(self, result: Result) -> None:
        if self._closed:
            return
        try:
            if not self.storing:
                self._set_storing(True)
            if result == STORED:
                self._announce()
            elif result == BEHIND:
                self._lose_race()
            elif isinstance(result, list):
                self._tasks.start(self._unless_away(self._recognise(result)))
            else:
                raise cast(StoreDamaged, result)
            self._schedule()
        except Exception as error:
            self._tasks.fail(error)

    def lose(self, error: Exception) -> None:
        if not self._closed:
            self._set_storing(False)
            self._wait(self._retry_s)
            self._retry_s = min(self._retry_s * 2, LONGEST_RETRY_S)
            self._observer.tell(None, self._queue.lost(self._step, is_full=isinstance(error, StoreFull)))
            self.check()

    def _start_step(self) -> bool:
        """Returns whether a batch is decided already."""
        step = self._queue.next_step()
        if step is None:
            return False
        self._step = step
        if isinstance(step, Load):
            self._tasks.start(self._unless_away(self._load(step)))
            return False
        self._batch = Batch(self._id, self.encounter, self._observer.wants_entries)
        # While the lane is busy commands queue in it too, or they could make work for it faster than it works.
        quick = not self._lane.busy and is_quick(self.encounter, step.requests[0])
        if quick and self._batch.decide_several(step.requests, only_quick=True).replies:
            return True
        self._tasks.start(self._unless_away(self._decide_in_lane(step)))
        return False

    async def _unless_away(self, work: Coroutine[Any, Any, None]) -> None:
        try:
            await work
        except StoreUnavailable as error:
            self.lose(error)

    async def _decide_in_lane(self, step: Decide) -> None:
        await self._lane.run_steps(self._batch.decide, self._history, step.requests)
        if await self._batch.stage(self._services.store.parts(self._id)):
            self._ready = True
        else:
            self._lose_race()
        self._services.store.appender.schedule(self)

    async def _recognise(self, reasons: Sequence[int | Rejected | None]) -> None:
        verdicts = await self._lane.run_steps(_with_first_acks, Reader(self._archive), reasons)
        self._queue.recognised(len(self._batch.replies), verdicts)
        self._schedule()

    def _lose_race(self) -> None:
        self._queue.conflicted()
        if self._batch.update:
            self._losses += 1
            self._services.counters.conflicts += 1
            if self._losses >= LOSSES_BEFORE_ASKING:
                self._peers.publish(GiveWay(self._peers.node_id, self._losses))

    def _announce(self) -> None:
        update = self._batch.update
        if update:
            self._losses = 0
            self._services.counters.appends += 1
            if not self._woke_peers and self._peers:
                self._peers.publish(Wake(self._peers.node_id))
        if update and update.common is None:
            self._tasks.start(self._render_and_tell(update))
        else:
            self._tell_batch()

    async def _render_and_tell(self, update: Update) -> None:
        await self._observer.render(update)
        self._tell_batch()
        self._schedule()

    def _tell_batch(self) -> None:
        batch = self._batch
        # An idle room is not to keep the state before its last batch, nor that batch's messages.
        del self._batch, self._step
        self._queue.stored(len(batch.replies))
        self._tell(batch.update, batch.replies)

    def _tell(self, update: Update | None, replies: Sequence[Reply]) -> None:
        if update:
            self.encounter = update.now
        self._observer.tell(update, replies)

    async def _load(self, step: Load) -> None:
        more = True
        while more:
            tail = await self._services.store.read_tail(self._id, self.encounter.seq)
            update = await self._lane.run_steps(self._follow, tail)
            # This comes first, so that a link that was renewed before an entry was made does not get it.
            if tail.epoch != self._epoch:
                self._queue.refuse(await self._observer.check_links())
                self._epoch = tail.epoch
            if update:
                await self._observer.render(update)
                self._tell(update, ())
                self._observer.found_peer()
            more = len(tail.records) == READ_ENTRIES
        self._queue.loaded(step)
        # A full Redis can be read too, so while requests wait, only their append shows that it stores.
        if not self._queue:
            self._set_storing(True)
        self._tell(None, step.replies)
        self._schedule()

    async def _follow(self, tail: Tail) -> Update | None:
        """Raises Rejected if the log does not lead on from the room's encounter."""
        start = self.encounter
        if tail.id is None:
            raise encounter_is_gone()
        if not tail.records or decode_entry(tail.records[0]).id != start.tail:
            logger.warning("A log has lost entries; reading it again", extra={"encounter": self._id})
            raise Rejected("unavailable", "The server is reading this encounter again.")
        if len(tail.records) == 1 and tail.id != start.tail.encode():
            logger.error("A log ends before its last stored entry", extra={"encounter": self._id})
            raise encounter_is_damaged()
        excerpt = Excerpt(self._archive, start.seq + len(tail.records) - 1, tail.records)
        told = [each async for each in History(excerpt).follow(start)]
        return Update(start, told[-1].after, told) if told else None

    def _set_storing(self, storing: bool) -> None:
        if storing != self.storing:
            self.storing, self._retry_s = storing, FIRST_RETRY_S
            self._observer.storing_changed(storing)

    def _schedule(self) -> None:
        if self._queue.has_step:
            self._services.store.appender.schedule(self)

    def _wait(self, seconds: float) -> None:
        if self._pause:
            self._pause.cancel()
        self._pause = asyncio.get_running_loop().call_later(seconds, self._resume)

    def _resume(self) -> None:
        if self._pause:
            self._pause.cancel()
            self._pause = None
        self._services.store.appender.schedule(self)


async def _with_first_acks(
    reader: Reader, reasons: Sequence[int | Rejected | None]
) -> list[Ack | Rejected | None]:
    """A command that was accepted before is given as its entry's seq."""
    return [
        Ack(each, (await reader.entry(each)).minted) if isinstance(each, int) else each for each in reasons
    ]
