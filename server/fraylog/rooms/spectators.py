"""A room's spectators. They are written to a slice each loop turn, so that players never wait for them."""

import asyncio
from collections.abc import Awaitable, Callable
from time import monotonic
from typing import TYPE_CHECKING

import msgspec

from fraylog_events.timeline.encounter import Encounter
from fraylog_events.views import PUBLIC, Viewer, view
from fraylog_events.views.shapes import Card, View

from ..protocol.throttle import Turns
from .feed import Update, change_between, patch, welcome
from .member import Member

if TYPE_CHECKING:
    from .room import Room

SLICE_MEMBERS = 64
# From one sweep of the slices to the next. A screen shows no more, and a busy fight would take a whole core.
SWEEP_S = 1 / 60
KEPT_ANSWERS = 16


class Slice:
    """Spectators who were all last told of `encounter`, and what they have missed since."""

    __slots__ = ("cards", "encounter", "extras", "members", "moved")

    def __init__(self, encounter: Encounter) -> None:
        self.members: list[Member] = []
        self.encounter = encounter
        self.cards: list[Card] = []
        self.moved = False
        # Of statuses, and of each seat's drags and the like, only the latest counts.
        self.extras: dict[object, bytes] = {}


class Crowd:
    __slots__ = (
        "_answers", "_due", "_news", "_patches", "_room", "_slice_of", "_slices", "_sweeping", "_swept_at",
        "_view", "_welcome", "encounter", "turns", "watchers",
    )  # fmt: skip

    def __init__(self, room: "Room") -> None:
        self._room = room
        # All that spectators get comes from this one position in the log.
        self.encounter = room.encounter
        self.watchers = 0
        # For all that is read from the log on their behalf.
        self.turns = Turns(rest=2)
        self._slices: list[Slice] = []
        self._slice_of: dict[Member, Slice] = {}
        # Those that the sweep under way has yet to write to, and whether there is news for another.
        self._due: list[Slice] = []
        self._news = False
        self._sweeping = False
        self._swept_at = 0.0
        # For the present position: the view, the welcome, and patches by the seq that they start from.
        self._view: View | None = None
        self._welcome = b""
        self._patches: dict[int, bytes] = {}
        self._answers: dict[bytes, tuple[int, msgspec.Raw]] = {}

    def __len__(self) -> int:
        return len(self._slice_of)

    @property
    def view(self) -> View:
        self._view = self._view or view(self.encounter.table, self.encounter.fight, PUBLIC)
        return self._view

    def add(self, member: Member) -> bytes:
        """Returns the member's welcome."""
        part = next((each for each in reversed(self._slices) if len(each.members) < SLICE_MEMBERS), None)
        if part is None:
            self._slices.append(part := Slice(self.encounter))
        self._write(part)
        part.members.append(member)
        self._slice_of[member] = part
        self.watchers += not member.looking
        self._welcome = self._welcome or welcome(self._room.id, self.encounter, self.view, "spectator", None)
        return self._welcome

    def remove(self, member: Member) -> None:
        part = self._slice_of.pop(member)
        part.members.remove(member)
        self.watchers -= not member.looking
        if not part.members:
            self._slices.remove(part)

    def advance(self, update: Update) -> None:
        self.encounter = update.now
        self._view, self._welcome = None, b""
        if self._slices:
            cards = [card for written in update.carded for card in written.cards(Viewer())]
            for part in self._slices:
                part.cards += cards
                part.moved |= update.moved_for(Viewer())
            self._patches = {update.before.seq: update.change} if isinstance(update.change, bytes) else {}
            self._make_due()

    def send(self, frames: bytes, replacing: object) -> None:
        if self._slices:
            for part in self._slices:
                part.extras[replacing] = frames
            self._make_due()

    def bring_up_to_date(self, member: Member) -> None:
        if part := self._slice_of.get(member):
            self._write(part)

    async def share(self, question: bytes, work: Callable[[Encounter], Awaitable[object]]) -> msgspec.Raw:
        """Answers one question at a time, and the same one once: a whole crowd asks after each head move."""
        asked_at = self.encounter.seq
        async with self.turns.take():
            seq, answer = self._answers.pop(question, (-1, msgspec.Raw()))
            if seq < asked_at:
                encounter = self.encounter
                seq, answer = encounter.seq, msgspec.Raw(msgspec.msgpack.encode(await work(encounter)))
            self._answers[question] = seq, answer
            if len(self._answers) > KEPT_ANSWERS:
                del self._answers[next(iter(self._answers))]
            return answer

    def _make_due(self) -> None:
        self._news = True
        if not self._sweeping:
            self._sweeping = True
            asyncio.get_running_loop().call_later(self._swept_at + SWEEP_S - monotonic(), self._sweep)

    def _sweep(self) -> None:
        self._due, self._news, self._swept_at = self._slices[::-1], False, monotonic()
        self._pump()

    def _pump(self) -> None:
        try:
            # One that has emptied gets no more cards, so the others must not be given its patch.
            if self._due and (part := self._due.pop()).members:
                self._write(part)
        except Exception:
            self._room.fail()
        if self._due:
            asyncio.get_running_loop().call_soon(self._pump)
        else:
            self._sweeping = False
            if self._news:
                self._make_due()

    def _write(self, part: Slice) -> None:
        now, was, frames = self.encounter, part.encounter, b""
        if was is not now:
            frames = self._patches.get(was.seq, b"")
            if not frames:
                changes = change_between(was, now).patch(PUBLIC, PUBLIC)
                frames = self._patches[was.seq] = patch(was, now, changes, part.cards, part.moved)
            part.encounter, part.cards, part.moved = now, [], False
        if part.extras:
            frames += b"".join(part.extras.values())
            part.extras.clear()
        if frames:
            for member in part.members:
                member.send(frames)
