"""Tiles with the fog taken out, made once for all who ask."""

import asyncio
import hashlib

import msgspec

from fraylog.compute.workers import Workers
from fraylog_events.errors import Rejected

from ..files.images.cover import Cover
from ..files.images.masking import mask_tile
from ..store.images import ImageStore

# At about 60 KB each.
_KEPT = 512
_MAX_WAITING = 256


def tag_of(cover: Cover) -> str:
    """Changes whenever the tile's look does, and only then."""
    return hashlib.sha256(msgspec.msgpack.encode(cover)).hexdigest()[:32]


class MaskedTiles:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._made: dict[str, asyncio.Task[bytes]] = {}
        self._waiting = 0
        # Forecasts and rosters share the workers, and must not queue behind a whole map.
        self._turns = asyncio.Semaphore(workers.count)

    async def get(self, images: ImageStore, cover: Cover) -> bytes:
        """Raises Rejected."""
        tag = tag_of(cover)
        task = self._made.pop(tag, None)
        if task is None or (task.done() and (task.cancelled() or task.exception())):
            if self._waiting >= _MAX_WAITING:
                raise Rejected("rate_limited", "The server is busy drawing maps. Try again in a moment.")
            self._waiting += 1
            task = asyncio.create_task(self._make(images, cover))
        self._made[tag] = task
        if len(self._made) > _KEPT:
            del self._made[next(iter(self._made))]
        return await asyncio.shield(task)

    async def _make(self, images: ImageStore, cover: Cover) -> bytes:
        try:
            async with self._turns:
                tiles = cover.pyramid.quarters(cover.tile) or [cover.tile]
                sources = dict(zip(tiles, await images.tiles(cover.image, tiles), strict=True))
                return await self._workers.run(mask_tile, cover, sources)
        finally:
            self._waiting -= 1
