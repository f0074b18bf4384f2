"""A node's connection to Redis, and what it does with whole encounters."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from sys import maxsize
from typing import NamedTuple

from ..protocol.throttle import Rate
from ..settings.limits import Limits
from . import keys
from .admin import Admin
from .appender import Appender
from .archive import RedisArchive
from .batches import BYTES_AT_ONCE, in_batches
from .clients import Client, connect
from .descendants import Descendants
from .dump import Dump
from .encoding import pack_caches, pack_for_lua, stream_ids, unpack_cache
from .errors import StoreDamaged, StoreError, StoreUnavailable, translated
from .images import ImageStore
from .library import Library
from .parts import Parts, Staged
from .relay import Relay

READ_ENTRIES = 1000

# The name of a cache that is the server's own: what the host's list shows.
SUMMARY = "summary"

# The first line makes Redis refuse the script whenever it would refuse a write.
_PROBE = "#!lua\nreturn 1"
_WRITE = "#!lua\nredis.call('SET', KEYS[1], 1) return redis.call('DEL', KEYS[1])"
# Deleting starts with this, and must work while Redis refuses to grow.
_MARK_UNFINISHED = "#!lua flags=allow-oom\nreturn redis.call('ZADD', KEYS[1], ARGV[1], ARGV[2])"
# Takes the entries' ids and bytes in one MessagePack array.
_WRITE_ENTRIES = """#!lua
local values, bytes, largest = cmsgpack.unpack(ARGV[1]), 0, tonumber(redis.call('HGET', KEYS[2], 'largest') or 0)
for i = 1, #values, 2 do
  redis.call('XADD', KEYS[1], values[i], 'e', values[i + 1])
  bytes, largest = bytes + #values[i + 1], math.max(largest, #values[i + 1])
end
redis.call('HINCRBY', KEYS[2], 'bytes', bytes)
redis.call('HSET', KEYS[2], 'largest', largest)
"""
# Plain HSET would bring a deleted encounter's guard back.
_AMEND_GUARD = "return redis.call('EXISTS', KEYS[1]) == 1 and redis.call('HSET', KEYS[1], unpack(ARGV))"


class Tail(NamedTuple):
    """`id` was read before the records, and `epoch` after. `id` is None if the encounter does not exist."""

    id: bytes | None
    epoch: bytes
    records: list[bytes]


class Listing(NamedTuple):
    id: str
    party: str
    archived: bool
    updated_ms: int
    summary: bytes | None


class Store:
    """Every call can raise `StoreError`."""

    def __init__(self, redis: Client, limits: Limits) -> None:
        self.redis = redis
        self.appender = Appender(redis, limits)
        self.relay = Relay(redis)
        self.dump = Dump(redis)
        self.descendants = Descendants(redis)
        self.admin = Admin(redis)
        # Anyone may ask for a probe, and the tables wait for each write to reach the disk.
        self._probe_writes = Rate(per_s=1, burst_s=5)

    @property
    def available(self) -> bool:
        """Whether Redis answered the latest append or probe."""
        return self.appender.answered

    async def probe(self) -> bool:
        try:
            # Redis learns of a full disk only by writing to it, and may acknowledge that write all the same.
            if self._probe_writes.allows():
                await self.redis.eval(_WRITE, 1, keys.PROBE)
            await self.redis.eval(_PROBE, 1, keys.PROBE)
        except StoreError:
            self.appender.answered = False
        else:
            self.appender.answered = True
        return self.available

    def archive(self, encounter_id: str) -> RedisArchive:
        return RedisArchive(self.redis, encounter_id)

    def parts(self, encounter_id: str) -> Parts:
        return Parts(self.redis, encounter_id)

    def images(self, encounter_id: str) -> ImageStore:
        return ImageStore(self.redis, encounter_id)

    def library(self, ruleset: str) -> Library:
        return Library(self.redis, ruleset)

    async def read_log(self, encounter_id: str) -> AsyncIterator[Sequence[bytes]]:
        async for page in self.archive(encounter_id).checked_pages(1, maxsize):
            yield page.records

    async def read_tail(self, encounter_id: str, first: int) -> Tail:
        """At most `READ_ENTRIES` records."""
        pages = [
            each async for each in self.archive(encounter_id).checked_pages(first, first + READ_ENTRIES - 1)
        ]
        epoch, records = pages[-1].epoch, [record for page in pages for record in page.records]
        return Tail(pages[0].tail if epoch else None, epoch or b"", records)

    async def count_entries(self, encounter_id: str) -> int:
        seq, count = await self.archive(encounter_id).last_item()
        return seq + count - 1

    async def read_epoch(self, encounter_id: str) -> bytes | None:
        """None for an encounter that does not exist."""
        epoch: bytes | None = await self.redis.hget(keys.guard(encounter_id), "epoch")
        return epoch

    async def write(
        self, encounter_id: str, first_seq: int, records: Sequence[bytes], caches: Mapping[str, bytes]
    ) -> None:
        """Only for an encounter that is not enlisted yet, which nobody else can reach."""
        for batch in in_batches(records, len):
            if max(map(len, batch)) > BYTES_AT_ONCE:
                items = (await self._write_parts(encounter_id, first_seq, batch, {})).items
            else:
                items = list(zip(stream_ids(first_seq, batch), batch, strict=True))
            values = pack_for_lua([value for item in items for value in item])
            await self.redis.script(_WRITE_ENTRIES)(
                [keys.log(encounter_id), keys.guard(encounter_id)], [values]
            )
            first_seq += len(batch)
        await self.write_caches(encounter_id, caches)

    async def write_caches(self, encounter_id: str, caches: Mapping[str, bytes]) -> None:
        """Only for an encounter that is not enlisted yet."""
        packed = await asyncio.to_thread(pack_caches, caches) if caches else {}
        if large := {name: data for name, data in packed.items() if len(data) > BYTES_AT_ONCE}:
            packed |= (await self._write_parts(encounter_id, 0, [], large)).caches
        for batch in in_batches(packed.items(), lambda pair: len(pair[1])):
            await self.redis.hset(keys.caches(encounter_id), mapping=dict(batch))

    async def _write_parts(
        self, encounter_id: str, first_seq: int, records: Sequence[bytes], caches: Mapping[str, bytes]
    ) -> Staged:
        staged = await self.parts(encounter_id).stage("", first_seq, records, caches)
        if staged is None:
            raise StoreUnavailable("The encounter was changed while it was being made.")
        await self.amend_guard(encounter_id, "parts", staged.parts_in_use)
        await self.redis.hincrby(keys.guard(encounter_id), "bytes", staged.size_bytes)
        return staged

    async def enlist(self, encounter_id: str, tail: str, party_id: str, now_ms: int) -> None:
        guard = {"tail": tail, "epoch": _new_epoch(), "party": party_id, "updated_ms": now_ms}
        await self.redis.hset(keys.guard(encounter_id), mapping=guard)
        await self.redis.sadd(keys.ENCOUNTERS, encounter_id)

    async def amend_guard(self, encounter_id: str, field: str, value: str | int) -> None:
        await self.redis.eval(_AMEND_GUARD, 1, keys.guard(encounter_id), field, value)

    async def change_epoch(self, encounter_id: str) -> None:
        """After this, no node appends until it has checked its sockets' links again."""
        await self.amend_guard(encounter_id, "epoch", _new_epoch())

    async def mark_unfinished(self, encounter_id: str, party_id: str, until_ms: int) -> None:
        await self.redis.eval(_MARK_UNFINISHED, 1, keys.UNFINISHED, until_ms, f"{encounter_id} {party_id}")

    async def mark_finished(self, encounter_id: str, party_id: str) -> None:
        await self.redis.zrem(keys.UNFINISHED, f"{encounter_id} {party_id}")

    async def overdue(self, now_ms: int) -> list[list[str]]:
        """The encounter and the party of each that was not finished in time."""
        return [each.decode().split() for each in await self.redis.zrangebyscore(keys.UNFINISHED, 0, now_ms)]

    async def is_listed(self, encounter_id: str) -> bool:
        return bool(await self.redis.sismember(keys.ENCOUNTERS, encounter_id))

    async def encounter_ids(self) -> list[str]:
        return [id.decode() for id in await self.redis.smembers(keys.ENCOUNTERS)]

    async def listings(self, encounter_ids: Sequence[str]) -> list[Listing]:
        """Leaves out those that do not exist, and those whose guard is not a hash."""
        async with self.redis.pipeline() as pipeline:
            for id in encounter_ids:
                pipeline.hmget(keys.guard(id), "party", "archived", "updated_ms")
                pipeline.hget(keys.caches(id), SUMMARY)
            replies = await pipeline.execute(raise_on_error=False)
        for reply in replies:
            if isinstance(reply, Exception) and isinstance(error := translated(reply), StoreUnavailable):
                raise error
        return [
            Listing(id, guard[0].decode(), guard[1] == b"1", int(guard[2]), _cache_in(summary))
            for id, guard, summary in zip(encounter_ids, replies[::2], replies[1::2], strict=True)
            if isinstance(guard, list) and guard[0]
        ]

    async def delete(self, encounter_id: str) -> None:
        # In this order, so that a backup never finds a listed encounter without its keys.
        await self.redis.srem(keys.ENCOUNTERS, encounter_id)
        with suppress(StoreDamaged):
            await self.descendants.remove(encounter_id)
        await self.redis.unlink(
            *[key(encounter_id) for key in (keys.guard, keys.log, keys.caches, keys.parts)]
        )


@asynccontextmanager
async def open_store(url: str, limits: Limits | None = None) -> AsyncIterator[Store]:
    """Raises StoreUnavailable if Redis cannot be reached, and ValueError for a malformed `url`."""
    redis = await connect(url)
    try:
        yield Store(redis, limits or Limits())
    finally:
        await redis.aclose()


def _new_epoch() -> str:
    return secrets.token_hex(4)


def _cache_in(reply: object) -> bytes | None:
    return unpack_cache(reply) if isinstance(reply, bytes) else None
