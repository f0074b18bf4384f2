"""Finds damage in a stored encounter before an export or a backup passes it on."""

import asyncio
from collections.abc import Sequence
from sys import maxsize

from ..files.exports.chain import Chain
from ..store.errors import StoreDamaged
from ..store.store import Store


async def require_intact(store: Store, encounter_id: str) -> None:
    """Reads every entry and image. Raises Rejected, naming the first damage, or StoreError."""
    chain, count, last = Chain("encounter"), 0, b""

    def follow(records: Sequence[bytes]) -> None:
        for record in records:
            chain.add(chain.decode(record))

    async for page in store.archive(encounter_id).checked_pages(1, maxsize):
        # A log begins with any entries that have no checksum. All that we can ask is that they make sense.
        if page.lacks_checksums:
            await asyncio.to_thread(follow, page.records)
        count, last = count + len(page.records), page.records[-1] if page.records else last
    if not count or chain.decode(last, count).id.encode() != page.tail:
        raise StoreDamaged("the end of its log is missing")
    images = store.images(encounter_id)
    for stored in await images.all():
        if not await images.is_intact(stored):
            raise StoreDamaged(f"the {stored.kind} {stored.id} has changed since it was stored")
