"""Invitations, seats, claims, roles and links. Players are on a second node throughout."""

import asyncio

import pytest

from fraylog.client import connect
from fraylog.protocol.messages import Kind
from tests.server.tables import move, refusal, seated, synced, token_of, wire
from tests.support.servers import serve

SECRET = "a secret of this one browser"


@pytest.fixture
async def table(server, other):
    async with seated(server, other) as made:
        yield made


async def dismissed(client, code="forbidden"):
    with refusal(code):
        await client.until(lambda: False, 20)


async def test_an_invitation_shows_the_lobby_and_then_gives_a_personal_link(other, table):
    async with wire(other) as socket:
        seats = [{"seat": table.ann.seat, "name": "Ann"}, {"seat": table.bob.seat, "name": "Bob"}]
        assert await socket.hello(table.links.player) == [
            Kind.LOBBY,
            {"name": "Barn door", "seats": seats, "waiting": False},
        ]
        _, welcome = await socket.hello(table.links.player, name="Çağla 🐉")
    again = await table.join(welcome["token"])
    assert (again.seat, again.view["seats"][again.seat]["name"]) == (welcome["seat"], "Çağla 🐉")
    await table.gm.sync()
    assert (await table.gm.ask({"type": "links"}))["seats"][again.seat] == welcome["token"]


async def test_a_name_that_is_taken_gets_the_offer_of_its_seat_and_another_try(server, table):
    async with wire(server) as socket:
        _, lobby = await socket.hello(table.links.player, name=" bob", id=SECRET)
        assert (lobby["taken_by"], "Bob has a seat here already" in lobby["problem"]) == (
            table.bob.seat,
            True,
        )
        _, lobby = await socket.hello(table.links.player, name="GM", id=SECRET)
        assert ("taken_by" in lobby, "kept for the GM" in lobby["problem"]) == (False, True)
        assert (await socket.hello(table.links.player, name="Bobby", id=SECRET))[0] == Kind.WELCOME
    with refusal("invalid", "Ann has a seat here already"):
        await table.join(table.links.player, name="Ann")


async def test_a_lost_welcome_makes_no_second_seat(server, other, table):
    welcomes = []
    for node in (server, other):
        async with wire(node) as socket:
            welcomes.append((await socket.hello(table.links.player, name="Cy", id=SECRET))[1])
    assert [(each["seat"], each["token"]) for each in welcomes[1:]] == [
        (welcomes[0]["seat"], welcomes[0]["token"])
    ]
    assert len(welcomes[1]["view"]["seats"]) == 4

    await table.gm.ask({"type": "renew_link", "link": welcomes[0]["seat"]})
    async with wire(server) as socket:
        assert (await socket.hello(table.links.player, name="Cy", id=SECRET))[:2] == [Kind.BYE, "forbidden"]


@pytest.mark.parametrize("allow", [True, False])
async def test_a_lost_seat_is_claimed_back_if_the_gm_allows(other, table, allow):
    gm, ann = table.gm, table.ann
    claiming = asyncio.create_task(table.join(table.links.player, claim=ann.seat))
    await gm.until(lambda: gm.status["claims"], 20)
    (claim,) = gm.status["claims"]
    assert (claim["seat"], claim["name"]) == (ann.seat, "Ann")
    await gm.ask({"type": "answer_claim", "id": claim["id"], "allow": allow})
    if allow:
        back = await claiming
        await back.send(move(table.bert, 7))
        await dismissed(ann)
        assert (await table.join(back.link)).seat == ann.seat
    else:
        with refusal("forbidden", "did not give"):
            await claiming
        await ann.send(move(table.bert, 7))
    await gm.until(lambda: not gm.status["claims"], 20)


async def test_the_gm_seat_cannot_be_claimed(table):
    with refusal("not_found"):
        await table.join(table.links.player, claim="gm")


async def test_a_renewed_link_ends_its_sockets_and_no_others(other, table):
    old = await table.gm.ask({"type": "links"})
    await table.gm.ask({"type": "renew_link", "link": "spectator"})
    await table.gm.ask({"type": "renew_link", "link": "player"})
    new = await table.gm.ask({"type": "renew_link", "link": table.ann.seat})
    # Straight afterwards, before her node can have been told.
    with refusal("forbidden"):
        await table.ann.send(move(table.bert, 9))
    await dismissed(table.watcher)
    for token in (old["spectator"], old["player"], old["seats"][table.ann.seat]):
        with refusal("forbidden"):
            await table.join(token, name="Mallory")
    await table.bob.send(move(table.hans, 9))
    assert (await table.join(new["seats"][table.ann.seat])).seat == table.ann.seat
    assert (await table.join(new["spectator"])).role == "spectator"
    assert (new["gm"], new["seats"][table.bob.seat]) == (old["gm"], token_of(table.bob.link))


async def test_the_gm_who_renews_their_own_link_stays(server, table):
    thief = await table.join(table.links.gm)
    links = await table.gm.ask({"type": "renew_link", "link": "gm"})
    await dismissed(thief)
    await table.gm.send(move(table.ogre, 9))
    async with server.http(server.host_key) as host:
        (listed,) = (await host.get("api/encounters")).json()
    assert token_of(table.gm.link) == links["gm"] == listed["gm"] != token_of(table.links.gm)


async def test_links_outlive_a_change_of_host_key(redis_url, table):
    async with (
        serve(redis_url, host_key="another key") as changed,
        connect(changed.link(table.links.gm)) as gm,
    ):
        shown = await gm.ask({"type": "links"})
        for link in (shown["spectator"], table.links.spectator):
            assert (await table.join(link)).role == "spectator"
        await gm.ask({"type": "renew_link", "link": "spectator"})
        for link in (shown["spectator"], table.links.spectator):
            with refusal("forbidden"):
                await table.join(link)


async def test_a_removed_player_is_dismissed_with_all_who_look_through_their_eyes(table):
    look = await table.join(table.links.gm, view_as=table.ann.seat)
    await table.gm.send({"type": "remove_seat", "seat": table.ann.seat})
    await dismissed(table.ann)
    await dismissed(look, "not_found")
    assert table.gm.view["combatants"][table.bert]["seat"] is None


async def test_a_second_gm_sees_all_until_demoted(table):
    gm, ann = table.gm, table.ann
    await gm.send({"type": "set_role", "seat": ann.seat, "role": "gm"})
    await ann.send({"type": "update_combatant", "combatant": table.ogre, "hidden": True})
    await gm.sync()
    assert (ann.role, ann.view) == ("gm", gm.view)
    look = await table.join(ann.link, view_as=table.bob.seat)

    await ann.send({"type": "set_role", "seat": ann.seat, "role": "player"})
    assert ann.role == "player"
    assert table.ogre not in ann.view["combatants"]
    await dismissed(look)


async def test_a_look_follows_the_players_view_and_is_not_presence(table):
    looks = [await table.join(table.links.gm, view_as=who) for who in (table.ann.seat, "spectator")]
    await table.gm.send({"type": "start"})
    await table.ann.send({"type": "declare", "combatant": table.bert, "feat": {"type": "wait"}})
    await synced(*looks, table.watcher)
    assert [look.view for look in looks] == [table.ann.view, table.watcher.view]
    assert looks[0].view != looks[1].view
    assert looks[1].status["watchers"] == 1


async def test_presence_counts_both_nodes(server, other, table):
    seats = sorted(["gm", table.ann.seat, table.bob.seat])
    async with connect(server.link(table.links.spectator)):
        for client in table.everyone:
            await client.until(lambda c=client: (c.status["online"], c.status["watchers"]) == (seats, 2), 20)
    await table.ann.until(lambda: table.ann.status["watchers"] == 1, 20)
