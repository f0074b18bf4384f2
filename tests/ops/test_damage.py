"""Damage to Redis's files: what is repaired, what is lost, and what the host is told."""

import asyncio
import re
import shutil

import pytest

from fraylog.client import connect
from fraylog.encounters.backups import restore
from fraylog.files.backups import check
from fraylog.hosting.embedded import EmbeddedRedis
from fraylog.store.aof import salvage
from fraylog.store.store import open_store
from tests.ops.playing import call, png
from tests.support.program import failure
from tests.support.servers import serve

INCREMENT = "redis/appendonlydir/appendonly.aof.1.incr.aof"
MANIFEST = "redis/appendonlydir/appendonly.aof.manifest"
LINES = 40


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A data directory in which two tables have talked in turn, and their links."""

    async def play(url):
        async with serve(url) as server:
            barn, mill = await server.create(), await server.create(name="Mill yard")
            await call("POST", mill.gm, "api/table/pictures", content=png((64, 64)))
            async with connect(barn.gm) as at_barn, connect(mill.gm) as at_mill:
                for number in range(LINES):
                    await at_mill.send({"type": "say", "text": f"mill line {number}."})
                    await at_barn.send({"type": "say", "text": f"barn line {number}. " + "la " * 40})
        return barn, mill

    folder = tmp_path_factory.mktemp("played")
    with EmbeddedRedis(folder) as embedded:
        return folder, *asyncio.run(play(embedded.url))


@pytest.fixture
def data_dir(played, tmp_path):
    return shutil.copytree(played[0], tmp_path / "data")


def overwrite(data, at, new):
    return data[:at] + new + data[at + len(new) :]


def wrong_length(digit):
    return lambda data: overwrite(data, data.rindex(b"e\r\n$", 0, data.index(b"barn line 30.")) + 4, digit)


def zeros(line, before, count):
    return lambda data: overwrite(data, data.index(b"barn line %d." % line) - before, bytes(count))


# Each with the number of lines that the barn keeps, and words of the report.
DAMAGE = {
    "a length too large": (wrong_length(b"9"), LINES, "Nothing was lost"),
    "a length too small": (wrong_length(b"1"), LINES, "Nothing was lost"),
    "zeros in an old write": (zeros(30, 120, 200), 30, r'"Barn door" \(\w+\) now ends at entry 31'),
    "zeros in the last write": (zeros(LINES - 1, 120, 200), LINES - 1, "bytes could not be read"),
    "zeros inside the last entry": (zeros(LINES - 1, -20, 50), LINES - 1, "Entries lost: at least 1"),
    "zeros after the last write": (
        lambda data: data + bytes(70_000),
        LINES,
        "70,000 bytes could not be read",
    ),
    "a cut in a write": (lambda data: data[:-30], LINES - 1, '"Barn door"'),
    "a cut between writes": (
        lambda data: data[: data.rindex(b"*1\r\n$5\r\nMULTI")],
        LINES - 1,
        r"too short, so all that was played after \d",
    ),
}


def lines_in(data_dir, *tables):
    """Starts Redis, and returns how many lines each table has. Each must take one more."""

    async def count(url):
        async with serve(url) as server:
            for links in tables:
                async with connect(server.link(links.gm)) as gm:
                    yield (await gm.send({"type": "say", "text": "Still here"})).seq - 2

    async def listed(url):
        return [each async for each in count(url)]

    with EmbeddedRedis(data_dir) as embedded:
        return asyncio.run(listed(embedded.url))


@pytest.mark.parametrize("name", DAMAGE)
def test_a_repair_keeps_a_copy_loses_the_least_and_tells(played, data_dir, caplog, name):
    spoil, kept, words = DAMAGE[name]
    damaged = spoil((data_dir / INCREMENT).read_bytes())
    (data_dir / INCREMENT).write_bytes(damaged)

    assert lines_in(data_dir, *played[1:]) == [kept, LINES]
    assert lines_in(data_dir, played[1]) == [kept + 1]

    (copy,) = data_dir.glob("redis/damaged-*")
    assert (copy / INCREMENT.removeprefix("redis/")).read_bytes() == damaged
    (told,) = caplog.messages
    assert str(copy) in told
    assert re.search(words, told)
    assert re.search(words, (copy / "report.txt").read_text())


@pytest.mark.parametrize("lines_left", [None, 0, 1])
def test_a_lost_manifest_is_written_again(played, data_dir, caplog, lines_left):
    manifest = data_dir / MANIFEST
    manifest.write_text("".join(manifest.read_text().splitlines(keepends=True)[:lines_left]))
    if lines_left is None:
        manifest.unlink()
    assert lines_in(data_dir, *played[1:]) == [LINES, LINES]
    assert re.search("manifest.*Nothing was lost.*copy", caplog.text)


def test_text_that_looks_like_commands_is_not_run_from_a_write_that_was_cut_short():
    text = b"\r\n*1\r\n$4\r\nEXEC\r\n*1\r\n$8\r\nFLUSHALL\r\n"
    write = b"*1\r\n$5\r\nMULTI\r\n*5\r\n$4\r\nXADD\r\n$1\r\nk\r\n$4\r\n2-77\r\n$1\r\ne\r\n$900\r\nhi" + text
    assert salvage(write) == (b"", write, [])


@pytest.mark.parametrize(
    ("spot", "words"),
    [(b"mill line 7.", "entry 9 has changed"), (b"WEBP", "the picture")],
    ids=["entry", "image"],
)
async def test_export_and_backup_name_a_flipped_bit(played, data_dir, tmp_path, redis_url, spot, words):
    _, barn, mill = played
    data, file = (data_dir / INCREMENT).read_bytes(), tmp_path / "all.zip"
    (data_dir / INCREMENT).write_bytes(overwrite(data, data.index(spot), bytes([spot[0] ^ 1])))
    file.write_text("last night's")
    with EmbeddedRedis(data_dir) as embedded:
        async with serve(embedded.url) as server:
            exported, saved = await asyncio.gather(
                asyncio.to_thread(failure, "export", server.link(mill.gm), tmp_path / "mill.fraylog"),
                asyncio.to_thread(failure, "backup", file, "--data-dir", data_dir),
            )
    assert f"damaged: {words}" in exported
    assert f'"Mill yard" ({mill.id}): This encounter is damaged: {words}' in saved
    assert (tmp_path / "all.before-damage.zip").read_text() == "last night's"
    async with open_store(redis_url) as store:
        await restore(store, file, check(file))
        assert await store.count_entries(barn.id) == LINES + 1
