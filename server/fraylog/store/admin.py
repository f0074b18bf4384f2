"""Questions and orders to Redis itself, for the code that hosts it."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

import redis
from redis.asyncio.cluster import ClusterNode

from . import keys
from .clients import Client
from .errors import StoreUnavailable, StoreUnreachable, translating_errors

Execute: TypeAlias = Callable[..., Awaitable[Any]]

_REWRITE_POLL_S = 0.05
# Both run while Redis refuses to grow, since deleting is how a host makes room.
_COUNT_DELETION = "#!lua flags=allow-oom\nreturn redis.call('INCR', KEYS[1])"
_FORGET_DELETIONS = """#!lua flags=allow-oom
if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('DEL', KEYS[1]) end
"""


class RedisNode(NamedTuple):
    # Empty for a Redis that is not part of a Cluster.
    address: str
    # None while the node is away.
    version: str | None
    # Those that it lets us see.
    settings: dict[str, str]


def is_ready(url: str) -> bool:
    """Whether the Redis at `url` answers, and has loaded its files."""
    with suppress(redis.ConnectionError, redis.TimeoutError), redis.Redis.from_url(url) as client:
        return bool(client.ping())
    return False


def shut_down(url: str) -> None:
    """Asks the Redis at `url` to stop, if there is one."""
    with suppress(redis.RedisError), redis.Redis.from_url(url) as client:
        client.shutdown()


class Admin:
    def __init__(self, client: Client) -> None:
        self._redis = client

    async def nodes(self, settings: Iterable[str]) -> list[RedisNode]:
        """Every node with the named settings. Replicas count too, since any can become a primary."""
        return [await _describe(address, execute, settings) async for address, execute in self._each_node()]

    async def may_use_channels(self) -> bool:
        """False for an ACL user that has none, which is how Redis 7 makes a new one."""
        with translating_errors():
            try:
                await self._redis.raw.spublish(keys.news("probe"), b"")
                await self._redis.raw.spublish(keys.node_channel("probe"), b"")
            except redis.exceptions.NoPermissionError:
                return False
        return True

    async def allow_growth(self, allowed: bool) -> None:
        """A Redis that is over its memory limit refuses whatever adds data, and still reads and deletes."""
        await self._redis.config_set("maxmemory", 0 if allowed else 1)

    async def note_deletion(self) -> None:
        """Asks for a rewrite of Redis's files, which hold what was deleted until then."""
        await self._redis.eval(_COUNT_DELETION, 1, keys.DELETIONS)

    async def deletions(self) -> int:
        """How many were noted and not yet forgotten."""
        return int(await self._redis.get(keys.DELETIONS) or 0)

    async def forget_deletions(self, count: int) -> None:
        """Does nothing if more were noted since `count` was read."""
        await self._redis.eval(_FORGET_DELETIONS, 1, keys.DELETIONS, count)

    async def rewrite_files(self) -> None:
        """Has every node write its files anew from what it holds now, and waits for that."""
        async for _, execute in self._each_node():
            with translating_errors():
                # A rewrite that is under way began before the deletion.
                if (await _when_not_rewriting(execute))["aof_enabled"]:
                    await execute("BGREWRITEAOF")
                    if (await _when_not_rewriting(execute))["aof_last_bgrewrite_status"] != "ok":
                        raise StoreUnavailable("the rewrite failed, most likely for lack of disk space")

    async def _each_node(self) -> AsyncIterator[tuple[str, Execute]]:
        if not self._redis.is_cluster:
            yield "", self._redis.raw.execute_command
            return
        # The client's own list leaves out nodes that are new.
        for address in await self._redis.cluster_nodes():
            host, _, port = address.rpartition(":")
            node = ClusterNode(host, int(port), **self._redis.raw.connection_kwargs)
            try:
                yield address, node.execute_command
            finally:
                await node.disconnect()


async def _describe(address: str, execute: Execute, names: Iterable[str]) -> RedisNode:
    try:
        with translating_errors():
            info = await execute("INFO")
            # Hosted services often forbid CONFIG, and INFO tells only these two.
            settings = {
                "appendonly": "yes" if info.get("aof_enabled") else "no",
                "maxmemory-policy": info.get("maxmemory_policy"),
            }
            with suppress(redis.ResponseError):
                settings |= await execute("CONFIG GET", *names)
    except StoreUnreachable:
        if not address:
            raise
        return RedisNode(address, None, {})
    return RedisNode(address, str(info["redis_version"]), settings)


async def _when_not_rewriting(execute: Execute) -> Any:
    while True:
        info = await execute("INFO", "persistence")
        if not (info["aof_rewrite_in_progress"] or info["aof_rewrite_scheduled"]):
            return info
        await asyncio.sleep(_REWRITE_POLL_S)
