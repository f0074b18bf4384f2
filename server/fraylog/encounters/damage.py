"""Finds damage in a stored encounter before an export or a backup passes it on."""

import asyncio
from collections.abc import Sequence

from ..files.exports.chain import Chain
from ..store.errors import StoreDamaged
from ..store.store import Store


async def require_intact(store: Store, encounter_id: str) -> None:
    """Reads every entry and image. Raises Rejected, naming the first damage, or StoreError."""
    chain, tail = Chain("encounter"), await store.read_tail_id(encounter_id)

    def follow(records: Sequence[bytes]) -> None:
        for record in records:
            chain.add(record)

    async for records in store.read_log(encounter_id):
        await asyncio.to_thread(follow, records)
    if not chain.has(tail):
        raise StoreDamaged("the end of its log is missing")
    images = store.images(encounter_id)
    for stored in await images.all():
        if not await images.is_intact(stored):
            raise StoreDamaged(f"the {stored.kind} {stored.id} has changed since it was stored")
