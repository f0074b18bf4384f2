"""Writes a backup while play goes on.

What refers is read before what it refers to: a party, then its encounter at one instant, then the images.
Logs only grow and images never change, so each encounter is as it stood at some moment of the backup.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec

from fraylog.files.backups import layout
from fraylog.files.backups.layout import Fields, Item, Manifest
from fraylog.files.records import frame
from fraylog.settings.limits import MB
from fraylog.store import keys

# Few enough that Redis, which does one thing at a time, keeps answering the tables.
ENTRIES_AT_ONCE = 256
TILES_AT_ONCE = 8
FIELD_BYTES_AT_ONCE = MB

_TAG = re.compile(r"\{(.+?)\}")


async def save(redis: Any, file: IO[bytes]) -> Manifest:
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        parties: dict[str, dict[bytes, bytes]] = {}
        whole = set()
        found = {id.decode() for id in await redis.smembers(keys.ENCOUNTERS)}
        waiting = list(found)
        while waiting:
            id = waiting.pop()
            party_id = await redis.hget(keys.guard(id), "party")
            if party_id and (key := keys.party(party_id.decode())) not in parties:
                parties[key] = await redis.hgetall(key)
                # The party may have moved on to a fight that is newer than our list.
                if (current := parties[key].get(b"encounter", b"").decode()) and current not in found:
                    found.add(current)
                    waiting.append(current)
            with _member(archive, layout.encounter_member(id)) as member:
                if await _save_encounter(redis, member, id):
                    whole.add(id)

        tagged = await _keys_by_tag(redis)
        for id in whole:
            with _member(archive, layout.files_member(id)) as member:
                for key in sorted(tagged[id] - {keys.log(id), *_tied_to_log(id)}):
                    await _save_hash(redis, member, key)
        with _member(archive, layout.LIBRARY) as member:
            for tag in (tag for tag in tagged if tag.startswith("library:")):
                # An item comes last, so that a restore never shows one before its picture.
                names = [f"fraylog:{{{tag}}}:{name}" for name in ("pictures", "shown", "items")]
                for key, fields in zip(names, await _at_one_instant(redis, names), strict=True):
                    _write_fields(member, key, fields)

        # One that was deleted meanwhile may have lost its images before we read them.
        whole = {id for id in whole if await redis.exists(keys.guard(id))}
        with _member(archive, layout.PARTIES) as member:
            for key, fields in parties.items():
                _write_fields(member, key, fields)
        manifest = Manifest(layout.FORMAT, sorted(whole))
        archive.writestr(layout.MANIFEST, msgspec.json.encode(manifest))
    return manifest


def _member(archive: ZipFile, name: str) -> IO[bytes]:
    return archive.open(name, "w", force_zip64=True)


def _tied_to_log(id: str) -> list[str]:
    return [keys.guard(id), keys.caches(id), keys.of(id, "images")]


async def _keys_by_tag(redis: Any) -> dict[str, set[str]]:
    tagged = defaultdict(set)
    async for key in redis.scan_iter(match="fraylog:{*", count=1000):
        if tag := _TAG.search(key.decode()):
            tagged[tag[1]].add(key.decode())
    return tagged


async def _at_one_instant(redis: Any, hashes: Sequence[str], log: str | None = None) -> list[Any]:
    """The hashes, and then the log's last entry."""
    async with redis.pipeline(transaction=True) as transaction:
        for key in hashes:
            transaction.hgetall(key)
        if log:
            transaction.xrevrange(log, count=1)
        return list(await transaction.execute())


async def _save_encounter(redis: Any, member: IO[bytes], id: str) -> bool:
    """False if it is gone."""
    log = keys.log(id)
    *hashes, tail = await _at_one_instant(redis, _tied_to_log(id), log)
    if not tail:
        return False
    start, last = b"-", tail[0][0]
    while entries := [
        (id, dict(zip(fields[::2], fields[1::2], strict=True)))
        for id, fields in await redis.xrange(log, start, last, count=ENTRIES_AT_ONCE)
    ]:
        member.writelines(frame(Item(log, *entry)) for entry in entries)
        if entries[-1][0] == last:
            break
        start = b"(" + entries[-1][0]
    for key, fields in zip(_tied_to_log(id), hashes, strict=True):
        _write_fields(member, key, fields)
    return bool(entries[-1:] == tail)


async def _save_hash(redis: Any, member: IO[bytes], key: str) -> None:
    cursor = None
    while cursor != 0:
        cursor, fields = await redis.hscan(key, cursor or 0, count=TILES_AT_ONCE)
        _write_fields(member, key, fields)


def _write_fields(member: IO[bytes], key: str, fields: dict[bytes, bytes]) -> None:
    some: dict[bytes, bytes] = {}
    size = 0
    for name, value in fields.items():
        some[name] = value
        size += len(name) + len(value)
        if size >= FIELD_BYTES_AT_ONCE:
            member.write(frame(Fields(key, some)))
            some, size = {}, 0
    if some:
        member.write(frame(Fields(key, some)))
