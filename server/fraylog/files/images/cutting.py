"""Encodes decoded pixels as tiles. Nothing else of an upload is kept."""

from collections.abc import Callable, Iterable, Mapping
from io import BytesIO
from pathlib import Path
from typing import Any

from PIL import Image

from fraylog.protocol.pyramid import PICTURE_PX, TILE_PX, Fingerprint, Pyramid, Stored, Tile
from fraylog_events.errors import Rejected

from .decoding import Source, refusing_damage

# Fog relies on how far a stored pixel can tell on its neighbours. In a JPEG without chroma subsampling it is
# the pixel's own block and no further.
JPEG_BLOCK_PX = 8
_OPAQUE: dict[str, Any] = {"format": "JPEG", "quality": 86, "subsampling": 0}
_TRANSPARENT: dict[str, Any] = {"format": "WEBP", "lossless": True, "exact": True, "quality": 0, "method": 1}
_PICTURE: dict[str, Any] = {"format": "WEBP", "quality": 88}
_STRIP_PX = 32


def cut_map(source: Source, keep: Callable[[bytes], object]) -> Stored:
    """Hands each tile to `keep`, in order. Besides the source, a few tiles of each level are in memory."""
    pyramid = Pyramid(source.width_px, source.height_px)
    fingerprint = Fingerprint("map", pyramid)
    waiting: dict[Tile, Image.Image] = {}
    for tile in pyramid.tiles():
        if tile.level:
            # A plain mean of four pixels, so that a smaller pixel shows exactly the ground that it covers.
            pixels = join({quarter: waiting.pop(quarter) for quarter in pyramid.quarters(tile)}).reduce(2)
        else:
            pixels = source.piece(tile.x * TILE_PX, tile.y * TILE_PX, *pyramid.size_of(tile))
        waiting[tile] = pixels
        encoded = _encode_map_tile(pixels)
        fingerprint.add(encoded)
        keep(encoded)
    return fingerprint.stored()


def cut_picture(path: Path) -> tuple[Stored, bytes]:
    """The middle square of an image, small enough for a token. Raises Rejected."""
    with path.open("rb") as file:
        source = Source(file, at_least_px=2 * PICTURE_PX)
    side = min(source.width_px, source.height_px)
    left, top = (source.width_px - side) // 2, (source.height_px - side) // 2
    # A large image is first shrunk strip by strip, so that it is not in memory twice.
    factor = max(1, side // (2 * PICTURE_PX))
    square = Image.new("RGBA" if source.may_be_transparent else "RGB", (side // factor,) * 2)
    for row in range(0, square.height, _STRIP_PX):
        height = min(_STRIP_PX, square.height - row) * factor
        strip = source.piece(left, top + row * factor, square.width * factor, height)
        square.paste(strip.reduce(factor), (0, row))
    square.thumbnail((PICTURE_PX, PICTURE_PX), Image.Resampling.LANCZOS)
    encoded = encode(square, **_PICTURE)
    fingerprint = Fingerprint("picture", Pyramid(*square.size))
    fingerprint.add(encoded)
    return fingerprint.stored(), encoded


def encode_again(stored: Stored, tiles: Iterable[Image.Image], keep: Callable[[bytes], object]) -> Stored:
    """For an image that was cut elsewhere: only its pixels and its name are kept."""
    fingerprint = Fingerprint(stored.kind, stored.pyramid)
    for pixels in tiles:
        encoded = encode(pixels, **_PICTURE) if stored.kind == "picture" else _encode_map_tile(pixels)
        fingerprint.add(encoded)
        keep(encoded)
    return fingerprint.stored(stored.id)


def _encode_map_tile(pixels: Image.Image) -> bytes:
    """A JPEG, or its very colours with an alpha channel, so that they do not tell of transparency under the fog."""
    opaque = encode(pixels.convert("RGB"), **_OPAQUE)
    if pixels.mode == "RGB" or pixels.getchannel("A").getextrema() == (255, 255):
        return opaque
    colours = decode_tile(opaque, pixels.size).convert("RGBA")
    colours.putalpha(pixels.getchannel("A"))
    return encode(colours, **_TRANSPARENT)


def join(
    quarters: Mapping[Tile, Image.Image], side_px: int = TILE_PX, mode: str | None = None
) -> Image.Image:
    """Lays out the quarters of one tile side by side."""
    corners = [(tile.x % 2 * side_px, tile.y % 2 * side_px) for tile in quarters]
    (left, top), last = corners[-1], list(quarters.values())[-1]
    joined = Image.new(mode or last.mode, (left + last.width, top + last.height))
    for corner, pixels in zip(corners, quarters.values(), strict=True):
        joined.paste(pixels, corner)
    return joined


def encode(pixels: Image.Image, **settings: Any) -> bytes:
    # Encoders copy some metadata, such as a JPEG's comment. An image that was read from a file needs its own.
    bare = pixels.copy()
    bare.info = {}
    buffer = BytesIO()
    bare.save(buffer, **settings)
    return buffer.getvalue()


def decode_tile(encoded: bytes, size: tuple[int, int]) -> Image.Image:
    """Raises Rejected unless `encoded` is a whole tile of that size."""
    with refusing_damage():
        pixels = Image.open(BytesIO(encoded), formats=("JPEG", "WEBP"))
        if pixels.size != size or pixels.mode not in ("RGB", "RGBA"):
            raise Rejected("invalid", "A tile has the wrong size or colours.")
        pixels.load()
    return pixels
