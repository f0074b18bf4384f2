"""Decides when Python looks for cycles among old objects, which stops every table while it lasts.

Left to itself it would do so several times during one large command. State is immutable and has no cycles, so
there is little to find: closed rooms, and what errors leave behind.
"""

import asyncio
import gc
import sys
from time import monotonic

from fraylog.compute.threads import unfinished_jobs
from fraylog.rooms.services import Counters

# Young objects are still collected by themselves, once, in passes of a few milliseconds at most. With the usual
# threshold, the commands that wait for Redis would set off pass after pass, which adds 4% to their cost.
THRESHOLDS = (3000, 2**30, 2**30)
# A job can make thousands of long lists, and one pass over all of them would take 25 ms.
THRESHOLD_DURING_JOBS = 500
# Old objects that are freed count against the threshold, so with it alone the young would pile up for passes of 15 ms.
CHECK_S = 0.25
# A full pass is due this often, and then waits until nobody has sent a command for a while.
FULL_PASS_S = 600
LULL_S = 60
# A closed room can hold much memory in few objects, so a server that is never quiet waits no longer than this.
LONGEST_WAIT_S = 4 * 3600
# It does not wait if the number of objects has doubled and grown by this many, which take about 1 GB.
GROWTH_OBJECTS = 15_000_000


class Schedule:
    """Says when to make a full pass."""

    def __init__(self, now: float, objects: int) -> None:
        self._commands, self._active_at = 0, now
        self.passed(now, objects)

    def passed(self, now: float, objects: int) -> None:
        self._passed_at, self._objects = now, objects

    def is_due(self, now: float, objects: int, commands: int) -> bool:
        """`commands` counts all that the server has been sent."""
        if commands != self._commands:
            self._commands, self._active_at = commands, now
        wait_s = FULL_PASS_S if now > self._active_at + LULL_S else LONGEST_WAIT_S
        return now > self._passed_at + wait_s or objects > 2 * self._objects + GROWTH_OBJECTS


def take_over_collection(counters: Counters) -> None:
    """For a server that has started, from within its event loop."""
    gc.freeze()
    gc.set_threshold(*THRESHOLDS)
    gc.callbacks.append(_let_other_threads_run)
    _check(Schedule(monotonic(), sys.getallocatedblocks()), counters)


def _let_other_threads_run(phase: str, info: dict[str, int]) -> None:
    """Threads take turns only where Python code runs, and decoding a huge entry is one C call of 40 ms.

    Python 3.11 starts its young passes from within such a call, so any callback there is enough to interrupt it.
    """
    gc.set_threshold(THRESHOLD_DURING_JOBS if unfinished_jobs else THRESHOLDS[0])


def _check(schedule: Schedule, counters: Counters) -> None:
    gc.collect(0)
    if schedule.is_due(monotonic(), sys.getallocatedblocks(), counters.commands):
        gc.collect()
        schedule.passed(monotonic(), sys.getallocatedblocks())
    asyncio.get_running_loop().call_later(CHECK_S, _check, schedule, counters)
