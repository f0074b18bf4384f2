"""Real dice outlast an undo and an import, through real sockets and Redis."""

from fraylog.client import connect
from tests.files.test_export_routes import imported
from tests.server.tables import add


async def last_roll(gm):
    cards = (await gm.ask({"type": "log"}))["cards"]
    (roll,) = [card for card in cards if card.get("checks")][-1]["checks"][0]["rolls"]
    return roll["faces"], roll["entered"]


async def test_a_blow_that_is_struck_again_meets_its_real_dice(server):
    links = await server.create(ruleset="brp")
    async with connect(links.gm) as gm, server.http(links.gm) as http:
        orc, first, second = [await add(gm, name, name) for name in ("Orc", "Hans", "Greta")]
        blow = {"type": "perform", "combatant": orc, "feat": {"type": "attack", "target": first}}
        await gm.send({**blow, "real_dice": "everyone"})
        (request,) = gm.view["next"]["rolls"]
        await gm.send({"type": "roll", "faces": {request["id"]: [97]}})
        for _ in range(2):
            await gm.send({"type": "undo"})
        data = (await http.get("api/table/export")).content
        await gm.send(blow)
        assert await last_roll(gm) == ([97], 1)
    async with connect((await imported(server, data))["gm"]) as gm:
        await gm.send({**blow, "feat": {"type": "attack", "target": second}})
        assert await last_roll(gm) == ([97], 1)
        await gm.send(blow)
        assert (await last_roll(gm))[1] == 0
