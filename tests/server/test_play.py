"""A fight through real sockets, as the Python client sees it."""

import pytest

from fraylog.client import Rejected, connect


async def test_a_round_from_first_combatant_to_undo(server):
    links = await server.create()
    async with (
        connect(links.gm) as gm,
        connect(links.player, name="Ann") as ann,
        connect(links.spectator) as watcher,
    ):
        sheet = {"weapon": "battle axe"}
        bert = (
            await gm.send({"type": "add_combatant", "name": "Bert", "side": "raiders", "sheet": sheet})
        ).combatant
        hans = (await gm.send({"type": "add_combatant", "name": "Hans", "side": "farmers"})).combatant
        await gm.send({"type": "assign", "combatant": bert, "seat": ann.seat})
        started = await gm.send({"type": "start"})
        await ann.send({"type": "declare", "combatant": bert, "feat": {"type": "attack", "target": hans}})
        assert ann.view["combatants"][bert]["feat"]["target"] == hans
        assert "sheet" not in ann.view["combatants"][hans]

        await watcher.sync()
        assert watcher.view["combatants"][bert]["declared"]
        assert "feat" not in watcher.view["combatants"][bert]

        await gm.send({"type": "roll_initiative"})
        await gm.send({"type": "resolve", "all": True})
        await ann.sync()
        assert ann.view["round"] == 2
        assert any(card.get("actor") == bert and card["kind"] == "feat" for card in ann.cards)

        await gm.send({"type": "undo"})
        await watcher.sync()
        assert (watcher.view["round"], watcher.view["phase"]) == (1, "resolve")
        assert (await watcher.view_at(started.seq))["phase"] == "declare"
        with pytest.raises(Rejected) as refusal:
            await watcher.view_at(started.seq - 2)
        assert refusal.value.code == "not_found"


async def test_a_forecast_of_the_set_up_counts_a_players_hidden_combatant_and_not_the_gms(table):
    for id in (table.bert, table.ogre):
        await table.gm.send({"type": "update_combatant", "combatant": id, "hidden": True})
    forecast = await table.gm.ask({"type": "forecast", "fights": 1})
    assert [each["name"] for each in forecast["falls"]] == ["Bert", "Hans"]
