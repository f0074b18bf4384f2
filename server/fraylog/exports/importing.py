"""Makes a new encounter from an export. A worker checks all of the file before anything is stored."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from pathlib import Path

import msgspec

from fraylog.encounters import Draft
from fraylog.images.store import ImageStore, over_quota, quota_bytes
from fraylog.limits import KB, Limits
from fraylog.records import frame
from fraylog.rooms.sources import SOURCES
from fraylog.uploads import read_back
from fraylog_events.rules.rulebook import open_rulebook
from fraylog_events.timeline import MemoryArchive, Writer

from .format import Image, TileData
from .reading import open_export

# One write to Redis, small enough that tables do not wait for it.
_BATCH_ENTRIES = 250
_BATCH_BYTES = 256 * KB

_Batch = tuple[list[bytes], dict[str, bytes]]


def unpack(path: Path, limits: Limits) -> None:
    """Leaves beside the export what `store_unpacked` is to store. Raises Rejected."""
    with path.open("rb") as file, path.with_name("images").open("wb") as images:
        opened = asyncio.run(
            open_export(file, limits.import_unpacked_bytes, lambda record: images.write(frame(record)))
        )
    open_rulebook(opened.encounter.table.ruleset)
    for kind in ("map", "picture"):
        if sum(each.size_bytes for each in opened.images if each.kind == kind) > quota_bytes(limits, kind):
            raise over_quota(limits, kind)
    writer = Writer(opened.encounter, SOURCES)
    writer.reseed()
    opened.archive.append(writer.records, writer.caches)
    with path.with_name("log").open("wb") as log:
        log.writelines(map(frame, _batches(opened.archive)))


async def store_unpacked(path: Path, draft: Draft, images: ImageStore) -> None:
    records = read_back(path.with_name("images"))

    async def tiles(image: Image) -> AsyncIterator[bytes]:
        for _ in image.stored.pyramid.tiles():
            yield msgspec.msgpack.decode(await anext(records), type=TileData).data

    async for encoded in records:
        image = msgspec.msgpack.decode(encoded, type=Image)
        await images.add(image.stored, tiles(image), None)
    async for encoded in read_back(path.with_name("log")):
        await draft.write(*msgspec.msgpack.decode(encoded, type=_Batch))


def _batches(archive: MemoryArchive) -> Iterator[_Batch]:
    entries: list[bytes] = []
    caches: dict[str, bytes] = {}
    size_bytes = 0
    for name, data in [*(("", record) for record in archive.records), *archive.caches.items()]:
        if name:
            caches[name] = data
        else:
            entries.append(data)
        size_bytes += len(data)
        if len(entries) + len(caches) == _BATCH_ENTRIES or size_bytes >= _BATCH_BYTES:
            yield entries, caches
            entries, caches, size_bytes = [], {}, 0
    if entries or caches:
        yield entries, caches
