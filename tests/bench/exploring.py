"""Six players who explore a cave, through the Python client."""

import math
import random
from contextlib import AsyncExitStack

import psutil

from fraylog.client import connect
from fraylog_events.model.ground import includes
from tests.support.dungeons import cave, cave_floor

PLAYERS, MONSTERS, MOVES = 6, 20, 100


async def segments(watch, count):
    side, rng, links = round(1.5 * math.sqrt(count)), random.Random(0), await watch.server.create()
    server = psutil.Process(watch.server.process.pid)
    async with AsyncExitStack() as stack:
        gm = await stack.enter_async_context(connect(links.gm))
        board = {
            "type": "set_board",
            "columns": side,
            "rows": side,
            "walls": cave(side, count),
            "sight": True,
        }
        await watch.once("set the walls", gm.send(board))
        party = {}
        for number, (x, y) in enumerate(cave_floor(side, count, PLAYERS + MONSTERS)):
            team = "party" if number < PLAYERS else "monsters"
            added = await gm.send(
                {"type": "add_combatant", "name": "A", "side": team, "at": [x - 0.5, y - 0.5]}
            )
            if number < PLAYERS:
                party[added.minted[0]] = player = await stack.enter_async_context(
                    connect(links.player, name=f"P{number}")
                )
                await gm.send({"type": "assign", "combatant": added.minted[0], "seat": player.seat})
        await gm.send({"type": "start"})

        async def a_move(cells):
            while True:
                id = rng.choice(list(party))
                (x, y), turn = gm.view["combatants"][id]["at"], rng.uniform(0, math.tau)
                to = [x + round(cells * math.cos(turn)), y + round(cells * math.sin(turn))]
                if includes(gm.view["board"]["seen"]["party"]["explored"], to[0] + 0.5, to[1] + 0.5):
                    question = {"combatant": id, "to": to}
                    way = await watch.once(f"way of {cells}", party[id].ask({"type": "way", **question}))
                    if way["way"]:
                        return party[id], {"type": "move", **question}

        for cells in (1, 6):
            for _ in range(MOVES):
                player, command = await a_move(cells)
                before = sum(server.cpu_times()[:2])
                await watch.once(f"move of {cells}", player.send(command))
                await gm.sync()
                watch.totals[f"move of {cells}, mean server CPU"] += (
                    (sum(server.cpu_times()[:2]) - before) * 1000 / MOVES
                )
        await watch.often(
            "draw a wall", lambda n: gm.send({"type": "edit_walls", "walls": [[[n, 0], [n, 1]]]})
        )
