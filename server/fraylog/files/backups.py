"""The backup file: a zip of all of a server's encounters, links, images and libraries.

| member | holds |
|---|---|
| `encounters/ID` | the log, and the hashes that must agree with it |
| `images/HASH` | an image's tiles in order, once for all the encounters that have it |
| `files/ID` | in format 1, in place of that: the hashes with an encounter's images |
| `parties`, `library` | the hashes that belong to no one encounter |
| `manifest.json` | the `Manifest`; only encounters that it lists are whole |

The other members are runs of the store's `Record`s.
"""

import zlib
from collections.abc import AsyncIterable, Iterator
from io import BufferedIOBase
from itertools import chain
from pathlib import Path
from typing import IO, cast
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec

from fraylog.files.records import frame, read_frames
from fraylog.protocol.pyramid import Stored
from fraylog.store.dump import Record
from fraylog_events.errors import Rejected

FORMAT = 2
PARTIES = "parties"
LIBRARY = "library"
_MANIFEST = "manifest.json"

_decode = msgspec.msgpack.Decoder(Record).decode
# What zipfile, and then msgspec, raise for a file that is not what it should be.
_UNREADABLE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, msgspec.DecodeError)


class Manifest(msgspec.Struct):
    fraylog_backup: int
    encounters: list[str] = []
    # Both by encounter.
    images: dict[str, list[Stored]] = {}
    damaged: dict[str, str] = {}

    def members_of(self, encounter_id: str) -> list[str]:
        """Those with the encounter's records."""
        files = [f"files/{encounter_id}"] if self.fraylog_backup == 1 else []
        return [*files, encounter_member(encounter_id)]


def encounter_member(encounter_id: str) -> str:
    return f"encounters/{encounter_id}"


def image_member(stored: Stored) -> str:
    return f"images/{stored.content_hash}"


def create(file: IO[bytes]) -> ZipFile:
    return ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1)


async def write_member(archive: ZipFile, name: str, records: AsyncIterable[Record | bytes]) -> None:
    with archive.open(name, "w", force_zip64=True) as member:
        async for record in records:
            member.write(frame(record))


def write_manifest(archive: ZipFile, manifest: Manifest) -> None:
    archive.writestr(_MANIFEST, msgspec.json.encode(manifest))


def read_records(archive: ZipFile, *names: str) -> Iterator[Record]:
    for name in names:
        yield from map(_decode, _frames(archive, name))


def read_tiles(archive: ZipFile, stored: Stored) -> Iterator[bytes]:
    for _, encoded in zip(stored.pyramid.tiles(), _frames(archive, image_member(stored)), strict=True):
        yield msgspec.msgpack.decode(encoded, type=bytes)


def _frames(archive: ZipFile, name: str) -> Iterator[bytes]:
    with archive.open(name) as member:
        yield from read_frames(cast(BufferedIOBase, member))


def check(path: Path) -> Manifest:
    """Reads the whole file, so that a damaged one is refused before anything is written. Raises Rejected."""
    try:
        with ZipFile(path) as archive:
            manifest = msgspec.json.decode(archive.read(_MANIFEST), type=Manifest)
            if manifest.fraylog_backup > FORMAT:
                raise Rejected(
                    "invalid", f"{path} was made by a later Fraylog. Upgrade this one to restore it."
                )
            members = [name for id in manifest.encounters for name in manifest.members_of(id)]
            images = {
                image_member(each): each for id in manifest.encounters for each in manifest.images.get(id, ())
            }
            tiles = [read_tiles(archive, each) for each in images.values()]
            for _ in chain(read_records(archive, *members, PARTIES, LIBRARY), *tiles):
                pass
    except _UNREADABLE:
        raise Rejected(
            "invalid", f"{path} is damaged, cut off or not a Fraylog backup. Nothing was restored."
        ) from None
    return manifest
