"""The log's cards for chat, seats and head moves."""

from collections.abc import Callable, Iterator
from typing import Any

from ..knowledge import Knowledge, Viewer
from ..model import events as e
from ..model.chapters import fight_number, round_in_words, shown_round
from ..model.entry import Entry
from ..model.outcomes import Check
from ..model.state import GM_SEAT, Fight, Table
from .outcomes import Witness, show_check, show_roll
from .shapes import Card, CardKind

_JUMPS = {
    "undo": "The GM undid a step.",
    "redo": "The GM redid a step.",
    "rewind": "The GM took the fight to {where}{dice}.",
    "amend": "The GM corrected the past.",
    "unamend": "The GM undid a correction.",
    "reamend": "The GM redid a correction.",
    "unrewind": "The GM put the fight back as it was, in {where}.",
    "rerewind": "The GM took the fight to {where} again.",
}


def new_card(entry: Entry, round: int, kind: CardKind, text: str, **more: Any) -> Card:
    """`round` is a stored one. Those of `more` that are empty are left out."""
    card: Card = {
        "seq": entry.seq,
        "time_ms": entry.time_ms,
        "fight": fight_number(round),
        "round": shown_round(round),
        "kind": kind,
        "text": text,
    }
    card.update({key: value for key, value in more.items() if value})  # type: ignore[typeddict-item]
    return card


def listeners(entry: Entry, table: Table) -> set[str] | None:
    """The only seats that get the card of a whisper or of a secret head move; None for any other entry.

    A whisper to the GM reaches every GM.
    """
    to = next((event.to for event in entry.events if isinstance(event, e.Said)), None)
    if to is None and (entry.kind != "head" or entry.seen_by is None):
        return None
    gms = {id for id, seat in table.seats.items() if seat.role == "gm"}
    if to is None:
        return gms.union(entry.seen_by or ())
    return {entry.author, to} | (gms if to == GM_SEAT else set())


def _said(entry: Entry, said: e.Said, table: Table, viewer: Viewer) -> Iterator[Card]:
    if (among := listeners(entry, table)) is not None and viewer.seat not in among:
        return
    speaker, from_gm = _seat_name(table, entry.author), Viewer.at(table, entry.author).gm
    card = new_card(entry, entry.position.round, "chat", said.text, speaker=speaker, from_gm=from_gm)
    if said.to is not None:
        card["whisper_to"] = _seat_name(table, said.to)
    if said.rolled is not None:
        outcome = said.outcome or str(said.total)
        # The label comes last, so that nobody can type one that passes for the outcome.
        card["text"] = f"rolls {said.rolled.notation}: {outcome}" + (said.label and f" ({said.label})")
        if said.reading:
            card["reading"] = said.reading
        nobody = Knowledge.of(Viewer(), table, Fight())
        check = show_check(Witness(nobody, nobody), Check("roll", total=outcome))
        card["checks"] = [{**check, "rolls": [show_roll(said.rolled)]}]
    yield card


def _head_moved(entry: Entry, event: e.HeadMoved, table: Table, viewer: Viewer) -> Iterator[Card]:
    # The set-up is no part of the players' history, and neither are the GM's second thoughts in it.
    in_set_up = not entry.position.round and not event.round
    if viewer.gm or (viewer.is_among(entry.seen_by) and not in_set_up):
        where = round_in_words(event.round)
        text = _JUMPS[event.how].format(where=where, dice=", with fresh dice" * event.reroll)
        yield new_card(entry, event.round, "history", text)


def _seat_set(entry: Entry, event: e.SeatSet, table: Table, viewer: Viewer) -> Iterator[Card]:
    if event.seat is None:
        text = f"{_seat_name(table, event.id)} left the table."
    elif event.id in table.seats:
        text = f"{event.seat.name} is now a {event.seat.role.replace('gm', 'GM')}."
    else:
        text = f"{event.seat.name} joined the table."
    yield new_card(entry, entry.position.round, "table", text)


def _pause_set(entry: Entry, event: e.PauseSet, table: Table, viewer: Viewer) -> Iterator[Card]:
    yield new_card(
        entry, entry.position.round, "table", "The game is paused." if event.paused else "The game goes on."
    )


def _seat_name(table: Table, id: str) -> str:
    return table.seats[id].name if id in table.seats else "Someone"


TABLE_CARDS: dict[type[e.Event], Callable[[Entry, Any, Table, Viewer], Iterator[Card]]] = {
    e.Said: _said,
    e.HeadMoved: _head_moved,
    e.SeatSet: _seat_set,
    e.PauseSet: _pause_set,
}
