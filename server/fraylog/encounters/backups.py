"""Saves all encounters in a backup, and restores them, while play goes on."""

from pathlib import Path
from typing import IO
from zipfile import ZipFile

import msgspec

from ..files import backups
from ..files.backups import Manifest, encounter_member, files_member, read_records, writing
from ..store.store import Store


class Restored(msgspec.Struct):
    restored: list[str] = []
    # Those that the store had already.
    kept: list[str] = []


async def save(store: Store, file: IO[bytes]) -> Manifest:
    """Reads what refers before what it refers to: a party, then its encounter, then the images.

    Logs only grow and images never change, so each encounter is as it stood at some moment of the backup.
    """
    with backups.create(file) as archive:
        parties, whole = {}, []
        waiting = await store.encounter_ids()
        found = set(waiting)
        while waiting:
            id = waiting.pop()
            if (party := await store.dump.party_of(id)) and party.key not in parties:
                parties[party.key] = party
                # The party may have moved on to a fight that is newer than our list.
                if (current := party.fields.get(b"encounter", b"").decode()) and current not in found:
                    found.add(current)
                    waiting.append(current)
            with writing(archive, encounter_member(id)) as add:
                async for record in store.dump.encounter(id):
                    add(record)
            with writing(archive, files_member(id)) as add:
                async for record in store.dump.images(id):
                    add(record)
            # One that was deleted meanwhile may have lost a part before we read it.
            if await store.is_listed(id):
                whole.append(id)
        with writing(archive, backups.LIBRARY) as add:
            async for record in store.dump.libraries():
                add(record)
        with writing(archive, backups.PARTIES) as add:
            for party in parties.values():
                add(party)
        manifest = Manifest(backups.FORMAT, sorted(whole))
        backups.write_manifest(archive, manifest)
    return manifest


async def restore(store: Store, path: Path, manifest: Manifest) -> Restored:
    """Adds what the backup has and the store lacks, and changes nothing else. It can be cut off and run again."""
    report = Restored()
    with ZipFile(path) as archive:
        for id in manifest.encounters:
            if await store.is_listed(id):
                report.kept.append(id)
            else:
                await store.dump.load_encounter(
                    id, read_records(archive, files_member(id), encounter_member(id))
                )
                report.restored.append(id)
        await store.dump.load_parties(read_records(archive, backups.PARTIES))
        await store.dump.load_libraries(read_records(archive, backups.LIBRARY))
    return report
