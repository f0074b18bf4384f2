"""Adds what a backup has and Redis lacks. It changes nothing that is there, so it is safe on a live server."""

import zlib
from collections.abc import Iterator
from io import BufferedIOBase
from pathlib import Path
from typing import Any, cast
from zipfile import BadZipFile, ZipFile

import msgspec

from fraylog.files.backups import layout
from fraylog.files.backups.layout import Fields, Item, Manifest, Record
from fraylog.files.records import read_frames
from fraylog.hosting.errors import HostingError
from fraylog.store import keys

ENTRIES_AT_ONCE = 256

_decode = msgspec.msgpack.Decoder(Record).decode
# What zipfile, and then msgspec, raise for a file that is not what it should be.
_UNREADABLE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, msgspec.DecodeError)


class Restored(msgspec.Struct):
    restored: list[str] = []
    # Those that Redis had already.
    kept: list[str] = []


def check(path: Path) -> Manifest:
    """Read the whole file, so that a damaged one is refused before anything is written."""
    try:
        with ZipFile(path) as archive:
            manifest = msgspec.json.decode(archive.read(layout.MANIFEST), type=Manifest)
            if manifest.fraylog_backup > layout.FORMAT:
                raise HostingError(f"{path} was made by a later Fraylog. Upgrade this one to restore it.")
            members = [name for id in manifest.encounters for name in _members_of(id)]
            for _ in _records(archive, *members, layout.PARTIES, layout.LIBRARY):
                pass
    except _UNREADABLE:
        raise HostingError(
            f"{path} is damaged, cut off or not a Fraylog backup. Nothing was restored."
        ) from None
    return manifest


async def restore(redis: Any, path: Path, manifest: Manifest) -> Restored:
    """An encounter shows only once it is whole, and a restore that was cut off can be run again."""
    report = Restored()
    with ZipFile(path) as archive:
        for id in manifest.encounters:
            if await redis.sismember(keys.ENCOUNTERS, id):
                report.kept.append(id)
                continue
            await _replace(redis, _records(archive, *_members_of(id)))
            await redis.sadd(keys.ENCOUNTERS, id)
            report.restored.append(id)
        for party in _hashes(archive, layout.PARTIES):
            # A party that is there keeps its own links: a revoked one must not come back.
            if not await redis.exists(party.key):
                await redis.hset(party.key, mapping=party.fields)
        for part in _hashes(archive, layout.LIBRARY):
            async with redis.pipeline(transaction=False) as pipeline:
                for name, value in part.fields.items():
                    pipeline.hsetnx(part.key, name, value)
                await pipeline.execute()
    return report


def _members_of(id: str) -> list[str]:
    return [layout.files_member(id), layout.encounter_member(id)]


def _records(archive: ZipFile, *names: str) -> Iterator[Record]:
    for name in names:
        with archive.open(name) as member:
            yield from map(_decode, read_frames(cast(BufferedIOBase, member)))


def _hashes(archive: ZipFile, name: str) -> Iterator[Fields]:
    return (record for record in _records(archive, name) if isinstance(record, Fields))


async def _replace(redis: Any, records: Iterator[Record]) -> None:
    begun = set()
    async with redis.pipeline(transaction=False) as pipeline:
        for record in records:
            if record.key not in begun:
                begun.add(record.key)
                pipeline.unlink(record.key)
            if isinstance(record, Item):
                pipeline.xadd(record.key, record.fields, record.id)
            else:
                pipeline.hset(record.key, mapping=record.fields)
            if isinstance(record, Fields) or len(pipeline) >= ENTRIES_AT_ONCE:
                await pipeline.execute()
        await pipeline.execute()
