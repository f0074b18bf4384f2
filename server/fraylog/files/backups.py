"""The backup file: a zip of all of a server's encounters, links, images and libraries.

| member | holds |
|---|---|
| `encounters/ID` | the log, and the hashes that must agree with it |
| `files/ID` | the encounter's other hashes: its images |
| `parties`, `library` | the hashes that belong to no one encounter |
| `manifest.json` | the `Manifest`; only encounters that it lists are whole |

Each member but the manifest is a run of the store's `Record`s.
"""

import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from pathlib import Path
from typing import IO, cast
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec

from fraylog.files.records import frame, read_frames
from fraylog.store.dump import Record
from fraylog_events.errors import Rejected

FORMAT = 1
PARTIES = "parties"
LIBRARY = "library"
_MANIFEST = "manifest.json"

_decode = msgspec.msgpack.Decoder(Record).decode
# What zipfile, and then msgspec, raise for a file that is not what it should be.
_UNREADABLE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, msgspec.DecodeError)


class Manifest(msgspec.Struct):
    fraylog_backup: int
    encounters: list[str] = []


def encounter_member(encounter_id: str) -> str:
    return f"encounters/{encounter_id}"


def files_member(encounter_id: str) -> str:
    return f"files/{encounter_id}"


def create(file: IO[bytes]) -> ZipFile:
    return ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1)


@contextmanager
def writing(archive: ZipFile, name: str) -> Iterator[Callable[[Record], object]]:
    """Yields the function that adds a record to a new member."""
    with archive.open(name, "w", force_zip64=True) as member:
        yield lambda record: member.write(frame(record))


def write_manifest(archive: ZipFile, manifest: Manifest) -> None:
    archive.writestr(_MANIFEST, msgspec.json.encode(manifest))


def read_records(archive: ZipFile, *names: str) -> Iterator[Record]:
    for name in names:
        with archive.open(name) as member:
            yield from map(_decode, read_frames(cast(BufferedIOBase, member)))


def check(path: Path) -> Manifest:
    """Reads the whole file, so that a damaged one is refused before anything is written. Raises Rejected."""
    try:
        with ZipFile(path) as archive:
            manifest = msgspec.json.decode(archive.read(_MANIFEST), type=Manifest)
            if manifest.fraylog_backup > FORMAT:
                raise Rejected(
                    "invalid", f"{path} was made by a later Fraylog. Upgrade this one to restore it."
                )
            members = [
                member(id) for id in manifest.encounters for member in (files_member, encounter_member)
            ]
            for _ in read_records(archive, *members, PARTIES, LIBRARY):
                pass
    except _UNREADABLE:
        raise Rejected(
            "invalid", f"{path} is damaged, cut off or not a Fraylog backup. Nothing was restored."
        ) from None
    return manifest
