"""The encounters that a party has left stay open to its links, as their spectators saw them."""

from fraylog.protocol.messages import Kind
from tests.server.tables import add, move, wire
from tests.support.servers import bearer


async def move_on(server, table, name):
    async with server.http(table.links.gm) as http:
        return (await http.post("api/table/next", json={"name": name})).json()["id"]


async def earlier_names(server, link):
    async with server.http(link) as http:
        return [each["name"] for each in (await http.get("api/table/earlier")).json()]


async def test_players_and_spectators_browse_earlier_fights_and_change_nothing(server, other, table):
    await add(table.gm, "Lurker", hidden=True)
    await table.gm.send({"type": "start"})
    moment = await table.gm.send(move(table.ogre, 7))
    for name in ("Mill", "Ford"):
        await move_on(server, table, name)
    for link in (table.ann.link, table.links.spectator, table.links.gm):
        assert await earlier_names(other, link) == ["Mill", "Barn door"]
        async with wire(other) as socket, other.http(link) as http:
            _, welcome = await socket.hello(link, earlier=table.id)
            assert (welcome["encounter"], welcome["role"]) == (table.id, "spectator")
            _, _, then = await socket.ask(type="moment", seq=moment.seq)
            assert then["view"]["combatants"][table.ogre]["at"] == [7, 0]
            assert (await socket.command(move(table.bert, 5)))[-2] == "forbidden"
            assert not any(b"Lurker" in each for each in socket.heard)
            visit = {"earlier": table.id}
            replay = await http.get("api/table/replay", params={**visit, "format": "json"})
            assert replay.json()["name"] == "Barn door"
            assert (await http.get("api/table/export", params=visit)).status_code == 403


async def test_a_visit_needs_a_living_link_of_the_same_party(server, table):
    stranger = await server.create()
    await move_on(server, table, "Mill")
    for link, earlier in [
        (stranger.gm, table.id),
        (table.links.gm, stranger.id),
        (table.links.player, table.id),
    ]:
        async with wire(server) as socket:
            assert (await socket.hello(link, earlier=earlier))[0] == Kind.BYE
    async with wire(server) as socket:
        assert (await socket.hello(table.links.spectator, earlier=table.id))[0] == Kind.WELCOME
        await table.gm.sync()
        await table.gm.ask({"type": "renew_link", "link": "spectator"})
        assert not server.node.rooms.get(table.id).members.all
        assert (await socket.next(Kind.BYE))[1] == "forbidden"
    async with server.http() as http:
        await http.delete(f"api/encounters/{table.id}", headers=bearer(server.host_key))
    assert await earlier_names(server, table.links.gm) == []


async def test_a_removed_player_is_sent_away_from_an_earlier_fight(server, other, table):
    await move_on(server, table, "Mill")
    async with wire(other) as socket:
        assert (await socket.hello(table.ann.link, earlier=table.id))[0] == Kind.WELCOME
        await table.gm.sync()
        await table.gm.send({"type": "remove_seat", "seat": table.ann.seat})
        assert (await socket.next(Kind.BYE))[1] == "forbidden"


async def test_a_delayed_spectator_cannot_get_ahead_by_a_visit(server, table):
    await table.gm.send({"type": "configure", "spectator_delay_s": 3600})
    await add(table.gm, "Latecomer")
    mill = await move_on(server, table, "Mill")
    await table.gm.sync()
    await add(table.gm, "Miller")
    await move_on(server, table, "Ford")
    for earlier in (table.id, mill):
        async with wire(server) as socket:
            await socket.hello(table.links.spectator, earlier=earlier)
            assert not any(b"Latecomer" in each or b"Miller" in each for each in socket.heard)
