"""Reads the log's cards and actions, a block at a time."""

from collections.abc import AsyncIterator

from ..knowledge import Viewer
from ..model.chapters import fight_number, shown_round
from ..model.entry import Entry
from ..model.values import plain
from ..turns import turn_model
from ..views.cards import has_cards
from ..views.labels import label_of
from ..views.shapes import Action, ActionPage, Card, LogPage
from .encounter import BLOCK, Encounter, jump_of
from .reader import Passage, Reader
from .tree import Line

_ENOUGH = 50
_MOST_BLOCKS = 16


class Log:
    def __init__(self, reader: Reader, encounter: Encounter, line: Line | None = None) -> None:
        self.reader = reader
        self.encounter = encounter
        self.line = line or Line.to(encounter.tree, encounter.head)
        self._withdrawn = {each.seq for each in encounter.tree.withdrawn if each.how == "amend"}

    async def passages(self, first: int, last: int, *, undone: bool) -> AsyncIterator[Passage]:
        """Table entries, head moves and the line; with `undone`, other branches too."""

        def is_wanted(entry: Entry) -> bool:
            return undone or self._is_on_line(entry)

        async for passage in self.reader.passages([(first, last)], is_wanted):
            if is_wanted(passage.entry):
                yield passage

    def _is_on_line(self, entry: Entry) -> bool:
        return entry.kind != "fight" or entry.seq in self.line

    def _cards_of(self, passage: Passage, viewer: Viewer) -> list[Card]:
        """A correction that was undone leaves nothing in the players' log, like any other undone action."""
        entry, cards = passage.entry, passage.cards(viewer)
        if not self._is_on_line(entry) or entry.seq in self._withdrawn:
            return [{**card, "undone": True} for card in cards if viewer.gm]
        return cards if viewer.gm or jump_of(entry) not in ("unamend", "reamend") else []

    async def cards(self, viewer: Viewer, before: int | None) -> LogPage:
        cards: list[Card] = []
        first = self._end(before)
        for _ in range(_MOST_BLOCKS):
            if first <= 1 or len(cards) >= _ENOUGH:
                break
            first, last = _block_before(first)
            told = [entry.seq async for entry in self.reader.entries(first, last) if has_cards(entry)]
            # A block of whole rounds can hold thousands of cards, so a page may start inside one.
            first = told[-_ENOUGH] if len(told) > _ENOUGH else first
            if told:
                passages = self.passages(max(first, told[0]), told[-1], undone=viewer.gm)
                cards[:0] = [card async for passage in passages for card in self._cards_of(passage, viewer)]
        return {"cards": cards, "before": first if first > 1 else None}

    async def actions(self, before: int | None) -> ActionPage:
        last = self.line.up_to(self._end(before) - 1)
        first, last = _block_before(last + 1)
        actions: list[Action] = [
            {
                "seq": entry.seq,
                "fight": fight_number(entry.position.round),
                "round": shown_round(entry.position.round),
                "author": entry.author,
                "label": label_of(entry.command, fight),
                "command": plain(entry.command),
                "feats_of": turn_model(fight).feats_in(entry, fight),
            }
            async for entry, _, fight, _ in self.passages(first, last, undone=False)
            if entry.kind == "fight" and entry.seq > 1
        ]
        own = [str(each.__struct_config__.tag) for each in turn_model(self.encounter.fight).deciders]
        return {"actions": actions, "before": first if first > 1 else None, "round_commands": own}

    def _end(self, before: int | None) -> int:
        return self.encounter.seq + 1 if before is None else min(before, self.encounter.seq + 1)


def _block_before(end: int) -> tuple[int, int]:
    return max(1, (end - 1) // BLOCK * BLOCK), end - 1
