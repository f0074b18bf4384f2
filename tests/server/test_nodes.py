"""Two nodes on one Redis."""

import asyncio

from fraylog.client import connect
from fraylog.store import keys
from tests.server.tables import deafen, folded_view, move, refusal, seated, stored_entries, synced, token_of
from tests.support.servers import eventually, serve


async def test_entries_and_signals_cross_without_being_asked_for(server, other):
    async with seated(server, other) as table:
        await table.gm.send(move(table.ogre, 8))
        await table.gm.signal({"type": "ping", "at": [3, 4]})
        for client in (table.ann, table.watcher):
            await client.until(lambda c=client: c.view["combatants"][table.ogre]["at"] == [8, 0], 20)
            await client.until(lambda c=client: ("gm", {"type": "ping", "at": [3, 4]}) in c.signals, 20)
        assert not table.gm.signals


async def test_writers_on_both_nodes_make_one_order(server, other):
    async with seated(server, other) as table:

        async def talk(client):
            return [(await client.send({"type": "say", "text": f"{client.seat} {n}"})).seq for n in range(40)]

        acks = await asyncio.gather(talk(table.gm), talk(table.ann), talk(table.bob))
        await synced(*table.everyone)
        entries = await stored_entries(server, table.id)
        assert sorted(seq for each in acks for seq in each) == [entry.seq for entry in entries[-120:]]
        for client in table.everyone:
            chat = [card["text"] for card in client.cards if card["kind"] == "chat"]
            assert chat == [entry.command.text for entry in entries[-120:]]
            assert client.view == folded_view(entries, client.seat)
        assert server.node.counters.conflicts + other.node.counters.conflicts


async def test_a_busy_node_does_not_starve_a_slow_amend_on_the_other(server, other):
    async with seated(server, other) as table:
        first = await table.gm.send(move(table.ogre, 0))
        await asyncio.gather(*[table.gm.send(move(table.ogre, n % 20)) for n in range(400)])

        async def chatter():
            while True:
                await table.ann.send({"type": "say", "text": "Hurry up"})

        busy = asyncio.create_task(chatter())
        await table.gm.until(lambda: table.gm.seq > first.seq + 405, 20)
        await table.gm.send({"type": "amend", "seq": first.seq, "drop": True})
        busy.cancel()
        await synced(*table.everyone)
        assert table.ann.view == folded_view(await stored_entries(server, table.id), table.ann.seat)


async def test_a_node_that_missed_its_wake_up_decides_on_the_true_state(server, other, monkeypatch):
    async with seated(server, other) as table:
        deafen(monkeypatch, other)
        await table.gm.send({"type": "assign", "combatant": table.ogre, "seat": table.ann.seat})
        await table.ann.send(move(table.ogre, 5))
        await table.gm.send({"type": "pause"})
        with refusal("paused"):
            await table.ann.send(move(table.ogre, 6))
        await table.gm.ask({"type": "renew_link", "link": table.ann.seat})
        with refusal("forbidden"):
            await table.ann.send({"type": "say", "text": "Still here"})
        assert (await stored_entries(server, table.id))[-1].command.paused


async def test_polling_makes_up_for_a_lost_wake_up(redis_url, server, monkeypatch):
    async with serve(redis_url, poll_s=0.05) as other, seated(server, other) as table:
        deafen(monkeypatch, other)
        ack = await table.gm.send(move(table.ogre, 8))
        await table.ann.until(lambda: table.ann.seq == ack.seq, 20)
        await table.ann.until(lambda: "gm" not in table.ann.status["online"], 20)


async def test_wake_ups_come_again_after_the_subscription_breaks(server, other, shared_redis):
    async with seated(server, other) as table:
        with shared_redis.client() as redis:
            assert redis.client_kill_filter(_type="pubsub") == 2
        for x in (8, 9):
            ack = await table.gm.send(move(table.ogre, x))
            await table.ann.until(lambda ack=ack: table.ann.seq == ack.seq, 20)


async def test_an_idle_room_leaves_memory_and_comes_back(redis_url, server, shared_redis):
    links = await server.create(example="toll-bridge")
    async with serve(redis_url, poll_s=0.02, idle_room_s=0.05) as other, connect(links.gm) as gm:
        async with connect(other.link(links.gm)):
            await eventually(lambda: server.node.rooms.get(links.id).peers)
        await eventually(lambda: len(other.node.rooms) == 0)
        await eventually(lambda: not server.node.rooms.get(links.id).peers)
        with shared_redis.client() as redis:
            await eventually(lambda: redis.pubsub_shardnumsub(keys.news(links.id))[0][1] == 1)
        await gm.send({"type": "start"})
        async with connect(other.link(links.gm)) as back:
            assert back.view == gm.view


async def test_a_change_of_links_takes_hold_though_its_node_told_nobody(redis_url, server):
    """The party is written, and then nothing more, as when the node dies."""
    parties, following = server.node.parties, await server.create()
    async with serve(redis_url, poll_s=0.05) as other, seated(server, other) as table:
        _, party = await parties.check(token_of(table.links.gm))
        for link, client in ((table.ann.seat, table.ann), ("spectator", table.watcher)):
            await parties.renew(party, link)
            with refusal("forbidden"):
                await client.until(lambda: False, 20)
        await table.bob.send(move(table.hans, 3))
        gm = await table.join(table.links.gm)
        await parties.move(party.id, table.id, following.id, 0)
        await gm.until(lambda: gm.encounter == following.id, 20)
