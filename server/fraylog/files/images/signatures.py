"""Tells from its first bytes whether a file can be an image or a map, so that an upload is refused early."""

import re

from fraylog_events.errors import Rejected

FORMAT_NAMES = "PNG, JPEG, WebP, AVIF, GIF, BMP or TIFF"

_IMAGE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|....ftyp(avif|avis|mif1|msf1)|GIF8|BM|II[*+]\0|MM\0[*+]", re.DOTALL
)
_JSON_OBJECT = re.compile(rb"(\xef\xbb\xbf)?\s*\{")


def is_json(head: bytes) -> bool:
    return _JSON_OBJECT.match(head) is not None


def require_image(head: bytes) -> None:
    if not _IMAGE.match(head):
        raise Rejected("invalid", f"This file is not an image. Use {FORMAT_NAMES}.")


def require_map(head: bytes) -> None:
    if not (_IMAGE.match(head) or is_json(head)):
        raise Rejected(
            "invalid", f"This file is not a map. Use an image ({FORMAT_NAMES}) or a Universal VTT file."
        )
