"""A worker's two parts of an import: it unpacks the file, and then checks the log while that is being stored."""

import asyncio
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec
from PIL.Image import Image as Pixels

from fraylog.files.images.cutting import encode_again
from fraylog.files.records import frame, read_frames
from fraylog.protocol.pyramid import Stored
from fraylog.protocol.refusals import over_image_quota
from fraylog.settings.limits import Limits
from fraylog.store.batches import in_batches
from fraylog_events.rules.rulebook import open_rulebook
from fraylog_events.timeline import MemoryArchive

from .reading import fold, read_export


class Unpacked(NamedTuple):
    images: list[Stored]
    # Files of records: the images' tiles in order, lists of entries, and after `check_log`, dicts of caches.
    tiles: Path
    entries: Path
    caches: Path


def unpack(path: Path, limits: Limits) -> Unpacked:
    """Checks all but the entries, and leaves its files beside the export. Raises Rejected."""
    images: list[Stored] = []
    unpacked = Unpacked(images, *map(path.with_name, ("tiles", "entries", "caches")))
    left_bytes = {kind: limits.stored_image_bytes(kind) for kind in ("map", "picture")}
    with path.open("rb") as file, unpacked.tiles.open("wb") as tiles:

        def keep(stored: Stored, pixels: Iterator[Pixels]) -> None:
            images.append(encode_again(stored, pixels, lambda tile: tiles.write(frame(tile))))
            left_bytes[stored.kind] -= images[-1].size_bytes
            if left_bytes[stored.kind] < 0:
                raise over_image_quota(limits, stored.kind)

        archive, _ = read_export(file, limits.import_unpacked_bytes, keep)
    with unpacked.entries.open("wb") as entries:
        entries.writelines(map(frame, in_batches(archive.records, len)))
    return unpacked


def check_log(unpacked: Unpacked, limits: Limits) -> None:
    """Raises Rejected."""
    archive = MemoryArchive()
    with unpacked.entries.open("rb") as entries:
        for encoded in read_frames(entries):
            archive.records += msgspec.msgpack.decode(encoded, type=list[bytes])
    open_rulebook(asyncio.run(fold(archive, limits.import_unpacked_bytes)).table.ruleset)
    with unpacked.caches.open("wb") as caches:
        batches = in_batches(archive.caches.items(), lambda pair: len(pair[1]))
        caches.writelines(frame(dict(batch)) for batch in batches)
