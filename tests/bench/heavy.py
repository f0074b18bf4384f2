"""The heaviest things that one table, seat or visitor can do within the default limits.

`neighbour.py` runs this as a program. It prints each load's name as it begins it.
"""

import asyncio
import os
import random
import sys
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import msgpack

from fraylog.protocol.messages import Kind
from tests.bench.fights import ROUND, batch, noisy_map
from tests.server.tables import Wire, framed, wire
from tests.support.servers import Reachable

MOST = 500
ACT = {"type": "act", "effect": "harm", "roll": "+".join(["4d6kh3"] * 10), "amount": "+".join(["9d10!"] * 10)}
ACTS = [{**ACT, "name": f"Spell {n}"} for n in range(50)]
ANSWERS = (Kind.ACK, Kind.REJECTED, Kind.ANSWER, Kind.BYE, Kind.WELCOME)


class Table(Wire):
    """A GM's socket, which decodes no patch, so that the load is the server's and not this process's."""

    count = 0

    async def reply(self):
        while (data := await self.socket.recv())[1] not in ANSWERS:
            pass
        if data[1] in (Kind.ANSWER, Kind.WELCOME):
            return None
        kind, *rest = msgpack.unpackb(data)
        if kind != Kind.ACK:
            raise RuntimeError(f"A load was refused: {rest}")
        return rest[1:]

    async def all(self, kind, bodies):
        """Sends them at once, and returns the last reply."""
        for body in bodies:
            self.count += 1
            await self.send(type=kind, id=str(self.count), **{"query" if kind == "ask" else kind: body})
        return [await self.reply() for _ in bodies][-1]

    async def do(self, *commands):
        return [await self.all("command", [command]) for command in commands][-1]

    async def query(self, *queries):
        for query in queries:
            await self.all("ask", [query])


@asynccontextmanager
async def join(server, link, **more):
    async with wire(server) as socket:
        table = Table(socket.socket)
        await table.send(type="hello", token=link.rpartition("/")[2], **more)
        await table.reply()
        yield table


@asynccontextmanager
async def new_table(server):
    links = await server.create()
    async with join(server, links.gm) as gm:
        await gm.do({"type": "set_board", "columns": 2000, "rows": 2000})
        yield links, gm


async def muster(gm, count, **more):
    """Two ranks that face each other. Returns their ids."""
    arrivals = [
        {"type": "add_combatant", "name": f"Fighter {n}", "side": "ab"[n % 2], "at": [n // 2, n % 2], **more}
        for n in range(count)
    ]
    return [id for at in range(0, count, 50) for id in (await gm.do(batch(arrivals[at : at + 50])))[1]]


async def download(server, links, *paths):
    async with server.http(links.gm) as http:
        return [(await http.get(path)).raise_for_status().content for path in paths][-1]


async def use_everything(server, links, gm, seq, ids):
    """Every query and route that works on the whole fight. `seq` is an early entry that can be dropped."""
    attack = {"combatant": ids[0], "feat": {"type": "attack", "target": ids[1]}}
    amend = {"type": "amend", "seq": seq, "drop": True, "confirm": True}
    yield "queries"
    await gm.query(*({"type": type} for type in ("log", "actions", "timeline", "steps", "branches", "recap")))
    await gm.query({"type": "aim", "combatant": ids[0]}, {"type": "preview", "command": amend})
    yield "odds and a forecast"
    await gm.query({"type": "odds", **attack}, {"type": "forecast", "fights": 1})
    yield "undo, redo and a correction"
    last, *_ = await gm.do({"type": "undo", "confirm": True}, {"type": "redo", "confirm": True}, amend)
    yield "stepping through history"
    await gm.query(*({"type": "moment", "seq": last - back, "step": -1} for back in range(5)))
    await gm.all("ask", [{"type": "view_at", "seq": last - back % 5} for back in range(20)])
    yield "people joining"
    async with AsyncExitStack() as stack:
        await asyncio.gather(
            *[
                stack.enter_async_context(join(server, each))
                for each in [links.gm] * 4 + [links.spectator] * 20
            ]
        )
    yield "a replay file"
    await download(server, links, "api/table/replay")
    yield "rosters, export and import"
    export = await download(
        server, links, "api/table/roster?format=json", "api/table/roster", "api/table/export"
    )
    async with server.http(server.host_key) as host, server.http(links.gm) as http:
        (await host.post("api/import", content=export)).raise_for_status()
        yield "copy, next fight and delete"
        for route in ("copy", "next"):
            (await http.post(f"api/table/{route}", json={})).raise_for_status()
        (await host.delete(f"api/encounters/{links.id}")).raise_for_status()


async def drawings(server):
    rng = random.Random(1)
    async with new_table(server) as (links, gm):
        yield "drawing"
        ids = await muster(gm, 2)
        first, *_ = await gm.do({"type": "start"}, {"type": "move", "combatant": ids[0], "to": [0, 2]})
        for _ in range(MOST // 100):
            lines = [[[rng.uniform(0, 50), rng.uniform(0, 50)] for _ in range(500)] for _ in range(100)]
            await gm.do(
                batch({"type": "draw", "drawing": {"shape": "line", "points": each}} for each in lines)
            )
        for x in range(300):
            await gm.do({"type": "move", "combatant": ids[0], "to": [x % 2, 2]})
        async for name in use_everything(server, links, gm, first, ids):
            yield name


async def combatants(server):
    async with new_table(server) as (links, gm):
        yield "adding them"
        ids = await muster(gm, MOST, sheet={"acts": ACTS[:10]}, notes="Note. " * 600)
        first, *_ = await gm.do({"type": "start"}, {"type": "move", "combatant": ids[0], "to": [0, 2]})
        yield "50 changes of options"
        await gm.do(batch({"type": "set_options", "options": {"slow_rate": 5 + n % 2}} for n in range(50)))
        yield "a round"
        await gm.do(*ROUND)
        for x in range(300):
            await gm.do({"type": "move", "combatant": ids[0], "to": [x % 2, 2]})
        async for name in use_everything(server, links, gm, first, ids):
            yield name


async def long_log(server):
    async with new_table(server) as (links, gm):
        yield "bursts of commands"
        ids = await muster(gm, 20)
        first, *_ = await gm.do({"type": "start"}, {"type": "move", "combatant": ids[0], "to": [0, 2]})
        await gm.all(
            "command", [{"type": "move", "combatant": ids[1], "to": [x % 9, 3]} for x in range(1900)]
        )
        await gm.do({"type": "amend", "seq": first + 1, "drop": True})
        await asyncio.sleep(1)
        async for name in use_everything(server, links, gm, first, ids):
            yield name


async def fog(server):
    async with new_table(server) as (links, gm), join(server, links.spectator), server.http(links.gm) as http:
        yield "a map"
        placed = (await http.post("api/table/maps", content=noisy_map(9))).json()
        await gm.do({"type": "set_board", "map": {**placed["map"], "cell_px": 1.5}})
        yield "100,000 strips"
        for start in range(0, 200, 40):
            stripes = [[x, 0, 1, 1000] for x in range(start, start + 40, 2)]
            await gm.do({"type": "paint_fog", "rectangles": stripes, "cover": True})
        yield "tiles"
        async with server.http(links.spectator) as watcher:
            tiles = [
                f"api/table/tiles/{placed['map']['image']}/{tile}"
                for tile in ("0/0/0", "0/1/0", "2/0/0", "3/0/0")
            ]
            for response in await asyncio.gather(*map(watcher.get, tiles)):
                response.raise_for_status()


async def dungeon(server):
    rng = random.Random(1)
    async with new_table(server) as (links, gm), join(server, links.spectator):
        yield "setting them"
        ids = await muster(gm, 64, playable=True)
        corners = [(rng.uniform(2, 400), rng.uniform(4, 400)) for _ in range(60_000)]
        walls = [[[x, y], [x + rng.uniform(-1, 1), y + rng.uniform(-1, 1)]] for x, y in corners]
        await gm.do({"type": "set_board", "walls": walls, "sight": True})
        first, *_ = await gm.do({"type": "start"}, {"type": "move", "combatant": ids[0], "to": [0, 2]})
        yield "moves, sight and ways"
        for n in range(260):
            await gm.do({"type": "move", "combatant": ids[2], "to": [n, 20 + n]})
        await gm.query({"type": "way", "combatant": ids[0], "to": [300, 300]})
        async for name in use_everything(server, links, gm, first, ids):
            yield name


async def crowd(server):
    async with new_table(server) as (links, gm), AsyncExitStack() as stack:
        yield "200 seats and 1,000 spectators"
        ids = await muster(gm, 100)
        for n in range(199):
            await stack.enter_async_context(join(server, links.player, name=f"Player {n}"))
        for _ in range(10):
            await asyncio.gather(
                *[stack.enter_async_context(join(server, links.spectator)) for _ in range(100)]
            )
        yield "a round and signals"
        await gm.do({"type": "start"}, *ROUND)
        ruler = {"type": "ruler", "points": [[x, 9] for x in range(100)]}
        for signal in [ruler, {"type": "drag", "combatant": ids[0], "at": [3, 3]}] * 50:
            await gm.send(type="signal", signal=signal)
        await gm.query({"type": "recap"})
        yield "sending them away"
        await gm.query({"type": "renew_link", "link": "spectator"})


async def nonsense(server):
    async with new_table(server) as (links, gm):
        yield "large messages"
        for filling in ([[]] * 900_000, [{"a": [1]}] * 180_000, [[1, 2]] * 300_000):
            for command in (
                {"type": "set_options", "options": {"x": filling}},
                {"type": "move", "x": filling},
            ):
                with suppress(RuntimeError):
                    await gm.do(command)
        yield "a flood of small messages"
        async with join(server, links.spectator) as watcher:
            watcher.socket.transport.write(
                framed({"type": "ask", "id": "1", "query": {"type": "none"}}) * 5000
            )
            await watcher.socket.wait_closed()


async def visitor(server):
    async with server.http() as http:
        yield "sheets of 50 acts"
        await asyncio.gather(
            *[http.post("api/rulesets/totte/stats", json={"sheet": {"acts": ACTS}}) for _ in range(50)]
        )
        yield "large bodies"
        await asyncio.gather(
            *[http.post("api/rulesets/totte/stats", json={"sheet": {"x": [[]] * 60_000}}) for _ in range(5)]
        )
        yield "the page and the rulesets"
        rulesets = [f"api/rulesets/{each['id']}" for each in (await http.get("api/rulesets")).json()]
        await asyncio.gather(*map(http.get, [*rulesets, "", "metrics", "healthz"] * 10))


LOADS = {
    "500 long drawings": drawings,
    "500 combatants": combatants,
    "a long log": long_log,
    "fog": fog,
    "60,000 walls": dungeon,
    "a crowd": crowd,
    "nonsense": nonsense,
    "a visitor": visitor,
}


async def main(url, names):
    server = Reachable()
    server.url = url
    for name in names:
        async for part in LOADS[name](server):
            print(f"{name}: {part}", flush=True)


if __name__ == "__main__":
    # It shares a core with the process that times the quiet table, and must give way to it.
    os.nice(19)
    asyncio.run(main(sys.argv[1], sys.argv[2:]))
