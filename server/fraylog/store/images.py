"""An encounter's images in Redis, by content hash. They are never changed, and go only with the encounter."""

from collections.abc import AsyncIterable, AsyncIterator, Iterable, Sequence
from itertools import islice

import msgspec

from fraylog.settings.limits import Limits
from fraylog.store import keys
from fraylog.store.clients import Client
from fraylog_events.errors import Rejected

from ..protocol.pyramid import Stored, Tile
from ..protocol.refusals import over_image_quota

# Few enough that Redis, which does one thing at a time, keeps answering the tables.
_TILES_AT_ONCE = 8

# The hash holds the size of each image that was begun, and each kind's total.
_RESERVE = """#!lua
local image, kind, size, quota = ARGV[1], ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])
if redis.call('HEXISTS', KEYS[1], image) == 1 then return 1 end
if tonumber(redis.call('HGET', KEYS[1], kind) or 0) + size > quota then return 0 end
redis.call('HSET', KEYS[1], image, size)
redis.call('HINCRBY', KEYS[1], kind, size)
return 1
"""


class ImageStore:
    def __init__(self, redis: Client, encounter_id: str) -> None:
        self._redis = redis
        self._encounter_id = encounter_id
        self._index = keys.of(encounter_id, "images")
        self._sizes = keys.of(encounter_id, "image_bytes")

    async def find(self, image: str) -> Stored | None:
        found = await self._redis.hget(self._index, image)
        return None if found is None else msgspec.msgpack.decode(found, type=Stored)

    async def all(self) -> list[Stored]:
        found = [msgspec.msgpack.decode(each, type=Stored) for each in await self._redis.hvals(self._index)]
        return sorted(found, key=lambda each: each.id)

    async def tiles(self, image: str, tiles: Sequence[Tile]) -> list[bytes]:
        """Raises Rejected if one is missing."""
        found: list[bytes] = await self._redis.hmget(self._key(image), [_field(tile) for tile in tiles])
        if not all(found):
            raise no_such_image()
        return found

    async def tile(self, image: str, tile: Tile) -> bytes:
        return (await self.tiles(image, [tile]))[0]

    async def picture(self, image: str) -> tuple[Stored, bytes] | None:
        """None for a map too: anyone who can name a picture could otherwise see past the fog."""
        stored = await self.find(image)
        if stored is None or stored.kind != "picture":
            return None
        return stored, await self.tile(image, stored.pyramid.top)

    async def read(self, stored: Stored) -> AsyncIterator[bytes]:
        """All of an image's tiles, in order."""
        tiles = stored.pyramid.tiles()
        while some := list(islice(tiles, _TILES_AT_ONCE)):
            for data in await self.tiles(stored.id, some):
                yield data

    async def add(self, stored: Stored, tiles: AsyncIterable[bytes], limits: Limits | None) -> None:
        """Takes the tiles in order; the image can be found once all are there. Raises Rejected over the quota."""
        if await self.find(stored.id):
            return
        quota = limits.stored_image_bytes(stored.kind) if limits else 2**53
        reserved = await self._redis.eval(
            _RESERVE, 1, self._sizes, stored.id, stored.kind, stored.size_bytes, quota
        )
        if limits and not reserved:
            raise over_image_quota(limits, stored.kind)
        places, last = stored.pyramid.tiles(), stored.pyramid.top
        batch: dict[str, bytes] = {}
        async for data in tiles:
            tile = next(places)
            batch[_field(tile)] = data
            if len(batch) == _TILES_AT_ONCE or tile == last:
                await self._redis.hset(self._key(stored.id), mapping=batch)
                batch = {}
        await self._redis.hset(self._index, stored.id, msgspec.msgpack.encode(stored))

    async def add_picture(self, stored: Stored, data: bytes, limits: Limits) -> None:
        async def one() -> AsyncIterator[bytes]:
            yield data

        await self.add(stored, one(), limits)

    async def copy_to(self, encounter_id: str, images: Iterable[str]) -> None:
        """Copies those of `images` that are here to a new encounter."""
        target = ImageStore(self._redis, encounter_id)
        for image in set(images):
            if stored := await self.find(image):
                await target.add(stored, self.read(stored), None)

    async def delete_all(self) -> None:
        await self._redis.unlink(self._index)
        for image in await self._redis.hkeys(self._sizes):
            await self._redis.unlink(self._key(image.decode()))
        await self._redis.unlink(self._sizes)

    async def delete_if_orphaned(self) -> None:
        """For after an upload, during which the encounter may have been deleted. Raises Rejected if it was."""
        if not await self._redis.exists(keys.log(self._encounter_id)):
            await self.delete_all()
            raise Rejected("not_found", "This encounter has been deleted.")

    def _key(self, image: str) -> str:
        return keys.of(self._encounter_id, f"image:{image}")


def no_such_image() -> Rejected:
    """The one answer for an image that is unknown and for one that is secret."""
    return Rejected("not_found", "There is no such image.")


def _field(tile: Tile) -> str:
    return f"{tile.level}/{tile.x}/{tile.y}"
