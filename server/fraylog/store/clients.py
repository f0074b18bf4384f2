"""The one place where a Redis client is made."""

import asyncio
from typing import Any, TypeAlias

from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import ConnectionError, RedisClusterException, RedisError

Client: TypeAlias = Redis | RedisCluster

# What a call raises when Redis is away or cannot store. A Cluster's errors have no common base with the rest.
AWAY = (RedisError, RedisClusterException)

TIMEOUT_S = 5.0
MAX_CONNECTIONS = 64
# A Cluster client has no pool that waits, only one that fails when full.
MAX_CLUSTER_CONNECTIONS = 4096


def is_away(error: BaseException) -> bool:
    """False for a key of the wrong type, which is damage that no waiting mends."""
    return isinstance(error, AWAY) and "WRONGTYPE" not in str(error)


def stop_if_cancelled() -> None:
    """Call it after using Redis where a cancel matters.

    redis-py sends within `asyncio.wait_for`, which in Python 3.11 swallows a cancel that comes as the send ends.
    """
    task = asyncio.current_task()
    if task and task.cancelling():
        raise asyncio.CancelledError


async def open_redis(url: str) -> Client:
    """A client for a single Redis or a Cluster, whichever answers at `url`. Raises one of `AWAY`."""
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
    single = Redis.from_pool(pool)
    try:
        if not (await single.info("cluster")).get("cluster_enabled"):
            return _with_raw_streams(single)
    except BaseException:
        await single.aclose()
        raise
    await single.aclose()
    cluster = RedisCluster.from_url(
        url, max_connections=MAX_CLUSTER_CONNECTIONS, require_full_coverage=False, **options
    )
    try:
        return _with_raw_streams(await cluster.initialize())
    except RedisClusterException as error:
        await cluster.aclose()
        raise ConnectionError(str(error)) from error


def _with_raw_streams(client: Client) -> Client:
    """XRANGE gives `[id, [field, value, ...]]` for each entry. Making dicts of them takes longer than reading."""
    client.set_response_callback("XRANGE", lambda response, **_: response)
    return client
