"""Decides when Python looks for cycles among old objects, which stops every table while it lasts.

Left to itself it would do so several times during one large command. State is immutable and has no cycles, so
there is little to find: closed rooms, and what errors leave behind.
"""

import asyncio
import gc
import sys
from time import monotonic

# Young objects are still collected by themselves, once, in passes of a few milliseconds at most. With the usual
# threshold, the commands that wait for Redis would set off pass after pass, which adds 4% to their cost.
THRESHOLDS = (3000, 2**30, 2**30)
CHECK_S = 1
FULL_PASS_S = 600
# A full pass comes sooner if the number of objects has doubled and grown by this many, which take about 1 GB.
GROWTH_OBJECTS = 15_000_000


def take_over_collection() -> None:
    """For a server that has started, from within its event loop."""
    gc.freeze()
    gc.set_threshold(*THRESHOLDS)
    gc.callbacks.append(_let_other_threads_run)
    _check(monotonic(), sys.getallocatedblocks())


def _let_other_threads_run(phase: str, info: dict[str, int]) -> None:
    """Threads take turns only where Python code runs, and decoding a huge entry is one C call of 40 ms.

    Python 3.11 starts its young passes from within such a call, so any callback there is enough to interrupt it.
    """


def _check(last_pass_at: float, objects_then: int) -> None:
    if (
        monotonic() > last_pass_at + FULL_PASS_S
        or sys.getallocatedblocks() > 2 * objects_then + GROWTH_OBJECTS
    ):
        gc.collect()
        last_pass_at, objects_then = monotonic(), sys.getallocatedblocks()
    asyncio.get_running_loop().call_later(CHECK_S, _check, last_pass_at, objects_then)
