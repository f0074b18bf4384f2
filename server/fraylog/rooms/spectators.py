"""A room's spectators. One slice of them is written to in each turn of the loop, so players never wait."""

import asyncio
from functools import partial
from time import monotonic
from typing import TypeAlias

from fraylog_events.timeline.encounter import Encounter

from ..compute.lanes import Lane
from .feed import is_small, welcome
from .member import Member
from .tasks import Tasks

SLICE_MEMBERS = 32
# The least time from one sweep of the slices to the next. A screen shows no more.
SWEEP_S = 1 / 60
# In a large crowd, that time is at least this many times what the last sweep cost. Sweeps without a pause leave
# Redis and the readers no time to catch up, and made the slowest hundredth of moves a third later.
SWEEP_SPACING = 1.5
# Messages up to this size are joined into one write. Larger ones are shared by all sockets, and not copied.
JOINED_BYTES = 4096

# They may still be in the making.
Frames: TypeAlias = "bytes | asyncio.Future[bytes]"


class Slice:
    """Spectators who have all missed the same messages."""

    def __init__(self) -> None:
        self.members: list[Member] = []
        self.missed: list[Frames] = []
        # Of statuses, and of each seat's drags and the like, only the latest counts.
        self.latest: dict[object, bytes] = {}

    def write(self) -> None:
        small: list[bytes] = []
        for frames in (*self.missed, *self.latest.values()):
            if isinstance(frames, bytes) and len(frames) <= JOINED_BYTES:
                small.append(frames)
            else:
                _send(self.members, b"".join(small))
                _send(self.members, frames)
                small.clear()
        _send(self.members, b"".join(small))
        self.missed.clear()
        self.latest.clear()


def _send(members: list[Member], frames: Frames) -> None:
    if not isinstance(frames, bytes):
        for member in members:
            member.send_later(asyncio.shield(frames))
    elif frames:
        for member in members:
            member.send(frames)


class Spectators:
    def __init__(self, encounter_id: str, encounter: Encounter, lane: Lane, tasks: Tasks) -> None:
        self._encounter_id, self._lane, self._tasks = encounter_id, lane, tasks
        # All that spectators get comes from this one state.
        self.encounter = encounter
        # It counts the changes of that state, whose seq does not show them all.
        self.version = 0
        # A GM who looks through their eyes does not count.
        self.watchers = 0
        self._slices: list[Slice] = []
        self._slice_of: dict[Member, Slice] = {}
        # The slices that the present sweep has yet to write to, and whether another sweep must follow.
        self._due: list[Slice] = []
        self._has_news = False
        self._sweeping = False
        self._swept_at = self._sweep_cost_s = 0.0
        self._welcome: Frames | None = None

    def __len__(self) -> int:
        return len(self._slice_of)

    def add(self, member: Member) -> None:
        """Sends the member's welcome."""
        part = next((each for each in reversed(self._slices) if len(each.members) < SLICE_MEMBERS), None)
        if part is None:
            self._slices.append(part := Slice())
        part.write()
        part.members.append(member)
        self._slice_of[member] = part
        self.watchers += not member.looking
        if self._welcome is None:
            making = partial(welcome, self._encounter_id, self.encounter, None)
            self._welcome = (
                making() if is_small(self.encounter) else self._tasks.start(self._lane.run(making))
            )
        _send([member], self._welcome)

    def remove(self, member: Member) -> None:
        part = self._slice_of.pop(member)
        part.members.remove(member)
        self.watchers -= not member.looking
        if not part.members:
            self._slices.remove(part)

    def advance(self, encounter: Encounter, patch: Frames) -> None:
        self.encounter, self._welcome = encounter, None
        self.version += 1
        if patch and self._slices:
            for part in self._slices:
                part.missed.append(patch)
            self._sweep_soon()

    def send(self, frames: bytes, replacing: object) -> None:
        if self._slices:
            for part in self._slices:
                part.latest[replacing] = frames
            self._sweep_soon()

    def bring_up_to_date(self, member: Member) -> None:
        if part := self._slice_of.get(member):
            part.write()

    def _sweep_soon(self) -> None:
        self._has_news = True
        if not self._sweeping:
            self._sweeping = True
            due_at = self._swept_at + max(SWEEP_S, SWEEP_SPACING * self._sweep_cost_s)
            asyncio.get_running_loop().call_later(due_at - monotonic(), self._start_sweep)

    def _start_sweep(self) -> None:
        self._due, self._has_news, self._swept_at = self._slices[::-1], False, monotonic()
        self._sweep_cost_s = 0.0
        self._write_next()

    def _write_next(self) -> None:
        if self._due:
            began = monotonic()
            self._due.pop().write()
            self._sweep_cost_s += monotonic() - began
        if self._due:
            asyncio.get_running_loop().call_soon(self._write_next)
        else:
            self._sweeping = False
            if self._has_news:
                self._sweep_soon()
