"""What a seat, an encounter and its copies can store, and what storing costs."""

import asyncio
from contextlib import suppress

import pytest

from fraylog.client import Rejected, connect
from fraylog.store import keys
from tests.files.samples import open_bytes
from tests.ops.playing import call, png, set_map
from tests.server.tables import refusal
from tests.support.servers import serve

LONG_LINE = {"type": "say", "text": "🐉" * 1000}
PICTURE = png((64, 64))


async def fill(client):
    """Returns how many lines were stored."""
    for count in range(100):
        with suppress(Rejected):
            await client.send(LONG_LINE, id=f"line-{count}")
            continue
        return count
    pytest.fail("There was no end to it")


async def test_a_full_seat_stops_no_other_and_a_full_encounter_can_be_taken_away(redis_url):
    async with serve(redis_url, seat_bytes=40_000, encounter_bytes=90_000) as server:
        links = await server.create()
        async with (
            connect(links.gm) as gm,
            connect(links.player, name="Ann") as ann,
            connect(links.player, name="Bo") as bo,
        ):
            assert await fill(ann) == 5
            with refusal("too_large", "One seat can store"):
                await ann.send(LONG_LINE)
            assert 0 < await fill(bo) < 5
            with refusal("too_large", "kept for the GM"):
                await bo.send(LONG_LINE)
            assert await fill(gm) > 0
            with refusal("too_large", "a copy of it, or in the next fight"):
                await gm.send({"type": "add_combatant", "name": "Rat", "side": "vermin"})
            assert (await ann.send(LONG_LINE, id="line-0")).seq == 4
            assert (
                open_bytes((await call("GET", links.gm, "api/table/export")).content).encounter.seq == gm.seq
            )
            await call("POST", links.gm, "api/table/next")
        async with connect(ann.link) as ann_again, server.http(server.host_key) as host:
            await ann_again.send(LONG_LINE)
            assert (await host.delete(f"api/encounters/{links.id}")).status_code == 200


@pytest.mark.parametrize("route", ["copy", "next"])
async def test_what_a_gm_link_can_make_is_limited_through_every_generation(redis_url, route):
    async with serve(redis_url, copies=2, next_fights=2) as server, server.http(server.host_key) as host:
        child = (await call("POST", (await server.create()).gm, f"api/table/{route}")).json()
        grandchild = (await call("POST", server.link(child["gm"]), f"api/table/{route}")).json()
        async with server.http(grandchild["gm"]) as gm:
            refused = await gm.post(f"api/table/{route}")
            assert (refused.status_code, len((await host.get("api/encounters")).json())) == (413, 3)
            await host.delete(f"api/encounters/{child['id']}")
            assert (await gm.post(f"api/table/{route}")).status_code == 200


async def test_an_image_is_stored_once_and_goes_with_the_last_encounter_that_has_it(server):
    redis, first, second = server.node.store.redis, await server.create(), await server.create()
    async with connect(first.gm) as gm:
        tile = await set_map(gm)
    for link in (first.gm, second.gm):
        await call("POST", link, "api/table/pictures", content=PICTURE)
    copy = (await call("POST", first.gm, "api/table/copy")).json()
    async with server.http(server.host_key) as host:
        assert len(await redis.keys("*tiles")) == 2
        await host.delete(f"api/encounters/{first.id}")
        assert (await call("GET", server.link(copy["gm"]), tile)).content
        await host.delete(f"api/encounters/{copy['id']}")
        assert len(await redis.keys("*tiles")) == 1
        await host.delete(f"api/encounters/{second.id}")
    assert await redis.keys() == [keys.DELETIONS.encode()]


async def test_every_command_id_is_remembered_in_a_few_bytes(server):
    links = await server.create()
    async with connect(links.gm) as gm:

        async def say_all(text):
            acks = []
            for first in range(0, 12_000, 2000):
                ids = range(first, first + 2000)
                acks += await asyncio.gather(
                    *[gm.send({"type": "say", "text": text}, id=f"n{n}") for n in ids]
                )
            return acks

        assert await say_all("Once") == await say_all("Twice")
        assert gm.seq == 12_001
    # It is about 20 bytes each, and the log is long enough to split buckets. A field for each command would take 90.
    assert await server.node.store.redis.memory_usage(keys.guard(links.id), samples=0) < 12_000 * 30


async def test_many_small_entries_are_read_in_order(server):
    store, records = server.node.store, [b"%d" % n for n in range(4500)]
    await store.write("long", 1, records, {})
    assert await store.archive("long").read(2, 4400) == records[1:4400]


async def test_renaming_a_fight_leaves_its_date(server):
    links = await server.create()
    async with server.http(server.host_key) as host:
        await server.node.store.amend_guard(links.id, "updated_ms", 1000)
        renamed = (await host.patch(f"api/encounters/{links.id}", json={"name": "Mill yard"})).json()
    assert (renamed["name"], renamed["updated_ms"]) == ("Mill yard", 1000)


async def test_large_entries_are_read_a_few_at_a_time(server):
    store, records = server.node.store, [bytes([n]) * 300_000 for n in range(7)]
    await store.write("large", 1, records, {})
    assert [len(page) async for page in store.read_log("large")] == [2, 2, 2, 1]
    assert await store.archive("large").read(2, 6) == records[1:6]
