"""The one place where a Redis client is made."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager
from typing import Any, TypeAlias, TypeVar

from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from ..settings.limits import KB
from .errors import translating_errors

T = TypeVar("T")

# Redis does one thing at a time, so the tables wait for any call that moves much more than this.
BYTES_AT_ONCE = 512 * KB
ITEMS_AT_ONCE = 500

TIMEOUT_S = 5.0
MAX_CONNECTIONS = 64
# A Cluster client has no pool that waits, only one that fails when full.
MAX_CLUSTER_CONNECTIONS = 4096

# Takes a script's keys and its arguments.
Script: TypeAlias = Callable[[Sequence[str], Sequence[Any]], Awaitable[Any]]


class Client:
    """Has redis-py's commands as its methods. They raise `StoreError` in place of redis-py's errors."""

    def __init__(self, raw: Redis | RedisCluster) -> None:
        self.raw: Any = raw
        self.is_cluster = isinstance(raw, RedisCluster)
        self._scripts: dict[str, Script] = {}

    def __getattr__(self, command: str) -> Callable[..., Awaitable[Any]]:
        return _translating(getattr(self.raw, command))

    def script(self, source: str) -> Script:
        if source not in self._scripts:
            self._scripts[source] = _translating(self.raw.register_script(source))
        return self._scripts[source]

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


def in_batches(items: Iterable[T], size_of: Callable[[T], int]) -> Iterator[list[T]]:
    """Groups items so that each group is small enough for one call."""
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if size >= BYTES_AT_ONCE or len(batch) == ITEMS_AT_ONCE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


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
