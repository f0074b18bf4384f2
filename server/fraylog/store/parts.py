"""Keeps entries and caches that are too large for one call to Redis, in parts that are written one by one.

The parts are numbered, and the guard counts those in use. A writer puts its own after them, where nobody reads.
One short append then counts them in and stores pointers to them, so all of it appears at once or never.
Parts that are never counted in are overwritten by the next writer.
"""

import asyncio
import secrets
import struct
import zlib
from collections.abc import Mapping, Sequence

from msgspec import DecodeError, Struct, msgpack

from ..settings.limits import KB
from . import keys
from .batches import BYTES_AT_ONCE, ITEMS_AT_ONCE, in_batches
from .clients import Client
from .encoding import stream_id

PART_BYTES = 256 * KB
# Such a cache is stored as it is. The host's list reads its summaries without looking for a pointer.
SMALL_CACHE_BYTES = 1 * KB
# No entry starts with these bytes, and no cache does.
_POINTER = b"\xc1\x00"
# MessagePack's first bytes for these, where a length of 32 bits follows.
_ARRAY, _BINARY = 0xDD, 0xC6

# Makes the caller the one writer, unless the log has grown. It answers with the number of parts in use.
_CLAIM = """#!lua
local tail, used = unpack(redis.call('HMGET', KEYS[1], 'tail', 'parts'))
return (tail or '') == ARGV[1] and redis.call('HSET', KEYS[1], 'writer', ARGV[2]) and (tonumber(used) or 0)
"""
_WRITE = """#!lua
return redis.call('HGET', KEYS[1], 'writer') == ARGV[1] and redis.call('HSET', KEYS[2], ARGV[2], ARGV[3])
"""


class Pointer(Struct, frozen=True, array_like=True):
    """Stands for a cache, or in the log for a run of entries. There it has the seq of the first of them."""

    first_part: int
    parts: int
    checksum: int
    entries: int


class Staged(Struct):
    """What is left to store once the parts are written."""

    # The append must find this in the guard, or another writer may have overwritten the parts.
    writer: str
    parts_in_use: int
    size_bytes: int = 0
    # Stream ids with their pointers, and by name the caches or their pointers.
    items: list[tuple[bytes, bytes]] = []
    caches: dict[str, bytes] = {}


def is_bulky(records: Sequence[bytes], caches: Mapping[str, bytes]) -> bool:
    size_bytes = sum(map(len, records)) + sum(map(len, caches.values()))
    return size_bytes > BYTES_AT_ONCE or len(records) > ITEMS_AT_ONCE


def is_pointer(stored: bytes) -> bool:
    return stored[:2] == _POINTER


def pointer_in(stored: bytes) -> Pointer | None:
    try:
        return msgpack.decode(stored[len(_POINTER) :], type=Pointer) if is_pointer(stored) else None
    except DecodeError:
        return None


def entries_in(stored: bytes) -> int:
    """How many entries an item of the log stands for."""
    pointer = pointer_in(stored)
    return pointer.entries if pointer else 1


class Parts:
    def __init__(self, redis: Client, encounter_id: str) -> None:
        self._redis, self._guard, self._key = redis, keys.guard(encounter_id), keys.parts(encounter_id)

    async def stage(
        self, tail: str, first_seq: int, records: Sequence[bytes], caches: Mapping[str, bytes]
    ) -> Staged | None:
        """None if the log no longer ends at `tail`, or another writer has begun. A draft's `tail` is empty."""
        writer = secrets.token_hex(8)
        number = await self._redis.script(_CLAIM)([self._guard], [tail, writer])
        if number is None:
            return None
        staged = Staged(writer, number)
        for run in in_batches(records, len):
            pointer = await self._write(staged, await asyncio.to_thread(_as_array, run), len(run))
            if pointer is None:
                return None
            staged.items.append((stream_id(first_seq, pointer), pointer))
            first_seq += len(run)
        for name, data in caches.items():
            stored = data if len(data) <= SMALL_CACHE_BYTES else await self._write(staged, data, 0)
            if stored is None:
                return None
            staged.caches[name] = stored
        return staged

    async def _write(self, staged: Staged, data: bytes, entries: int) -> bytes | None:
        """Adds parts to `staged`, and returns the pointer to them. None if another writer has begun."""
        starts = range(0, len(data), PART_BYTES)
        pointer = Pointer(
            staged.parts_in_use, len(starts), await asyncio.to_thread(zlib.crc32, data), entries
        )
        for number, start in enumerate(starts, pointer.first_part):
            arguments = [staged.writer, number, data[start : start + PART_BYTES]]
            if await self._redis.script(_WRITE)([self._guard, self._key], arguments) is None:
                return None
        staged.parts_in_use += pointer.parts
        staged.size_bytes += len(data)
        return _POINTER + msgpack.encode(pointer)

    async def read(self, pointer: Pointer) -> bytes | None:
        """None if a part is missing or has changed."""
        numbers = range(pointer.first_part, pointer.first_part + pointer.parts)
        parts = [await self.read_part(number) or b"" for number in numbers]
        return await asyncio.to_thread(_checked, parts, pointer.checksum)

    async def read_entries(self, pointer: Pointer) -> list[bytes] | None:
        data = await self.read(pointer)
        return None if data is None else await asyncio.to_thread(_records_in, data)

    async def read_part(self, number: int) -> bytes | None:
        part: bytes | None = await self._redis.hget(self._key, number)
        return part


def _as_array(records: Sequence[bytes]) -> bytes:
    """As MessagePack. Unlike an encoder, `join` lets other threads run while it copies."""
    items = [part for each in records for part in (struct.pack(">BI", _BINARY, len(each)), each)]
    return b"".join([struct.pack(">BI", _ARRAY, len(records)), *items])


def _records_in(array: bytes) -> list[bytes]:
    """Each is copied out a part at a time, so that other threads can run."""
    return [
        b"".join([bytes(record[at : at + PART_BYTES]) for at in range(0, len(record), PART_BYTES)])
        for record in msgpack.decode(array, type=list[memoryview])
    ]


def _checked(parts: Sequence[bytes], checksum: int) -> bytes | None:
    data = b"".join(parts)
    return data if zlib.crc32(data) == checksum else None
