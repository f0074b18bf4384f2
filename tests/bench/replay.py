"""Reading, decoding and folding a log of moves: Fraylog from Redis, `eventsourcing` from memory."""

import asyncio
import gc
import json
import subprocess
import time
from contextlib import contextmanager

import uvloop
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from fraylog.store.store import open_store
from fraylog_events.evolve import evolve_all
from fraylog_events.model.commands import Move
from fraylog_events.model.entry import decode_entry
from fraylog_events.model.state import GM_SEAT, Fight
from tests.bench.rig import FRAYLOG, SERVER_CORE, Rig, on_core
from tests.bench.tools import JS, node
from tests.support.fights import Fray

ENCOUNTER = "replayed"
PRINT_COMBATANTS = """
import { COMBATANTS, combatant, times } from "./game.js";
console.log(JSON.stringify(times(COMBATANTS, combatant)));
"""


class Battle(Aggregate):
    def __init__(self, combatants):
        self.combatants = combatants

    @event("Moved")
    def move(self, index, x, y):
        combatant = self.combatants[index]
        combatant["x"], combatant["y"] = x, y


async def _with_store(url, work):
    async with open_store(url) as store:
        return await work(store)


def _fraylog(url, combatants, moves):
    fray = Fray("totte")
    ids = [fray.add(each["name"], each["side"], weapon=each["weapon"]) for each in combatants]

    def write(writer):
        for number, (index, x, y) in enumerate(moves):
            writer.submit(Move(ids[index], (x, y)), GM_SEAT, f"{number:08x}")

    fray.write(write)
    asyncio.run(_with_store(url, lambda store: store.write(ENCOUNTER, 1, fray.archive.records, {})))

    async def fold(store):
        fight = Fight()
        async for records in store.read_log(ENCOUNTER):
            for record in records:
                fight = evolve_all(fight, decode_entry(record).events)
        return [fight.combatants[id].at for id in ids]

    return lambda: uvloop.run(_with_store(url, fold))


def _eventsourcing(combatants, moves):
    application, battle = Application(), Battle(combatants)
    for move in moves:
        battle.move(*move)
    application.save(battle)
    return lambda: [(each["x"], each["y"]) for each in application.repository.get(battle.id).combatants]


@contextmanager
def logs(options, count):
    """Writes both logs, and gives a function that times a contender's replay of its own."""
    printed = subprocess.check_output([node(), "--input-type=module", "-e", PRINT_COMBATANTS], cwd=JS)
    combatants = json.loads(printed)
    moves = [(n % len(combatants), n % 97, n % 89) for n in range(count)]
    ends = list({index: (x, y) for index, x, y in moves}.values())
    with Rig(FRAYLOG, options) as rig:
        ours = _fraylog(rig.redis_url, combatants, moves)
        theirs = None if options.only_fraylog else _eventsourcing(combatants, moves)

        def run(contender):
            seconds = 0
            for _ in range(options.turns):
                yield
                gc.collect()
                with on_core(SERVER_CORE):
                    start = time.perf_counter()
                    places = (ours if contender is FRAYLOG else theirs)()
                    seconds += time.perf_counter() - start
                if places != ends:
                    raise RuntimeError(f"{contender.name} replayed to {places}, not to {ends}.")
            return {"moves": {"entries_per_s": options.turns * count / seconds}}

        yield run
