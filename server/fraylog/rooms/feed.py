"""The messages that carry views and their changes."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from fraylog_events.timeline.encounter import Encounter
from fraylog_events.timeline.writer import Written
from fraylog_events.views import PUBLIC, Change, Viewer
from fraylog_events.views.cards import has_cards
from fraylog_events.views.shapes import Card, View

from ..protocol.frames import frame
from ..protocol.messages import Kind, PatchExtras, ViewerRole, Welcome

SPECTATOR = Viewer()


class Update(Struct, frozen=True, gc=False):
    """How a room gets from one encounter to a later one, worked out once for all who are told."""

    before: Encounter
    now: Encounter
    # The entries that have cards. Of an amend, only the head move is told.
    carded: tuple[Written, ...]
    # The patch itself, if all viewers get the same.
    change: Change | bytes

    def moved_for(self, viewer: Viewer) -> bool:
        """Whether the viewer saw the head jump."""
        return any(each.entry.kind == "head" and viewer.is_among(each.entry.seen_by) for each in self.carded)


def update_between(before: Encounter, now: Encounter, told: Sequence[Written] = ()) -> Update:
    change, carded = change_between(before, now), []
    for written in told:
        entry = written.entry
        if has_cards(entry) and entry.moment == entry.head:
            carded.append(written)
    if change.only_moves and not carded and now.turn == before.turn:
        return Update(before, now, (), patch(before, now, change.patch(PUBLIC, PUBLIC)))
    return Update(before, now, tuple(carded), change)


def change_between(before: Encounter, now: Encounter) -> Change:
    return Change(before.table, before.fight, now.table, now.fight)


def patch(
    before: Encounter,
    now: Encounter,
    changes: dict[str, Any],
    cards: Sequence[Card] = (),
    moved: bool = False,
    viewer: Viewer = SPECTATOR,
) -> bytes:
    extras: PatchExtras = {}
    if (turn := now.turn_for(viewer)) != before.turn_for(viewer):
        extras["turn"] = turn
    if cards:
        extras["cards"] = list(cards)
    if moved:
        extras["moved"] = True
    if extras:
        return frame(Kind.PATCH, now.seq, now.head, changes, extras)
    return frame(Kind.PATCH, now.seq, now.head, changes)


def without_whispers(cards: list[Card]) -> list[Card]:
    """A GM who looks through a player's eyes is not party to that player's whispers."""
    return [card for card in cards if "whisper_to" not in card]


def welcome(
    encounter_id: str,
    now: Encounter,
    view: View,
    role: ViewerRole,
    seat: str | None,
    token: str | None = None,
) -> bytes:
    message = Welcome(
        encounter=encounter_id,
        role=role,
        seat=seat,
        token=token,
        seq=now.seq,
        head=now.head,
        turn=now.turn_for(Viewer(seat, role == "gm")),
        view=view,
    )
    return frame(Kind.WELCOME, message)
