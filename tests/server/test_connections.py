"""Joining, dropping and coming back."""

import asyncio

import msgpack
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from fraylog.client import connect
from fraylog.protocol.messages import Kind
from fraylog.settings.node import Settings
from fraylog.sockets.addresses import bases, origin_is_ours
from tests.server.tables import add, framed, move, refusal, seated, stored_entries, synced, token_of, wire
from tests.support.servers import eventually, free_port, serve


async def test_joining_during_a_burst_gives_the_view_of_a_later_join(table):
    async def burst():
        for step in range(20):
            await asyncio.gather(*[table.gm.send(move(table.ogre, step, y)) for y in range(5)])

    links = [table.links.spectator, table.ann.link, table.links.gm] * 2
    _, *early = await asyncio.gather(burst(), *[table.join(link) for link in links])
    await synced(*early)
    for client, link in zip(early, links, strict=True):
        assert client.view == (await table.join(link)).view


async def test_a_link_that_drops_between_commit_and_ack_applies_the_command_once(server, table):
    roll, before = {"type": "say", "text": "/roll 20d100"}, table.gm.seq
    async with wire(server) as dropped:
        await dropped.hello(table.ann.link)
        dropped.socket.transport.pause_reading()
        await dropped.send(type="command", id="roll", command=roll)
        await table.gm.until(lambda: table.gm.seq > before, 20)
        dropped.socket.transport.abort()
    ack = await table.ann.send(roll, id="roll")
    assert ack.seq == before + 1 == len(await stored_entries(server, table.id))


async def test_an_id_gets_its_first_ack_whatever_comes_with_it_later(server, other, table):
    command = {"type": "add_combatant", "name": "Rat", "side": "vermin"}
    first = await table.gm.send(command, id="once")
    await table.gm.send({"type": "remove_combatant", "combatant": first.combatant})
    elsewhere = await table.join(table.links.gm, other)
    for client in (table.gm, elsewhere):
        for again in (command, move(first.combatant, 1), {"type": "undo"}, {"type": "nonsense"}):
            assert await client.send(again, id="once") == first
    assert len(await stored_entries(server, table.id)) == first.seq + 1


async def test_an_id_sent_twice_in_one_batch_is_applied_once(server, table):
    async with wire(server) as socket:
        await socket.hello(table.links.gm)
        for _ in range(3):
            await socket.send(type="command", id="same", command={"type": "say", "text": "Hello"})
        assert [await socket.next(Kind.ACK) for _ in range(3)] == [[Kind.ACK, "same", table.ann.seq]] * 3


async def test_ids_belong_to_a_seat(table):
    acks = [await client.send({"type": "say", "text": "Hello"}, id="1") for client in (table.ann, table.bob)]
    assert acks[1].seq == acks[0].seq + 1


async def test_a_rejected_id_can_be_used_again(table):
    with refusal("forbidden"):
        await table.ann.send(move(table.hans, 5), id="retry")
    await table.ann.send(move(table.bert, 5), id="retry")
    assert table.ann.view["combatants"][table.bert]["at"] == [5, 0]


async def test_two_people_moving_one_token_leave_it_in_one_place(table):
    moves = [(client, x + offset) for x in range(10) for client, offset in ((table.gm, 0), (table.ann, 10))]
    acks = await asyncio.gather(*[client.send(move(table.bert, x)) for client, x in moves])
    await synced(*table.everyone)
    _, last = max(zip([ack.seq for ack in acks], [x for _, x in moves], strict=True))
    assert [client.view["combatants"][table.bert]["at"] for client in table.everyone] == [[last, 0]] * 4


async def test_a_move_is_a_small_patch_and_then_its_ack(server, table):
    async with wire(server) as socket:
        await socket.hello(table.ann.link)
        await socket.command(move(table.bert, 12, 7))
    await table.gm.sync()
    patch, ack = socket.heard[-2:]
    changes = {"combatants": {table.bert: {"at": [12, 7]}}}
    assert msgpack.unpackb(patch) == [Kind.PATCH, table.gm.seq, table.gm.seq, changes]
    # With the frame's header, and a seq and a head past 65,535.
    assert len(patch) + 2 + 8 <= 40
    assert msgpack.unpackb(ack) == [Kind.ACK, "c", table.gm.seq]


async def test_commands_that_arrive_together_are_one_append_and_one_patch(server, table):
    async with wire(server) as socket:
        await socket.hello(table.links.gm)
        appends = server.node.counters.appends
        commands = [{"type": "command", "id": str(x), "command": move(table.ogre, x)} for x in range(10)]
        socket.socket.transport.write(b"".join(map(framed, commands)))
        kinds = [(await socket.next())[0] for _ in range(11)]
    assert kinds == [Kind.PATCH] + [Kind.ACK] * 10
    assert server.node.counters.appends == appends + 1


async def test_rooms_that_are_ready_together_share_a_call(server, shared_redis):
    async with seated(server) as first, seated(server) as second, seated(server) as third:
        with shared_redis.client() as redis:
            redis.config_resetstat()
            await asyncio.gather(*[each.gm.send(move(each.ogre, 9)) for each in (first, second, third)])
            calls = redis.info("commandstats")
    assert (calls["cmdstat_evalsha"]["calls"], calls["cmdstat_xadd"]["calls"]) == (1, 3)
    assert "cmdstat_spublish" not in calls


async def test_a_silent_link_is_dropped_and_the_seat_is_kept(redis_url):
    async with serve(redis_url, keepalive_s=0.3) as server, seated(server) as table:
        async with wire(server) as phone:
            _, welcome = await phone.hello(table.links.player, name="Cy")
            await table.gm.until(lambda: welcome["seat"] in table.gm.status["online"], 20)
            phone.socket.transport.pause_reading()
            await table.gm.until(lambda: welcome["seat"] not in table.gm.status["online"], 20)
        assert (await table.join(welcome["token"])).seat == welcome["seat"]


@pytest.mark.parametrize("cookie_bytes", [9000, 60_000])
async def test_the_cookies_of_other_sites_do_not_close_the_socket(server, table, cookie_bytes):
    async with wire(server, additional_headers={"Cookie": "crumbs=" + "x" * cookie_bytes}) as socket:
        assert (await socket.hello(table.links.gm))[0] == Kind.WELCOME


async def test_a_handshake_that_cannot_be_read_gets_an_answer(server):
    with pytest.raises(InvalidStatus, match="400"):
        async with wire(server, additional_headers={"X-Forwarded-Host": "x" * 9000}):
            pass


async def test_clients_carry_on_across_a_restart(redis_url):
    port = free_port()
    async with serve(redis_url, port=port) as server:
        links = await server.create()
        client = connect(links.gm)
        gm = await client.__aenter__()
        rat = await add(gm, "Rat")
    moving = asyncio.create_task(gm.send(move(rat, 4)))
    async with serve(redis_url, port=port):
        await moving
        assert gm.view["combatants"][rat]["at"] == [4, 0]
        await client.__aexit__(None, None, None)


async def test_a_message_may_come_in_fragments_and_before_the_welcome(server, table):
    async with wire(server) as socket:
        hello = msgpack.packb({"type": "hello", "token": token_of(table.links.gm)})
        await socket.socket.send([hello[:5], hello[5:9], hello[9:]])
        assert (await socket.command(move(table.ogre, 3)))[0] == Kind.ACK


@pytest.mark.parametrize(
    "message", [b"", b"\xc1", "text", msgpack.packb({"type": "ask", "id": "1", "query": {"type": "sync"}})]
)
async def test_anything_but_hello_ends_a_new_socket(server, message):
    async with wire(server) as socket:
        await socket.socket.send(message)
        assert (await socket.next())[0] == Kind.BYE
        with pytest.raises(ConnectionClosed):
            await socket.next()
    await eventually(lambda: server.node.counters.sockets == 0)


async def test_a_malformed_command_is_rejected_by_its_field(table):
    with refusal("invalid", r"^to\[0\]: "):
        await table.gm.send({"type": "move", "combatant": table.ogre, "to": ["here", 1]})
    with refusal("invalid", "teleport"):
        await table.gm.send({"type": "teleport"})
    for value in (float("nan"), b"bytes", 2**60, {1: 2}, {"__proto__": 1}):
        with refusal("invalid"):
            await add(table.gm, "Rat", sheet={"weapon": value})
    with refusal("invalid", "^seq: "):
        await table.gm.ask({"type": "view_at", "seq": -1})


async def test_the_client_says_what_is_wrong_with_a_link(server, table):
    for link, code in (
        (f"http://127.0.0.1:{server.node.settings.port}/", "invalid"),
        (table.links.player, "invalid"),
        (server.link("nonsense"), "forbidden"),
        (table.links.gm.replace("/#/", "/elsewhere/#/"), "unavailable"),
    ):
        with refusal(code):
            async with connect(link):
                pass


async def test_a_page_from_another_site_gets_no_socket(server):
    async with wire(server, origin=server.url):
        pass
    for origin in ("http://elsewhere.example", "null", "http://127.0.0.1:1"):
        with pytest.raises(InvalidStatus, match="403"):
            async with wire(server, origin=origin):
                pass


@pytest.mark.parametrize(
    ("origin", "hosts", "public_urls", "ours"),
    [
        ("http://192.168.1.7:8420", ["192.168.1.7:8420"], [], True),
        ("http://[::1]:8420", ["[::1]:8420"], [], True),
        ("https://Rpg.example", ["rpg.example"], [], True),
        ("https://rpg.example:8443", ["rpg.example"], [], True),
        ("https://rpg.example", ["127.0.0.1:8420", " rpg.example"], [], True),
        ("https://rpg.example", ["127.0.0.1:8420"], ["https://rpg.example/rpg/"], True),
        ("https://rpg.example:8443", ["127.0.0.1:8420"], ["https://rpg.example/rpg/"], False),
        ("https://rpg.example.evil.example", ["rpg.example"], [], False),
        ("http://localhost:3000", ["localhost:8420"], [], False),
        ("null", [""], [], False),
        ("http://[", ["localhost"], [], False),
    ],
)
def test_origins_on_a_lan_and_behind_proxies(origin, hosts, public_urls, ours):
    assert origin_is_ours(origin, hosts, public_urls) == ours


def test_an_invitation_offers_the_widest_address_first():
    settings = Settings(
        redis_url="", host_key="", host="192.168.1.7", public_urls=("https://rpg.example/rpg",)
    )
    assert bases(settings) == [
        {"url": "https://rpg.example/rpg/", "reach": "internet"},
        {"url": "http://192.168.1.7:8420/", "reach": "network"},
    ]
    assert bases(Settings(redis_url="", host_key="")) == [
        {"url": "http://127.0.0.1:8420/", "reach": "machine"}
    ]
