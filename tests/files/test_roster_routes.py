import json

from fraylog.client import connect
from fraylog_events.model.commands import AddCombatant
from tests.files.samples import plain_image
from tests.support.servers import bearer, serve

PASTED = "Name\tSide\tCount\tWeapon\nGoblin\traiders\t2\tdagger\n=Hans\tfarmers\t\t\n"


async def test_a_roster_is_previewed_added_as_one_entry_and_downloaded_again(server):
    links = await server.create(name='Töll "bridge"\r\nX: y')
    async with connect(links.gm) as gm, server.http(links.gm) as http:
        preview = (await http.post("api/table/roster", content=PASTED)).json()["combatants"]
        await gm.sync()
        assert gm.view["combatants"] == {}
        adds = [
            {"type": "add_combatant", **{k: v for k, v in each.items() if k != "stats"}} for each in preview
        ]
        await gm.send({"type": "batch", "commands": adds})
        added = [(each["name"], each["stats"]) for each in gm.view["combatants"].values()]
        assert added == [(each["name"], each["stats"]) for each in preview]
        assert [name for name, _ in added] == ["Goblin", "Goblin 2", "=Hans"]
        for format in ("csv", "json"):
            file = await http.get("api/table/roster", params={"format": format})
            assert file.headers["content-disposition"].endswith(f"''T%C3%B6ll-bridge-X-y.{format}")
            assert (await http.post("api/table/roster", content=file.content)).json()["combatants"] == preview
        assert (await http.get("api/table/roster?format=template")).text.startswith("\ufeffname,side,count,")
        assert (await http.get("api/table/roster?format=xlsx")).json()["code"] == "invalid"
        wrong = await http.post(
            "api/table/roster", content=PASTED.replace("dagger", "spoon") + "Bert\ta\t\tdagger"
        )
        assert wrong.json()["message"].startswith('Row 2, column "Weapon"')


async def test_the_library_outlasts_the_encounter_and_keeps_pictures(redis_url):
    async with serve(redis_url, library_combatants=2) as server:
        first, second = await server.create(ruleset="fudge"), await server.create(ruleset="fudge")
        async with connect(first.gm) as gm, server.http(first.gm) as http:
            picture = (await http.post("api/table/pictures", content=plain_image())).json()["picture"]
            answers = []
            for name, size in (("Troll", 1), ("imp", 1), ("troll", 2), ("Ogre", 1)):
                fields = {"name": name, "side": "foes", "picture": picture, "size": size}
                ack = await gm.send({"type": "add_combatant", **fields})
                wanted = {
                    "combatant": ack.combatant,
                    "replace": answers[0].json()["id"] if name == "troll" else None,
                }
                answers.append(await http.post("api/table/library", json=wanted))
            assert [each.status_code for each in answers] == [200, 200, 200, 413]
            await http.delete(f"api/encounters/{first.id}", headers=bearer(server.host_key))

        async with connect(second.gm) as gm, server.http(second.gm) as http:
            imp, troll = (await http.get("api/table/library")).json()
            assert (imp["name"], troll["name"], troll["size"]) == ("imp", "troll", 2)
            await http.delete(f"api/table/library/{imp['id']}")
            assert (await http.get(f"api/table/pictures/{picture}")).status_code == 200
            fields = (await http.post(f"api/table/library/{troll['id']}/use")).json()
            await gm.send({"type": "add_combatant", **fields})
            await http.delete(f"api/table/library/{troll['id']}")
            assert (await http.delete(f"api/table/library/{troll['id']}")).status_code == 404
            assert await server.node.store.redis.keys("*library:fudge*") == []
            seen = await http.get(f"api/table/pictures/{picture}", headers=bearer(second.spectator))
            assert seen.status_code == 200


VAMPIRE = {
    "name": "Vampire lord",
    "side": "foes",
    "hidden": True,
    "alias": "Pale stranger",
    "notes": "Fears the mirror",
    "open": True,
    "playable": True,
    "size": 2,
}


async def save(gm, http, fields, **more):
    ack = await gm.send({"type": "add_combatant", **fields})
    return (await http.post("api/table/library", json={"combatant": ack.combatant, **more})).json()


async def test_the_library_keeps_every_value_and_replaces_only_what_it_is_told_to(redis_url):
    async with serve(redis_url) as server:
        first, second = await server.create(ruleset="tnt"), await server.create(ruleset="tnt")
        async with connect(first.gm) as gm, server.http(first.gm) as http:
            lord = await save(gm, http, VAMPIRE)
            assert await save(gm, http, VAMPIRE) == lord
            other = await save(gm, http, VAMPIRE | {"notes": "Another GM's"})
            newer = await save(gm, http, VAMPIRE | {"notes": "Newer"}, replace=other["id"])
            listed = (await http.get("api/table/library")).json()
            assert listed == sorted([lord, newer], key=lambda each: each["id"])
        async with (
            connect(second.gm) as gm,
            server.http(second.gm) as http,
            connect(second.spectator) as seen,
        ):
            fields = (await http.post(f"api/table/library/{lord['id']}/use")).json()
            assert fields.keys() == {*AddCombatant.__struct_fields__} - {"turn", "at"}
            ack = await gm.send({"type": "add_combatant", **fields})
            assert gm.view["combatants"][ack.combatant].items() >= VAMPIRE.items()
            await seen.sync()
            assert seen.view["combatants"] == {}


async def test_a_combatant_saved_by_the_first_release_is_used_and_starts_hidden_on_a_fogged_board(server):
    old = {"id": "0a1b", "name": "Imp", "side": "foes", "sheet": {"con": 7}, "picture": None, "size": 1.0}
    await server.node.store.redis.hset("fraylog:{library:brp}:items", "0a1b", json.dumps(old))
    links = await server.create(ruleset="brp")
    async with connect(links.gm) as gm, server.http(links.gm) as http:
        assert (await http.get("api/table/library")).json() == [old]
        assert {"id": "0a1b"} | (await http.post("api/table/library/0a1b/use")).json() == old
        await gm.send({"type": "paint_fog", "rectangles": [[0, 0, 5, 5]], "cover": True})
        assert (await http.post("api/table/library/0a1b/use")).json()["hidden"]
        assert (await http.delete("api/table/library/0a1b")).status_code == 200


async def test_an_exported_roster_does_not_uncover_those_under_fog_at_another_table(server):
    first, second = await server.create(), await server.create()
    async with connect(first.gm) as gm, server.http(first.gm) as http, server.http(second.gm) as elsewhere:
        await gm.send({"type": "paint_fog", "rectangles": [[5, 0, 5, 5]], "cover": True})
        for name, x in (("Rat", 1), ("Dragon", 7)):
            await gm.send({"type": "add_combatant", "name": name, "side": "foes", "at": [x, 1]})
        file = await http.get("api/table/roster")
        found = (await elsewhere.post("api/table/roster", content=file.content)).json()["combatants"]
    assert [(each["name"], each.get("hidden", False)) for each in found] == [("Rat", False), ("Dragon", True)]


async def test_a_saved_combatant_brings_along_the_kept_conditions_that_it_gives(redis_url):
    sheet = {"attacks": [{"name": "gaze", "rider": {"condition": "petrified"}}]}
    async with serve(redis_url) as server:
        first, second = await server.create(), await server.create()
        async with connect(first.gm) as gm, server.http(first.gm) as http:
            for name in ("Petrified", "Cursed"):
                await gm.send({"type": "keep_condition", "condition": {"name": name, "cannot_act": True}})
            saved = await save(gm, http, {"name": "Basilisk", "side": "foes", "sheet": sheet})
        async with connect(second.gm) as gm, server.http(second.gm) as http:
            fields = (await http.post(f"api/table/library/{saved['id']}/use")).json()
            id = (await gm.send({"type": "add_combatant", **fields})).combatant
            for name in ("Petrified", "Cursed"):
                await gm.send({"type": "add_condition", "combatant": id, "condition": {"name": name}})
            conditions = gm.view["combatants"][id]["conditions"]
    assert [bool(each.get("does")) for each in conditions] == [True, False]
