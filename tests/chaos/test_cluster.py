"""Two servers on a real three-shard Cluster. One test, since a Cluster takes seconds to form."""

import asyncio
import os
import signal
from contextlib import AsyncExitStack

import pytest
from redis.asyncio import RedisCluster

from fraylog.client import Rejected, connect
from fraylog.hosting.errors import HostingError
from fraylog.hosting.redis_connect import reach
from fraylog.hosting.safety import check_redis
from tests.chaos.checker import read_log
from tests.chaos.cluster import SHARDS, ask, cluster, slot_of
from tests.chaos.load import seated
from tests.ops.playing import call, set_map
from tests.ops.waiting import TIMEOUT_S, until
from tests.support.program import run
from tests.support.servers import RedisProcess, ServerProcess, serve

pytestmark = pytest.mark.timeout(400)


class Scene:
    def __init__(self, shards, servers, load):
        self.shards, self.servers, self.load = shards, servers, load
        self.party = load.parties[0]
        self.slot = slot_of(self.party.links.id)

    async def check(self):
        async with RedisCluster.from_url(self.shards.url) as redis:
            await self.load.check(redis)
        await self.pings_cross_between_nodes()

    async def pings_cross_between_nodes(self):
        gm, (ann, _) = self.party.gm, self.party.players
        ann.signals.clear()

        async def heard():
            await gm.signal({"type": "ping", "at": [1, 1]})
            return ann.signals

        await until(heard, "a ping from the other node")
        await until(
            lambda: len(gm.status["online"]) == 3 and gm.status["watchers"] == 1, "everyone's presence"
        )


async def test_tables_on_a_cluster(tmp_path):
    async with AsyncExitStack() as stack:
        shards = await stack.enter_async_context(cluster(tmp_path))
        servers = [stack.enter_context(ServerProcess(tmp_path / name, redis_url=shards.url)) for name in "ab"]
        by_shard = {}
        for _ in range(100):
            links = await servers[0].create()
            by_shard[shards.owner(slot_of(links.id))] = links
            if len(by_shard) == SHARDS:
                break
        load = await stack.enter_async_context(seated(by_shard.values(), [server.url for server in servers]))
        scene = Scene(shards, servers, load)

        await every_node_must_be_safe(scene)
        await images_and_revoked_links_cross_between_nodes(scene)
        await a_slot_moves_under_load(scene)
        await a_planned_failover_loses_nothing(scene)
        await a_backup_moves_to_a_single_redis_and_back(scene, tmp_path)
        await a_crash_loses_only_what_the_replica_lacked(scene)


async def every_node_must_be_safe(scene):
    replica = scene.shards.nodes[-1]
    ask(replica, "CONFIG", "SET", "appendfsync", "no")
    async with reach(scene.shards.url) as redis:
        with pytest.raises(HostingError, match=f"127.0.0.1:{replica.port} could lose data"):
            await check_redis(redis, accept_data_loss=False)
    ask(replica, "CONFIG", "SET", "appendfsync", "always")


async def images_and_revoked_links_cross_between_nodes(scene):
    here, there = scene.servers
    links = await here.create()
    async with connect(links.gm) as gm, connect(there.link(links.spectator)) as watcher:
        tile = await set_map(gm)
        await watcher.until(lambda: watcher.view["board"]["map"], TIMEOUT_S)
        assert (await call("GET", watcher.link, tile)).content
        await gm.ask({"type": "renew_link", "link": "spectator"})
        with pytest.raises(Rejected) as ended:
            await watcher.until(lambda: False, TIMEOUT_S)
        assert ended.value.code != "unavailable"
    scene.with_map = links, tile


async def a_slot_moves_under_load(scene):
    scene.load.play()
    await scene.load.progress()
    source = scene.shards.owner(scene.slot)
    # Long enough for appends to meet the slot in each of its split states.
    await scene.shards.move_slot(scene.slot, lambda: asyncio.sleep(0.2))
    assert scene.shards.owner(scene.slot) is not source
    await scene.load.progress()
    await scene.check()


async def a_planned_failover_loses_nothing(scene):
    scene.load.play()
    heir = scene.shards.replica_of(scene.shards.owner(scene.slot))
    ask(heir, "CLUSTER", "FAILOVER")
    await until(lambda: scene.shards.owner(scene.slot) is heir and scene.shards.is_well(), "the failover")
    await scene.load.progress()
    await scene.check()
    await until(scene.shards.is_replicated, "the old primary to follow")


async def a_backup_moves_to_a_single_redis_and_back(scene, folder):
    async def succeed(*arguments):
        done = await asyncio.to_thread(run, *arguments)
        assert done.returncode == 0, done.stderr

    (links, tile), file, server = scene.with_map, folder / "all.zip", scene.servers[0]
    pixels = (await call("GET", links.gm, tile)).content
    await succeed("backup", file, "--redis-url", scene.shards.url)
    with RedisProcess(folder / "single") as single:
        await succeed("restore", file, "--redis-url", single.url)
        async with serve(single.url) as copy:
            for party in scene.load.parties:
                async with connect(copy.link(party.links.gm)) as gm:
                    assert gm.view == party.gm.view
    async with server.http(server.host_key) as host:
        (await host.delete(f"api/encounters/{links.id}")).raise_for_status()
    async with reach(scene.shards.url) as store:

        async def is_rewritten():
            return await store.admin.deletions() == 0

        await until(is_rewritten, "every node to rewrite its files")
    await succeed("restore", file, "--redis-url", scene.shards.url)
    assert (await call("GET", links.gm, tile)).content == pixels


async def a_crash_loses_only_what_the_replica_lacked(scene):
    shards, party = scene.shards, scene.party
    primary = shards.owner(scene.slot)
    heir = shards.replica_of(primary)

    def has_all():
        return len({ask(node, "INFO", "replication")["master_repl_offset"] for node in (primary, heir)}) == 1

    await until(has_all, "the replica to catch up")
    safe = party.gm.seq
    os.kill(heir.process.pid, signal.SIGSTOP)
    try:
        ask(primary, "CLIENT", "KILL", "TYPE", "replica")
        await party.send(party.gm, {"type": "configure", "name": "Doomed"})
        await party.spectator.until(lambda: party.spectator.view["name"] == "Doomed", TIMEOUT_S)
        primary.kill()
    finally:
        os.kill(heir.process.pid, signal.SIGCONT)
    await until(shards.is_well, "the failover")

    async with RedisCluster.from_url(shards.url) as redis:
        assert len(await read_log(redis, party.links.id)) == safe
    party.acked = {id: seq for id, seq in party.acked.items() if seq <= safe}
    # First with nobody acting: the views must go back by themselves.
    await scene.check()
    scene.load.play()
    await scene.load.progress(20)
    await scene.check()
