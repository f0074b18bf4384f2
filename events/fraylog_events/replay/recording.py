"""Records a stretch of a telling. Nothing gets in but its views and cards, and the chat that was open to all."""

from collections.abc import AsyncIterator, Mapping
from typing import Any, NamedTuple, cast

import msgspec

from ..knowledge import Viewer
from ..model import events as e
from ..model.board import uncovers
from ..model.entry import Entry
from ..model.ground import has_more
from ..model.pieces import encode_json
from ..rules.rulebook import open_rulebook
from ..timeline.marks import mark_of
from ..timeline.moments import what_changed
from ..timeline.reader import milestones_of
from ..timeline.summary import Summaries
from ..timeline.telling import Frame, Telling
from ..views.patch import DELETE
from ..views.pieces import with_view_in_pieces
from ..views.shapes import BoardView, Card, Mark, View
from .chances import Outlooks, Point
from .luck import Fortunes
from .shapes import DELETED, RecordedFrame, Recording
from .stretch import Bounds, Stretch, bounds_of, require_short, too_large

# A GM who tells all of a board that no longer has any cover shows it whole from the start.
_UNCOVERED: dict[str, Any] = {"fog": {}, "fine_fog": {}, "sight": False, "seen": {}}
# The boards for the tiles go to another process, which has no use for this.
_NO_PART_OF_A_TILE: dict[str, Any] = {"drawings": {}}


class Recorded(NamedTuple):
    """A recording whose images and chances are still to be added. Its frames are encoded already."""

    recording: Recording
    ruleset: str
    # The boards that show most of a map, each with the last frame for which it stands.
    boards: list[tuple[int, BoardView]]
    pictures: list[str]
    points: list[Point]


async def record(telling: Telling, stretch: Stretch, most_entries: int, most_bytes: int) -> Recorded:
    """Raises Rejected."""
    bounds = await bounds_of(telling, stretch)
    require_short(telling, bounds, most_entries)
    reel, chat = (
        _Reel(telling, most_bytes),
        sorted([each async for each in _chat(telling, bounds)], reverse=True),
    )
    async for frame in telling.frames(telling.line.between(bounds.first, bounds.last)):
        while chat and reel.frames and chat[-1][:2] < _when_played(frame.passage.entry):
            reel.add_chat(chat.pop()[2])
        is_lead_in = not reel.frames and stretch.at is None
        reel.add(frame._replace(cards=_from_last_heading(frame.cards)) if is_lead_in else frame)
    for _, _, card in reversed(chat):
        reel.add_chat(card)
    return reel.finish()


class _Reel:
    def __init__(self, telling: Telling, most_bytes: int) -> None:
        # As JSON. They stay apart, since to copy them as one would hold up other threads.
        self.frames: list[msgspec.Raw] = []
        self._telling, self._most_bytes, self._bytes = telling, most_bytes, 0
        self._rulebook = open_rulebook(telling.encounter.table.ruleset)
        self._view: View | None = None
        self._marks: list[Mark] = []
        self._boards: list[tuple[int, BoardView]] = []
        self._pictures: dict[str, None] = {}
        self._summaries, self._outlooks = Summaries(), Outlooks(self._rulebook, telling.viewer)
        self._fortunes = Fortunes(self._rulebook.ruleset)

    def add(self, frame: Frame) -> None:
        passage, view, patch, cards = frame
        seq, before, self._view = len(self.frames) + 1, self._view, view
        if "board" in patch:
            viewer = self._telling.viewer
            uncovered = _UNCOVERED if viewer.gm and viewer.met is None else {}
            patch = patch | {"board": patch["board"] | uncovered}
            self._note_board(cast(BoardView, view["board"] | uncovered | _NO_PART_OF_A_TILE))
        for changed in patch.get("combatants", {}).values():
            if changed != DELETE and changed.get("picture"):
                self._pictures[changed["picture"]] = None
        self._append(patch, cards[0]["text"] if cards else what_changed(before or view, view), cards)
        if any(card["kind"] == "round" for card in cards):
            milestones = [each for each in milestones_of(passage.entry) if each.kind != "fall"]
            self._marks += [{**mark_of(each), "seq": seq} for each in milestones]
        self._marks += [
            Mark(
                seq=seq, fight=card["fight"], round=card["round"], kind="fall", text=card["text"].rstrip(".")
            )
            for card in cards
            if card["kind"] == "fall"
        ]
        self._summaries.add(frame)
        self._fortunes.add(frame, seq)
        self._outlooks.add(frame, seq)

    def add_chat(self, card: Card) -> None:
        self._append({}, f"{card['speaker']}: {card['text']}", [card])

    def finish(self) -> Recorded:
        ruleset, viewer = self._rulebook.ruleset, self._telling.viewer
        recording = Recording(
            name=self._telling.encounter.table.name,
            rules=ruleset.name,
            credit=ruleset.credit,
            harm_unit=ruleset.harm_unit,
            tells_all=viewer.gm,
            frames=cast(list[RecordedFrame], self.frames),
            marks=self._marks,
            summaries=self._summaries.all(),
            rare_rolls=self._fortunes.rare_rolls(),
            luck=self._fortunes.luck(),
            chances=None,
            maps=[],
            pictures={},
            images=[],
        )
        ends = [*[since - 1 for since, _ in self._boards[1:]], len(self.frames)]
        boards = [
            (until, board) for until, (_, board) in zip(ends, self._boards, strict=True) if board["map"]
        ]
        return Recorded(recording, ruleset.id, boards, list(self._pictures), self._outlooks.points())

    def _append(self, patch: dict[str, Any], label: str, cards: list[Card]) -> None:
        recorded = RecordedFrame(patch=_as_json(patch) if self.frames else patch, label=label)
        if cards:
            # The log's own numbers and times would show where something unseen happened.
            recorded["cards"] = [{**card, "seq": len(self.frames) + 1, "time_ms": 0} for card in cards]
        encoded = encode_json({**recorded, "patch": with_view_in_pieces(recorded["patch"])})
        self.frames.append(msgspec.Raw(encoded))
        self._bytes += len(encoded)
        if self._bytes > self._most_bytes:
            raise too_large(f"{self._most_bytes / 2**20:g} MB of views and cards")

    def _note_board(self, board: BoardView) -> None:
        """While ground is only being uncovered, the latest board can stand for the earlier ones."""
        if self._boards and not _covers_more(self._boards[-1][1], board):
            self._boards[-1] = self._boards[-1][0], board
        else:
            self._boards.append((len(self.frames) + 1, board))


def _covers_more(before: BoardView, after: BoardView) -> bool:
    def frame_of(board: BoardView) -> object:
        return board["map"], board["columns"], board["rows"], board["sight"]

    if frame_of(before) != frame_of(after):
        return True
    if before["fog"] != after["fog"]:
        was, now = (
            {int(row): tuple(edges) for row, edges in each["fog"].items()} for each in (before, after)
        )
        if uncovers(now, was):
            return True
    return any(
        side not in after["seen"] or has_more(seen["explored"], after["seen"][side]["explored"])
        for side, seen in before["seen"].items()
    )


async def _chat(telling: Telling, bounds: Bounds) -> AsyncIterator[tuple[int, int, Card]]:
    """Each line with its stored round and its seq. Whispers stay private even if the GM tells all."""
    reader = telling.reader
    since = (await reader.entry(bounds.first)).first_telling
    async for passage in reader.passages(
        [(since, telling.encounter.seq)] if bounds.rounds else [], lambda _: False
    ):
        entry = passage.entry
        if (
            entry.kind == "table"
            and entry.position.round in bounds.rounds
            and isinstance(entry.events[0], e.Said)
        ):
            for card in passage.cards(Viewer()):
                yield entry.position.round, entry.seq, card


def _when_played(entry: Entry) -> tuple[int, int]:
    """A correction writes its rounds anew, after the chat that belongs in them."""
    return entry.position.round, entry.seq if entry.head == entry.seq else entry.retells


def _from_last_heading(cards: list[Card]) -> list[Card]:
    """The entry that opens a stretch also holds the last blows of the round before."""
    return cards[max([index for index, card in enumerate(cards) if card["kind"] == "round"], default=0) :]


def _as_json(patch: Mapping[str, Any]) -> dict[str, Any]:
    return {
        key: _as_json(value) if type(value) is dict else DELETED if type(value) is bytes else value
        for key, value in patch.items()
    }
