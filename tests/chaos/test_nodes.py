"""Several nodes on one Redis, with no sticky routing."""

import asyncio
import json
import os
import signal
from contextlib import AsyncExitStack

from prometheus_client.parser import text_string_to_metric_families
from redis.asyncio import Redis

from fraylog.client import connect
from tests.chaos.load import seated
from tests.chaos.wire import Wire
from tests.ops.waiting import has_ended, until
from tests.support.servers import RedisProcess, ServerProcess


async def test_a_rolling_restart_loses_nothing(tmp_path):
    async with AsyncExitStack() as stack:
        store = stack.enter_context(RedisProcess(tmp_path / "redis"))
        redis = await stack.enter_async_context(Redis.from_url(store.url))
        servers = [stack.enter_context(ServerProcess(tmp_path / name, redis_url=store.url)) for name in "ab"]
        balancer = await stack.enter_async_context(Wire(*(server.port for server in servers)))
        encounters = [await servers[0].create() for _ in range(2)]
        load = await stack.enter_async_context(seated(encounters, [f"http://127.0.0.1:{balancer.port}"]))
        load.play()
        for server in servers:
            await load.progress()
            await asyncio.to_thread(server.stop)
            assert server.process.returncode == 0
            await load.progress(20)
            await asyncio.to_thread(server.start)
        await load.check(redis)


async def readings(server, name):
    async with server.http() as http:
        families = text_string_to_metric_families((await http.get("metrics")).text)
    return {s.labels["worker"]: s.value for family in families for s in family.samples if s.name == name}


def worker_pids(server):
    lines = map(json.loads, server.log.read_text().splitlines())
    return [line["pid"] for line in lines if line["message"] == "A worker is ready"]


async def test_workers_share_a_port_are_replaced_and_end_with_their_parent(tmp_path):
    async with AsyncExitStack() as stack:
        server = stack.enter_context(ServerProcess(tmp_path, "--workers", "2"))
        redis = await stack.enter_async_context(Redis.from_url((tmp_path / "data/redis/url").read_text()))
        links = await server.create()
        first, second = worker_pids(server)

        # While one worker is stopped, the other takes every connection.
        os.kill(first, signal.SIGSTOP)
        try:
            load = await stack.enter_async_context(seated([links], [server.url]))
        finally:
            os.kill(first, signal.SIGCONT)
        os.kill(second, signal.SIGSTOP)
        try:
            watcher = await stack.enter_async_context(connect(links.spectator))
        finally:
            os.kill(second, signal.SIGCONT)
        load.parties[0].clients.append(watcher)
        load.play()
        await load.progress(20)
        await load.check(redis)

        async def metrics_agree():
            sockets = await readings(server, "fraylog_sockets")
            commands = await readings(server, "fraylog_commands_total")
            return sorted(sockets.values()) == [1, 4] and sum(commands.values()) >= load.acked

        await until(metrics_agree, "one scrape to tell of both workers")

        load.play()
        os.kill(second, signal.SIGKILL)
        await load.progress(20)
        await load.check(redis)
        await until(lambda: len(worker_pids(server)) == 3, "another worker")

        server.kill()
        await until(lambda: all(map(has_ended, worker_pids(server))), "the workers to end")
