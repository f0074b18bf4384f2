"""A worker's part of an import: it checks all of the file before anything is stored."""

import asyncio
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from PIL.Image import Image as Pixels

from fraylog.files.images.cutting import encode_again
from fraylog.files.records import frame
from fraylog.protocol.pyramid import Stored
from fraylog.protocol.refusals import over_image_quota
from fraylog.settings.limits import KB, Limits
from fraylog_events.rules.rulebook import open_rulebook
from fraylog_events.timeline import MemoryArchive

from .reading import open_export

# One write to Redis, small enough that tables do not wait for it.
_BATCH_ENTRIES = 250
_BATCH_BYTES = 256 * KB

Batch = tuple[list[bytes], dict[str, bytes]]


class Unpacked(NamedTuple):
    images: list[Stored]
    # Files of records: the images' tiles in order, and the log's `Batch`es.
    tiles: Path
    log: Path


def unpack(path: Path, limits: Limits) -> Unpacked:
    """Leaves its files beside the export. Raises Rejected."""
    unpacked = Unpacked([], path.with_name("tiles"), path.with_name("log"))
    images = unpacked.images
    left_bytes = {kind: limits.stored_image_bytes(kind) for kind in ("map", "picture")}
    with path.open("rb") as file, unpacked.tiles.open("wb") as tiles:

        def keep(stored: Stored, pixels: Iterator[Pixels]) -> None:
            images.append(encode_again(stored, pixels, lambda tile: tiles.write(frame(tile))))
            left_bytes[stored.kind] -= images[-1].size_bytes
            if left_bytes[stored.kind] < 0:
                raise over_image_quota(limits, stored.kind)

        opened = asyncio.run(open_export(file, limits.import_unpacked_bytes, keep))
    open_rulebook(opened.encounter.table.ruleset)
    with unpacked.log.open("wb") as log:
        log.writelines(map(frame, _batches(opened.archive)))
    return unpacked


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
