"""Counts the encounters that GMs make without the host key, by the encounter that they all descend from."""

from typing import Literal, TypeAlias, get_args

from . import keys
from .clients import Client

Kind: TypeAlias = Literal["copies", "next_fights"]

_ADD = """#!lua
if redis.call('SCARD', KEYS[1]) >= tonumber(ARGV[2]) then return 0 end
return redis.call('SADD', KEYS[1], ARGV[1])
"""


class Descendants:
    def __init__(self, client: Client) -> None:
        self._redis = client

    async def add(self, encounter_id: str, source_id: str, kind: Kind, limit: int) -> bool:
        """False if the source's origin has `limit` descendants of this kind already."""
        origin = await self._origin_of(source_id) or source_id
        await self._redis.hset(keys.guard(encounter_id), "origin", origin)
        return bool(await self._redis.eval(_ADD, 1, keys.descendants(origin, kind), encounter_id, limit))

    async def remove(self, encounter_id: str) -> None:
        if origin := await self._origin_of(encounter_id):
            for kind in get_args(Kind):
                await self._redis.srem(keys.descendants(origin, kind), encounter_id)

    async def _origin_of(self, encounter_id: str) -> str | None:
        origin = await self._redis.hget(keys.guard(encounter_id), "origin")
        return origin.decode() if origin else None
