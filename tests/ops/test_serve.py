import json
import os
import re
import signal
import socket
import stat
import subprocess
import sys
from contextlib import contextmanager

import pytest
import redis

from fraylog.client import connect, split_link
from fraylog.hosting.embedded import EmbeddedRedis
from tests.ops.playing import fight_a_round
from tests.ops.waiting import has_ended, until
from tests.support.program import environment, failure
from tests.support.servers import RedisProcess, ServerProcess, free_port


@contextmanager
def serving(*arguments, **variables):
    """As from a terminal: in a process group of its own, with no host key given."""
    with subprocess.Popen(
        [sys.executable, "-m", "fraylog", "serve", *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=environment(FRAYLOG_NO_OPEN="1") | variables,
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            process.terminate()


def host_link(process):
    found = next(filter(None, (re.search(r"(http\S+)/#/host/(\S+)", line) for line in process.stdout)))
    return found.groups()


def redis_pid(data_dir):
    with redis.Redis.from_url((data_dir / "redis/url").read_text()) as client:
        return client.info()["process_id"]


@pytest.mark.parametrize("workers", ["1", "2"])
async def test_it_prints_a_link_that_works_and_ctrl_c_stops_everything(tmp_path, workers):
    port = free_port()
    with serving(
        FRAYLOG_PORT=str(port),
        FRAYLOG_DATA_DIR=str(tmp_path),
        FRAYLOG_WORKERS=workers,
        FRAYLOG_LOG_LEVEL="debug",
    ) as server:
        url, key = host_link(server)
        assert url == f"http://127.0.0.1:{port}"
        links = await fight_a_round(url, key)
        pid = redis_pid(tmp_path)
        async with connect(links.gm):
            os.killpg(server.pid, signal.SIGINT)
            await until(lambda: server.poll() is not None, "the server to stop")
        log = server.stderr.read()
    assert server.returncode == 0
    assert has_ended(pid)
    assert {json.loads(line)["level"] for line in log.splitlines()} <= {"debug", "info"}
    for secret in (key, *(split_link(link)[1] for link in (links.gm, links.player, links.spectator))):
        assert secret not in log

    with serving("--port", port, "--data-dir", tmp_path) as server:
        assert host_link(server) == (url, key)
        async with connect(links.gm) as gm:
            assert gm.view["round"] == 2


async def test_workers_leave_ctrl_c_to_their_parent_even_while_they_load(tmp_path):
    with serving("--port", 0, "--data-dir", tmp_path, "--workers", 2) as server:

        def workers():
            listed = subprocess.check_output(["ps", "-A", "-ww", "-o", "pid=,ppid=,args="], text=True)
            return re.findall(rf"^ *(\d+) +{server.pid} .*spawn_main", listed, re.MULTILINE)

        os.kill(int((await until(workers, "a worker"))[0]), signal.SIGINT)
        assert "Fraylog is running" in server.stdout.readline()


async def test_a_second_ctrl_c_does_not_spoil_the_stop(tmp_path):
    with ServerProcess(tmp_path) as server:
        links = await server.create()
        # A request whose body never comes keeps the server in its stop.
        with socket.create_connection(("127.0.0.1", server.port)) as slow:
            head = f"POST /api/encounters HTTP/1.1\r\nAuthorization: Bearer {server.host_key}\r\n"
            slow.sendall(f"{head}Host: localhost\r\nContent-Length: 2\r\n\r\n".encode())
            async with connect(links.gm) as gm:
                server.process.send_signal(signal.SIGINT)
                await until(lambda: gm._socket is None, "the stop to begin")
                server.process.send_signal(signal.SIGINT)
            slow.sendall(b"{}")
            await until(lambda: server.process.poll() is not None, "the server to stop")
    assert (server.process.returncode, server.log.read_text()) == (0, "")


async def test_a_table_carries_on_after_the_server_or_its_redis_is_killed(tmp_path):
    with ServerProcess(tmp_path) as server:
        links = await fight_a_round(server.url, server.host_key)
        async with connect(links.gm) as gm:
            before, pid = gm.seq, redis_pid(tmp_path / "data")
            server.kill()
            await until(lambda: has_ended(pid), "Redis to follow its server")
            server.start()
            assert (await gm.send({"type": "say", "text": "Back"})).seq == before + 1
            os.kill(redis_pid(tmp_path / "data"), signal.SIGKILL)
            assert (await gm.send({"type": "say", "text": "And again"})).seq == before + 2
    assert "Redis ended; starting it again" in server.log.read_text()


async def test_the_host_key_is_in_a_private_file_and_nothing_in_redis_opens_a_table(tmp_path):
    with RedisProcess(tmp_path / "redis") as store:
        arguments = ("--port", 0, "--redis-url", store.url, "--data-dir", tmp_path / "data")
        with serving(*arguments) as one, serving(*arguments) as other:
            url, key = host_link(one)
            assert host_link(other)[1] == key
            links = await fight_a_round(url, key)
    kept = tmp_path / "data/host-key"
    assert (kept.read_text(), stat.S_IMODE(kept.stat().st_mode)) == (f"{key}\n", 0o600)
    stored = b"".join(path.read_bytes() for path in store.folder.glob("appendonlydir/*"))
    assert b"Barn door" in stored
    for secret in (key, *(split_link(link)[1] for link in (links.gm, links.player, links.spectator))):
        assert secret.encode() not in stored


def test_a_given_host_key_is_neither_logged_nor_kept(tmp_path):
    with serving("--port", 0, "--data-dir", tmp_path, FRAYLOG_HOST_KEY="a-secret-of-mine") as server:
        assert "with the key in FRAYLOG_HOST_KEY" in server.stdout.readline()
        server.terminate()
        assert "a-secret-of-mine" not in "".join(server.communicate())
    assert server.returncode == 0
    assert not (tmp_path / "host-key").exists()


async def test_it_opens_the_host_link_in_a_browser(tmp_path):
    browser = tmp_path / "browser"
    browser.write_text('#!/bin/sh\necho "$1" > "$0.part" && mv "$0.part" "$0.opened"\n')
    browser.chmod(0o755)
    with serving("--port", 0, "--data-dir", tmp_path, FRAYLOG_NO_OPEN="0", BROWSER=str(browser)) as server:
        url, key = host_link(server)
        await until(browser.with_suffix(".opened").exists, "the browser")
    assert browser.with_suffix(".opened").read_text() == f"{url}/#/host/{key}\n"


def test_a_taken_port_is_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in failure("serve", "--port", port, "--data-dir", tmp_path)


def test_a_directory_in_use_is_one_line(tmp_path):
    with EmbeddedRedis(tmp_path):
        assert f"{tmp_path} is in use" in failure("serve", "--port", 0, "--data-dir", tmp_path)


def test_an_unreachable_redis_is_one_line_without_its_password():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        line = failure("serve", "--port", 0, "--redis-url", f"redis://:hunter2@{address}")
    assert f"Cannot reach Redis at redis://:***@{address}" in line
    assert "hunter2" not in line


def test_a_redis_that_could_lose_data_is_refused_unless_accepted(tmp_path):
    with RedisProcess(tmp_path, appendonly="no", maxmemory_policy="allkeys-lru") as store:
        line = failure("serve", "--port", 0, "--redis-url", store.url)
        assert "`appendonly yes`, `maxmemory-policy noeviction`" in line
        accepting = ("--redis-url", store.url, "--accept-data-loss")
        with serving("--port", 0, "--data-dir", tmp_path, *accepting) as server:
            assert host_link(server)


@pytest.mark.parametrize(
    ("variable", "value", "named"),
    [
        ("FRAYLOG_REDIS_URL", "localhost:6379", "--redis-url"),
        ("FRAYLOG_PUBLIC_URL", "example.org/rpg", "--public-url"),
        ("FRAYLOG_COMMANDS_PER_S", "many", "FRAYLOG_COMMANDS_PER_S"),
        ("FRAYLOG_HOST", "a..b", "--host"),
        ("FRAYLOG_HOST_KEY", "nøgle", "FRAYLOG_HOST_KEY"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, variable, value, named):
    assert named in failure("serve", "--port", 0, "--data-dir", tmp_path, **{variable: value})
