"""The one place where a Redis client is made."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, TypeAlias

from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from .direct import DirectConnections
from .errors import translating_errors

TIMEOUT_S = 5.0
MAX_CONNECTIONS = 64
# A Cluster client has no pool that waits, only one that fails when full.
MAX_CLUSTER_CONNECTIONS = 4096

# Takes a script's keys and its arguments.
Script: TypeAlias = Callable[[Sequence[str | bytes], Sequence[Any]], Awaitable[Any]]


class Client:
    """Has redis-py's commands as its methods. They raise `StoreError` in place of redis-py's errors."""

    def __init__(self, raw: Redis | RedisCluster) -> None:
        self.raw: Any = raw
        self.is_cluster = isinstance(raw, RedisCluster)
        self._scripts: dict[str, Script] = {}
        self._direct = DirectConnections(raw.connection_pool, TIMEOUT_S) if isinstance(raw, Redis) else None
        # XRANGE gives `[id, [field, value, ...]]` for each entry. Making dicts takes longer than reading.
        raw.set_response_callback("XRANGE", lambda response, **_: response)

    def __getattr__(self, command: str) -> Callable[..., Awaitable[Any]]:
        return _translating(getattr(self.raw, command))

    def script(self, source: str) -> Script:
        if source not in self._scripts:
            script = self.raw.register_script(source)
            self._scripts[source] = _translating(
                partial(self._direct.run, script) if self._direct else script
            )
        return self._scripts[source]

    async def aclose(self) -> None:
        with translating_errors():
            if self._direct:
                await self._direct.close()
            await self.raw.aclose()

    @asynccontextmanager
    async def pipeline(self, *, transaction: bool = False) -> AsyncIterator[Any]:
        with translating_errors():
            async with self.raw.pipeline(transaction=transaction) as pipeline:
                yield pipeline

    async def keys_matching(self, pattern: str) -> list[str]:
        with translating_errors():
            return [key.decode() async for key in self.raw.scan_iter(match=pattern, count=1000)]


def _translating(command: Callable[..., Awaitable[Any]]) -> Callable[..., Awaitable[Any]]:
    async def call(*arguments: Any, **options: Any) -> Any:
        with translating_errors():
            return await command(*arguments, **options)

    return call


def stop_if_cancelled() -> None:
    """Call it after using the store where a cancel matters.

    redis-py sends within `asyncio.wait_for`, which in Python 3.11 swallows a cancel that comes as the send ends.
    """
    task = asyncio.current_task()
    if task and task.cancelling():
        raise asyncio.CancelledError


async def connect(url: str) -> Client:
    """A client for a single Redis or a Cluster, whichever answers. Raises ValueError for a malformed `url`."""
    options: dict[str, Any] = {
        # A write whose reply was lost may have run, so only the caller can know whether to send it again.
        "retry": Retry(NoBackoff(), 0),
        "protocol": 2,
        "legacy_responses": True,
        "socket_timeout": TIMEOUT_S,
        "socket_connect_timeout": TIMEOUT_S,
    }
    if not url.startswith("unix:"):
        options["socket_keepalive"] = True
    pool = BlockingConnectionPool.from_url(url, max_connections=MAX_CONNECTIONS, timeout=TIMEOUT_S, **options)
    single = Client(Redis.from_pool(pool))
    try:
        if not (await single.info("cluster")).get("cluster_enabled"):
            return single
    except BaseException:
        await single.aclose()
        raise
    await single.aclose()
    cluster = Client(
        RedisCluster.from_url(
            url, max_connections=MAX_CLUSTER_CONNECTIONS, require_full_coverage=False, **options
        )
    )
    try:
        await cluster.initialize()
    except BaseException:
        await cluster.aclose()
        raise
    return cluster
