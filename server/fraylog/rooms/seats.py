"""The GMs and players in a room, who are told of everything at once."""

from collections.abc import Iterator, Sequence

from msgspec.structs import astuple

from fraylog_events.timeline.encounter import Encounter
from fraylog_events.timeline.writer import Written
from fraylog_events.views import Viewer, audience_of, view
from fraylog_events.views.shapes import Card
from fraylog_events.views.table_cards import listeners

from .feed import Update, patch, welcome, without_whispers
from .member import Member


class Place:
    """The sockets that show one seat's view."""

    __slots__ = ("audience", "looking", "members", "viewer")

    def __init__(self, seat: str | None, looking: bool, now: Encounter) -> None:
        self.looking = looking
        self.members: list[Member] = []
        self.viewer = Viewer.at(now.table, seat)
        self.audience = audience_of(self.viewer, now.table, now.fight)


class Seats:
    __slots__ = ("_encounter", "_encounter_id", "_members", "_places")

    def __init__(self, encounter_id: str, encounter: Encounter) -> None:
        self._encounter_id = encounter_id
        self._encounter = encounter
        self._places: dict[tuple[str | None, bool], Place] = {}
        self._members: list[Member] = []

    def __iter__(self) -> Iterator[Place]:
        return iter(self._places.values())

    def online(self) -> list[str]:
        return [seat for seat, looking in self._places if seat and not looking]

    def count(self, seat: str | None, looking: bool) -> int:
        place = self._places.get((seat, looking))
        return len(place.members) if place else 0

    def add(self, member: Member, token: str | None) -> bytes:
        """Returns the member's welcome."""
        place = self._places.get((member.seat, member.looking))
        if place is None:
            place = Place(member.seat, member.looking, self._encounter)
            self._places[member.seat, member.looking] = place
        place.members.append(member)
        self._members.append(member)
        return self.welcome(member, token)

    def welcome(self, member: Member, token: str | None = None) -> bytes:
        place = self._places[member.seat, member.looking]
        return welcome(
            self._encounter_id,
            self._encounter,
            view(self._encounter.table, self._encounter.fight, place.audience),
            "gm" if place.viewer.gm else "player",
            member.seat,
            token,
        )

    def remove(self, member: Member) -> None:
        place = self._places[member.seat, member.looking]
        place.members.remove(member)
        self._members.remove(member)
        if not place.members:
            del self._places[member.seat, member.looking]

    def tell(self, update: Update, replies: dict[Member, bytes]) -> None:
        """Sends one patch, and in the same write takes each member's reply out of `replies`."""
        self._encounter = now = update.now
        change, carded = update.change, update.carded
        if isinstance(change, bytes):
            _send(self._members, change, replies)
            return
        patches: dict[object, bytes] = {}
        for place in self._places.values():
            viewer, was = place.viewer, place.audience
            place.viewer = Viewer.at(now.table, viewer.seat)
            place.audience = audience_of(place.viewer, now.table, now.fight)
            turns = update.before.turn_for(viewer), now.turn_for(viewer)
            key = (was, place.audience, turns, _reading(place, carded) if carded else None)
            if place.viewer != viewer:
                frames = self.welcome(place.members[0])
            elif not (frames := patches.get(key, b"")):
                changes = change.patch(was, place.audience)
                frames = patches[key] = patch(
                    update.before, now, changes, _cards(place, carded), update.moved_for(viewer), viewer
                )
            _send(place.members, frames, replies)


def _send(members: list[Member], frames: bytes, replies: dict[Member, bytes]) -> None:
    for member in members:
        member.send(frames + replies.pop(member) if member in replies else frames)


def _reading(place: Place, carded: Sequence[Written]) -> object:
    """Equal for places that get the same cards. Those who share an audience now may not have all along."""
    viewer = place.viewer
    return place.looking, *[
        (
            audience_of(viewer, before.table, before.fight),
            audience_of(viewer, before.table, after.fight),
            viewer.seat in (listeners(entry, before.table) or ()),
        )
        for entry, before, after in map(astuple, carded)
    ]


def _cards(place: Place, carded: Sequence[Written]) -> list[Card]:
    cards = [card for written in carded for card in written.cards(place.viewer)]
    return without_whispers(cards) if place.looking else cards
