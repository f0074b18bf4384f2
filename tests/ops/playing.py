"""A little of everything that a server does, for tests of how it is run."""

import io

import httpx
from PIL import Image

from fraylog.client import connect, create, split_link
from tests.support.servers import bearer


def png(size, seed=0):
    file = io.BytesIO()
    Image.effect_noise(size, 60 + seed).convert("RGB").save(file, "PNG")
    return file.getvalue()


async def call(method, link, path, **request):
    """An HTTP call with a table's link, to the server in that link."""
    async with httpx.AsyncClient(headers=bearer(link), timeout=60) as http:
        response = await http.request(method, f"{split_link(link)[0]}/{path}", **request)
    return response.raise_for_status()


async def set_map(gm, size=(700, 600)):
    """Returns the path of one of its tiles."""
    board = (await call("POST", gm.link, "api/table/maps", content=png(size))).json()
    await gm.send({"type": "set_board", **board})
    return f"api/table/tiles/{board['map']['image']}/0/1/1"


async def fight_a_round(url, host_key):
    """Returns the links of a new encounter, in which a GM and a player have fought one round."""
    links = await create(url, host_key, ruleset="totte", name="Barn door")
    async with connect(links.gm) as gm, connect(links.player, name="Ann") as ann:
        bert = await gm.send({"type": "add_combatant", "name": "Bert", "side": "raiders", "sheet": {}})
        hans = await gm.send({"type": "add_combatant", "name": "Hans", "side": "farmers", "sheet": {}})
        await gm.send({"type": "assign", "combatant": bert.combatant, "seat": ann.seat})
        await gm.send({"type": "start"})
        attack = {"type": "attack", "target": hans.combatant}
        await ann.send({"type": "declare", "combatant": bert.combatant, "feat": attack})
        await gm.send({"type": "roll_initiative"})
        await gm.send({"type": "resolve", "all": True})
        await ann.sync()
        assert ann.view["round"] == 2
    return links
