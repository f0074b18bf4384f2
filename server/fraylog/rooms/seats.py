"""The GMs and players in a room, who are told of everything at once."""

from collections.abc import Iterator, Sequence

from fraylog_events.timeline.encounter import Encounter
from fraylog_events.timeline.writer import Written
from fraylog_events.views import Audience, Viewer, audience_of
from fraylog_events.views.cards import whisperers
from fraylog_events.views.shapes import Card, View

from .feed import Feed, moves_head, patch, welcome, with_cards, without_whispers
from .member import Member


class Place:
    """The sockets that show one seat's view."""

    __slots__ = ("audience", "feed", "looking", "members", "view", "viewer")
    viewer: Viewer
    audience: Audience
    feed: Feed
    # What they were last sent.
    view: View

    def __init__(self, looking: bool) -> None:
        self.looking = looking
        self.members: list[Member] = []


class Seats:
    def __init__(self, encounter_id: str, encounter: Encounter) -> None:
        self._encounter_id = encounter_id
        self._encounter = encounter
        self._places: dict[tuple[str | None, bool], Place] = {}
        self._feeds: dict[Audience, Feed] = {}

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
            place = Place(member.looking)
            self._assign(place, member.seat)
            place.view = place.feed.view(self._encounter)
            self._places[member.seat, member.looking] = place
        place.members.append(member)
        return self.welcome(member, token)

    def welcome(self, member: Member, token: str | None = None) -> bytes:
        place = self._places[member.seat, member.looking]
        return welcome(
            self._encounter_id,
            self._encounter,
            place.view,
            "gm" if place.viewer.gm else "player",
            member.seat,
            token,
        )

    def remove(self, member: Member) -> None:
        place = self._places[member.seat, member.looking]
        place.members.remove(member)
        if not place.members:
            del self._places[member.seat, member.looking]
            self._drop_unused_feeds()

    def tell(self, now: Encounter, told: Sequence[Written], replies: dict[Member, bytes]) -> None:
        """Sends one patch for all of `told`, and in the same write takes each member's reply out of `replies`."""
        before, self._encounter = self._encounter, now
        recast = self._regroup() if _changes_audiences(before, now) else ()
        carded, moved = with_cards(told), moves_head(told)
        patches: dict[object, bytes] = {}
        for place in self._places.values():
            old, feed = place.view, place.feed
            new = place.view = feed.view(now)
            if place in recast:
                frames = self.welcome(place.members[0])
            else:
                # Each old view lives until its last place has had its turn, so no id is used twice.
                key = (feed, id(old), _reading(place, carded) if carded else None)
                frames = patches.get(key, b"")
                if not frames:
                    cards = _cards(place, carded) if carded else []
                    frames = patches[key] = patch(now, old, new, before.turn, cards, moved)
            for member in place.members:
                member.send(frames + replies.pop(member) if member in replies else frames)

    def _regroup(self) -> list[Place]:
        """Returns the places whose role has changed."""
        recast = []
        for place in self._places.values():
            was = place.viewer
            self._assign(place, was.seat)
            if place.viewer != was:
                recast.append(place)
        self._drop_unused_feeds()
        return recast

    def _assign(self, place: Place, seat: str | None) -> None:
        table, fight = self._encounter.table, self._encounter.fight
        place.viewer = Viewer.at(table, seat)
        audience = place.audience = audience_of(place.viewer, table, fight)
        if audience not in self._feeds:
            self._feeds[audience] = Feed(audience)
        place.feed = self._feeds[audience]

    def _drop_unused_feeds(self) -> None:
        self._feeds = {place.audience: place.feed for place in self._places.values()}


def _changes_audiences(before: Encounter, now: Encounter) -> bool:
    if before.table is not now.table:
        return True
    old, new = before.fight.combatants, now.fight.combatants
    for id in now.table.control:
        was, combatant = old.get(id), new.get(id)
        if was is not combatant and (was is None or combatant is None or was.side != combatant.side):
            return True
    return False


def _reading(place: Place, carded: Sequence[Written]) -> object:
    """Equal for places that get the same cards. Those who share an audience now may not have all along."""
    viewer = place.viewer
    return place.looking, *[
        (
            audience_of(viewer, before.table, before.fight),
            audience_of(viewer, before.table, after.fight),
            viewer.seat in (whisperers(entry, before.table) or ()),
        )
        for entry, before, after in carded
    ]


def _cards(place: Place, carded: Sequence[Written]) -> list[Card]:
    cards = [card for written in carded for card in written.cards(place.viewer)]
    return without_whispers(cards) if place.looking else cards
