"""Entries and caches that are too large for one call to Redis are stored in parts, whole or not at all."""

import asyncio
import random

import pytest

from fraylog.client import connect
from fraylog.encounters.backups import restore, save
from fraylog.files.backups import check
from fraylog.hosting.embedded import EmbeddedRedis
from fraylog.store import keys
from fraylog.store.errors import StoreDamaged, StoreUnavailable
from fraylog.store.parts import Parts
from tests.ops.playing import call
from tests.server.tables import folded_view, refusal, stored_entries
from tests.support.servers import RedisProcess, serve


def drawings(seed, count=40):
    """A command whose entry has 19 KB for each line."""
    rng = random.Random(seed)
    lines = [[[rng.uniform(0, 20), rng.uniform(0, 20)] for _ in range(500)] for _ in range(count)]
    commands = [{"type": "draw", "drawing": {"shape": "line", "points": each}} for each in lines]
    return {"type": "batch", "commands": commands}


async def long_correction(gm):
    """Three large entries and 700 small ones, and an amend that writes them all again."""
    rat = (await gm.send({"type": "add_combatant", "name": "Rat", "side": "vermin"})).combatant
    first = await gm.send({"type": "move", "combatant": rat, "to": [1, 1]})
    for seed in range(3):
        await gm.send(drawings(seed))
    await asyncio.gather(
        *[gm.send({"type": "face", "combatant": rat, "facing": n % 360}) for n in range(700)]
    )
    return await gm.send({"type": "amend", "seq": first.seq, "drop": True}, id="amend")


async def test_a_long_correction_is_read_by_another_node_and_survives_a_copy_and_a_backup(
    server, redis_url, tmp_path
):
    store, links = server.node.store, await server.create()
    async with serve(redis_url) as other, connect(links.gm) as gm, connect(other.link(links.gm)) as far:
        ack = await long_correction(gm)
        await far.sync()
        entries = await stored_entries(server, links.id)
        assert far.view == gm.view == folded_view(entries, "gm")
        assert ack.seq == len(entries) == await store.count_entries(links.id) == 1410
        assert await far.send({"type": "undo"}, id="amend") == ack
        middle = await far.view_at(ack.seq - 300)

    items = await store.redis.xrange(keys.log(links.id), "-", "+")
    assert len(items) < 720
    assert max(len(fields[1]) for _, fields in items) < 1000
    records = await store.archive(links.id).read(1, 2000)
    for first, last in [(4, 4), (708, 709), (900, 1000), (1000, 1300), (1410, 1500), (1411, 1500)]:
        assert await store.archive(links.id).read(first, last) == records[first - 1 : last]

    export = (await call("GET", links.gm, "api/table/export")).content
    async with server.http(server.host_key) as host:
        imported = (await host.post("api/import", content=export)).json()
    copied = (await call("POST", links.gm, "api/table/copy")).json()
    with (tmp_path / "all.zip").open("wb") as file:
        assert not (await save(store, file)).damaged
    with RedisProcess(tmp_path / "new") as new:
        async with serve(new.url) as restored:
            await restore(restored.node.store, tmp_path / "all.zip", check(tmp_path / "all.zip"))
            for link in (copied["gm"], imported["gm"], links.gm):
                async with connect(restored.link(link)) as again:
                    assert again.view["board"] == gm.view["board"]
                    assert link == copied["gm"] or await again.view_at(ack.seq - 300) == middle

    async with server.http(server.host_key) as host:
        for id in (links.id, imported["id"], copied["id"]):
            await host.delete(f"api/encounters/{id}")
    assert await store.redis.keys() == [keys.DELETIONS.encode()]


@pytest.mark.parametrize("trouble", ["a lost answer", "another writer", "another append"])
async def test_parts_that_are_interrupted_are_written_again(server, redis_url, monkeypatch, trouble):
    store, links, write = server.node.store, await server.create(), Parts._write
    async with serve(redis_url) as other, connect(links.gm) as gm, connect(other.link(links.gm)) as far:

        async def interrupted(*arguments):
            pointer = await write(*arguments)
            monkeypatch.undo()
            if trouble == "a lost answer":
                raise StoreUnavailable
            if trouble == "another writer":
                tail = other.node.rooms.get(links.id).encounter.tail
                assert await store.parts(links.id).stage(tail, 2, [b"rubbish"], {})
            else:
                await far.send(drawings(2))
            return pointer

        monkeypatch.setattr(Parts, "_write", interrupted)
        ack = await gm.send(drawings(1))
        entries = await stored_entries(server, links.id)
        assert ack.seq == len(entries) == 2 + (trouble == "another append")
        assert gm.view == folded_view(entries, "gm")
    assert await store.redis.hlen(keys.parts(links.id)) == 3 * (len(entries) - 1)


async def test_parts_count_towards_the_caps_and_have_a_checksum(redis_url):
    async with serve(redis_url, seat_bytes=700_000, encounter_bytes=1_400_000) as server:
        store, links = server.node.store, await server.create()
        async with connect(links.gm) as gm, connect(links.player, name="Ann") as ann:
            await ann.send(drawings(1))
            with refusal("too_large", "One seat can store"):
                await ann.send({"type": "say", "text": "Hm"})
            await gm.send(drawings(2))
            with refusal("too_large", "This encounter has stored"):
                await gm.send(drawings(3))
        await store.redis.hset(keys.parts(links.id), 4, b"changed")
        assert len(await store.archive(links.id).read(1, 3)) == 3
        with pytest.raises(StoreDamaged, match="entry 4 has changed"):
            await store.archive(links.id).read(1, 4)


@pytest.mark.parametrize(
    ("spot", "kept"), [(b"Mill line", 3), (b"$262144\r\n", 1)], ids=["elsewhere", "a part"]
)
def test_a_repair_keeps_no_pointer_to_a_part_that_was_lost(tmp_path, caplog, spot, kept):
    async def play(url):
        async with serve(url) as server:
            barn, mill = await server.create(), await server.create()
            async with connect(barn.gm) as at_barn, connect(mill.gm) as at_mill:
                await at_mill.send({"type": "say", "text": "Mill line"})
                await at_barn.send(drawings(1))
                await at_barn.send({"type": "say", "text": "After"})
        return barn

    async def play_on(url, links):
        async with serve(url) as server, connect(server.link(links.gm)) as gm:
            await gm.send(drawings(2))
            return await stored_entries(server, links.id)

    with EmbeddedRedis(tmp_path) as embedded:
        barn = asyncio.run(play(embedded.url))
    path = tmp_path / "redis/appendonlydir/appendonly.aof.1.incr.aof"
    data = path.read_bytes()
    at = data.index(spot)
    path.write_bytes(data[: at - 100] + bytes(120) + data[at + 20 :])
    with EmbeddedRedis(tmp_path) as embedded:
        assert len(asyncio.run(play_on(embedded.url, barn))) == kept + 1
    assert "have been repaired" in caplog.text
