"""Opens an export and checks all of it: the chain, that every entry folds, and the images."""

from collections.abc import Callable, Iterator
from io import BufferedIOBase
from sys import getsizeof, maxsize
from typing import NamedTuple

from PIL.Image import Image as Pixels

from fraylog.files.images.cutting import decode_tile
from fraylog.protocol.pyramid import MAX_PIXELS, PICTURE_PX, Fingerprint, Stored
from fraylog_events.errors import Rejected
from fraylog_events.timeline import Encounter, History, MemoryArchive
from fraylog_events.timeline.caches import add_caches
from fraylog_events.timeline.reader import Passage
from fraylog_events.views import GM, PUBLIC, view

from .chain import Chain
from .format import Entries, Image, Record, TileData, damaged, read_records, unpacks_too_large


class Opened(NamedTuple):
    # The log, with its caches built anew.
    archive: MemoryArchive
    encounter: Encounter
    images: list[Stored]


def _only_check(_: Stored, tiles: Iterator[Pixels]) -> None:
    for _tile in tiles:
        pass


def read_export(
    file: BufferedIOBase, limit_bytes: int, keep: Callable[[Stored, Iterator[Pixels]], object] = _only_check
) -> tuple[MemoryArchive, list[Stored]]:
    """The log, still unchecked, and the images. Each is handed to `keep`, which must take all its tiles."""
    archive, images, size_bytes = MemoryArchive(), dict[str, Stored](), 0
    records = read_records(file, limit_bytes)
    for record in records:
        if isinstance(record, Entries):
            size_bytes += sum(map(getsizeof, record.entries))
            if size_bytes > limit_bytes:
                raise unpacks_too_large(limit_bytes)
            archive.records += record.entries
        elif isinstance(record, Image) and record.stored.id not in images:
            keep(record.stored, _read_image(record.stored, records))
            images[record.stored.id] = record.stored
        else:
            raise damaged("a part of an image is out of place")
    if not archive.records:
        raise damaged("it has no entries")
    return archive, list(images.values())


async def open_export(file: BufferedIOBase, limit_bytes: int) -> Opened:
    """It never waits, so run it apart. Raises Rejected."""
    archive, images = read_export(file, limit_bytes)
    return Opened(archive, await fold(archive, limit_bytes), images)


async def fold(
    archive: MemoryArchive,
    limit_bytes: int,
    inspect: Callable[[Passage], None] | None = None,
    last: int = maxsize,
) -> Encounter:
    """Checks the log up to `last`, shows each entry to `inspect`, and builds the caches. Raises Rejected."""
    chain, encounter, added = Chain(), Encounter(), dict[str, bytes]()
    size_bytes = sum(map(len, archive.records))
    try:
        async for passage, after in History(archive).walk(encounter, last, chain.add):
            if inspect:
                inspect(passage)
            encounter = after
            add_caches(added, passage.entry, passage.before, after)
            if added:
                # Each fork has a snapshot, so a small file could unfold into any size.
                size_bytes += sum(len(each) for name, each in added.items() if name not in archive.caches)
                if size_bytes > limit_bytes:
                    raise unpacks_too_large(limit_bytes)
                archive.caches |= added
                added.clear()
    except Rejected:
        raise
    except Exception as error:
        # The core trusts a log, and may raise anything on one that it could not have written.
        chain.decode(archive.records[encounter.seq], encounter.seq + 1)
        raise damaged(f"entry {encounter.seq + 1} does not fit the fight before it") from error
    try:
        for audience in (GM, PUBLIC):
            view(encounter.table, encounter.fight, audience)
    except Exception as error:
        raise damaged("the fight that it leads to cannot be shown") from error
    return encounter


def _read_image(stored: Stored, records: Iterator[Record]) -> Iterator[Pixels]:
    pyramid, broken = stored.pyramid, damaged(f"the image {stored.id} is not what its name says")
    width_px, height_px = pyramid.width_px, pyramid.height_px
    if width_px * height_px > MAX_PIXELS or (
        stored.kind == "picture" and max(width_px, height_px) > PICTURE_PX
    ):
        raise broken
    fingerprint = Fingerprint(stored.kind, pyramid)
    for tile in pyramid.tiles():
        record = next(records, None)
        if not isinstance(record, TileData):
            raise broken
        try:
            pixels = decode_tile(record.data, pyramid.size_of(tile))
        except Rejected:
            raise broken from None
        fingerprint.add(record.data)
        yield pixels
    if fingerprint.stored(stored.id) != stored:
        raise broken
