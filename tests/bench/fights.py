"""Fights of any size and length, played through the Python client as a group would play them."""

import asyncio
import io
import math
import time
from contextlib import asynccontextmanager
from itertools import cycle, islice
from statistics import median

from PIL import Image

from fraylog.client import connect

SIDES = ("north", "south")
MOVERS = 20
ROUND = ({"type": "declare_defaults"}, {"type": "roll_initiative"}, {"type": "resolve", "all": True})
PATIENCE_S = 300


async def timed(awaitable):
    """Milliseconds."""
    start = time.perf_counter()
    await awaitable
    return (time.perf_counter() - start) * 1000


async def usually(act, repeats):
    """The median milliseconds of `act(number)`."""
    return median([await timed(act(number)) for number in range(repeats)])


def batch(commands):
    return {"type": "batch", "commands": list(commands)}


def _place(index):
    """Pairs of ranks that face each other."""
    pair, side = divmod(index, 2)
    return [4 + pair // 10 * 4 + side, 2 + pair % 10]


def step_back(gm, number):
    """A move that differs from the last few."""
    return {"type": "move", "combatant": next(iter(gm.view["combatants"])), "to": [number % 3, 2]}


def noisy_map(megapixels):
    """A square JPEG."""
    side_px, buffer = round(math.sqrt(megapixels) * 1000), io.BytesIO()
    Image.effect_noise((side_px // 8,) * 2, 40).resize((side_px,) * 2).convert("RGB").save(buffer, "JPEG")
    return buffer.getvalue()


def full_fog(board):
    """Every other column: as many edges as fog can have."""
    stripes = [[x, 0, 1, board["rows"]] for x in range(0, board["columns"], 2)]
    return {"type": "paint_fog", "rectangles": stripes, "cover": True}


def lift_fog(number):
    return {"type": "paint_fog", "rectangles": [[number * 2, 0, 2, 2]], "cover": False}


@asynccontextmanager
async def fight(server, count, ruleset="totte"):
    """Links and a GM, in round 1, with `count` combatants who have the sheets of the ruleset's example."""
    async with server.http() as http:
        example = (await http.get(f"api/rulesets/{ruleset}")).json()["examples"][0]["id"]
    async with connect((await server.create(ruleset, example=example)).gm) as gm:
        sheets = [each["sheet"] for each in gm.view["combatants"].values()]
    links = await server.create(ruleset)
    async with connect(links.gm, patience_s=PATIENCE_S) as gm:
        arrivals = (
            {"name": f"Fighter {n + 1}", "side": SIDES[n % 2], "at": _place(n), "sheet": sheet, "open": True}
            for n, sheet in enumerate(islice(cycle(sheets), count))
        )
        await gm.send({"type": "set_board", "columns": 60, "rows": 60})
        await gm.send(batch({"type": "add_combatant", **each} for each in arrivals))
        await gm.send({"type": "start"})
        yield links, gm


async def fill_start_page(server, count):
    async with server.http(server.host_key) as host:
        for number in range(count):
            wish = {"name": f"Fight {number + 1}", "ruleset": "totte", "example": "toll-bridge"}
            (await host.post("api/encounters", json=wish)).raise_for_status()


def _round(ids):
    """Moves, a word, a misclick that is undone, the round itself, and healing so that the fight goes on."""
    for index, id in enumerate(ids[:MOVERS]):
        x, y = _place(index)
        yield {"type": "move", "combatant": id, "to": [x + (1 if index % 2 else -1), y]}
        yield {"type": "move", "combatant": id, "to": [x, y]}
    yield {"type": "say", "text": "Hold the line!"}
    yield {"type": "harm", "combatant": ids[0], "amount": 1}
    yield {"type": "undo"}
    yield from ROUND
    yield batch({"type": "set_wounds", "combatant": id, "wounds": []} for id in ids)


async def play_until(gm, entries):
    """Plays whole rounds until the log has at least that many entries."""
    ids = list(gm.view["combatants"])
    while gm.seq < entries:
        await asyncio.gather(*map(gm.send, _round(ids)))


async def correction(gm, back):
    """An amend that gives a combatant a wound, about that many entries ago."""
    first = (await gm.ask({"type": "timeline"}))["marks"][0]["seq"]
    moment = await gm.ask({"type": "moment", "seq": max(first, gm.seq - back)})
    harm = {"type": "harm", "combatant": next(iter(gm.view["combatants"])), "amount": 1}
    return {"type": "amend", "after": moment["seq"], "insert": harm, "confirm": True}
