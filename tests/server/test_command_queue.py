"""Two rooms' queues on one simulated log, driven through conflicts, lost answers and repeated ids."""

import random
from collections import Counter
from dataclasses import dataclass

import pytest

from fraylog.rooms.batches import Batch
from fraylog.rooms.command_queue import CommandQueue, Load
from fraylog.rooms.requests import Submit, Sync
from fraylog.store.appender import BEHIND, STORED
from fraylog_events.errors import Rejected
from fraylog_events.model.commands import Move, Say
from fraylog_events.model.entry import decode_entry
from tests.support.fights import Fray


@dataclass
class Socket:
    open: bool = True


class Log:
    """What the append script does, in memory."""

    def __init__(self, encounter):
        self.encounter, self.entries, self.acks = encounter, [], {}

    def append(self, batch):
        append = batch.as_append(b"", None)
        known = [self.acks.get(each.id) for each in append.commands]
        if any(known):
            return known
        if append.tail != self.encounter.tail:
            return BEHIND
        if batch.update:
            self.encounter = batch.update.now
            self.entries += map(decode_entry, append.entries)
            self.acks |= {each.id: each.ack for each in append.commands if each.ack}
        return STORED


class SimulatedRoom:
    def __init__(self, log, rng, events):
        self.log, self.rng, self.events = log, rng, events
        self.encounter, self.queue = log.encounter, CommandQueue()
        # Each reply, with the seq that the room had then.
        self.replies = []
        self.step = self.batch = None
        # Appends whose answer was lost, and that may yet reach the log.
        self.late = []

    def act(self, loss_rate):
        if self.late and self.rng.random() < 0.3:
            self.events["late"] += self.log.append(self.late.pop(0)) == STORED
        elif self.step is None:
            self.step = self.queue.next_step()
            if self.step and not isinstance(self.step, Load):
                self.batch = Batch("", self.encounter).decide_several(self.step.requests, only_quick=False)
        else:
            step, self.step = self.step, None
            self._finish(step, self.rng.random() < loss_rate)

    def _finish(self, step, lost):
        if lost:
            self.late += [] if isinstance(step, Load) else [self.batch]
            self._answer(self.queue.lost(step))
        elif isinstance(step, Load):
            self.encounter = self.log.encounter
            self.queue.loaded(step)
            self._answer(step.replies)
        elif (result := self.log.append(self.batch)) == STORED:
            self.encounter = self.log.encounter
            self.queue.stored(len(self.batch.replies))
            self._answer(self.batch.replies)
        elif result == BEHIND:
            self.events["conflict"] += 1
            self.queue.conflicted()
        else:
            self.events["recognised"] += 1
            self.queue.recognised(len(self.batch.replies), result)

    def _answer(self, replies):
        self.replies += [(request, outcome, self.encounter.seq) for request, outcome in replies]


@pytest.mark.parametrize("seed", range(10))
def test_each_id_is_stored_once_and_always_gets_its_first_ack(seed):
    rng, fray, events = random.Random(seed), Fray(), Counter()
    bert = fray.add("Bert", "raiders")
    log = Log(fray.encounter)
    rooms = [SimulatedRoom(log, rng, events) for _ in range(2)]
    sent, stored_before_sync = {room: [] for room in rooms}, {}
    for number in range(1500):
        room, choice = rng.choice(rooms), rng.random()
        if choice < 0.2:
            id = str(
                number if rng.random() < 0.7 else rng.choice([each.id for each in sent[room]] or [number])
            )
            command = rng.choice(
                [Move(bert, (number % 9, 1)), Say(id), Move("nobody", (1, 1)), Rejected("invalid", "")]
            )
            sent[room].append(Submit(Socket(), id, "gm", command))
            room.queue.add(sent[room][-1])
        elif choice < 0.25:
            stored_before_sync[f"sync {number}"] = log.encounter.seq
            room.queue.add(Sync(Socket(), f"sync {number}"))
        elif choice < 0.3:
            room.queue.mark_behind()
        else:
            room.act(loss_rate=0.2)
    while busy := [room for room in rooms if room.queue]:
        rng.choice(busy).act(loss_rate=0)

    seqs = {entry.command_id: entry.seq for entry in log.entries}
    assert len(seqs) == len(log.entries) > 50
    assert min(events[kind] for kind in ("conflict", "recognised", "late")) > 0
    for room in rooms:
        answered = [request.id for request, _, _ in room.replies if not isinstance(request, Sync)]
        assert answered == [each.id for each in sent[room]], "each is answered once, and in order"
        acked = set()
        for request, outcome, seq_then in room.replies:
            if isinstance(outcome, Rejected):
                assert request.id not in acked
            elif isinstance(request, Sync):
                assert seq_then >= stored_before_sync[request.id]
            else:
                assert seqs[request.id] == outcome.seq <= seq_then
                acked.add(request.id)


def test_while_redis_is_away_only_the_commands_of_open_sockets_wait():
    queue = CommandQueue()
    waits, *others = (
        Submit(Socket(), "1", "gm", Say("Hm")),
        Submit(Socket(False), "2", "gm", Say("Hm")),
        Sync(Socket()),
    )
    for request in (waits, *others):
        queue.add(request)
    assert [(request, why.code) for request, why in queue.lost(queue.next_step())] == [
        (each, "unavailable") for each in others
    ]
    assert queue.next_step().requests == [waits]
