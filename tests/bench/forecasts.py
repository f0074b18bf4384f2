"""Forecasts: a thousand fights on one core, their cost at ten times the combatants, and the wait for first figures."""

import asyncio
import gc
import time
from itertools import cycle, islice
from random import Random
from statistics import median

from fraylog_events.draft import Draft, Mint
from fraylog_events.forecast import play_fights, summarise
from fraylog_events.forecast.dice import RandomDice
from fraylog_events.rules.rulebook import open_rulebook, ruleset_ids
from fraylog_events.turns import turn_model
from tests.bench.fights import batch, fight
from tests.bench.report import progress, show
from tests.bench.rig import FRAYLOG, Rig
from tests.support.fights import Fray

FIGHTS = 1000
TARGET_S, LONG_TARGET_S = 2, 15
# A fight that lasts more rounds than this on average is a long one.
LONG_ROUNDS = 15
ROUNDS_COMPARED = 3
TARGET_TIMES = 12
TARGET_FIRST_MS = 500
BRAWLS = (("Goblin", "Bandit"), ("Ogre", "Veteran"))


def skirmish(ruleset, per_side, *, walls=False):
    """Two ranks of the ruleset's first four ready-made combatants, eleven cells apart."""
    fray, rows = Fray(ruleset), per_side + 12
    sheets = [each.sheet for each in open_rulebook(ruleset).ruleset.presets[:4]]
    fences = [[[10, y], [10, y + 5]] for y in range(0, rows, 7)] + [
        [[13, y], [14, y + 2]] for y in range(3, rows, 6)
    ]
    fray.do("set_board", columns=24, rows=rows, walls=fences if walls else [])
    arrivals = (
        {"type": "add_combatant", "name": f"{side} {n}", "side": side, "at": [x, 4 + n], "sheet": sheet}
        for side, x in (("west", 6), ("east", 17))
        for n, sheet in enumerate(islice(cycle(sheets), per_side))
    )
    fray.send(batch(arrivals))
    return fray.fight


def _played(ruleset, start, fights):
    """The seconds of CPU that a thousand fights take, and their mean length."""
    # As in a worker.
    gc.freeze()
    began = time.process_time()
    tally = play_fights(open_rulebook(ruleset), start, fights, Random(1))
    return (time.process_time() - began) * FIGHTS / fights, summarise(start, tally).rounds.value


def brawl(west, east):
    """Four of one of d20's monsters against four of another, six cells apart."""
    fray = Fray("d20")
    monsters = {each.name: each.value for each in open_rulebook("d20").compendium("bestiary").load()}
    for name, x in ((west, 6), (east, 12)):
        for y in (2, 4, 6, 8):
            fray.do("add_combatant", **monsters[name] | {"name": name, "side": name, "at": [x, y]})
    return fray.fight


def _starts():
    for ruleset in ruleset_ids():
        yield f"{ruleset}, in the open", ruleset, skirmish(ruleset, 4)
        yield f"{ruleset}, among walls", ruleset, skirmish(ruleset, 4, walls=True)
    for west, east in BRAWLS:
        yield f"d20, {west} against {east}", "d20", brawl(west, east)


def _thousand(options):
    rows = []
    for name, ruleset, start in _starts():
        progress(f"forecasts: {name}")
        seconds, rounds = _played(ruleset, start, options.size(FIGHTS, 10))
        rows.append((name, rounds, seconds, LONG_TARGET_S if rounds > LONG_ROUNDS else TARGET_S))
    show("1,000 fights of four against four", ("", "rounds", "seconds", "at most"), rows)
    return {name: {"rounds": rounds, "seconds": seconds} for name, rounds, seconds, _ in rows}


def _first_rounds_ms(ruleset, start, fights):
    dice, model, began = RandomDice(Random(1)), turn_model(start), time.process_time()
    for _ in range(fights):
        draft = Draft(start, open_rulebook(ruleset), dice, Mint(b"", ""))
        model.open_round(draft)
        for _ in range(ROUNDS_COMPARED):
            model.play_round(draft)
    return (time.process_time() - began) * 1000 / fights / ROUNDS_COMPARED


def _scaling(options):
    """Larger fights last longer, so only the first rounds are compared: closing in, and the first blows."""
    rows = []
    for ruleset in ruleset_ids():
        sizes = (options.size(10, 2), options.size(100, 20))
        costs = [_first_rounds_ms(ruleset, skirmish(ruleset, n), options.size(1000, 20) // n) for n in sizes]
        rows.append((ruleset, *costs, costs[1] / costs[0], TARGET_TIMES))
    show("a round of a forecast, in ms", ("", "20 combatants", "200", "times", "at most"), rows)
    return {name: times for name, _, _, times, _ in rows}


async def _first_figures_ms(server, count):
    async with fight(server, count) as (_, gm):
        arrived, began = asyncio.Event(), time.perf_counter()
        asking = asyncio.create_task(gm.ask({"type": "forecast", "interim": True}, lambda *_: arrived.set()))
        waiting = asyncio.create_task(arrived.wait())
        done, _ = await asyncio.wait([asking, waiting], return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
        asking.cancel()
        return (time.perf_counter() - began) * 1000


def _first_figures(options):
    """Each is the first forecast of a server that has been up for a few seconds."""
    found = {}
    for count in (8, 80):
        waits = []
        for _ in range(options.runs):
            with Rig(FRAYLOG, options) as rig:
                time.sleep(options.size(3, 0))
                waits.append(asyncio.run(_first_figures_ms(rig.server, count)))
        found[f"{count} combatants"] = median(waits)
    show("first figures", ("", "ms", "at most"), [(*each, TARGET_FIRST_MS) for each in found.items()])
    return found


def measure(options):
    return {"thousand": _thousand(options), "times": _scaling(options), "first_ms": _first_figures(options)}
