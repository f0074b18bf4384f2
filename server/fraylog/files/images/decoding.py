"""Decodes an image as people have them into upright, 8-bit sRGB pixels."""

import errno
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from PIL import ExifTags, Image, ImageCms

from fraylog.files.records import HEAD_BYTES
from fraylog.protocol.pyramid import MAX_PIXELS, MAX_SIDE_PX
from fraylog_events.errors import Rejected

from .mending import copy_mended
from .rasters import Plan, Raster, plan_for
from .signatures import require_image

_FORMATS = ("PNG", "JPEG", "WEBP", "AVIF", "GIF", "BMP", "TIFF")
_LIMIT = f"The limit is {MAX_PIXELS // 10**6} megapixels, and {MAX_SIDE_PX:,} pixels a side."

Image.MAX_IMAGE_PIXELS = MAX_PIXELS


class _Orientation(NamedTuple):
    """What turns stored pixels upright, and how a place in the upright image is found among them."""

    turn: Image.Transpose | None
    mirrored: bool = False
    flipped: bool = False
    transposed: bool = False


_ORIENTATIONS = {
    2: _Orientation(Image.Transpose.FLIP_LEFT_RIGHT, mirrored=True),
    3: _Orientation(Image.Transpose.ROTATE_180, mirrored=True, flipped=True),
    4: _Orientation(Image.Transpose.FLIP_TOP_BOTTOM, flipped=True),
    5: _Orientation(Image.Transpose.TRANSPOSE, transposed=True),
    6: _Orientation(Image.Transpose.ROTATE_270, mirrored=True, transposed=True),
    7: _Orientation(Image.Transpose.TRANSVERSE, mirrored=True, flipped=True, transposed=True),
    8: _Orientation(Image.Transpose.ROTATE_90, flipped=True, transposed=True),
}


@contextmanager
def refusing_damage() -> Iterator[None]:
    """Turns a decoder's failure into a refusal. On damaged files Pillow raises errors of many kinds."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Rejected:
        raise
    except Image.DecompressionBombError:
        raise Rejected("too_large", f"This image has too many pixels. {_LIMIT}") from None
    except MemoryError:
        raise Rejected("too_large", "The server has too little memory for an image of this size.") from None
    except Exception as error:
        if getattr(error, "errno", None) == errno.ENOSPC:
            raise
        raise Rejected("invalid", "This image is damaged or cut off. Save it again.") from error


class Source:
    """A decoded image. It is turned and converted piece by piece, so no second copy of it is ever made."""

    def __init__(self, file: IO[bytes], at_least_px: int | None = None) -> None:
        """With `at_least_px`, it may be decoded smaller, down to that size. Raises Rejected."""
        head = file.read(HEAD_BYTES)
        require_image(head)
        file.seek(0)
        with TemporaryFile() as mended, refusing_damage():
            copy_mended(file, mended)
            image = _open(mended)
            # A JPEG can be decoded at a fraction of its size, which needs little memory.
            reduced = at_least_px and image.draft(None, (at_least_px, at_least_px))
            plan = None if reduced else plan_for(image, head)
            self._orientation = _orientation(image)
            self._to_srgb = _colour_transform(image)
            self.may_be_transparent = image.has_transparency_data
            # Pillow holds the whole of a WebP or AVIF file for as long as the image is open.
            del image
            self._pixels = _decode(mended, plan, at_least_px)
        self.width_px, self.height_px = self._pixels.size[:: -1 if self._orientation.transposed else 1]

    def piece(self, left: int, top: int, width: int, height: int) -> Image.Image:
        """A part of the image: RGBA if it `may_be_transparent`, else RGB."""
        with refusing_damage():
            piece = _eight_bit(self._upright(left, top, width, height))
            plain = piece.convert("RGBA" if self.may_be_transparent else "RGB")
            if self._to_srgb is None:
                return plain
            coloured = self._to_srgb.apply(piece if piece.mode == "CMYK" else plain.convert("RGB"))
            if self.may_be_transparent:
                coloured.putalpha(plain.getchannel("A"))
            return coloured

    def _upright(self, left: int, top: int, width: int, height: int) -> Image.Image:
        turn, mirrored, flipped, transposed = self._orientation
        if mirrored:
            left = self.width_px - left - width
        if flipped:
            top = self.height_px - top - height
        if transposed:
            left, top, width, height = top, left, height, width
        piece = self._pixels.crop((left, top, left + width, top + height))
        return piece if turn is None else piece.transpose(turn)


def _open(file: IO[bytes]) -> Image.Image:
    image = Image.open(file, formats=_FORMATS)
    width, height = image.size
    if width * height > MAX_PIXELS or max(width, height) > MAX_SIDE_PX:
        raise Rejected("too_large", f"This image is {width} x {height} pixels. {_LIMIT}")
    return image


def _decode(file: IO[bytes], plan: Plan | None, at_least_px: int | None) -> Raster | Image.Image:
    """Pillow reads more kinds of image, but only into memory, so it gets those that a raster cannot take."""
    if plan:
        with suppress(Exception):
            return Raster(file, plan)
    image = _open(file)
    if at_least_px:
        image.draft(None, (at_least_px, at_least_px))
    image.load()
    return image


def _orientation(image: Image.Image) -> _Orientation:
    """As in a browser, only EXIF counts, and only if it can be read. Pillow turns a TIFF by itself."""
    with suppress(Exception):
        exif = Image.Exif()
        exif.load(image.info["exif"])
        return _ORIENTATIONS[exif[ExifTags.Base.Orientation]]
    return _Orientation(None)


def _eight_bit(piece: Image.Image) -> Image.Image:
    # Pillow narrows 16-bit colour as it decodes, but would clip deep greys to white.
    if piece.mode.startswith("I"):
        return piece.convert("I").point(lambda value: value / 257 + 0.5).convert("L")
    if piece.mode == "F":
        return piece.point(lambda value: value * 255).convert("L")
    return piece


def _colour_transform(image: Image.Image) -> ImageCms.ImageCmsTransform | None:
    embedded = image.info.get("icc_profile")
    if not isinstance(embedded, bytes):
        return None
    try:
        profile = ImageCms.ImageCmsProfile(BytesIO(embedded))
        if (profile.profile.profile_description or "").startswith("sRGB"):
            return None
        mode = "CMYK" if image.mode == "CMYK" else "RGB"
        return ImageCms.buildTransform(profile, ImageCms.createProfile("sRGB"), mode, "RGB")
    except (OSError, ValueError, ImageCms.PyCMSError):
        # Browsers too show an image whose profile is broken or is for other colours.
        return None
