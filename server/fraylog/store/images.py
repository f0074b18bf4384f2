"""An encounter's images. Their tiles are stored once for all encounters, and go with the last one that has them."""

from collections.abc import AsyncIterable, AsyncIterator, Iterable, Sequence
from itertools import islice

import msgspec

from fraylog_events.errors import Rejected

from ..protocol.pyramid import Fingerprint, Stored, Tile
from ..protocol.refusals import encounter_is_gone, over_image_quota
from ..settings.limits import Limits
from . import keys
from .clients import Client

# Few enough that Redis, which does one thing at a time, keeps answering the tables.
_TILES_AT_ONCE = 8

# Counts an image against its kind's quota, and notes whose tiles the encounter is about to use.
_RESERVE = """#!lua
local sizes, digests = KEYS[1], KEYS[2]
local image, digest, kind, size, quota = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4]), tonumber(ARGV[5])
if redis.call('HEXISTS', sizes, image) == 0 then
  if tonumber(redis.call('HGET', sizes, kind) or 0) + size > quota then return 0 end
  redis.call('HSET', sizes, image, size)
  redis.call('HINCRBY', sizes, kind, size)
end
redis.call('SADD', digests, digest)
return 1
"""
_RELEASE = """#!lua flags=allow-oom
local users, tiles = KEYS[1], KEYS[2]
redis.call('SREM', users, ARGV[1])
if redis.call('EXISTS', users) == 0 then redis.call('UNLINK', tiles) end
"""


class ImageStore:
    """Serves one request."""

    def __init__(self, redis: Client, encounter_id: str) -> None:
        self._redis = redis
        self._encounter_id = encounter_id
        self._index = keys.images(encounter_id)
        self._sizes = keys.image_sizes(encounter_id)
        self._digests = keys.image_digests(encounter_id)
        self._found: dict[str, Stored] = {}
        self._added: set[str] = set()

    async def find(self, image: str) -> Stored | None:
        if image not in self._found and (encoded := await self._redis.hget(self._index, image)):
            self._found[image] = msgspec.msgpack.decode(encoded, type=Stored)
        return self._found.get(image)

    async def all(self) -> list[Stored]:
        found = [msgspec.msgpack.decode(each, type=Stored) for each in await self._redis.hvals(self._index)]
        return sorted(found, key=lambda each: each.id)

    async def tiles(self, image: str, tiles: Sequence[Tile]) -> list[bytes]:
        """Raises Rejected if one is missing."""
        stored = await self.find(image)
        if stored is None or not all(found := await self._fetch(stored, tiles)):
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
        """All of an image's tiles, in order. One that is missing is empty."""
        tiles = stored.pyramid.tiles()
        while some := list(islice(tiles, _TILES_AT_ONCE)):
            for data in await self._fetch(stored, some):
                yield data

    async def is_intact(self, stored: Stored) -> bool:
        fingerprint = Fingerprint(stored.kind, stored.pyramid)
        async for data in self.read(stored):
            fingerprint.add(data)
        return fingerprint.stored(stored.id) == stored

    async def add(self, stored: Stored, tiles: AsyncIterable[bytes], limits: Limits | None) -> None:
        """Takes all the tiles in order, and then the image can be found. Raises Rejected over the quota."""
        stored_before = await self.find(stored.id)
        if stored_before is None or stored_before == stored:
            await self._reserve(stored, limits)
            # Uploading an image again mends a stored copy that is damaged.
            if not await self.is_intact(stored):
                await self._write(stored, tiles)
            await self._redis.hset(self._index, stored.id, msgspec.msgpack.encode(stored))
        async for _ in tiles:
            pass

    async def add_whole(self, stored: Stored, tiles: Sequence[bytes], limits: Limits | None) -> None:
        """For an image that is small enough to be in memory."""

        async def each() -> AsyncIterator[bytes]:
            for tile in tiles:
                yield tile

        await self.add(stored, each(), limits)

    async def copy_to(self, encounter_id: str, images: Iterable[str]) -> None:
        """Lets a new encounter use those of `images` that are here."""
        target = ImageStore(self._redis, encounter_id)
        for image in set(images):
            if stored := await self.find(image):
                await target.add(stored, self.read(stored), None)

    async def delete_all(self) -> None:
        await self._redis.unlink(self._index)
        for digest in self._added | {each.decode() for each in await self._redis.smembers(self._digests)}:
            await self._redis.eval(
                _RELEASE, 2, keys.image_users(digest), keys.image_tiles(digest), self._encounter_id
            )
        for image in await self._redis.hkeys(self._sizes):
            await self._redis.unlink(keys.own_tiles(self._encounter_id, image.decode()))
        await self._redis.unlink(self._sizes, self._digests)

    async def delete_if_orphaned(self) -> None:
        """For after an upload, during which the encounter may have been deleted. Raises Rejected if it was."""
        if not await self._redis.exists(keys.log(self._encounter_id)):
            await self.delete_all()
            raise encounter_is_gone()

    async def _fetch(self, stored: Stored, tiles: Sequence[Tile]) -> list[bytes]:
        fields = [_field(tile) for tile in tiles]
        found = await self._redis.hmget(keys.image_tiles(stored.content_hash), fields)
        if not all(found):
            own = await self._redis.hmget(keys.own_tiles(self._encounter_id, stored.id), fields)
            found = [shared or each or b"" for shared, each in zip(found, own, strict=True)]
        return list(found)

    async def _reserve(self, stored: Stored, limits: Limits | None) -> None:
        digest, quota = stored.content_hash, limits.stored_image_bytes(stored.kind) if limits else 2**53
        reserved = await self._redis.eval(
            _RESERVE, 2, self._sizes, self._digests, stored.id, digest, stored.kind, stored.size_bytes, quota
        )
        if limits and not reserved:
            raise over_image_quota(limits, stored.kind)
        self._added.add(digest)
        await self._redis.sadd(keys.image_users(digest), self._encounter_id)

    async def _write(self, stored: Stored, tiles: AsyncIterable[bytes]) -> None:
        places, last = stored.pyramid.tiles(), stored.pyramid.top
        batch: dict[str, bytes] = {}
        async for data in tiles:
            tile = next(places)
            batch[_field(tile)] = data
            if len(batch) == _TILES_AT_ONCE or tile == last:
                await self._redis.hset(keys.image_tiles(stored.content_hash), mapping=batch)
                batch = {}


def no_such_image() -> Rejected:
    """The one answer for an image that is unknown and for one that is secret."""
    return Rejected("not_found", "There is no such image.")


def _field(tile: Tile) -> str:
    return f"{tile.level}/{tile.x}/{tile.y}"
