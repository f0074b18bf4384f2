"""The export file: gzip around a run of records. Files outlive releases, so these shapes only ever gain."""

import gzip
import zlib
from collections.abc import Iterator
from io import BufferedIOBase
from typing import TypeAlias

import msgspec

from fraylog.files.records import frame, read_frames
from fraylog.protocol.pyramid import Stored
from fraylog.settings.limits import MB
from fraylog_events.errors import Rejected

FORMAT = 1
SUFFIX = ".fraylog"
MEDIA_TYPE = "application/vnd.fraylog"

# The first line inside the gzip. It stays the same in every version, but for the number.
_OPENING = b"Fraylog export, format "
_GZIP = b"\x1f\x8b"
# The usual level, 6, takes 60% longer over a log, for a file that is 10% smaller.
_LEVEL = 4


class _Record(msgspec.Struct, frozen=True, array_like=True, tag=str.lower):
    pass


class Entries(_Record, frozen=True):
    """The log's next entries, each encoded as it is stored."""

    entries: list[bytes]


class Image(_Record, frozen=True):
    """Its tiles follow."""

    stored: Stored


class TileData(_Record, frozen=True):
    data: bytes


class End(_Record, frozen=True):
    entries: int
    images: int


Record: TypeAlias = Entries | Image | TileData | End
_decode = msgspec.msgpack.Decoder(Record).decode


def opening() -> bytes:
    return gzip.compress(b"%s%d\n" % (_OPENING, FORMAT), mtime=0)


def pack(record: Record) -> bytes:
    """A gzip member of its own, so that tiles, which do not shrink, are only wrapped."""
    return gzip.compress(frame(record), 0 if isinstance(record, TileData) else _LEVEL, mtime=0)


def require_export(head: bytes) -> None:
    """Refuses a foreign file by its first bytes."""
    if not head or not _GZIP.startswith(head[:2]):
        raise _foreign()


def read_records(file: BufferedIOBase, limit_bytes: int) -> Iterator[Entries | Image | TileData]:
    """Raises Rejected, at the latest before it ends, unless the file is whole and unpacks to `limit_bytes`."""
    require_export(file.read(len(_GZIP)))
    file.seek(0)
    entries = images = 0
    try:
        with gzip.GzipFile(fileobj=file) as unpacked:
            _check_opening(unpacked.readline(len(_OPENING) + 10))
            for encoded in read_frames(unpacked):
                if unpacked.tell() > limit_bytes:
                    raise unpacks_too_large(limit_bytes)
                record = _decode(encoded)
                if isinstance(record, End):
                    if record != End(entries, images) or unpacked.read(1):
                        raise damaged("its end does not match what is in it")
                    return
                entries += len(record.entries) if isinstance(record, Entries) else 0
                images += isinstance(record, Image)
                yield record
        raise EOFError
    except EOFError:
        raise _cut_off() from None
    except (gzip.BadGzipFile, zlib.error, ValueError, msgspec.DecodeError, RecursionError) as error:
        # gzip takes a file that ends one byte into a member for one with a wrong signature.
        if f"({_GZIP[:1]!r})" in str(error):
            raise _cut_off() from None
        raise damaged("some of its bytes have changed") from None


def damaged(how: str, holder: str = "export") -> Rejected:
    return Rejected("invalid", f"This {holder} is damaged: {how}.")


def newer(what: str, version: int, known: int, holder: str = "export") -> Rejected:
    return Rejected(
        "invalid",
        f"This {holder} is from a newer Fraylog: {what} is in format {version}, and this one reads up to {known}. "
        "Update Fraylog to open it.",
    )


def unpacks_too_large(limit_bytes: int) -> Rejected:
    return Rejected("too_large", f"An export can unpack to at most {limit_bytes / MB:g} MB.")


def _check_opening(line: bytes) -> None:
    version = line.removeprefix(_OPENING).strip()
    if not line.startswith(_OPENING) or not version.isdigit():
        raise _foreign()
    if int(version) > FORMAT:
        raise newer("the file", int(version), FORMAT)


def _cut_off() -> Rejected:
    return Rejected("invalid", "This export is cut off: its end is missing. Download it again.")


def _foreign() -> Rejected:
    return Rejected("invalid", f"This file is not a Fraylog export. Those have names that end in {SUFFIX}.")
