"""A worker's part of an import: it checks all of the file before anything is stored."""

import asyncio
from collections.abc import Iterator
from pathlib import Path

from PIL.Image import Image as Pixels

from fraylog.files.images.cutting import encode_again
from fraylog.files.records import frame
from fraylog.protocol.pyramid import Stored
from fraylog.rooms.sources import SOURCES
from fraylog.settings.limits import KB, Limits
from fraylog.store.image_quota import over_quota, quota_bytes
from fraylog_events.rules.rulebook import open_rulebook
from fraylog_events.timeline import MemoryArchive, Writer

from .reading import open_export

# One write to Redis, small enough that tables do not wait for it.
_BATCH_ENTRIES = 250
_BATCH_BYTES = 256 * KB

Batch = tuple[list[bytes], dict[str, bytes]]


def unpack(path: Path, limits: Limits) -> list[Stored]:
    """Leaves the files `tiles` and `log` beside the export, and returns the images. Raises Rejected."""
    images: list[Stored] = []
    left_bytes = {kind: quota_bytes(limits, kind) for kind in ("map", "picture")}
    with path.open("rb") as file, path.with_name("tiles").open("wb") as tiles:

        def keep(stored: Stored, pixels: Iterator[Pixels]) -> None:
            images.append(encode_again(stored, pixels, lambda tile: tiles.write(frame(tile))))
            left_bytes[stored.kind] -= images[-1].size_bytes
            if left_bytes[stored.kind] < 0:
                raise over_quota(limits, stored.kind)

        opened = asyncio.run(open_export(file, limits.import_unpacked_bytes, keep))
    open_rulebook(opened.encounter.table.ruleset)
    writer = Writer(opened.encounter, SOURCES)
    writer.reseed()
    opened.archive.append(writer.records, writer.caches)
    with path.with_name("log").open("wb") as log:
        log.writelines(map(frame, _batches(opened.archive)))
    return images


def _batches(archive: MemoryArchive) -> Iterator[Batch]:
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
