"""Makes a new encounter from an export."""

from collections.abc import AsyncIterator
from pathlib import Path

import msgspec

from fraylog.node import Node
from fraylog.protocol.api import Links
from fraylog.protocol.pyramid import Stored
from fraylog.store.images import ImageStore
from fraylog.web.uploads import read_back

from ..files.exports.unpacking import Batch, unpack


async def import_export(node: Node, path: Path) -> Links:
    """Raises Rejected, or one of `AWAY`."""
    images = await node.uploads.work(unpack, path, node.settings.limits)
    records = read_back(path.with_name("tiles"))

    async def tiles(stored: Stored) -> AsyncIterator[bytes]:
        for _ in stored.pyramid.tiles():
            yield msgspec.msgpack.decode(await anext(records), type=bytes)

    async with node.encounters.draft() as draft:
        for stored in images:
            await ImageStore(node.store.redis, draft.id).add(stored, tiles(stored), None)
        async for encoded in read_back(path.with_name("log")):
            await draft.write(*msgspec.msgpack.decode(encoded, type=Batch))
        return await draft.publish()
