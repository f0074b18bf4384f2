"""Tiles with the fog taken out, made once for all who ask."""

import asyncio
import hashlib

import msgspec
from cachetools import LRUCache

from fraylog.compute.places import Places
from fraylog.compute.workers import Workers

from ..files.images.cover import Cover
from ..files.images.masking import mask_tile
from ..store.images import ImageStore

# At about 60 KB each.
_KEPT = 512
_MAX_WAITING = 512


def tag_of(cover: Cover) -> str:
    """Changes whenever the tile's look does, and only then."""
    return hashlib.sha256(msgspec.msgpack.encode(cover)).hexdigest()[:32]


class MaskedTiles:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._made: LRUCache[str, asyncio.Task[bytes]] = LRUCache(_KEPT)
        self._places = Places(_MAX_WAITING, 1 / 2, "maps")
        # Forecasts and rosters share the workers, and must not queue behind a whole map.
        self._free_workers = asyncio.Semaphore(workers.count)

    async def get(self, images: ImageStore, cover: Cover, tag: str) -> bytes:
        """`tag` is that of the cover. Raises Rejected."""
        task = self._made.get(tag)
        if task is None or (task.done() and (task.cancelled() or task.exception())):
            task = self._made[tag] = asyncio.create_task(self._make(images, cover))
        return await asyncio.shield(task)

    async def _make(self, images: ImageStore, cover: Cover) -> bytes:
        with self._places.take(cover.image):
            async with self._free_workers:
                tiles = cover.pyramid.quarters(cover.tile) or [cover.tile]
                sources = dict(zip(tiles, await images.tiles(cover.image, tiles), strict=True))
                return await self._workers.run(mask_tile, cover, sources)
