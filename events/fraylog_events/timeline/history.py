"""Everything that needs more of the log than its tail."""

from collections.abc import AsyncIterator, Callable, Sequence
from typing import Literal

from msgspec.structs import replace

from ..errors import Rejected
from ..knowledge import Knowledge, Viewer
from ..model import commands as c
from ..model import events as e
from ..model.chapters import round_in_words
from ..model.entry import Entry
from ..model.state import Fight, Table
from ..views.shapes import (
    ActionPage,
    Branch,
    BranchStory,
    LogPage,
    Moment,
    Preview,
    Steps,
    Timeline,
    View,
)
from . import caches
from .abandoned import LatestReading, UnreadRolls
from .archive import Archive
from .branches import label_at, list_branches, story_of
from .counterparts import counterpart_on
from .encounter import Encounter, Milestone
from .log import Log
from .marks import mark_for
from .moments import last_on, moment_of, step_from, view_for
from .moves import ROOT, Mover, no_such_entry
from .preview import preview_of
from .reader import Passage, Reader
from .recap import write_recap
from .take_back import Search, find_take_back, search_back
from .telling import Telling, told_all
from .tree import Line
from .writer import Writer, Written

_END = 2**53
_RECENT_KEPT = 8


class History:
    """Each query takes the encounter that the viewer sees as live, which for delayed spectators is an old one.

    The archive must hold that encounter's tail. Queries raise Rejected; those marked for the GM do not check.
    """

    def __init__(self, archive: Archive) -> None:
        self.archive = archive
        self._recent: Sequence[Written] = ()
        self._abandoned = LatestReading()
        self._searches: dict[str, Search] = {}

    def note(self, stored: Sequence[Written]) -> None:
        """Keeps the last few entries that were stored, so that an undo and its label need no folding."""
        self._recent = [*self._recent, *stored[-_RECENT_KEPT:]][-_RECENT_KEPT:]

    def forget(self) -> None:
        self._recent = ()

    async def load(self) -> Encounter:
        """The encounter at the end of the log; for an empty log, one with seq 0."""
        reader = Reader(self.archive)
        (stored,) = await self.archive.cached([caches.LATEST])
        encounter = caches.read_cache(stored, Encounter) or Encounter()
        async for entry in reader.entries(encounter.seq + 1, _END):
            encounter = encounter.after(entry, encounter.fight)
        return replace(encounter, fight=await reader.fight_at(encounter.head))

    async def follow(self, encounter: Encounter, last: int = _END) -> AsyncIterator[Written]:
        """The stored entries after `encounter` up to `last`, as their writer saw them.

        A fight entry whose head is not itself belongs to an amend's branch, and is not to be told.
        """
        async for passage, after in self.walk(encounter, last):
            yield Written(passage.entry, encounter, after)
            encounter = after

    async def walk(
        self, encounter: Encounter, last: int = _END, check: Callable[[Entry], None] | None = None
    ) -> AsyncIterator[tuple[Passage, Encounter]]:
        """Each entry after `encounter`, and the encounter that it leads to. `Reader.passages` explains `check`."""
        reader = Reader(self.archive, encounter)
        async for passage in reader.passages([(encounter.seq + 1, last)], check=check):
            entry = passage.entry
            if entry.head == entry.seq:
                at_head = passage.after
            else:
                at_head = (
                    encounter.fight if entry.head == encounter.head else await reader.fight_at(entry.head)
                )
            encounter = encounter.after(entry, at_head)
            yield passage, encounter

    async def submit(
        self, writer: Writer, command: c.Command, author: str | None, command_id: str
    ) -> Written:
        """Any command, into a writer that holds nothing yet. After an error, throw the writer away."""
        while True:
            try:
                if isinstance(command, c.OnHead):
                    return await self._move_head(writer, command, author, command_id)
                return writer.submit(command, author, command_id)
            except UnreadRolls as unread:
                rolls = await self._abandoned.rolls(Reader(self.archive), writer.encounter, unread.round)
                writer.abandoned[unread.round] = rolls

    async def _move_head(
        self, writer: Writer, command: c.HeadCommand, author: str | None, command_id: str
    ) -> Written:
        seat, now, reader = writer.admit(command, author), writer.encounter, self._reader_of_recent()
        if Viewer.at(now.table, seat).gm:
            return await Mover(reader, now).move(writer, command, seat, command_id)
        assert isinstance(command, c.Undo)
        found = await find_take_back(reader, now, seat, command.seq)
        writer.admit(found.inverse, seat)
        return writer.act(found.command, seat, command_id, reverts=found.entry.seq)

    async def state_at(self, encounter: Encounter, viewer: Viewer, seq: int) -> tuple[Table, Fight]:
        """The state just after an entry in the viewer's history. It is not redacted."""
        if not ROOT <= seq <= encounter.seq:
            raise no_such_entry()
        reader = Reader(self.archive)
        entry = await reader.entry(seq)
        head = entry.moment
        if not (
            viewer.gm or encounter.tree.leads_to(head, encounter.head) or head in encounter.line_for(viewer)
        ):
            raise no_such_entry()
        fight = await reader.fight_at(head)
        if not viewer.gm and not fight.has_begun:
            raise no_such_entry()
        return entry.as_played(await reader.table_at(seq)), fight

    async def view_at(self, encounter: Encounter, viewer: Viewer, seq: int) -> View:
        return view_for(viewer, *await self.state_at(encounter, viewer, seq))

    async def moment(
        self,
        encounter: Encounter,
        viewer: Viewer,
        seq: int,
        step: Literal[-1, 0, 1] = 0,
        tip: int | None = None,
        follow: bool = False,
    ) -> Moment:
        """With `follow`, a `seq` that corrections have taken off the line means its counterpart there."""
        reader = Reader(self.archive)
        line = await self._line(reader, encounter, viewer, tip)
        if follow:
            seq = await counterpart_on(reader, encounter, line, seq)
        here = await last_on(reader, line, max(seq, ROOT)) or await reader.entry(ROOT)
        moment = await (
            step_from(reader, viewer, line, here, step) if step else moment_of(reader, viewer, here)
        )
        if viewer.gm or moment["view"]["next"]["begun"]:
            return moment
        start = _start_of(line, await reader.milestones(encounter))
        if start is None:
            raise no_such_entry()
        return await self.moment(encounter, viewer, start)

    async def timeline(self, encounter: Encounter, viewer: Viewer, tip: int | None = None) -> Timeline:
        reader = Reader(self.archive)
        line = await self._line(reader, encounter, viewer, tip)
        milestones = [each for each in await reader.milestones(encounter) if each.seq in line]
        staged_started = (await reader.entry(ROOT)).position.round > 0
        start = ROOT if viewer.gm or staged_started else _start_of(line, milestones)
        if start is None:
            return {"spans": [], "marks": []}
        knowledge = Knowledge.of(viewer, encounter.table, encounter.fight)
        marks = [mark for each in milestones if each.seq >= start and (mark := mark_for(knowledge, each))]
        # The gaps between spans would count what the GM has undone in secret.
        spans = line.beyond(start - 1) if viewer.gm else [(start, encounter.head)]
        return {"spans": [list(span) for span in spans], "marks": marks}

    async def log(
        self, encounter: Encounter, viewer: Viewer, before: int | None = None, tip: int | None = None
    ) -> LogPage:
        reader = Reader(self.archive)
        line = await self._line(reader, encounter, viewer, tip)
        return await Log(reader, encounter, line).cards(viewer, before)

    async def recap(
        self, encounter: Encounter, viewer: Viewer, tip: int | None = None, tell_all: bool = False
    ) -> str:
        return await write_recap(await self.telling(encounter, viewer, tip, tell_all))

    async def telling(
        self, encounter: Encounter, viewer: Viewer, tip: int | None = None, tell_all: bool = False
    ) -> Telling:
        """The fight as it can be passed on: whoever asks, it holds only what spectators saw unless the GM tells all."""
        reader, listener = Reader(self.archive), Viewer(gm=tell_all)
        if tell_all and not viewer.gm:
            raise Rejected("forbidden", "Only the GM can tell all.")
        if tell_all and (encounter.fight.is_under_way or not encounter.fight.has_begun):
            raise Rejected("wrong_phase", "You can tell all once you have ended the fight.")
        line = await self._line(reader, encounter, viewer if tip else listener, tip)
        return Telling(
            reader, encounter, line, await told_all(reader, encounter, line) if tell_all else listener
        )

    async def steps(self, encounter: Encounter, viewer: Viewer) -> Steps:
        """Every seat asks this after every action, and it should then read nothing: see `note`."""
        reader = self._reader_of_recent()
        if not viewer.gm:
            seat = viewer.seat or ""
            found = await search_back(reader, encounter.head, seat, earlier=self._searches.get(seat))
            self._searches[seat] = found
            if not found.seq or found.is_overtaken:
                return {"undo": None, "undo_seq": None, "redo": None}
            return {"undo": f"your last {found.subjects[0][1]}", "undo_seq": found.seq, "redo": None}

        async def label(how: e.Jump, seq: int) -> str:
            if how in ("unamend", "reamend"):
                return "the correction"
            if how in ("unrewind", "rerewind"):
                return f"going to {round_in_words((await reader.fight_at(seq)).round_on_show)}"
            return await label_at(reader, seq)

        mover = Mover(reader, encounter)
        undo, redo = await mover.undo_target(), await mover.redo_target()
        return {
            "undo": await label(undo[0], (await mover.heads())[-1].seq) if undo else None,
            "undo_seq": encounter.head if undo else None,
            "redo": await label(*redo) if redo else None,
        }

    async def actions(
        self, encounter: Encounter, before: int | None = None, tip: int | None = None
    ) -> ActionPage:
        """For the GM."""
        reader = Reader(self.archive)
        return await Log(reader, encounter, await Mover(reader, encounter).line_to(tip)).actions(before)

    def branches(self, encounter: Encounter) -> list[Branch]:
        """For the GM."""
        return list_branches(encounter)

    async def branch_story(self, encounter: Encounter, tip: int) -> BranchStory:
        """For the GM."""
        reader = Reader(self.archive)
        await Mover(reader, encounter).line_to(tip)
        return await story_of(reader, encounter, tip)

    async def preview(self, encounter: Encounter, command: c.Amend, author: str) -> Preview:
        """For the GM."""
        amendment = await Mover(Reader(self.archive), encounter).amendment(command, author)
        return await preview_of(self.archive, encounter, amendment.entries, amendment.retelling)

    def _reader_of_recent(self) -> Reader:
        reader = Reader(self.archive)
        for written in self._recent:
            reader.remember(written.entry, written.before)
        return reader

    async def _line(self, reader: Reader, encounter: Encounter, viewer: Viewer, tip: int | None) -> Line:
        if tip is None or not viewer.gm:
            return encounter.line_for(viewer)
        return await Mover(reader, encounter).line_to(tip)


def _start_of(line: Line, milestones: list[Milestone]) -> int | None:
    return next(
        (each.seq for each in milestones if each.kind in ("explore", "round") and each.seq in line), None
    )
