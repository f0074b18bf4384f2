"""What a long log costs: each figure should be at most twice that of a short one."""

import asyncio
import gc
import random
import tracemalloc
from statistics import median

from fraylog.client import connect
from fraylog.store.store import open_store
from fraylog_events.timeline import History
from tests.bench.fights import correction, fight, play_until, step_back, timed, usually
from tests.bench.report import progress, show_sizes
from tests.bench.rig import FRAYLOG, Rig

COMBATANTS = 20
AMEND_BACK = 1000


def measure(options):
    found = {}
    for entries in (1000, options.size(100_000, 2000)):
        progress(f"history: playing {entries:,} entries")
        with Rig(FRAYLOG, options) as rig:
            found[f"{entries:,} entries"] = asyncio.run(_measure(rig, options, entries))
    show_sizes("history", found, *found.values())
    return found


async def _visit(link):
    """Milliseconds to the welcome."""
    visit = connect(link)
    ms = await timed(visit.__aenter__())
    await visit.__aexit__(None, None, None)
    return ms


async def _measure(rig, options, entries):
    repeats = options.size(41, 5)
    async with (
        fight(rig.server, COMBATANTS) as (links, gm),
        fight(rig.server, COMBATANTS) as (other, neighbour),
    ):
        await play_until(gm, entries)
        rig.begin(f"history-{entries}")
        figures = await _travel(links, gm, repeats)
        figures["room's state, KB"] = await _held_kb(rig.redis_url, links.id)
        figures |= await _amend(gm, neighbour, options.size(3, 1))
        rig.end()
    loads = []
    for _ in range(options.size(5, 1)):
        rig.restart()
        # The first room of a process also pays for importing its ruleset.
        await _visit(other.gm)
        loads.append(await _visit(links.gm))
    return {**figures, "load after a restart, ms": median(loads)}


async def _travel(links, gm, repeats):
    seqs = random.Random(0).sample(range(1, gm.seq), repeats)
    return {
        "undo, ms": await usually(lambda _: gm.send({"type": "undo"}), repeats),
        "redo, ms": await usually(lambda _: gm.send({"type": "redo"}), repeats),
        "seek, ms": await usually(lambda n: gm.ask({"type": "moment", "seq": seqs[n]}), repeats),
        "view_at, ms": await usually(lambda n: gm.view_at(seqs[n]), repeats),
        "join, ms": median([await _visit(links.gm) for _ in range(repeats)]),
    }


async def _held_kb(redis_url, encounter_id):
    """The Encounter that a room holds, loaded here: a process's resident memory is too coarse to show it."""
    async with open_store(redis_url) as store:
        history = History(store.archive(encounter_id))
        tracemalloc.start()
        encounter = await history.load()
        gc.collect()
        held, _ = tracemalloc.get_traced_memory()
        del encounter
        gc.collect()
        freed = held - tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
    return freed / 1024


async def _slowest_move(neighbour, work):
    """How long `work` takes, and the slowest move in another room meanwhile."""
    task, delays = asyncio.create_task(timed(work)), []
    while not task.done():
        delays.append(await timed(neighbour.send(step_back(neighbour, len(delays)))))
    return task.result(), max(delays)


async def _amend(gm, neighbour, repeats):
    amend, runs = await correction(gm, AMEND_BACK), []
    for _ in range(repeats):
        runs.append(await _slowest_move(neighbour, gm.send(amend)))
        await gm.send({"type": "undo"})
    _, at_rest = await _slowest_move(neighbour, asyncio.sleep(0.5))
    return {
        f"amend {AMEND_BACK:,} back, ms": median(ms for ms, _ in runs),
        "slowest move in another room meanwhile, ms": max(ms for _, ms in runs),
        "slowest move there at rest, ms": at_rest,
    }
