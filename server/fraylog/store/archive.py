"""An encounter's log and caches, as the core reads them."""

import asyncio
from collections.abc import Sequence
from time import perf_counter

from . import keys
from .clients import Client

BREATH_S = 0.002


class RedisArchive:
    def __init__(self, redis: Client, encounter_id: str) -> None:
        self._redis = redis
        self._id = encounter_id
        self._next_breath = 0.0

    async def read(self, first: int, last: int) -> Sequence[bytes]:
        return records_in(await self._redis.xrange(keys.log(self._id), first, last))

    async def cached(self, names: Sequence[str]) -> Sequence[bytes | None]:
        found: list[bytes | None] = await self._redis.hmget(keys.caches(self._id), names)
        return found

    async def checkpoint(self) -> None:
        if perf_counter() > self._next_breath:
            await asyncio.sleep(0)
            self._next_breath = perf_counter() + BREATH_S


class Excerpt:
    """The log as if it ended at `last`. Its closing `records` were read already, and are not read again."""

    def __init__(self, whole: RedisArchive, last: int, records: Sequence[bytes]) -> None:
        self._whole = whole
        self._first = last - len(records) + 1
        self._last = last
        self._records = records
        self.checkpoint, self.cached = whole.checkpoint, whole.cached

    async def read(self, first: int, last: int) -> Sequence[bytes]:
        if first >= self._first:
            return self._records[first - self._first : last - self._first + 1]
        return await self._whole.read(first, min(last, self._last))


def records_in(stream: Sequence[tuple[bytes, Sequence[bytes]]]) -> list[bytes]:
    return [fields[1] for _, fields in stream]
