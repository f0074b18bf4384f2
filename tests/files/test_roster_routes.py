from fraylog.client import connect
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
        wrong = await http.post("api/table/roster", content=PASTED.replace("dagger", "spoon"))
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
                answers.append(await http.post("api/table/library", json={"combatant": ack.combatant}))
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
