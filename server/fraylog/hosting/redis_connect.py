"""Reaching a Redis from the command line, where a failure is one line."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import redis

from fraylog.hosting.errors import HostingError
from fraylog.hosting.logs import without_secrets
from fraylog.store.clients import open_redis


@asynccontextmanager
async def reach(url: str) -> AsyncIterator[Any]:
    """Yield a client of one Redis or of a Cluster. Whatever Redis refuses becomes a `HostingError`."""
    shown = without_secrets(url)
    try:
        try:
            client = await open_redis(url)
        except ValueError:
            raise HostingError(
                "--redis-url must look like redis://HOST:PORT, rediss://... or unix://PATH."
            ) from None
        try:
            yield client
        finally:
            await client.aclose()
    except (redis.ConnectionError, redis.TimeoutError, redis.exceptions.RedisClusterException) as error:
        raise HostingError(f"Cannot reach Redis at {shown}: {error}") from None
    except redis.RedisError as error:
        raise HostingError(f"Redis at {shown} refused: {error}") from None
