"""Makes a new encounter from an export."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path

import msgspec

from ..compute.uploads import Uploads
from ..files.exports.unpacking import Unpacked, check_log, unpack
from ..files.records import read_back
from ..protocol.api import Links
from ..protocol.pyramid import Stored
from ..settings.limits import Limits
from .lifecycle import EncounterDraft, Encounters


async def import_export(encounters: Encounters, uploads: Uploads, path: Path, limits: Limits) -> Links:
    """Raises Rejected or StoreError, and then nothing is kept."""
    unpacked = await uploads.work(unpack, path, limits)
    async with encounters.draft() as draft:
        checking = asyncio.create_task(uploads.work(check_log, unpacked, limits))
        try:
            async for encoded in read_back(unpacked.entries):
                if checking.done():
                    # A log that is refused need not be stored to its end.
                    checking.result()
                await draft.write(msgspec.msgpack.decode(encoded, type=list[bytes]))
            await checking
        finally:
            checking.cancel()
        async for encoded in read_back(unpacked.caches):
            await draft.write([], msgspec.msgpack.decode(encoded, type=dict[str, bytes]))
        await _add_images(draft, unpacked)
        await draft.reseed()
        return await draft.publish()


async def _add_images(draft: EncounterDraft, unpacked: Unpacked) -> None:
    records = read_back(unpacked.tiles)

    async def tiles(stored: Stored) -> AsyncIterator[bytes]:
        for _ in stored.pyramid.tiles():
            yield msgspec.msgpack.decode(await anext(records), type=bytes)

    for stored in unpacked.images:
        await draft.images.add(stored, tiles(stored), None)
