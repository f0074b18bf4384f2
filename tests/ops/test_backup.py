import asyncio
import json
import stat
import zipfile

import pytest
from redis.asyncio import Redis

from fraylog.client import Rejected, connect
from fraylog.files.backups import check
from fraylog_events import errors
from tests.chaos.checker import read_log
from tests.chaos.load import seated
from tests.ops.playing import call, fight_a_round, png, set_map
from tests.support.program import failure, run
from tests.support.servers import RedisProcess, ServerProcess, serve


async def succeed(*arguments):
    done = await asyncio.to_thread(run, *arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


async def test_a_running_server_moves_to_another_with_its_links_images_and_library(tmp_path):
    file = tmp_path / "all.zip"
    with ServerProcess(tmp_path / "old") as old:
        links = await fight_a_round(old.url, old.host_key)
        async with connect(links.gm) as gm, connect(links.player, name="Bo") as bo:
            tile = await set_map(gm)
            picture = (await call("POST", links.gm, "api/table/pictures", content=png((64, 64)))).json()
            bert = next(iter(gm.view["combatants"]))
            await gm.send({"type": "update_combatant", "combatant": bert, **picture})
            saved = (await call("POST", links.gm, "api/table/library", json={"combatant": bert})).json()
            ack = await gm.send({"type": "say", "text": "Once"}, id="once")
            await bo.sync()
        pixels = (await call("GET", links.gm, tile)).content
        assert (await succeed("backup", file, "--data-dir", old.folder / "data"))["encounters"] == [links.id]
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    assert (await succeed("restore", file, "--data-dir", tmp_path / "new/data"))["restored"] == [links.id]
    with ServerProcess(tmp_path / "new", environment={"FRAYLOG_HOST_KEY": "another-key"}) as new:
        new.host_key = "another-key"
        async with connect(new.link(links.gm)) as gm_again, connect(new.link(bo.link)) as bo_again:
            assert (gm_again.view, bo_again.view, bo_again.seat) == (gm.view, bo.view, bo.seat)
            assert await gm_again.send({"type": "say", "text": "Once"}, id="once") == ack
            assert (await gm_again.send({"type": "undo"})).seq == ack.seq + 1
        assert (await call("GET", new.link(links.spectator), tile)).content == pixels
        other = await new.create()
        assert (await call("GET", other.gm, "api/table/library")).json() == [saved]
        assert (await call("GET", other.gm, f"api/table/pictures/{picture['picture']}")).content


async def test_a_backup_taken_during_play_is_whole(tmp_path):
    file = tmp_path / "all.zip"
    with RedisProcess(tmp_path / "old") as old, RedisProcess(tmp_path / "new") as new:
        async with serve(old.url) as server:
            encounters = [await server.create() for _ in range(3)]
            async with seated(encounters, [server.url]) as load:
                load.play()
                await load.progress(30)
                least = [max(party.acked.values()) for party in load.parties]
                await succeed("backup", file, "--redis-url", old.url)
                await load.progress()
                await load.rest()
        async with serve(new.url) as server, Redis.from_url(old.url) as live, Redis.from_url(new.url) as copy:
            await succeed("restore", file, "--redis-url", new.url)
            for links, seq in zip(encounters, least, strict=True):
                whole, part = await read_log(live, links.id), await read_log(copy, links.id)
                assert seq <= len(part) < len(whole)
                assert part == whole[: len(part)]
                # The command that the backup just missed is a new one here.
                missed = next(
                    entry.command_id for entry in whole[len(part) :] if entry.author == whole[0].author
                )
                async with connect(server.link(links.gm)) as gm:
                    assert (await gm.send({"type": "say", "text": "On"}, id=missed)).seq == len(part) + 1


async def test_a_restore_brings_back_what_was_deleted_and_changes_nothing_else(tmp_path):
    file = tmp_path / "all.zip"
    with RedisProcess(tmp_path) as store:
        async with serve(store.url) as server, server.http(server.host_key) as host:
            kept, deleted = await server.create(), await server.create(name="Mill yard")
            await succeed("backup", file, "--redis-url", store.url)
            async with connect(kept.gm) as gm:
                await gm.send({"type": "configure", "name": "Renamed since"})
                await gm.ask({"type": "renew_link", "link": "spectator"})
            (await host.delete(f"api/encounters/{deleted.id}")).raise_for_status()

            report = await succeed("restore", file, "--redis-url", store.url)

            assert report == {"restored": [deleted.id], "kept": [kept.id]}
            async with connect(kept.gm) as gm, connect(deleted.gm) as back:
                assert (gm.view["name"], back.view["name"]) == ("Renamed since", "Mill yard")
            with pytest.raises(Rejected):
                async with connect(kept.spectator):
                    pass


async def test_a_damaged_file_is_refused_before_anything_is_written(tmp_path):
    file = tmp_path / "all.zip"
    with RedisProcess(tmp_path) as store:
        async with serve(store.url) as server:
            await fight_a_round(server.url, server.host_key)
        await succeed("backup", file, "--redis-url", store.url)
    sound = file.read_bytes()
    for damaged in (b"", b"name,side\n", sound[:-30], sound[:200] + bytes([sound[200] ^ 1]) + sound[201:]):
        file.write_bytes(damaged)
        with pytest.raises(errors.Rejected, match="damaged, cut off or not a Fraylog backup"):
            check(file)
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("manifest.json", '{"fraylog_backup": 3}')
    assert "a later Fraylog" in failure("restore", file, "--data-dir", tmp_path / "data")
    assert not (tmp_path / "data").exists()


def test_a_backup_of_the_wrong_directory_fails_and_keeps_the_last_one(tmp_path):
    file = tmp_path / "all.zip"
    file.write_text("last night's")
    assert "holds no Fraylog data" in failure("backup", file, "--data-dir", tmp_path / "typo")
    assert file.read_text() == "last night's"


def test_a_missing_file_is_one_harmless_line_whatever_its_name(tmp_path):
    line = failure("restore", tmp_path / "two\nlines\x1b[2J", "--data-dir", tmp_path / "data")
    assert line.endswith("two lines [2J: No such file or directory")
