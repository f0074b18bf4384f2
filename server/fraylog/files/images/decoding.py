"""Decodes an image as people have them into upright, 8-bit sRGB pixels."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import IO

from PIL import Image, ImageCms, ImageOps

from fraylog.files.records import HEAD_BYTES
from fraylog.protocol.pyramid import MAX_PIXELS, MAX_SIDE_PX
from fraylog_events.errors import Rejected

from .signatures import require_image

_FORMATS = ("PNG", "JPEG", "WEBP", "AVIF", "GIF", "BMP", "TIFF")
_LIMIT = f"The limit is {MAX_PIXELS // 10**6} megapixels, and {MAX_SIDE_PX:,} pixels a side."

Image.MAX_IMAGE_PIXELS = MAX_PIXELS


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
        raise Rejected("invalid", "This image is damaged or cut off. Save it again.") from error


class Source:
    """A decoded image. It stays in its own mode and is converted piece by piece, so it is in memory once."""

    def __init__(self, file: IO[bytes], at_least_px: int | None = None) -> None:
        """With `at_least_px`, it may be decoded smaller, down to that size. Raises Rejected."""
        require_image(file.read(HEAD_BYTES))
        file.seek(0)
        with refusing_damage():
            image = Image.open(file, formats=_FORMATS)
            width, height = image.size
            if width * height > MAX_PIXELS or max(width, height) > MAX_SIDE_PX:
                raise Rejected("too_large", f"This image is {width} x {height} pixels. {_LIMIT}")
            if at_least_px:
                image.draft(None, (at_least_px, at_least_px))
            ImageOps.exif_transpose(image, in_place=True)
        self._image = image
        self._to_srgb = _colour_transform(image)
        self.width_px, self.height_px = image.size
        self.may_be_transparent = image.has_transparency_data

    def piece(self, left: int, top: int, width: int, height: int) -> Image.Image:
        """A part of the image: RGBA if it `may_be_transparent`, else RGB."""
        with refusing_damage():
            piece = _eight_bit(self._image.crop((left, top, left + width, top + height)))
            plain = piece.convert("RGBA" if self.may_be_transparent else "RGB")
            if self._to_srgb is None:
                return plain
            coloured = self._to_srgb.apply(piece if piece.mode == "CMYK" else plain.convert("RGB"))
            if self.may_be_transparent:
                coloured.putalpha(plain.getchannel("A"))
            return coloured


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
