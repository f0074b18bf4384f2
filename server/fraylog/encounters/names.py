"""How a message to the host names an encounter, which may be too damaged to open."""

from contextlib import suppress

from fraylog_events.timeline.caches import read_cache

from ..rooms.summary import Summary
from ..store.errors import StoreDamaged
from ..store.store import SUMMARY, Store


async def name_of(store: Store, encounter_id: str) -> str:
    with suppress(StoreDamaged):
        (stored,) = await store.archive(encounter_id).cached([SUMMARY])
        if summary := read_cache(stored, Summary):
            return f'"{summary.name}" ({encounter_id})'
    return f"The encounter {encounter_id}"
