"""Copies an image file without the faults that browsers overlook and decoders refuse."""

import re
import shutil
import struct
import zlib
from collections.abc import Iterator
from io import BytesIO
from mmap import ACCESS_READ, mmap
from typing import IO

from PIL import Image, PngImagePlugin

_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PNG_END = b"\0\0\0\0IEND\xaeB`\x82"
_PNG_HEADERS = (b"IHDR", b"PLTE", b"tRNS")
_PNG_METADATA = (b"iCCP", b"eXIf")
_JPEG_START, _JPEG_SCAN, _JPEG_END = b"\xff\xd8", b"\xff\xda", b"\xff\xd9"
# The segments of metadata that decide how it looks, each at least as long as its fixed fields.
_JPEG_METADATA = re.compile(
    rb"\xe0..JFIF\0.{9}|\xe1..Exif\0\0|\xe2..ICC_PROFILE\0..|\xee..Adobe.{7}", re.DOTALL
)
# An AVIF keeps its orientation elsewhere, and a decoder passes over items of an unknown kind.
_AVIF_EXIF_ITEM = re.compile(rb"(infe\x02.{7})Exif", re.DOTALL)
_BLOCK_BYTES = 2**20


def copy_mended(file: IO[bytes], copy: IO[bytes]) -> None:
    """Missing pixels are never made up: for a file that was cut off, this or the decoder raises an error."""
    start = file.read(len(_PNG_SIGNATURE))
    file.seek(0)
    if start == _PNG_SIGNATURE:
        _copy_png(file, copy)
    elif start.startswith(_JPEG_START):
        _copy_jpeg(file, copy)
    else:
        if start[4:] == b"ftyp":
            copy.write(_AVIF_EXIF_ITEM.sub(rb"\1skip", file.read(_BLOCK_BYTES)))
        shutil.copyfileobj(file, copy)
    copy.flush()


def _copy_png(file: IO[bytes], copy: IO[bytes]) -> None:
    """Keeps the chunks that decide how it looks, and puts the pixels last."""
    copy.write(_PNG_SIGNATURE)
    for kind, size in _png_chunks(file):
        if kind in _PNG_HEADERS + _PNG_METADATA and size <= _BLOCK_BYTES:
            chunk = file.read(size)
            if kind in _PNG_HEADERS or _is_sound(chunk):
                copy.write(chunk)
    for kind, size in _png_chunks(file):
        if kind == b"IDAT":
            for start in range(0, size, _BLOCK_BYTES):
                wanted = min(_BLOCK_BYTES, size - start)
                if copy.write(file.read(wanted)) < wanted:
                    # An end marker would be taken for more pixels.
                    return
    copy.write(_PNG_END)


def _png_chunks(file: IO[bytes]) -> Iterator[tuple[bytes, int]]:
    """The kind and whole size of each chunk, with the file at its start."""
    start = len(_PNG_SIGNATURE)
    while file.seek(start) and len(head := file.read(8)) == 8 and head[4:].isalpha() and head[4:] != b"IEND":
        length, kind = struct.unpack(">I4s", head)
        file.seek(start)
        yield kind, length + 12
        start += length + 12


def _is_sound(chunk: bytes) -> bool:
    if zlib.crc32(chunk[4:-4]).to_bytes(4) != chunk[-4:]:
        return False
    if chunk[4:8] != b"iCCP":
        return True
    _, named, profile = chunk[8:-4].partition(b"\0\0")
    unpacker = zlib.decompressobj()
    try:
        unpacker.decompress(profile, PngImagePlugin.MAX_TEXT_CHUNK)
    except zlib.error:
        return False
    return bool(named) and unpacker.eof


def _copy_jpeg(file: IO[bytes], copy: IO[bytes]) -> None:
    copy.write(file.read(len(_JPEG_START)))
    while len(head := file.read(4)) == 4 and head[0] == 0xFF and head[1] not in (_JPEG_SCAN[1], 0xFF):
        segment = head + file.read(max(0, int.from_bytes(head[2:]) - 2))
        if head[1] < 0xE0 or _JPEG_METADATA.match(segment, 1):
            copy.write(segment)
    copy.write(head)
    shutil.copyfileobj(file, copy)
    _end_jpeg(copy)


def _end_jpeg(copy: IO[bytes]) -> None:
    """Adds a missing end marker if the picture is whole, which it is if bytes after it change nothing."""
    copy.flush()
    with mmap(copy.fileno(), 0, access=ACCESS_READ) as data:
        if data.rfind(_JPEG_END) > data.rfind(_JPEG_SCAN):
            return
        one, other = (_thumbnail(data[:] + filler * 64 + _JPEG_END) for filler in (b"\x00", b"\xa5"))
    if one != other:
        raise EOFError("The JPEG is cut off.")
    copy.write(_JPEG_END)


def _thumbnail(jpeg: bytes) -> bytes:
    image = Image.open(BytesIO(jpeg), formats=("JPEG",))
    image.draft(None, (1, 1))
    return image.tobytes()
