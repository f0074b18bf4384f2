"""Who could see a step or a head move. The others get no card for it, and keep their turn token."""

import json
from collections.abc import AsyncIterable
from hashlib import blake2b
from typing import Any

from ..knowledge import Viewer, audience_of, is_concealed
from ..model.commands import Look
from ..model.pieces import encode, encode_sorted_json
from ..model.state import Fight, Table
from ..views.change import Change
from ..views.pieces import with_view_in_pieces
from .reader import Passage

# An entry's `seen_by`: None if spectators could see it, and else the seats of the players who could.
SeenBy = tuple[str, ...] | None


def witnesses_of_step(passage: Passage) -> SeenBy:
    _, table, before, after = passage
    has_secrets = any(
        is_concealed(fight, each) for fight in (before, after) for each in fight.combatants.values()
    )
    # With no secrets a step is sure to show, unless it only puts one wait in the place of another.
    if not (has_secrets or (before.pause and after.pause)) or _notices(passage, Viewer()):
        return None
    return tuple([player.seat for player in _players(table) if player.seat and _notices(passage, player)])


class Jump:
    """Compares what each viewer was shown along the line that the head leaves and along the one that it takes."""

    def __init__(self, table: Table, now: Fight, then: Fight) -> None:
        self._table = table
        change = Change(table, now, table, then)
        # Only those whose view stays the same need a look at the two lines, and if spectators see it, nobody does.
        self.is_public = bool(_patch(change, table, now, then, Viewer()))
        viewers = [] if self.is_public else [Viewer(), *_players(table)]
        self._seeing = [each for each in viewers if _patch(change, table, now, then, each)]
        self._digests = {each: (blake2b(), blake2b()) for each in viewers if each not in self._seeing}

    def add(self, passage: Passage, *, taken: bool) -> None:
        """Call it for each fight entry after the fork, in order."""
        if self.is_public or not passage.after.has_begun:
            return
        # Settings that have changed since must not make the two lines differ.
        passage = passage._replace(table=self._table.played_by(passage.table.played()))
        for viewer, digests in self._digests.items():
            noticed = _noticed(passage, viewer)
            # A look can open a round. It must match one that is yet to be added, which has only its patch.
            if noticed := noticed[-1:] if isinstance(passage.entry.command, Look) else noticed:
                digests[taken].update(_spelled_out(noticed))

    def add_look(self, before: Fight, after: Fight) -> None:
        """The look that the server adds to the line taken, if others look now than did at its end."""
        change = Change(self._table, before, self._table, after)
        for viewer, (_, taken) in self._digests.items():
            if after.has_begun and (patch := _patch(change, self._table, before, after, viewer)):
                taken.update(_spelled_out([patch]))

    async def add_all(self, passages: AsyncIterable[Passage], *, taken: bool) -> None:
        if not self.is_public:
            async for passage in passages:
                if passage.entry.kind == "fight":
                    self.add(passage, taken=taken)

    def seen_by(self) -> SeenBy:
        differing = [each for each, (left, taken) in self._digests.items() if left.digest() != taken.digest()]
        if self.is_public or Viewer() in differing:
            return None
        return tuple([each.seat for each in (*self._seeing, *differing) if each.seat])


def _spelled_out(noticed: list[object]) -> bytes:
    """Equal values give equal bytes, although a 5 that was just decided may be read from the log as 5.0."""
    spelled = encode_sorted_json(list(map(with_view_in_pieces, noticed)))
    return encode(list(map(with_view_in_pieces, json.loads(spelled, parse_int=float))))


def _players(table: Table) -> list[Viewer]:
    """Those who can see more than spectators do."""
    return [Viewer(seat) for seat in dict.fromkeys(table.played().values())]


def _notices(passage: Passage, viewer: Viewer) -> bool:
    """Most steps have a card, which spares the patch."""
    return bool(passage.cards(viewer) or _noticed(passage, viewer))


def _noticed(passage: Passage, viewer: Viewer) -> list[object]:
    """All that the entry shows the viewer, but for its place and time."""
    _, table, before, after = passage
    cards: list[object] = [{**card, "seq": 0, "time_ms": 0} for card in passage.cards(viewer)]
    patch = _patch(Change(table, before, table, after), table, before, after, viewer)
    return [*cards, patch] if patch else cards


def _patch(change: Change, table: Table, before: Fight, after: Fight, viewer: Viewer) -> dict[str, Any]:
    return change.patch(audience_of(viewer, table, before), audience_of(viewer, table, after))
