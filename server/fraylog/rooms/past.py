"""An encounter as spectators would have seen it at an earlier entry, found without reading the whole log."""

from msgspec.structs import replace

from fraylog_events.timeline.archive import Archive
from fraylog_events.timeline.encounter import BLOCK, Encounter
from fraylog_events.timeline.history import History
from fraylog_events.timeline.reader import Reader
from fraylog_events.timeline.tree import Tree


async def as_watched(archive: Archive, now: Encounter, seq: int) -> Encounter:
    """It lacks what only a command needs: the way back for undo and redo, and an exact turn token."""
    then = await _at_block_end(Reader(archive), now.tree, seq // BLOCK * BLOCK - 1)
    async for written in History(archive).follow(then, seq):
        then = written.after
    return then


async def _at_block_end(reader: Reader, tree: Tree, seq: int) -> Encounter:
    if seq < 1:
        return Encounter()
    entry = await reader.entry(seq)
    # Runs are only ever added or lengthened, so the tree of that time is the start of today's.
    *older, newest = (run for run in tree.runs if run.first <= seq)
    if newest.last > seq:
        newest = replace(newest, last=max(newest.first, entry.head))
    return Encounter(
        seq=seq,
        tail=entry.id,
        time_ms=entry.time_ms,
        head=entry.head,
        table=await reader.table_at(seq),
        tree=Tree.of([*older, newest]),
        fight=await reader.fight_at(entry.head),
    )
