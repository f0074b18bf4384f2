"""Reads entries and past states from an archive, at a cost that does not grow with the log."""

from collections.abc import AsyncIterator, Iterable, Sequence

from ..errors import Rejected
from ..evolve import evolve_all, evolve_table
from ..model.entry import Entry, decode_entry
from ..model.state import Fight, Table
from . import caches
from .archive import Archive
from .encounter import BLOCK, Encounter, Milestone
from .tree import Span

_KEPT_BLOCKS = 4


class Reader:
    """Serves one request, and keeps the last few blocks that it read."""

    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self._blocks: dict[int, Sequence[bytes]] = {}

    async def entry(self, seq: int) -> Entry:
        number, place = divmod(seq, BLOCK)
        index = place - (number == 0)
        records = self._blocks.get(number, ())
        if index >= len(records):
            records = await self._read_block(number)
        if index >= len(records):
            raise Rejected("unavailable", "That part of the log is not stored. Please try again.")
        return decode_entry(records[index])

    async def entries(self, first: int, last: int) -> AsyncIterator[Entry]:
        """Stops early where the log ends."""
        first = max(first, 1)
        while first <= last:
            number = first // BLOCK
            start, stop = max(1, number * BLOCK), min(last, (number + 1) * BLOCK - 1)
            records = self._blocks.get(number, ())[first - start : stop - start + 1]
            if len(records) <= stop - first and first > start:
                records = await self.archive.read(first, stop)
            elif len(records) <= stop - first:
                records = (await self._read_block(number))[: stop - start + 1]
            for count, record in enumerate(records):
                if count % 32 == 31:
                    await self.archive.checkpoint()
                yield decode_entry(record)
            if len(records) <= stop - first:
                return
            first = stop + 1

    async def fight_entries(self, spans: Iterable[Span]) -> AsyncIterator[Entry]:
        for first, last in spans:
            async for entry in self.entries(first, last):
                if entry.kind == "fight":
                    yield entry

    async def with_tables(self, spans: Iterable[Span]) -> AsyncIterator[tuple[Entry, Table]]:
        """The fight entries of a line, each with the table that it was played at."""
        table, read = Table(), 0
        for first, last in spans:
            if first - read > BLOCK:
                table, read = await self.table_at(first - 1), first - 1
            async for entry in self.entries(read + 1, last):
                table = table_after(table, entry)
                if entry.kind == "fight" and entry.seq >= first:
                    yield entry, entry.as_played(table)
            read = last

    async def fight_at(self, seq: int) -> Fight:
        """The state at a fight entry; at 0, the empty one."""
        path: list[Entry] = []
        fight = None
        while seq and fight is None:
            entry = await self.entry(seq)
            if caches.has_snapshot(entry):
                (stored,) = await self.archive.cached([caches.fight_name(seq)])
                fight = caches.read_cache(stored, Fight)
            if fight is None:
                path.append(entry)
                seq = entry.parent
        fight = fight or Fight()
        for count, entry in enumerate(reversed(path)):
            if count % 32 == 31:
                await self.archive.checkpoint()
            fight = evolve_all(fight, entry.events)
        return fight

    async def table_at(self, seq: int) -> Table:
        """The table just after any entry."""
        whole = (seq + 1) // BLOCK
        (stored,) = await self.archive.cached([caches.table_name(whole - 1)]) if whole else (None,)
        table = caches.read_cache(stored, Table)
        first = whole * BLOCK if table else 1
        table = table or Table()
        async for entry in self.entries(first, seq):
            table = table_after(table, entry)
        return table

    async def milestones(self, encounter: Encounter) -> list[Milestone]:
        """Those of every branch, in order of seq."""
        blocks = range(encounter.seq // BLOCK)
        stored = (
            await self.archive.cached([caches.milestones_name(block) for block in blocks]) if blocks else ()
        )
        found: list[Milestone] = []
        for block, each in zip(blocks, stored, strict=True):
            cached = caches.read_cache(each, list[Milestone])
            if cached is None:
                cached = [
                    m
                    async for entry in self.entries(block * BLOCK, (block + 1) * BLOCK - 1)
                    for m in milestones_of(entry)
                ]
            found += cached
        return [*found, *encounter.milestones]

    async def _read_block(self, number: int) -> Sequence[bytes]:
        if len(self._blocks) >= _KEPT_BLOCKS:
            del self._blocks[next(iter(self._blocks))]
        records = await self.archive.read(max(1, number * BLOCK), (number + 1) * BLOCK - 1)
        self._blocks[number] = records
        return records


def table_after(table: Table, entry: Entry) -> Table:
    if entry.kind != "fight" or entry.seq == 1:
        for event in entry.events:
            table = evolve_table(table, event)
    return table


def milestones_of(entry: Entry) -> tuple[Milestone, ...]:
    return Encounter().after(entry, Fight()).milestones if entry.kind == "fight" else ()
