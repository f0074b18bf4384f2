"""Where delayed spectators stand: at the newest point of the players' history that is as old as the delay."""

from typing import NamedTuple

from msgspec.structs import replace

from fraylog_events.model.entry import decode_entry
from fraylog_events.model.state import Fight, Table
from fraylog_events.timeline.archive import Archive
from fraylog_events.timeline.encounter import BLOCK, Encounter
from fraylog_events.timeline.history import History
from fraylog_events.timeline.reader import Reader
from fraylog_events.timeline.tree import Line, Tree
from fraylog_events.timeline.writer import Written
from fraylog_events.views import PUBLIC, Change, Viewer


class Lagging(NamedTuple):
    # The encounter just after the newest entry that is due. Its seq is 0 while not even the first one is.
    then: Encounter
    # The fight that is shown. It differs from the head of `then` if that has since been undone or corrected.
    head: int
    fight: Fight
    # Whether it looks to spectators as the fight did at that time, so that the signals of that time fit it.
    in_step: bool = True

    @classmethod
    def at(cls, then: Encounter) -> "Lagging":
        return cls(then, then.head, then.fight)

    def shown(self, live: Table) -> Encounter:
        """What spectators' views, queries and images come from. The delay in it is today's."""
        table = self.then.table if self.then.seq else Table(live.name, live.ruleset)
        settings = replace(table.settings, spectator_delay_s=live.settings.spectator_delay_s)
        # The set-up is no part of the players' history.
        fight = self.fight if self.fight.has_begun else Fight()
        return replace(
            self.then,
            head=self.head,
            turn=0,
            other_turns={},
            table=replace(table, settings=settings),
            fight=fight,
        )


class Progress(NamedTuple):
    to: Lagging
    # The entries whose cards spectators get, and whether their head jumped on the way.
    played: list[Written]
    moved: bool


async def advance(archive: Archive, start: Lagging, live: Encounter, last: int, watched: bool) -> Progress:
    """Moves on to the entry `last`, and passes over whatever is no longer on the way to the live head.

    If spectators have `watched` something that is then undone, they stay there until the undo itself is due.
    """
    tree, lines = live.tree, _playable_lines(live)

    def next_head(head: int, then: Encounter) -> int:
        shared = max(_last_shared(tree, line, then.head) for line in lines)
        stays = watched and shared < head and tree.leads_to(shared, head) and tree.leads_to(head, then.head)
        return head if stays else shared

    then, head, played = start.then, next_head(start.head, start.then), []
    moved = head != start.head
    async for written in History(archive).follow(then, last):
        entry, then, was = written.entry, written.after, head
        head = next_head(was, then)
        follows_on = entry.kind == "fight" and (entry.parent, entry.seq) == (was, head)
        moved |= head != was and not follows_on and Viewer().is_among(entry.seen_by)
        if follows_on or entry.kind == "table":
            played.append(written)
    fight = {start.head: start.fight, then.head: then.fight}.get(head) or await Reader(archive).fight_at(head)
    in_step = head == then.head or not Change(then.table, fight, then.table, then.fight).patch(PUBLIC, PUBLIC)
    to = Lagging(then, head, fight, in_step)
    return Progress(to, played, moved and (start.fight.has_begun or fight.has_begun))


async def find_lagging(archive: Archive, live: Encounter, now_ms: int) -> Lagging:
    """For a room that has just been loaded. It reads only a little of the log."""
    cutoff_ms = now_ms - live.table.settings.spectator_delay_s * 1000
    due, too_new = 0, live.seq + 1
    while too_new - due > 1:
        middle = (due + too_new) // 2
        is_due = await written_at_ms(archive, middle, now_ms) <= cutoff_ms
        due, too_new = (middle, too_new) if is_due else (due, middle)
    then = await _at_block_end(Reader(archive), live, due // BLOCK * BLOCK - 1)
    async for written in History(archive).follow(then, due):
        then = written.after
    return (await advance(archive, Lagging.at(then), live, due, False)).to


async def written_at_ms(archive: Archive, seq: int, at_most_ms: int) -> int:
    """An entry's time, kept between those of its neighbours, in case its node's clock was wrong."""
    times = [decode_entry(record).time_ms for record in await archive.read(max(seq - 1, 1), seq + 1)]
    before, own, after = [*([0] if seq == 1 else []), *times, at_most_ms][:3]
    return min(sorted([before if before <= at_most_ms else 0, own, after])[1], at_most_ms)


def _playable_lines(live: Encounter) -> list[Line]:
    """The way to the live head, and the lines that were corrected in nothing that spectators could see."""
    lines = [Line.to(live.tree, live.head)]
    for amend in reversed(live.unseen_amends):
        if source := max(map(amend.source_on, lines)):
            lines.append(Line.to(live.tree, source))
    return lines


def _last_shared(tree: Tree, line: Line, tip: int) -> int:
    """The newest of `tip` and its ancestors that is on the line."""
    return next((line.up_to(last) for first, last in tree.climb(tip) if line.up_to(last) >= first), 0)


async def _at_block_end(reader: Reader, live: Encounter, seq: int) -> Encounter:
    """It lacks what only a command needs: the way back for undo and redo, and an exact turn token."""
    if seq < 1:
        return Encounter()
    entry = await reader.entry(seq)
    # Runs are only ever added or lengthened, so the tree of that time is the start of today's.
    *older, newest = (run for run in live.tree.runs if run.first <= seq)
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
        unseen_amends=tuple(amend for amend in live.unseen_amends if amend.last < seq),
    )
