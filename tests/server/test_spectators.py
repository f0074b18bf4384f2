"""A crowd of spectators, and what reaches those who can see nothing of an entry."""

import asyncio
from contextlib import AsyncExitStack

from fraylog.protocol.messages import Kind
from fraylog.rooms.spectators import SLICE_MEMBERS
from tests.server.tables import add, move, refusal, synced, wire


def log_reads(shared_redis):
    """How often any log has been read so far."""
    with shared_redis.client() as redis:
        return redis.info("commandstats").get("cmdstat_xrange", {"calls": 0})["calls"]


async def test_a_crowd_gets_every_card_once_while_others_come_and_go(server, table):
    watchers = await asyncio.gather(*[table.join(table.links.spectator) for _ in range(SLICE_MEMBERS + 5)])
    for n in range(20):
        async with wire(server) as visitor:
            await visitor.hello(table.links.spectator)
            await table.gm.send({"type": "say", "text": str(n)})
    await synced(*watchers)
    for watcher in watchers:
        assert [card["text"] for card in watcher.cards] == [str(n) for n in range(20)]


async def test_a_renewed_link_ends_the_sockets_of_a_whole_crowd(table):
    watchers = await asyncio.gather(*[table.join(table.links.spectator) for _ in range(SLICE_MEMBERS + 5)])
    await table.gm.ask({"type": "renew_link", "link": "spectator"})
    await table.gm.send({"type": "say", "text": "Now that they have gone"})
    for watcher in watchers:
        with refusal("forbidden"):
            await watcher.until(lambda: False, 20)
        assert not watcher.cards


async def test_a_crowd_that_asks_the_same_is_answered_from_one_reading(table, shared_redis):
    watchers = await asyncio.gather(*[table.join(table.links.spectator) for _ in range(10)])
    reads = []
    for text, askers in (("one", watchers[:1]), ("two", watchers)):
        await table.gm.send({"type": "say", "text": text})
        before = log_reads(shared_redis)
        pages = await asyncio.gather(*[watcher.ask({"type": "log"}) for watcher in askers])
        assert {page["cards"][-1]["text"] for page in pages} == {text}
        reads.append(log_reads(shared_redis) - before)
    assert reads[0] == reads[1] > 0


async def test_tiles_of_one_moment_cost_one_reading_of_the_log(server, table, shared_redis):
    path = f"api/table/tiles/{'0' * 32}/0/0/0?seq={(await table.gm.send({'type': 'start'})).seq}"
    for link in (table.links.spectator, table.ann.link):
        before = log_reads(shared_redis)
        async with server.http(link) as http:
            await asyncio.gather(*[http.get(path) for _ in range(20)])
        assert 0 < log_reads(shared_redis) - before < 4


async def test_whoever_can_see_nothing_of_an_entry_is_sent_nothing(server, table):
    gm = table.gm
    await gm.send({"type": "start"})
    async with AsyncExitStack() as stack:
        bob, watcher = [await stack.enter_async_context(wire(server)) for _ in range(2)]
        await bob.hello(table.bob.link)
        await watcher.hello(table.links.spectator)
        lurker = await add(gm, "Lurker", hidden=True, at=[5, 5])
        await gm.send(move(lurker, 6))
        await gm.send(move(table.ogre, 2, 2))
        await gm.send({"type": "update_combatant", "combatant": table.ogre, "notes": "A coward"})
        last = await table.ann.send({"type": "say", "text": "psst", "to": "gm"})
        for socket in (bob, watcher):
            await socket.send(type="ask", id="q", query={"type": "sync"})
            assert await socket.next() == [Kind.ANSWER, "q", last.seq]
        await bob.send(type="command", id="c", command=move(table.hans, 2, 1))
        assert await bob.next() == [Kind.ACK, "c", last.seq + 1]
    assert await table.watcher.sync() == table.watcher.seq == last.seq + 1
    assert (await table.bob.send(move(table.hans, 2, 1))).seq == table.bob.seq
