"""The page, the rulesets and the host's encounters."""

import asyncio

import pytest

from fraylog.client import connect
from fraylog.store import keys
from fraylog.web import page
from fraylog_events.rules.rulebook import ruleset_ids
from tests.server.tables import add, deafen, move, png, refusal, seated, synced, token_of
from tests.support.servers import serve


@pytest.fixture
async def host(server):
    async with server.http(server.host_key) as http:
        yield http


async def test_the_page_is_asked_for_again_and_its_assets_never(redis_url, tmp_path, monkeypatch):
    monkeypatch.setattr(page, "STATIC", tmp_path / "static")
    (tmp_path / "secret").write_text("outside")
    async with serve(redis_url) as server, server.http() as http:
        assert "not been built" in (await http.get("")).json()["message"]
        (tmp_path / "static" / "assets").mkdir(parents=True)
        (tmp_path / "static" / "index.html").write_text("<title>Fraylog</title>")
        (tmp_path / "static" / "assets" / "app-1a2b.js").write_text("let a;" * 1000)
        index, script = await http.get(""), await http.get("assets/app-1a2b.js")
        assert (index.text, index.headers["cache-control"]) == ("<title>Fraylog</title>", "no-cache")
        assert "immutable" in script.headers["cache-control"]
        assert script.headers["content-encoding"] == "gzip"
        for response in (index, await http.get("healthz"), missing := await http.get("%2e%2e/secret")):
            policy = response.headers["content-security-policy"]
            assert "default-src 'none'" in policy
            assert "unsafe" not in policy
        assert (missing.status_code, missing.json()["code"]) == (404, "not_found")


async def test_every_ruleset_is_described_and_its_examples_open(server, host):
    briefs = (await host.get("api/rulesets")).json()
    assert [brief["id"] for brief in briefs] == sorted(ruleset_ids(), key=lambda id: id == "any")
    for brief in briefs:
        described = (await host.get(f"api/rulesets/{brief['id']}")).json()
        assert {"sheet", "options", "feats", "$defs", "presets", "harm_unit", "stat_words"} < described.keys()
        for example in brief["examples"]:
            links = await server.create(brief["id"], None, example=example["id"])
            async with connect(links.gm) as gm:
                assert gm.view["name"] == example["name"]
                image = gm.view["board"]["map"]["image"]
                async with server.http(links.spectator) as http:
                    assert (await http.get(f"api/table/tiles/{image}/0/0/1")).status_code == 200
                first = next(iter(gm.view["combatants"].values()))
                asked = {"sheet": first["sheet"], "options": gm.view["options"]}
                assessed = (await host.post(f"api/rulesets/{brief['id']}/stats", json=asked)).json()
                assert assessed["stats"] == first["stats"]


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        (b'{"ruleset": "tote"}', 404, "totte"),
        (b'{"ruleset": "totte", "example": "none"}', 404, "no such example"),
        (b'{"ruleset": "totte", "options": {"luck": 1}}', 400, "luck"),
        (b'{"ruleset": "totte", "name": 5}', 400, "name: "),
        (b'{"ruleset": "totte", "name": "\\ud800"}', 400, "could not be read"),
        (b"", 400, "ruleset"),
        (b"[" * 100_000, 413, "nested"),
    ],
    ids=range(7),
)
async def test_a_bad_wish_makes_nothing(host, shared_redis, body, status, message):
    response = await host.post("api/encounters", content=body)
    assert response.status_code == status
    assert message in response.json()["message"]
    with shared_redis.client() as redis:
        assert redis.dbsize() == 0


async def test_the_host_lists_renames_and_archives(server, host, table):
    older = await server.create(name="Older")
    await table.gm.send({"type": "start"})
    response = await host.patch(f"api/encounters/{table.id}", json={"name": "Mill", "archived": True})
    await table.ann.until(lambda: table.ann.view["name"] == "Mill", 20)
    first, second = (await host.get("api/encounters")).json()
    assert first == response.json()
    assert first.pop("updated_ms") >= second["updated_ms"]
    assert first == {
        "id": table.id,
        "name": "Mill",
        "ruleset": "totte",
        "round": 1,
        "phase": "declare",
        "combatants": 3,
        "archived": True,
        "gm": token_of(table.links.gm),
    }
    assert (second["id"], second["archived"]) == (older.id, False)
    assert (await host.patch("api/encounters/none", json={"archived": True})).status_code == 404


async def test_deleting_dismisses_everyone_and_leaves_no_key(server, other, host, shared_redis):
    async with seated(server, other) as table, server.http(table.links.gm) as http:
        await http.post("api/table/pictures", content=png())
        assert (await host.delete(f"api/encounters/{table.id}")).status_code == 200
        for client in table.everyone:
            with refusal("not_found", "deleted"):
                await client.until(lambda: False, 20)
    with shared_redis.client() as redis:
        assert redis.keys() == [keys.DELETIONS.encode()]


async def test_a_copy_starts_from_any_moment_with_its_images_and_new_links(server, host, table):
    async with server.http(table.links.gm) as http:
        picture = (await http.post("api/table/pictures", content=png())).json()["picture"]
        placed = (await http.post("api/table/maps", content=png(600))).json()
        await add(table.gm, "Rat", picture=picture)
        moment = await table.gm.send({"type": "set_board", **placed})
        await table.gm.send(move(table.ogre, 9))
        made = (await http.post("api/table/copy", json={"seq": moment.seq, "name": "What if"})).json()
    await host.delete(f"api/encounters/{table.id}")
    copy = await table.join(made["gm"])
    assert (copy.view["name"], list(copy.view["seats"])) == ("What if", ["gm"])
    assert copy.view["combatants"][table.ogre]["at"] == [2, 2]
    async with server.http(made["spectator"]) as http:
        for path in (f"pictures/{picture}", f"tiles/{placed['map']['image']}/0/0/0"):
            assert (await http.get(f"api/table/{path}")).status_code == 200


@pytest.mark.parametrize("rest", [False, True])
async def test_the_party_moves_on_with_its_seats_and_links(server, other, host, monkeypatch, rest):
    async with seated(server, other) as table, server.http(table.links.gm) as http:
        await table.gm.send({"type": "harm", "combatant": table.bert, "amount": 1})
        # The other node learns of the move only when it is asked to sync.
        deafen(monkeypatch, other)
        made = (await http.post("api/table/next", json={"name": "Mill", "rest": rest})).json()
        assert made["gm"] == token_of(table.links.gm)
        await synced(*table.everyone)
        assert {client.encounter for client in table.everyone} == {made["id"]}
        await table.ann.send(move(table.bert, 5))
        await synced(*table.everyone)
        assert set(table.watcher.view["combatants"]) == {table.bert, table.hans}
        assert bool(table.ann.view["combatants"][table.bert]["wounds"]) != rest
        assert (await table.join(table.bob.link)).view["name"] == "Mill"

        tokens = {each["id"]: each["gm"] for each in (await host.get("api/encounters")).json()}
        assert table.ogre in (await table.join(tokens[table.id])).view["combatants"]
        await host.delete(f"api/encounters/{table.id}")
        await table.gm.send(move(table.hans, 6))


async def test_the_party_moves_into_a_copy_of_a_prepared_table(server, table):
    prepared = await server.create("totte", "The bridge", example="toll-bridge")
    await table.gm.send({"type": "harm", "combatant": table.bert, "amount": 1})
    async with server.http(table.links.gm) as http:
        for link in (prepared.player, prepared.spectator, table.links.gm, table.links.gm + "x"):
            refusal = await http.post("api/table/next", json={"into": token_of(link)})
            assert (refusal.status_code, refusal.json()["code"]) == (400, "invalid")
        made = (await http.post("api/table/next", json={"into": token_of(prepared.gm)})).json()
    await table.ann.until(lambda: table.ann.encounter == made["id"], 20)
    view = table.ann.view
    assert view["name"] == "The bridge" and view["combatants"][table.bert]["wounds"]
    await table.ann.send(move(table.bert, 5))
    async with server.http(made["spectator"]) as http:
        assert (await http.get(f"api/table/tiles/{view['board']['map']['image']}/0/0/0")).status_code == 200
    async with connect(prepared.gm) as untouched:
        assert table.bert not in untouched.view["combatants"]


async def test_a_double_click_on_next_leaves_the_party_in_a_listed_fight(server, host, table):
    async with server.http(table.links.gm) as http:
        responses = await asyncio.gather(*[http.post("api/table/next", json={}) for _ in range(2)])
    made = [response.json()["id"] for response in responses if response.status_code == 200]
    assert {each["id"] for each in (await host.get("api/encounters")).json()} == {table.id, *made}
    await table.ann.until(lambda: table.ann.encounter in made, 20)
