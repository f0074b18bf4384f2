"""Whether a Redis keeps what it has acknowledged."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import redis
from redis.asyncio.cluster import ClusterNode, RedisCluster

from fraylog.hosting.errors import HostingError
from fraylog.hosting.programs import OLDEST

logger = logging.getLogger(__name__)

Execute = Callable[..., Awaitable[Any]]

# With `appendfsync everysec`, a full disk or a power cut takes acknowledged writes with it.
SAFE_SETTINGS = {
    "appendonly": "yes",
    "appendfsync": "always",
    "no-appendfsync-on-rewrite": "no",
    "maxmemory-policy": "noeviction",
}


async def check_redis(client: Any, *, accept_data_loss: bool) -> None:
    """Raise `HostingError` for a Redis that is too old or, unless accepted, could lose data."""
    if not isinstance(client, RedisCluster):
        await _check_node("This Redis", client.execute_command, accept_data_loss)
        return
    # Replicas too, since any can become a primary. The client's own list leaves out those that are new.
    for address in await client.cluster_nodes():
        host, _, port = address.rpartition(":")
        node = ClusterNode(host, int(port), **client.connection_kwargs)
        try:
            await _check_node(f"The Redis at {address}", node.execute_command, accept_data_loss)
        except (redis.ConnectionError, redis.TimeoutError):
            # A Cluster with a node down must not keep a server from starting.
            logger.warning("A Redis node is away, so its settings are unchecked", extra={"node": address})
        finally:
            await node.disconnect()


async def _check_node(name: str, execute: Execute, accept_data_loss: bool) -> None:
    changes = await _changes_needed(name, execute)
    if changes and not accept_data_loss:
        raise HostingError(
            f"{name} could lose data. Set {', '.join(changes)}, or start with --accept-data-loss."
        )
    if changes:
        logger.warning("Redis could lose data", extra={"node": name, "needs": changes})


async def _changes_needed(name: str, execute: Execute) -> list[str]:
    info = await execute("INFO")
    version = str(info["redis_version"])
    if int(version.partition(".")[0]) < OLDEST.major:
        raise HostingError(f"{name} is version {version}. Fraylog needs {OLDEST.major} or later.")
    # Hosted services often forbid CONFIG, and INFO tells only these two.
    settings = {
        "appendonly": "yes" if info.get("aof_enabled") else "no",
        "maxmemory-policy": info.get("maxmemory_policy"),
    }
    with suppress(redis.ResponseError):
        settings |= await execute("CONFIG GET", *SAFE_SETTINGS)
    changes = [f"`{key} {safe}`" for key, safe in SAFE_SETTINGS.items() if settings.get(key, safe) != safe]
    if "appendfsync" not in settings:
        changes.append("`appendfsync always` and allow CONFIG GET so that it can be checked")
    return changes
