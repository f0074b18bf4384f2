"""The messages that carry views and their changes."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from fraylog_events.timeline.encounter import Encounter
from fraylog_events.timeline.writer import Written
from fraylog_events.views import PUBLIC, Change
from fraylog_events.views.cards import has_cards
from fraylog_events.views.shapes import Card, View

from ..protocol.frames import frame
from ..protocol.messages import Kind, PatchExtras, ViewerRole, Welcome


class Update(Struct, frozen=True, gc=False):
    """How a room gets from one encounter to a later one, worked out once for all who are told."""

    before: Encounter
    now: Encounter
    # The entries that have cards, and whether the head jumped. Of an amend, only the head move is told.
    carded: tuple[Written, ...]
    moved: bool
    # The patch itself, if all viewers get the same.
    change: Change | bytes


def update_between(before: Encounter, now: Encounter, told: Sequence[Written] = ()) -> Update:
    change, carded, moved = change_between(before, now), [], False
    for written in told:
        entry = written.entry
        if has_cards(entry) and entry.moment == entry.head:
            carded.append(written)
            moved |= entry.kind == "head"
    if change.only_moves and not carded:
        return Update(before, now, (), False, patch(before, now, change.patch(PUBLIC, PUBLIC)))
    return Update(before, now, tuple(carded), moved, change)


def change_between(before: Encounter, now: Encounter) -> Change:
    return Change(before.table, before.fight, now.table, now.fight)


def patch(
    before: Encounter,
    now: Encounter,
    changes: dict[str, Any],
    cards: Sequence[Card] = (),
    moved: bool = False,
) -> bytes:
    extras: PatchExtras = {}
    if now.turn != before.turn:
        extras["turn"] = now.turn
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
        turn=now.turn,
        view=view,
    )
    return frame(Kind.WELCOME, message)
