"""Streams an encounter out as one file, holding a block of entries or a few tiles at a time."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from functools import partial
from typing import Protocol

from fraylog.protocol.pyramid import Stored
from fraylog_events.errors import Rejected
from fraylog_events.timeline import Archive

from .format import End, Entries, Image, TileData, opening, pack
from .redacting import redacted

_ENTRIES_AT_ONCE = 256
# A record stays far below what a reader takes, also where entries are large.
_RECORD_BYTES = 1 << 20


class Images(Protocol):
    async def all(self) -> list[Stored]: ...

    def read(self, stored: Stored) -> AsyncIterator[bytes]: ...


async def write_export(archive: Archive, last: int, images: Images | None, seat: str) -> AsyncIterator[bytes]:
    """The log up to the seq `last`, and then the images, which were stored before any entry named them."""
    # A thread packs each block while the next is read.
    in_thread = partial(asyncio.get_running_loop().run_in_executor, None)
    packing = in_thread(opening)
    for first in range(1, last + 1, _ENTRIES_AT_ONCE):
        stop = min(last, first + _ENTRIES_AT_ONCE - 1)
        records = await archive.read(first, stop)
        if len(records) <= stop - first:
            raise Rejected("unavailable", "The log went away during the export.")
        groups = [records] if sum(map(len, records)) <= _RECORD_BYTES else [[each] for each in records]
        for group in groups:
            yield await packing
            packing = in_thread(_pack_entries, group, seat)
    yield await packing
    count = 0
    if images is not None:
        for stored in await images.all():
            count += 1
            yield pack(Image(stored))
            async for data in images.read(stored):
                yield pack(TileData(data))
    yield pack(End(last, count))


def _pack_entries(records: Sequence[bytes], seat: str) -> bytes:
    return pack(Entries([redacted(each, seat) for each in records]))
