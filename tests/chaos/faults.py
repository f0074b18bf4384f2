"""Two servers on one Redis, and the things that go wrong with them. Each fault is mended before it returns."""

import asyncio
import resource
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from random import Random

from redis.asyncio import Redis

from tests.chaos.checker import read_log
from tests.chaos.load import Load, seated
from tests.chaos.wire import Wire
from tests.ops.waiting import until
from tests.support.servers import RedisProcess, ServerProcess

SERVERS = 2
TABLES = ["totte", "d20", "totte", "d20"]
MAX_TRIES = 50


@dataclass
class Rig:
    redis: RedisProcess
    # Straight to Redis, past every wire.
    inspector: Redis
    servers: list[ServerProcess]
    redis_wires: list[Wire]
    client_wires: list[Wire]
    load: Load
    random: Random


@asynccontextmanager
async def rig(folder, seed):
    async with AsyncExitStack() as stack:
        redis = stack.enter_context(RedisProcess(folder / "redis"))
        inspector = await stack.enter_async_context(Redis.from_url(redis.url))
        redis_wires = [await stack.enter_async_context(Wire(redis.port)) for _ in range(SERVERS)]
        servers = []
        for number, wire in enumerate(redis_wires):
            server = ServerProcess(folder / f"server{number}", redis_url=f"redis://127.0.0.1:{wire.port}")
            # The wires run on this loop, so nothing that waits for a server may block it.
            servers.append(await asyncio.to_thread(server.start))
            stack.push_async_callback(asyncio.to_thread, server.stop)
        client_wires = [await stack.enter_async_context(Wire(server.port)) for server in servers]
        urls = [f"http://127.0.0.1:{wire.port}" for wire in client_wires]
        encounters = [await servers[0].create(ruleset) for ruleset in TABLES]
        load = await stack.enter_async_context(seated(encounters, urls, seed))
        yield Rig(redis, inspector, servers, redis_wires, client_wires, load, Random(seed))


async def kill_server(rig):
    server = rig.random.choice(rig.servers)
    server.kill()
    await asyncio.to_thread(server.start)


async def kill_redis(rig):
    rig.redis.kill()
    await asyncio.sleep(rig.random.uniform(0, 0.3))
    await asyncio.to_thread(rig.redis.start)


async def cut_between_commit_and_ack(rig):
    await _lose_replies(rig, rig.client_wires)


async def drop_redis_replies(rig):
    await _lose_replies(rig, rig.redis_wires)


async def _lose_replies(rig, wires):
    """Goes on until a wire has lost the news of a command that is in the log."""
    number = rig.random.randrange(SERVERS)
    wire, party = wires[number], rig.random.choice(rig.load.parties)
    for _ in range(MAX_TRIES):
        text = f"Lost {rig.random.random()}"
        wire.trigger = text.encode()
        sending = asyncio.create_task(party.send(party.clients[number], {"type": "say", "text": text}))
        await until(lambda: wire.losing_replies, "the command to pass")
        # An append can lose the race to the other server's, and then nothing is stored.
        entries = await read_log(rig.inspector, party.links.id)
        unanswered = not sending.done() and any(getattr(e.command, "text", None) == text for e in entries)
        wire.cut()
        assert await sending, "a command was refused when it was sent again"
        if unanswered:
            return
    raise AssertionError("no ack was ever lost")


async def flush_scripts(rig):
    await rig.inspector.script_flush()


async def fill_disk(rig):
    """A limit on the size of Redis's files makes its writes fail as a full disk does, in mid-record."""
    rig.redis.kill()
    used = max(path.stat().st_size for path in rig.redis.folder.rglob("*") if path.is_file())
    limit = used + rig.random.randrange(2_000, 20_000)
    await asyncio.to_thread(
        rig.redis.start,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
        # It inherits Python's disregard of SIGXFSZ, and so sees the failed write.
        restore_signals=False,
    )
    await until(lambda: rig.redis.process.poll() is not None, "the disk to fill")
    await asyncio.to_thread(rig.redis.start)


FAULTS = [kill_server, kill_redis, cut_between_commit_and_ack, drop_redis_replies, flush_scripts, fill_disk]


async def run(folder, faults, seed, report=lambda line: None):
    """Raises AssertionError at the first fault that does harm. Returns how many commands were acknowledged."""
    order = Random(seed)
    # Each kind once in every six, so that a short run has them all.
    plan = [fault for _ in range(0, faults, len(FAULTS)) for fault in order.sample(FAULTS, len(FAULTS))]
    async with rig(folder, seed) as running:
        load = running.load
        for number, fault in enumerate(plan[:faults], 1):
            load.play()
            await load.progress(order.randrange(1, 10))
            await fault(running)
            await load.progress()
            await load.check(running.inspector)
            report(f"{number:4} {fault.__name__:28} {load.acked} commands acknowledged")
        return load.acked
