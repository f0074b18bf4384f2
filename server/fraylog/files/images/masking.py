"""Takes what fog covers out of a tile. Maps that differ only under the fog give the same bytes."""

from collections.abc import Mapping

from PIL import Image, ImageDraw, ImageFilter

from fraylog.protocol.pyramid import Tile

from .cover import Cover
from .cutting import JPEG_BLOCK_PX, decode_tile, encode, join


def mask_tile(cover: Cover, sources: Mapping[Tile, bytes]) -> bytes:
    """A WebP that is transparent under the fog. `sources` are the tile's quarters, or at level 0 the tile."""
    decoded = {tile: decode_tile(data, cover.pyramid.size_of(tile)) for tile, data in sources.items()}
    lossy = all(each.format == "JPEG" for each in decoded.values())
    level = cover.tile.level
    if level:
        pixels = join({tile: each.convert("RGBA") for tile, each in decoded.items()}).reduce(2)
    else:
        pixels = decoded[cover.tile].convert("RGBA")
    if lossy:
        # Starting from the quarters halves the width of the blocks, and so of the blurred rim.
        pixels = _without_shared_blocks(pixels, cover, JPEG_BLOCK_PX // 2 if level else JPEG_BLOCK_PX)
    return encode(_erased(pixels, cover, 1), format="WEBP", quality=88, method=1)


def _without_shared_blocks(pixels: Image.Image, cover: Cover, block_px: int) -> Image.Image:
    """A JPEG block that the fog touches echoes what it covers, so it takes the colours of the blocks around."""
    safe = _erased(pixels, cover, block_px)
    spread = safe.convert("RGBa").filter(ImageFilter.BoxBlur(block_px)).convert("RGBA")
    spread.putalpha(255)
    return Image.alpha_composite(spread, safe)


def _erased(pixels: Image.Image, cover: Cover, block_px: int) -> Image.Image:
    """A copy in which every block that the fog touches is clear."""
    erased = pixels.copy()
    pen = ImageDraw.Draw(erased)
    for box in cover.boxes(block_px << cover.tile.level):
        left, top, right, bottom = (edge * block_px for edge in box)
        pen.rectangle((left, top, right - 1, bottom - 1), fill=(0, 0, 0, 0))
    return erased
