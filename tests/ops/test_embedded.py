import json
import os
import shutil
import signal
import stat
import subprocess
import sys

import pytest
import redis

from fraylog.hosting import programs
from fraylog.hosting.embedded import EmbeddedRedis
from fraylog.hosting.errors import HostingError
from fraylog.hosting.programs import Release
from tests.ops.waiting import has_ended, until


def ask(url, *command):
    with redis.Redis.from_url(url) as client:
        return client.execute_command(*command)


def pid_of(url):
    try:
        return ask(url, "PING") and ask(url, "INFO")["process_id"]
    except redis.ConnectionError:
        return None


def stored(data_dir):
    """Store one value, and return the file that it was appended to."""
    with EmbeddedRedis(data_dir) as embedded:
        ask(embedded.url, "SET", "kept", "yes")
    return next(data_dir.glob("redis/appendonlydir/*.incr.aof"))


def test_it_is_private_and_syncs_every_write(tmp_path):
    with EmbeddedRedis(tmp_path / "data") as embedded:
        settings = ask(embedded.url, "CONFIG GET", "port", "appendonly", "appendfsync")
        pid = pid_of(embedded.url)
    assert settings == {"port": "0", "appendonly": "yes", "appendfsync": "always"}
    assert stat.S_IMODE((tmp_path / "data").stat().st_mode) == 0o700
    assert has_ended(pid)


@pytest.mark.parametrize("name", ["long" * 40, 'Åsa\'s #1 50%? "x"'])
def test_the_directory_may_have_any_name(tmp_path, name):
    stored(tmp_path / name)
    with EmbeddedRedis(tmp_path / name) as embedded:
        assert ask(embedded.url, "GET", "kept") == b"yes"


async def test_it_is_started_again_when_it_dies(tmp_path):
    with EmbeddedRedis(tmp_path) as embedded:
        ask(embedded.url, "SET", "kept", "yes")
        first = pid_of(embedded.url)
        os.kill(first, signal.SIGKILL)
        await until(lambda: pid_of(embedded.url) not in (None, first), "another Redis")
        assert ask(embedded.url, "GET", "kept") == b"yes"


def test_a_second_user_of_the_directory_is_refused_and_disturbs_nothing(tmp_path):
    with EmbeddedRedis(tmp_path) as embedded:
        pid = pid_of(embedded.url)
        with pytest.raises(HostingError, match="in use by another Fraylog"), EmbeddedRedis(tmp_path):
            pass
        assert pid_of(embedded.url) == pid


def test_damage_beyond_repair_is_left_as_it_is_with_the_steps_to_take(tmp_path):
    (file,) = stored(tmp_path).parent.glob("*.base.*")
    damaged = file.read_bytes()[:-20]
    file.write_bytes(damaged)
    with (
        pytest.raises(HostingError, match="appendonlydir away and restore a backup"),
        EmbeddedRedis(tmp_path),
    ):
        pass
    assert file.read_bytes() == damaged
    file.parent.rename(tmp_path / "away")
    stored(tmp_path)


def test_a_redis_that_outlived_its_server_is_ended_first(tmp_path):
    abandon = f"""
import os, pathlib
from fraylog.hosting.embedded import EmbeddedRedis
embedded = EmbeddedRedis(pathlib.Path({str(tmp_path)!r})).__enter__()
embedded._child._tether.kill()
embedded._child._tether.wait()
print(embedded.url, flush=True)
os._exit(0)
"""
    url = subprocess.check_output([sys.executable, "-c", abandon], text=True).strip()
    ask(url, "SET", "kept", "yes")
    leftover = pid_of(url)
    with EmbeddedRedis(tmp_path) as embedded:
        assert pid_of(embedded.url) != leftover
        assert ask(embedded.url, "GET", "kept") == b"yes"
        assert has_ended(leftover)


@pytest.mark.parametrize(
    ("reader", "writer", "reads"),
    [
        (Release("redis", 6, 2), None, False),
        (Release("redis", 7, 0), None, True),
        (Release("valkey", 8, 0), None, True),
        (Release("redis", 8, 0), Release("redis", 7, 4), True),
        (Release("redis", 7, 2), Release("redis", 7, 4), False),
        (Release("valkey", 9, 0), Release("redis", 7, 4), False),
    ],
)
def test_files_go_only_to_the_same_server_or_a_later_one(reader, writer, reads):
    assert reader.reads(writer) == reads


def test_files_of_a_later_redis_are_not_handed_to_this_one(tmp_path, monkeypatch):
    def offline(spec, prefix):
        raise HostingError(spec)

    file = stored(tmp_path)
    before = file.stat().st_mtime_ns
    (tmp_path / "redis/written-by.json").write_text(json.dumps({"name": "redis", "major": 99, "minor": 2}))
    monkeypatch.setattr(programs, "fetch", offline)
    with pytest.raises(HostingError, match=r"redis-server >=99\.2"), EmbeddedRedis(tmp_path):
        pass
    assert file.stat().st_mtime_ns == before


def test_without_one_on_path_it_is_fetched_once(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    monkeypatch.setattr(programs.platformdirs, "user_cache_path", lambda name: tmp_path / "cache")
    stored(tmp_path / "data")
    monkeypatch.setattr(programs, "fetch", None)
    with EmbeddedRedis(tmp_path / "data") as embedded:
        assert ask(embedded.url, "GET", "kept") == b"yes"
        assert ask(embedded.url, "INFO")["executable"] == str(
            tmp_path / "cache/redis-server/bin/redis-server"
        )
