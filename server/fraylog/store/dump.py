"""Redis's contents as records that no Redis version owns, for backups. Play can go on while they are read or loaded."""

from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from typing import Annotated, Any, TypeAlias

import msgspec

from ..settings.limits import MB
from . import keys
from .clients import Client

# Few enough that Redis, which does one thing at a time, keeps answering the tables.
ENTRIES_AT_ONCE = 256
TILES_AT_ONCE = 8
FIELD_BYTES_AT_ONCE = MB

Key: TypeAlias = Annotated[str, msgspec.Meta(pattern="^fraylog:")]


class Fields(msgspec.Struct, tag=True, array_like=True):
    """Part of a hash."""

    key: Key
    fields: dict[bytes, bytes]


class Item(msgspec.Struct, tag=True, array_like=True):
    """One item of a stream."""

    key: Key
    id: bytes
    fields: dict[bytes, bytes]


Record: TypeAlias = Fields | Item


class Dump:
    def __init__(self, client: Client) -> None:
        self._redis = client

    async def party_of(self, encounter_id: str) -> Fields | None:
        party_id = await self._redis.hget(keys.guard(encounter_id), "party")
        key = party_id and keys.party(party_id.decode())
        fields = key and await self._redis.hgetall(key)
        return Fields(key, fields) if fields else None

    async def encounter(self, encounter_id: str) -> AsyncIterator[Record]:
        """The log as it stood at one instant, and the hashes that must agree with it."""
        log = keys.log(encounter_id)
        names = [keys.guard(encounter_id), keys.caches(encounter_id), keys.of(encounter_id, "images")]
        *hashes, tail = await self._at_one_instant(names, log)
        start = b"-"
        while tail and (items := await self._redis.xrange(log, start, tail[0][0], count=ENTRIES_AT_ONCE)):
            for id, fields in items:
                yield Item(log, id, dict(zip(fields[::2], fields[1::2], strict=True)))
            start = b"(" + items[-1][0]
        for key, fields in zip(names, hashes, strict=True):
            for part in _in_parts(key, fields):
                yield part

    async def images(self, encounter_id: str) -> AsyncIterator[Record]:
        sizes = keys.of(encounter_id, "image_bytes")
        images = [keys.of(encounter_id, f"image:{id.decode()}") for id in await self._redis.hkeys(sizes)]
        for key in (sizes, *images):
            cursor = None
            while cursor != 0:
                cursor, fields = await self._redis.hscan(key, cursor or 0, count=TILES_AT_ONCE)
                for part in _in_parts(key, fields):
                    yield part

    async def libraries(self) -> AsyncIterator[Record]:
        found = await self._redis.keys_matching("fraylog:{library:*")
        for prefix in {key.partition("}")[0] + "}" for key in found}:
            # Items come last, so that a restore never shows one before its picture.
            names = sorted(
                {key for key in found if key.startswith(prefix)}, key=lambda key: key.endswith(":items")
            )
            for key, fields in zip(names, await self._at_one_instant(names), strict=True):
                for part in _in_parts(key, fields):
                    yield part

    async def load_encounter(self, encounter_id: str, records: Iterable[Record]) -> None:
        """Replaces whatever an earlier attempt has left, and lists the encounter once it is whole."""
        begun = set()
        async with self._redis.pipeline() as pipeline:
            for record in records:
                if record.key not in begun:
                    begun.add(record.key)
                    pipeline.unlink(record.key)
                if isinstance(record, Item):
                    pipeline.xadd(record.key, record.fields, record.id)
                else:
                    pipeline.hset(record.key, mapping=record.fields)
                if isinstance(record, Fields) or len(pipeline) >= ENTRIES_AT_ONCE:
                    await pipeline.execute()
            await pipeline.execute()
        await self._redis.sadd(keys.ENCOUNTERS, encounter_id)

    async def load_parties(self, records: Iterable[Record]) -> None:
        for party in records:
            # A party that is there keeps its own links: a revoked one must not come back.
            if not await self._redis.exists(party.key):
                await self._redis.hset(party.key, mapping=party.fields)

    async def load_libraries(self, records: Iterable[Record]) -> None:
        for part in records:
            async with self._redis.pipeline() as pipeline:
                for name, value in part.fields.items():
                    pipeline.hsetnx(part.key, name, value)
                await pipeline.execute()

    async def _at_one_instant(self, hashes: Sequence[str], log: str | None = None) -> list[Any]:
        """The hashes, and then the log's last entry."""
        async with self._redis.pipeline(transaction=True) as transaction:
            for key in hashes:
                transaction.hgetall(key)
            if log:
                transaction.xrevrange(log, count=1)
            return list(await transaction.execute())


def _in_parts(key: str, fields: dict[bytes, bytes]) -> Iterator[Fields]:
    some: dict[bytes, bytes] = {}
    size = 0
    for name, value in fields.items():
        some[name] = value
        size += len(name) + len(value)
        if size >= FIELD_BYTES_AT_ONCE:
            yield Fields(key, some)
            some, size = {}, 0
    if some:
        yield Fields(key, some)
