"""Makes a new encounter from an export that `files.exports.unpacking` has checked and unpacked."""

from collections.abc import AsyncIterator

import msgspec

from ..files.exports.unpacking import Batch, Unpacked
from ..files.records import read_back
from ..protocol.api import Links
from ..protocol.pyramid import Stored
from .lifecycle import Encounters


async def import_unpacked(encounters: Encounters, unpacked: Unpacked) -> Links:
    """Raises Rejected or StoreError."""
    records = read_back(unpacked.tiles)

    async def tiles(stored: Stored) -> AsyncIterator[bytes]:
        for _ in stored.pyramid.tiles():
            yield msgspec.msgpack.decode(await anext(records), type=bytes)

    async with encounters.draft() as draft:
        for stored in unpacked.images:
            await draft.images.add(stored, tiles(stored), None)
        async for encoded in read_back(unpacked.log):
            await draft.write(*msgspec.msgpack.decode(encoded, type=Batch))
        await draft.reseed()
        return await draft.publish()
