"""Questions and orders to Redis itself, for the code that hosts it."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Any, NamedTuple

import redis
from redis.asyncio.cluster import ClusterNode

from .clients import Client
from .errors import StoreUnreachable, translating_errors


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
        if not self._redis.is_cluster:
            return [await _describe("", self._redis.raw.execute_command, settings)]
        # The client's own list leaves out nodes that are new.
        return [await self._cluster_node(each, settings) for each in await self._redis.cluster_nodes()]

    async def _cluster_node(self, address: str, settings: Iterable[str]) -> RedisNode:
        host, _, port = address.rpartition(":")
        node = ClusterNode(host, int(port), **self._redis.raw.connection_kwargs)
        try:
            return await _describe(address, node.execute_command, settings)
        except StoreUnreachable:
            return RedisNode(address, None, {})
        finally:
            await node.disconnect()


async def _describe(address: str, execute: Callable[..., Awaitable[Any]], names: Iterable[str]) -> RedisNode:
    with translating_errors():
        info = await execute("INFO")
        # Hosted services often forbid CONFIG, and INFO tells only these two.
        settings = {
            "appendonly": "yes" if info.get("aof_enabled") else "no",
            "maxmemory-policy": info.get("maxmemory_policy"),
        }
        with suppress(redis.ResponseError):
            settings |= await execute("CONFIG GET", *names)
    return RedisNode(address, str(info["redis_version"]), settings)
