"""The messages that carry views and their changes."""

from collections.abc import Sequence
from typing import Any

from fraylog_events.timeline.encounter import Encounter
from fraylog_events.timeline.writer import Written
from fraylog_events.views import Change
from fraylog_events.views.cards import has_cards
from fraylog_events.views.shapes import Card, View

from ..protocol.frames import frame
from ..protocol.messages import Kind, PatchExtras, ViewerRole, Welcome


def change_between(before: Encounter, now: Encounter) -> Change:
    return Change(before.table, before.fight, now.table, now.fight)


def news_in(told: Sequence[Written]) -> tuple[list[Written], bool]:
    """The entries that have cards, and whether the head jumped. Of an amend, only the head move is told."""
    carded, moved = [], False
    for written in told:
        entry = written.entry
        if has_cards(entry) and entry.moment == entry.head:
            carded.append(written)
            moved |= entry.kind == "head"
    return carded, moved


def without_whispers(cards: list[Card]) -> list[Card]:
    """A GM who looks through a player's eyes is not party to that player's whispers."""
    return [card for card in cards if "whisper_to" not in card]


def patch(now: Encounter, changes: dict[str, Any], old_turn: int, cards: list[Card], moved: bool) -> bytes:
    extras: PatchExtras = {}
    if now.turn != old_turn:
        extras["turn"] = now.turn
    if cards:
        extras["cards"] = cards
    if moved:
        extras["moved"] = True
    if extras:
        return frame(Kind.PATCH, now.seq, now.head, changes, extras)
    return frame(Kind.PATCH, now.seq, now.head, changes)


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
