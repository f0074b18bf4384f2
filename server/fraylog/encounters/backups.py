"""Saves all encounters in a backup, and restores them, while play goes on."""

from collections.abc import AsyncIterator, Iterable
from pathlib import Path
from typing import IO, TypeVar
from zipfile import ZipFile

import msgspec

from fraylog_events.errors import Rejected

from ..files import backups
from ..files.backups import Manifest, encounter_member, image_member, read_records, read_tiles, write_member
from ..store.dump import Fields
from ..store.store import Store
from .damage import require_intact
from .names import name_of

T = TypeVar("T")


class Restored(msgspec.Struct):
    restored: list[str] = []
    # Those that the store had already.
    kept: list[str] = []


async def save(store: Store, file: IO[bytes]) -> Manifest:
    """Reads what refers before what it refers to: a party, then its encounter, then the images.

    Logs only grow and images never change, so each encounter is as it stood at some moment of the backup.
    A damaged one is saved as far as it can be read, and the manifest names the damage.
    """
    manifest, parties = Manifest(backups.FORMAT), dict[str, Fields]()
    waiting = await store.encounter_ids()
    found = set(waiting)
    with backups.create(file) as archive:
        while waiting:
            id, damage, saved = waiting.pop(), None, False
            try:
                if (party := await store.dump.party_of(id)) and party.key not in parties:
                    parties[party.key] = party
                    # The party may have moved on to a fight that is newer than our list.
                    if (current := party.fields.get(b"encounter", b"").decode()) and current not in found:
                        found.add(current)
                        waiting.append(current)
                await _save_encounter(store, archive, manifest, id)
                saved = True
                await require_intact(store, id)
            except Rejected as error:
                damage = error.message
            # One that was deleted meanwhile may have lost a part before we read it.
            if await store.is_listed(id):
                manifest.encounters += [id] if saved else []
                if damage:
                    manifest.damaged[id] = f"{await name_of(store, id)}: {damage}"
        await write_member(archive, backups.LIBRARY, store.dump.libraries())
        await write_member(archive, backups.PARTIES, _each(parties.values()))
        manifest.encounters.sort()
        backups.write_manifest(archive, manifest)
    return manifest


async def _save_encounter(store: Store, archive: ZipFile, manifest: Manifest, id: str) -> None:
    await write_member(archive, encounter_member(id), store.dump.encounter(id))
    images = store.images(id)
    manifest.images[id] = await images.all()
    for stored in manifest.images[id]:
        if image_member(stored) not in archive.namelist():
            await write_member(archive, image_member(stored), images.read(stored))


async def restore(store: Store, path: Path, manifest: Manifest) -> Restored:
    """Adds what the backup has and the store lacks, and changes nothing else. It can be cut off and run again."""
    report = Restored()
    with ZipFile(path) as archive:
        for id in manifest.encounters:
            if await store.is_listed(id):
                report.kept.append(id)
                continue
            for stored in manifest.images.get(id, ()):
                await store.images(id).add(stored, _each(read_tiles(archive, stored)), None)
            await store.dump.load_encounter(id, read_records(archive, *manifest.members_of(id)))
            report.restored.append(id)
        await store.dump.load_parties(read_records(archive, backups.PARTIES))
        await store.dump.load_libraries(read_records(archive, backups.LIBRARY))
    return report


async def _each(items: Iterable[T]) -> AsyncIterator[T]:
    for item in items:
        yield item
