"""The messages that carry views and their changes. These functions are pure, so they can run in a lane."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from fraylog_events.model.events import Moved
from fraylog_events.timeline.encounter import Encounter
from fraylog_events.timeline.writer import Written
from fraylog_events.views import Audience, Change, LatestViews, Viewer, audience_of, view
from fraylog_events.views.cards import has_cards
from fraylog_events.views.change import open_move
from fraylog_events.views.pieces import with_view_in_pieces
from fraylog_events.views.shapes import Card, View

from ..protocol.frames import frame
from ..protocol.messages import Kind, PatchExtras, ViewerRole, Welcome


class Perspective(NamedTuple):
    """All sockets with the same perspective get the same messages."""

    seat: str | None
    # A GM looks through this seat's eyes.
    looking: bool = False


SPECTATORS = Perspective(None)


class Update:
    """How a room gets from one encounter to a later one, and what each perspective is told of that."""

    __slots__ = ("_moved", "before", "common", "frames", "now", "told")

    def __init__(
        self, before: Encounter, now: Encounter, told: Sequence[Written], moved: bool = False
    ) -> None:
        """`moved` says that the head has jumped, though no entry in `told` made it."""
        self.before, self.now, self.told, self._moved = before, now, told, moved
        # What `render` has made. They are empty for those who can see nothing of the update.
        self.frames: dict[Perspective, bytes] = {}
        # The patch itself, if it is the same for everyone and needs no `render`, as for a move in plain sight.
        self.common = _patch_of_moves(told, now)

    def render(
        self, encounter_id: str, perspectives: Iterable[Perspective], latest: LatestViews | None = None
    ) -> None:
        before, now = self.before, self.now
        change = Change(before.table, before.fight, now.table, now.fight, latest)
        # Of an amend, only the head move is told.
        carded = [
            each for each in self.told if has_cards(each.entry) and each.entry.moment == each.entry.head
        ]
        changes: dict[tuple[Audience, Audience], object] = {}
        cards: dict[Hashable, list[Card]] = {}
        for perspective in perspectives:
            viewer = Viewer.at(now.table, perspective.seat)
            if viewer != Viewer.at(before.table, perspective.seat):
                self.frames[perspective] = welcome(encounter_id, now, perspective.seat)
                continue
            audiences = (
                audience_of(viewer, before.table, before.fight),
                audience_of(viewer, now.table, now.fight),
            )
            if audiences not in changes:
                changes[audiences] = with_view_in_pieces(change.patch(*audiences))
            readers = tuple([written.readership(viewer) for written in carded])
            if readers not in cards:
                cards[readers] = [card for written in carded for card in written.cards(viewer)]
            shown = without_whispers(cards[readers]) if perspective.looking else cards[readers]
            self.frames[perspective] = self._patch(viewer, changes[audiences], carded, shown)

    def _patch(self, viewer: Viewer, changes: object, carded: list[Written], cards: list[Card]) -> bytes:
        now = self.now
        extras: PatchExtras = {}
        if (turn := now.turn_for(viewer)) != self.before.turn_for(viewer):
            extras["turn"] = turn
        if cards:
            extras["cards"] = cards
        entries = [written.entry for written in carded]
        if self._moved or any(entry.kind == "head" and viewer.is_among(entry.seen_by) for entry in entries):
            extras["moved"] = True
        if extras:
            return frame(Kind.PATCH, now.seq, now.head, changes, extras)
        # An empty patch would give away that something happened. The GM has no secrets to learn from one.
        return frame(Kind.PATCH, now.seq, now.head, changes) if changes or viewer.gm else b""


def _patch_of_moves(told: Sequence[Written], now: Encounter) -> bytes | None:
    """A shortcut: most commands are such moves, and to `render` one in the lane would triple its cost."""
    moves = {}
    for written in told:
        events = written.entry.events
        if len(events) != 1 or type(event := events[0]) is not Moved:
            return None
        if not (move := open_move(written.before.fight, written.after.fight, event.combatant)):
            return None
        moves[event.combatant] = move
    return frame(Kind.PATCH, now.seq, now.head, {"combatants": moves}) if moves else None


def without_whispers(cards: list[Card]) -> list[Card]:
    """A GM who looks through a player's eyes is not party to that player's whispers."""
    return [card for card in cards if "whisper_to" not in card]


def live_view(now: Encounter, viewer: Viewer) -> View:
    return view(now.table, now.fight, audience_of(viewer, now.table, now.fight))


def is_small(now: Encounter) -> bool:
    """Whether any view takes under a millisecond to make. Joining is then a tenth faster without the lane."""
    board = now.fight.board
    is_bare = not (
        board.fog or board.drawings or board.bars_the_way or board.doors or board.lights or board.fine_fog
    )
    return is_bare and len(now.fight.combatants) <= 30


def role_of(viewer: Viewer) -> ViewerRole:
    return "gm" if viewer.gm else "player" if viewer.seat else "spectator"


def welcome(encounter_id: str, now: Encounter, seat: str | None, token: str | None = None) -> bytes:
    viewer = Viewer.at(now.table, seat)
    message = Welcome(
        encounter=encounter_id,
        role=role_of(viewer),
        seat=seat,
        token=token,
        seq=now.seq,
        head=now.head,
        turn=now.turn_for(viewer),
        view=live_view(now, viewer),
    )
    return frame(Kind.WELCOME, with_view_in_pieces(message))
