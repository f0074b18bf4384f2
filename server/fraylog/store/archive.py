"""An encounter's log and caches, as the core reads them."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from importlib.resources import files
from sys import maxsize
from time import perf_counter
from typing import NamedTuple

from fraylog_events.timeline.archive import Archive

from . import keys
from .batches import BYTES_AT_ONCE
from .clients import Client
from .encoding import has_checksum, is_intact, seq_in, stream_ids, unpack_cache
from .errors import StoreDamaged
from .parts import Parts, entries_in, is_pointer, pointer_in

BREATH_S = 0.002


_READ = files(__package__).joinpath("read.lua").read_text("utf-8")
_MANY = 100


class Page(NamedTuple):
    # The guard's. On the first and the last page of a read, they are from the same instant as the entries.
    tail: bytes | None
    epoch: bytes | None
    # Each entry's id in the stream, and its bytes.
    ids: list[bytes]
    records: list[bytes]

    @property
    def lacks_checksums(self) -> bool:
        return not all(map(has_checksum, self.ids[:1]))


class RedisArchive:
    def __init__(self, redis: Client, encounter_id: str) -> None:
        self._redis = redis
        self._id = encounter_id
        self._parts = Parts(redis, encounter_id)
        self._next_breath = 0.0

    async def read(self, first: int, last: int) -> Sequence[bytes]:
        """Raises StoreDamaged, naming the entry, for one that is missing or fails its checksum."""
        return [
            record
            for page in [each async for each in self.checked_pages(first, last)]
            for record in page.records
        ]

    async def cached(self, names: Sequence[str]) -> Sequence[bytes | None]:
        stored = [
            await self._parts.read(pointer) if each and (pointer := pointer_in(each)) else each
            for each in await self._redis.hmget(keys.caches(self._id), names)
        ]
        return await asyncio.to_thread(list, map(unpack_cache, stored))

    async def checked_pages(self, first: int, last: int) -> AsyncIterator[Page]:
        """As `pages`, but with the entries that pointers stand for. Raises StoreDamaged."""
        seq = first
        async for page in self._pages_from_run(first, last):
            if not any(map(is_pointer, page.records)):
                _check(page, seq)
                seq += len(page.records)
                yield page
                continue
            for id, stored in zip(page.ids, page.records, strict=True):
                start = min(seq, seq_in(id)) if seq == first else seq
                records = await self._entries_of(page._replace(ids=[id], records=[stored]), start)
                yield page._replace(ids=[id], records=records[seq - start : last - start + 1])
                seq = start + len(records)

    async def _entries_of(self, item: Page, seq: int) -> list[bytes]:
        _check(item, seq)
        pointer = pointer_in(item.records[0])
        records = await self._parts.read_entries(pointer) if pointer else item.records
        if records is None:
            raise StoreDamaged(f"entry {seq} has changed since it was stored")
        return records

    async def _pages_from_run(self, first: int, last: int) -> AsyncIterator[Page]:
        """Starts earlier, if `first` lies within the run of entries that one pointer stands for."""
        pages = self.pages(first, last)
        page = await anext(pages)
        if not page.ids or seq_in(page.ids[0]) != first:
            seq, count = await self.last_item(first - 1)
            if seq + count > first:
                pages = self.pages(seq, last)
                page = await anext(pages)
        yield page
        async for page in pages:
            yield page

    async def last_item(self, up_to: int = maxsize) -> tuple[int, int]:
        """Its seq, and how many entries it stands for. For an empty log, the first entry's seq and 0."""
        for id, fields in await self._redis.xrevrange(keys.log(self._id), up_to, count=1):
            return seq_in(id), entries_in(fields[b"e"])
        return 1, 0

    async def pages(self, first: int, last: int | bytes) -> AsyncIterator[Page]:
        """The stream as it lies, in at least one page, which may be empty. `last` is a seq, or a stream id."""
        log, start = keys.log(self._id), b"%d" % first
        while True:
            tail, epoch, fitting, *items = await self._redis.script(_READ)(
                [log, keys.guard(self._id)], [start, last, BYTES_AT_ONCE]
            )
            yield Page(tail, epoch, items[::2], items[1::2])
            if not fitting:
                return
            start = b"(" + items[-2]
            # Where all entries are small, Redis reads them three times as fast without the script.
            while fitting >= _MANY:
                ids, records = _columns(await self._redis.xrange(log, start, last, count=fitting))
                if not ids:
                    break
                yield Page(tail, epoch, ids, records)
                start = b"(" + ids[-1]

    async def checkpoint(self) -> None:
        if perf_counter() > self._next_breath:
            await asyncio.sleep(0)
            self._next_breath = perf_counter() + BREATH_S


def _columns(items: Sequence[tuple[bytes, Sequence[bytes]]]) -> tuple[list[bytes], list[bytes]]:
    return [id for id, _ in items], [fields[1] for _, fields in items]


def _check(page: Page, first: int) -> None:
    if page.ids == stream_ids(first, page.records):
        return
    for seq, (id, record) in enumerate(zip(page.ids, page.records, strict=True), first):
        if not is_intact(id, seq, record):
            fault = "has changed since it was stored" if id.startswith(b"%d-" % seq) else "is missing"
            raise StoreDamaged(f"entry {seq} {fault}")


class Excerpt:
    """The log as if it ended at `last`. Its closing `records` were read already, and are not read again."""

    def __init__(self, whole: Archive, last: int, records: Sequence[bytes]) -> None:
        self._whole = whole
        self._first = last - len(records) + 1
        self._last = last
        self._records = records
        self.checkpoint, self.cached = whole.checkpoint, whole.cached

    async def read(self, first: int, last: int) -> Sequence[bytes]:
        if first >= self._first:
            return self._records[first - self._first : last - self._first + 1]
        return await self._whole.read(first, min(last, self._last))
