"""How an image is laid out in tiles, and what names it. Level 0 is full size, and each next level is half."""

import hashlib
import hmac
from collections.abc import Iterator
from typing import Annotated, Literal, NamedTuple, TypeAlias

import msgspec
from msgspec import Meta

from fraylog_events.model.values import ImageHash

TILE_PX = 512
PICTURE_PX = 256
MAX_PIXELS = 150_000_000
MAX_SIDE_PX = 100_000

Kind: TypeAlias = Literal["map", "picture"]
Side: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_SIDE_PX)]


class Tile(NamedTuple):
    level: int
    x: int
    y: int


class Pyramid(msgspec.Struct, frozen=True):
    width_px: Side
    height_px: Side

    @property
    def top(self) -> Tile:
        """The tile that shows the whole image."""
        return Tile(((max(self.width_px, self.height_px) - 1) // TILE_PX).bit_length(), 0, 0)

    def has(self, tile: Tile) -> bool:
        return min(tile) >= 0 and tile.level <= self.top.level and min(self.size_of(tile)) > 0

    def size_of(self, tile: Tile) -> tuple[int, int]:
        """Tiles on the right and bottom edges are smaller than the rest."""
        width, height = -(-self.width_px >> tile.level), -(-self.height_px >> tile.level)
        return min(TILE_PX, width - tile.x * TILE_PX), min(TILE_PX, height - tile.y * TILE_PX)

    def quarters(self, tile: Tile) -> list[Tile]:
        """The tiles that show the same ground at twice the size; none at level 0."""
        below = [Tile(tile.level - 1, 2 * tile.x + x, 2 * tile.y + y) for y in (0, 1) for x in (0, 1)]
        return [each for each in below if self.has(each)]

    def tiles(self, under: Tile | None = None) -> Iterator[Tile]:
        """Every tile, each after its quarters. Tiles are made, hashed and exported in this order."""
        tile = under or self.top
        for quarter in self.quarters(tile):
            yield from self.tiles(quarter)
        yield tile


class Stored(msgspec.Struct, frozen=True):
    """An image as it is kept. A picture is a pyramid of one tile."""

    id: ImageHash
    kind: Kind
    pyramid: Pyramid
    size_bytes: int
    # The hash of its tiles, where that is not `id`: for a map, and after an import has encoded them again.
    digest: ImageHash | None = None

    def named_in_secret(self, key: bytes) -> "Stored":
        """Players know a map's id. A plain hash would let them test guesses at what lies under the fog."""
        digest = self.content_hash
        id = hmac.digest(key, f"image {digest}".encode(), "sha256").hex()[:32]
        return msgspec.structs.replace(self, id=id, digest=digest)

    @property
    def content_hash(self) -> str:
        return self.digest or self.id


class Fingerprint:
    """Works out an image's id from its tiles, given in order."""

    def __init__(self, kind: Kind, pyramid: Pyramid) -> None:
        self._kind: Kind = kind
        self._pyramid = pyramid
        self._hash = hashlib.sha256(f"{kind} {pyramid.width_px} {pyramid.height_px}\n".encode())
        self._size_bytes = 0

    def add(self, tile: bytes) -> None:
        self._hash.update(tile)
        self._size_bytes += len(tile)

    def stored(self, id: str | None = None) -> Stored:
        """With `id`, the image keeps that name."""
        digest = self._hash.hexdigest()[:32]
        id = id or digest
        return Stored(id, self._kind, self._pyramid, self._size_bytes, None if digest == id else digest)


def media_type(tile: bytes) -> str:
    return "image/webp" if tile.startswith(b"RIFF") else "image/jpeg"
