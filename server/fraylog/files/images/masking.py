"""Takes what a viewer may not see out of a tile. Maps that differ only there give the same bytes."""

from collections.abc import Mapping
from math import ceil, dist
from typing import TYPE_CHECKING

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from fraylog.protocol.pyramid import TILE_PX, Tile
from fraylog_events.model.ground import SUBCELLS
from fraylog_events.model.values import MAX_CELLS

from .cover import FOG_NUMBER, Cover
from .cutting import JPEG_BLOCK_PX, decode_tile, encode, join

if TYPE_CHECKING:
    from fraylog_events.geometry.arrays.ranges import Ints

# In cells, how far a subcell can reach through a wall that leaves its middle in sight.
_OVERHANG = 0.72 / SUBCELLS
# A table for `Image.point` that turns all but black white.
_ANY = [0] + [255] * 255
# How many blocks away a colour is looked for. The nearest, which come last, win.
_BLOCKS_AROUND = (5, 1)


def mask_tile(cover: Cover, sources: Mapping[Tile, bytes]) -> bytes:
    """A WebP that is transparent where it is covered. `sources` are the tile's quarters, or at level 0 the tile."""
    decoded = {tile: decode_tile(data, cover.pyramid.size_of(tile)) for tile, data in sources.items()}
    opaque = all(each.format == "JPEG" for each in decoded.values())
    level = cover.tile.level
    if level:
        # Pillow halves an image with no alpha several times as fast.
        pixels = join(
            {tile: each.reduce(2) for tile, each in decoded.items()},
            TILE_PX // 2,
            "RGB" if opaque else "RGBA",
        )
    else:
        pixels = decoded[cover.tile]
    covered = _covered_pixels(cover, pixels.size)
    # Starting from the quarters halves the width of the blocks, and so of the blurred rim.
    safe = _without_shared_blocks(pixels, covered, JPEG_BLOCK_PX // 2 if level else JPEG_BLOCK_PX)
    if pixels.mode == "RGBA":
        safe.putalpha(pixels.getchannel("A"))
    return encode(_erased(safe, covered), format="WEBP", quality=85, method=0)


def _covered_pixels(cover: Cover, size: tuple[int, int]) -> Image.Image:
    """White at every pixel that anything covered so much as touches. A mask of one bit is the quickest to paste by."""
    # Only the workers that cut tiles need numpy.
    import numpy as np

    from fraylog_events.geometry.arrays.regions import boxes_of, load, outside

    boxes = [
        np.frombuffer(cover.fog, FOG_NUMBER).reshape(-1, 4) * SUBCELLS,
        boxes_of(load(cover.fine_fog, cover.fine_fog)),
    ]
    if cover.explored is not None:
        left, top, right, bottom = cover.cells
        boxes.append(
            boxes_of(
                outside([load(each, each) for each in cover.explored], range(top, min(bottom, MAX_CELLS)))
            )
        )
        boxes.append(np.array([(MAX_CELLS, top, right, bottom), (left, MAX_CELLS, right, bottom)]) * SUBCELLS)
    subcells = np.concatenate(boxes)
    covered = _touched_by(subcells, cover, size)
    if beside_walls := _beside_walls(cover, size):
        rim = _touched_by(subcells + np.array((-1, -1, 1, 1)), cover, size)
        return ImageChops.logical_or(covered, ImageChops.logical_and(rim, beside_walls))
    return covered


def _beside_walls(cover: Cover, size: tuple[int, int]) -> Image.Image | None:
    """White along the walls that run through subcells, such as slanting ones. None if there are none."""
    level, column, row = cover.tile
    cell_px, mask = cover.cell_px / (1 << level), None
    for x1, y1, x2, y2 in zip(*[iter(cover.walls)] * 4, strict=True):
        if (x1 == x2 and x1 * SUBCELLS % 1 == 0) or (y1 == y2 and y1 * SUBCELLS % 1 == 0):
            continue
        mask = mask or Image.new("1", size)
        # It runs on past its ends, to take in the corners where walls meet.
        more = _OVERHANG / (dist((x1, y1), (x2, y2)) or 1)
        ends = [
            (
                (x1 + (x2 - x1) * share - cover.offset[0]) * cell_px - column * TILE_PX,
                (y1 + (y2 - y1) * share - cover.offset[1]) * cell_px - row * TILE_PX,
            )
            for share in (-more, 1 + more)
        ]
        ImageDraw.Draw(mask).line(ends, 1, ceil(2 * _OVERHANG * cell_px) + 3)
    return mask


def _touched_by(boxes: "Ints", cover: Cover, size: tuple[int, int]) -> Image.Image:
    """`boxes` are in subcells."""
    import numpy as np

    level, *place = cover.tile
    from_corner = (boxes / SUBCELLS - cover.offset * 2) * cover.cell_px / (1 << level)
    from_corner -= np.array(place * 2) * TILE_PX
    outwards = (
        np.hstack((np.floor(from_corner[:, :2]), np.ceil(from_corner[:, 2:]))).clip(0, size * 2).astype(int)
    )
    x1, y1, x2, y2 = outwards[(outwards[:, :2] < outwards[:, 2:]).all(1)].T
    # Each box adds to all pixels from its top left corner on, and takes that back from its other corners on.
    steps = np.zeros((size[1] + 1, size[0] + 1), np.int32)
    for rows, columns, step in ((y1, x1, 1), (y1, x2, -1), (y2, x1, -1), (y2, x2, 1)):
        np.add.at(steps, (rows, columns), step)
    return Image.fromarray(steps.cumsum(0, np.int32).cumsum(1, np.int32)[:-1, :-1] > 0)


def _without_shared_blocks(pixels: Image.Image, covered: Image.Image, block_px: int) -> Image.Image:
    """A JPEG block that the cover touches echoes what is under it, so it takes the colours of the blocks around."""
    touched = covered.convert("L").reduce(block_px).point(_ANY, "1")
    safe = _erased(pixels.reduce(block_px), touched).convert("RGBa")
    colours = Image.new("RGB", touched.size)
    for radius in _BLOCKS_AROUND:
        spread = safe.filter(ImageFilter.BoxBlur(radius)).convert("RGBA")
        colours.paste(spread.convert("RGB"), mask=spread.getchannel("A").point(_ANY))
    part = (0, 0, pixels.width / block_px, pixels.height / block_px)
    return Image.composite(
        colours.resize(pixels.size, Image.Resampling.BILINEAR, part),
        pixels,
        touched.resize(pixels.size, Image.Resampling.NEAREST, part),
    )


def _erased(pixels: Image.Image, covered: Image.Image) -> Image.Image:
    erased = pixels.convert("RGBA")
    erased.paste((0, 0, 0, 0), mask=covered)
    return erased
