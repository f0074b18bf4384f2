"""Plays two rooms of the example dungeon with fresh dice, and saves them as docs/replay.html."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from fraylog.client import Client, connect
from tests.support.servers import ServerProcess

SAMPLE = Path(__file__).parents[1] / "docs" / "replay.html"
MOST_ROUNDS = 15


async def fight(gm: Client) -> None:
    await gm.send({"type": "start"})
    while gm.view["next"]["victors"] is None and gm.view["round"] <= MOST_ROUNDS:
        await gm.send({"type": "declare_defaults"})
        await gm.send({"type": "roll_initiative"})
        while gm.view["order"] and gm.view["next"]["victors"] is None:
            await gm.send({"type": "resolve"})
    await gm.send({"type": "end"})


async def walk_east(gm: Client) -> None:
    party = [id for id, each in gm.view["combatants"].items() if each["playable"]]
    doors = {door["ends"][0][0]: id for id, door in gm.view["board"]["doors"].items()}
    for x in (9, 12):
        await gm.send({"type": "move", "combatant": party[0], "to": [x - 1, 9]})
        await gm.send({"type": "set_door", "door": doors[x], "open": True})
    for id, cell in zip(party, ([14, 9], [14, 11], [13, 10]), strict=True):
        await gm.send({"type": "move", "combatant": id, "to": cell})


async def play(server: ServerProcess) -> bytes:
    links = await server.create("low-armour", None, example="dungeon")
    async with connect(links.gm) as gm, server.http(links.spectator) as http:
        # The example is easy for its party, and an even fight makes a better graph.
        for id, each in gm.view["combatants"].items():
            if each["name"].startswith("Skeleton"):
                sheet = {
                    **each["sheet"],
                    "hp": 16,
                    "attacks": [{"name": "sword", "damage": "1d8", "bonus": 2}],
                }
                await gm.send({"type": "update_combatant", "combatant": id, "sheet": sheet})
        await fight(gm)
        await gm.send({"type": "rest"})
        await gm.send({"type": "say", "text": "Something rattles behind the east door."})
        await walk_east(gm)
        await fight(gm)
        return (await http.get("api/table/replay")).raise_for_status().content


with TemporaryDirectory() as folder, ServerProcess(folder) as running:
    print(f"{SAMPLE.name}: {SAMPLE.write_bytes(asyncio.run(play(running))) // 1000} kB")
