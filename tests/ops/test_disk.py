"""Deleting frees the disk, also when it is full."""

import asyncio
import random
import shutil
from contextlib import suppress
from types import SimpleNamespace

from fraylog.client import connect
from fraylog.hosting import housekeeping as chores
from fraylog.hosting.embedded import EmbeddedRedis
from fraylog.hosting.housekeeping import housekeeping
from fraylog.settings.limits import MB
from fraylog.store.store import open_store
from tests.ops.playing import call
from tests.ops.waiting import until
from tests.support.servers import RedisProcess, ServerProcess, serve


def contents(folder, pattern):
    found = b""
    for path in folder.rglob(pattern):
        with suppress(FileNotFoundError):
            found += path.read_bytes()
    return found


async def test_a_deleted_fights_text_leaves_the_files_of_a_redis_that_is_not_our_own(tmp_path):
    with (
        RedisProcess(tmp_path, rdbcompression="no") as redis,
        ServerProcess(tmp_path, redis_url=redis.url) as server,
    ):
        doomed, kept = await server.create(), await server.create()
        for links, text in ((doomed, "the miller lies"), (kept, "the smith is honest")):
            async with connect(links.gm) as gm:
                await gm.send({"type": "say", "text": text})
        assert b"the miller lies" in contents(tmp_path, "appendonly.*")
        async with server.http(server.host_key) as host:
            await host.delete(f"api/encounters/{doomed.id}")
        await until(lambda: b"the miller lies" not in contents(tmp_path, "appendonly.*"), "the rewrite")
        assert b"the smith is honest" in contents(tmp_path, "appendonly.*")


async def test_on_a_full_disk_a_fight_can_be_exported_and_deleted_and_then_play_goes_on(
    tmp_path, monkeypatch, caplog
):
    def used():
        return len(contents(tmp_path, "appendonly.*")) + len(contents(tmp_path, "reserve"))

    # A disk of 3 MB that holds only Redis's files and the reserve.
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=max(0, 3 * MB - used())))
    monkeypatch.setattr(chores, "POLL_S", 0.01)
    rng = random.Random(0)
    with EmbeddedRedis(tmp_path) as embedded, housekeeping(embedded.url, embedded.reserve):
        async with serve(embedded.url) as server, server.http(server.host_key) as host:
            guilty, innocent = await server.create(), await server.create()
            await call("POST", innocent.gm, "api/table/next")

            async def flood():
                async with connect(guilty.gm) as gm:
                    while True:
                        await gm.send({"type": "say", "text": rng.randbytes(2000).hex()})

            async def is_refusing():
                return (await host.get("healthz")).status_code == 503

            flooding = asyncio.create_task(flood())
            await until(is_refusing, "the disk to fill")
            flooding.cancel()
            assert MB < used() < 3 * MB
            async with connect(innocent.gm) as gm:
                waiting = asyncio.create_task(gm.send({"type": "say", "text": "Is it over?"}))
                await until(lambda: not gm.status["storing"], "the table to be told")
                assert len((await host.get("api/encounters")).json()) == 3
                assert (await call("GET", guilty.gm, "api/table/export")).content

                assert (await host.delete(f"api/encounters/{guilty.id}")).status_code == 200

                await waiting
            assert used() < MB / 2
    assert "The disk is full" in caplog.text


async def test_a_command_that_waits_for_room_on_the_disk_keeps_nobody_from_reading_its_fight(tmp_path):
    with RedisProcess(tmp_path) as redis:
        async with serve(redis.url) as server, open_store(redis.url) as store:
            links = await server.create()
            async with connect(links.gm) as gm:
                await store.admin.allow_growth(False)
                waiting = asyncio.create_task(gm.send({"type": "say", "text": "Is it over?"}))
                await until(lambda: not gm.status["storing"], "the table to be told")

                assert (await call("GET", links.gm, "api/table/export")).content
                async with connect(links.spectator) as spectator:
                    assert spectator.view["combatants"] == {}

                assert not gm.status["storing"]
                assert not waiting.done()
                await store.admin.allow_growth(True)
                await waiting
                await until(lambda: gm.status["storing"], "the table to be told")
