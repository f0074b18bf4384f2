"""Redis's contents as records that no Redis version owns. Play can go on while they are read or loaded."""

from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from typing import Annotated, TypeAlias

import msgspec

from . import keys
from .archive import RedisArchive
from .batches import in_batches
from .clients import Client
from .parts import Parts

# A script and not a transaction, which Redis refuses while it is out of memory.
_AT_ONE_INSTANT = """#!lua flags=no-writes
local found = {}
for i, key in ipairs(KEYS) do
  found[i] = key:sub(-4) == ':log' and redis.call('XREVRANGE', key, '+', '-', 'COUNT', 1) or redis.call('HGETALL', key)
end
return found
"""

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
        self._at_one_instant = client.script(_AT_ONE_INSTANT)

    async def party_of(self, encounter_id: str) -> Fields | None:
        party_id = await self._redis.hget(keys.guard(encounter_id), "party")
        key = party_id and keys.party(party_id.decode())
        fields = key and await self._redis.hgetall(key)
        return Fields(key, fields) if fields else None

    async def encounter(self, encounter_id: str) -> AsyncIterator[Record]:
        """The log as it stood at one instant, damaged or not, and the hashes that must agree with it."""
        log, names = keys.log(encounter_id), [keys.guard(encounter_id), keys.caches(encounter_id)]
        *hashes, tail = await self._at_one_instant([*names, log], [])
        if tail:
            async for page in RedisArchive(self._redis, encounter_id).pages(1, tail[0][0]):
                for id, record in zip(page.ids, page.records, strict=True):
                    yield Item(log, id, {b"e": record})
        for part in _in_parts(names, hashes):
            yield part
        guard = dict(zip(hashes[0][::2], hashes[0][1::2], strict=True))
        for number in range(int(guard.get(b"parts", 0))):
            if data := await Parts(self._redis, encounter_id).read_part(number):
                yield Fields(keys.parts(encounter_id), {b"%d" % number: data})

    async def libraries(self) -> AsyncIterator[Record]:
        found = set(await self._redis.keys_matching("fraylog:{library:*"))
        for prefix in {key.partition("}")[0] + "}" for key in found}:
            # Items come last, so that a restore never shows one before its picture.
            names = sorted(
                (key for key in found if key.startswith(prefix)), key=lambda key: key.endswith(":items")
            )
            for part in _in_parts(names, await self._at_one_instant(names, [])):
                yield part

    async def load_encounter(self, encounter_id: str, records: Iterable[Record]) -> None:
        """Replaces whatever an earlier attempt has left, and lists the encounter once it is whole."""
        begun = set()
        for batch in in_batches(records, lambda record: sum(map(len, record.fields.values()))):
            async with self._redis.pipeline() as pipeline:
                for record in batch:
                    if record.key not in begun:
                        begun.add(record.key)
                        pipeline.unlink(record.key)
                    if isinstance(record, Item):
                        pipeline.xadd(record.key, record.fields, record.id)
                    else:
                        pipeline.hset(record.key, mapping=record.fields)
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


def _in_parts(names: Sequence[str], hashes: Sequence[Sequence[bytes]]) -> Iterator[Fields]:
    """Each hash is given as its fields and their values, in turn."""
    for key, flat in zip(names, hashes, strict=True):
        for batch in in_batches(zip(flat[::2], flat[1::2], strict=True), lambda pair: len(pair[1])):
            yield Fields(key, dict(batch))
