"""The Python client, as a bot's author uses it."""

import pytest

from fraylog.client import connect, create
from tests.server.tables import add, move, refusal


async def test_a_bot_sets_up_a_fight_and_looks_back(server):
    links = await create(server.url, server.host_key, ruleset="totte", name="Barn door", options={})
    bert = {"type": "add_combatant", "name": "Bert", "side": "raiders", "sheet": {"weapon": "battle axe"}}
    async with connect(links.gm) as gm, connect(links.player, name="Ann") as ann:
        ack = await gm.send(bert, id="first")
        await gm.send({"type": "assign", "combatant": ack.combatant, "seat": ann.seat})
        await add(gm, "Lurker", hidden=True)
        await ann.sync()
        assert (ann.view["round"], ann.view["phase"], list(ann.view["combatants"])) == (
            0,
            "setup",
            [ack.combatant],
        )
        seen = ann.view["combatants"][ack.combatant]
        assert (seen["name"], seen["side"], seen["at"], seen["out"]) == ("Bert", "raiders", None, False)
        assert seen["stats"] == (await gm.view_at(ack.seq))["combatants"][ack.combatant]["stats"]
        for client, seq in ((ann, ack.seq), (gm, 0), (gm, -1), (gm, 10**6)):
            with refusal("not_found"):
                await client.view_at(seq)
    async with connect(links.gm) as gm, connect(links.spectator) as watcher:
        assert await gm.send(bert, id="first") == ack
        assert (watcher.seat, list(watcher.view["combatants"])) == (None, [ack.combatant])


async def test_each_rejection_has_its_code_and_the_client_goes_on(table):
    gm, ann = table.gm, table.ann
    lurker = await add(gm, "Lurker")
    await gm.send({"type": "start"})
    await gm.send({"type": "update_combatant", "combatant": lurker, "hidden": True})
    for client, command, code in (
        (gm, {"type": "dance"}, "invalid"),
        (ann, move(table.ogre, 1), "forbidden"),
        (table.watcher, {"type": "say", "text": "Boo"}, "forbidden"),
        (ann, move(lurker, 1), "not_found"),
        (gm, {"type": "start"}, "wrong_phase"),
        (gm, {"type": "roll_initiative", "turn": gm.turn - 1}, "stale"),
        (gm, {"type": "undo"}, "would_reveal"),
    ):
        with refusal(code):
            await client.send(command)
    await gm.send({"type": "undo", "confirm": True})
    await gm.send({"type": "pause"})
    with refusal("paused"):
        await ann.send(move(table.bert, 3))
    assert lurker in ann.view["combatants"]


@pytest.mark.parametrize("id", [7, "x" * 65])
async def test_a_bad_id_fails_only_its_command(table, id):
    with refusal("invalid", "id must be text"):
        await table.gm.send(move(table.ogre, 1), id=id)
    await table.gm.send(move(table.ogre, 1))


async def test_a_wrong_key_link_or_address_is_a_rejection(server):
    links = await create(f"{server.url}/#/host/{server.host_key}", f"{server.host_key}\n", ruleset="totte")
    for key in ("wrong", "", "schlüssel", "two\nlines"):
        with refusal("forbidden"):
            await create(server.url, key, ruleset="totte")
    with refusal("unavailable"):
        await create("http://127.0.0.1:x", server.host_key, ruleset="totte")
    for link, code in ((links.player, "invalid"), (links.gm + "x", "forbidden"), (server.url, "invalid")):
        with refusal(code):
            async with connect(link):
                pass
