"""Reads entries and past states from an archive, at a cost that does not grow with the log."""

from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from typing import NamedTuple

from cachetools import FIFOCache

from ..errors import Rejected
from ..evolve import evolve_all, evolve_table
from ..knowledge import Viewer
from ..model.chapters import next_chapter
from ..model.entry import Entry, decode_entry
from ..model.state import Fight, Table
from ..views.cards import cards_of
from ..views.shapes import Card
from . import caches
from .archive import Archive
from .encounter import BLOCK, Encounter, Milestone
from .tree import Line, Span

_KEPT_BLOCKS = 4
# Enough that following an undo takes no folding.
_KEPT_FIGHTS = 32
_NO_FIGHT = Fight()


class Passage(NamedTuple):
    """An entry with the table at which it was played and, if it was folded, the fight on either side."""

    entry: Entry
    table: Table
    before: Fight = _NO_FIGHT
    after: Fight = _NO_FIGHT

    def cards(self, viewer: Viewer) -> list[Card]:
        return cards_of(self.entry, self.table, self.before, self.after, viewer)


class Reader:
    """Serves one request, and keeps the last few blocks and states that it read."""

    def __init__(self, archive: Archive, known: Encounter | None = None) -> None:
        """With `known`, its table and fight are not read from the archive."""
        self.archive = archive
        self._known = known or Encounter()
        self._blocks: FIFOCache[int, Sequence[bytes]] = FIFOCache(_KEPT_BLOCKS)
        # A FIFOCache here makes an import 7% slower.
        self._fights: dict[int, Fight] = {}
        self._entries: dict[int, Entry] = {}

    def remember(self, entry: Entry, before: Encounter) -> None:
        """Neither this stored entry nor the fight at the head before it is read from the archive."""
        self._entries[entry.seq], self._fights[before.head] = entry, before.fight

    async def entry(self, seq: int) -> Entry:
        if seq in self._entries:
            return self._entries[seq]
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

    async def passages(
        self,
        spans: Iterable[Span],
        folds: Callable[[Entry], bool] | None = None,
        check: Callable[[Entry], None] | None = None,
    ) -> AsyncIterator[Passage]:
        """The one walk along the log: each entry in `spans`, of any kind. `folds` picks the fight entries to fold.

        For a log that is not trusted, `check` sees each entry before anything is done with it.
        """
        table, read = Table(), -1
        folded, fight = -1, _NO_FIGHT
        for first, last in spans:
            if read < 0 or first - read > BLOCK:
                table, read = await self.table_at(first - 1), first - 1
            async for entry in self.entries(read + 1, last):
                if check:
                    check(entry)
                if entry.seq < first:
                    pass
                elif entry.kind == "fight" and (folds is None or folds(entry)):
                    await self.archive.checkpoint()
                    before = fight if entry.parent == folded else await self.fight_at(entry.parent)
                    folded, fight = entry.seq, evolve_all(before, entry.events)
                    self._fights[folded] = fight
                    if len(self._fights) > _KEPT_FIGHTS:
                        del self._fights[next(iter(self._fights))]
                    yield Passage(entry, entry.as_played(table), before, fight)
                else:
                    yield Passage(entry, entry.as_played(table))
                table = table_after(table, entry)
            read = last

    async def fight_at(self, seq: int) -> Fight:
        """The state at a fight entry; at 0, the empty one."""
        path: list[Entry] = []
        fight = None
        while (fight := fight or self._in_memory(seq)) is None:
            entry = await self.entry(seq)
            if caches.follows_snapshot(entry):
                at_entry, at_parent = await self.archive.cached(
                    [*map(caches.fight_name, (seq, entry.parent))]
                )
                if fight := caches.read_fight(at_entry):
                    break
                fight = caches.read_fight(at_parent)
            path.append(entry)
            seq = entry.parent
        for count, entry in enumerate(reversed(path)):
            if count % 32 == 31:
                await self.archive.checkpoint()
            fight = evolve_all(fight, entry.events)
        return fight

    async def table_at(self, seq: int) -> Table:
        """The table just after any entry."""
        if seq == self._known.seq:
            return self._known.table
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

    async def openings(self, encounter: Encounter, line: Line) -> dict[int, int]:
        """By stored round, the entry that opens it on the line. A fight's end opens the exploring after it."""
        found: dict[int, int] = {}
        for each in await self.milestones(encounter):
            if each.kind != "fall" and each.seq in line:
                found.setdefault(next_chapter(each.round) if each.kind == "end" else each.round, each.seq)
        return found

    def _in_memory(self, seq: int) -> Fight | None:
        return self._known.fight if seq == self._known.head else self._fights.get(seq) if seq else _NO_FIGHT

    async def _read_block(self, number: int) -> Sequence[bytes]:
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
