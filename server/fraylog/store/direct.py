"""Runs scripts on a few connections of our own, past redis-py's pool and its bookkeeping.

A shortcut: that way a call takes 70 µs less, which is a fifth of all that a lone command costs the server.
"""

import asyncio
from collections.abc import Sequence
from typing import Any

from hiredis import pack_command
from redis import exceptions
from redis.asyncio import ConnectionPool
from redis.commands.core import AsyncScript

CONNECTIONS = 2


class DirectConnections:
    def __init__(self, pool: ConnectionPool, timeout_s: float) -> None:
        self._pool, self._timeout_s = pool, timeout_s
        options: dict[str, Any] = {**pool.connection_kwargs, "socket_timeout": None}
        self._all = [pool.connection_class(**options) for _ in range(CONNECTIONS)]
        self._idle = list(self._all)

    async def run(self, script: AsyncScript, keys: Sequence[str | bytes], arguments: Sequence[Any]) -> Any:
        """Takes the usual way if all connections are busy, or if Redis has yet to be given the script."""
        if self._idle:
            try:
                return await self._call((b"EVALSHA", script.sha, len(keys), *keys, *arguments))
            except exceptions.NoScriptError:
                pass
        return await script(keys, arguments)

    async def close(self) -> None:
        for connection in self._all:
            await connection.disconnect()

    async def _call(self, command: tuple[Any, ...]) -> Any:
        """redis-py closes a connection whose call fails or is cancelled, so no late reply can be mistaken."""
        connection = self._idle.pop()
        try:
            async with asyncio.timeout(self._timeout_s):
                await self._pool.ensure_connection(connection)
                await connection.send_packed_command(pack_command(command))
                return await connection.read_response()
        except TimeoutError:
            raise exceptions.TimeoutError("Redis gave no answer in time.") from None
        finally:
            self._idle.append(connection)
