"""Who is in a room, on this node and on others."""

import asyncio
from time import monotonic
from typing import TYPE_CHECKING

from ..protocol.frames import frame
from ..protocol.messages import Kind, SeatClaim, Status
from .peer_messages import Gone, Here, News, Wake, encode_news

if TYPE_CHECKING:
    from .room import Room

# Changes are gathered for this long, so that a crowd coming in is not told of each newcomer.
GATHER_S = 0.05
CROWD_GATHER_S = 1.0
MISSED_POLLS = 3


class Presence:
    __slots__ = ("_crowd_gathering", "_gathering", "_room", "_said", "peers")

    def __init__(self, room: "Room") -> None:
        self._room = room
        # The other nodes that have the room: what each said last, and when. With none, nothing is published.
        self.peers: dict[str, tuple[Here, float]] = {}
        self._said: Here | None = None
        self._gathering = False
        self._crowd_gathering = False

    def claims(self) -> list[SeatClaim]:
        return [claim for here in self._everywhere() for claim in here.claims]

    def status(self, *, gm: bool = False, spectator: bool = False) -> bytes:
        room, everywhere = self._room, self._everywhere()
        online = {seat for here in everywhere for seat in here.online}
        status = Status(
            # Who is online now is ahead of what a delayed crowd may know.
            online=[] if spectator and room.delay.seconds else sorted(online),
            watchers=sum([here.watchers for here in everywhere]),
            storing=room.desk.storing,
            claims=self.claims() if gm else [],
        )
        return frame(Kind.STATUS, status)

    def changed(self) -> None:
        if not self._gathering:
            self._gathering = True
            asyncio.get_running_loop().call_later(GATHER_S, self._announce)

    def publish(self, news: News) -> None:
        self._room.node.store.relay.publish(self._room.id, encode_news(news))

    def wake_peers(self) -> None:
        self.publish(Wake(self._room.node.id))

    def say_here(self, *, arriving: bool = False) -> None:
        self._said = self._here()
        self.publish(self._here(arriving))

    def hear(self, news: Here | Gone) -> None:
        known = self.peers.pop(news.node, None)
        if isinstance(news, Here):
            self.peers[news.node] = news, monotonic()
            if news.arriving or known is None:
                self.say_here()
                # Neither of us has been waking the other.
                self._room.desk.check()
        if known is None or known[0] != news:
            self.changed()

    def poll(self) -> None:
        if self.peers:
            self.say_here()
            oldest = monotonic() - MISSED_POLLS * self._room.node.settings.limits.poll_s
            for node in [node for node, (_, heard) in self.peers.items() if heard < oldest]:
                self.hear(Gone(node))

    def _here(self, arriving: bool = False) -> Here:
        room = self._room
        return Here(room.node.id, room.seats.online(), room.crowd.watchers, room.lobby.claims(), arriving)

    def _everywhere(self) -> list[Here]:
        return [self._here(), *(here for here, _ in self.peers.values())]

    def _announce(self) -> None:
        self._gathering = False
        room = self._room
        if room.ended:
            return
        if self.peers and self._here() != self._said:
            self.say_here()
        statuses = self.status(), self.status(gm=True)
        for place in room.seats:
            for member in place.members:
                member.send(statuses[place.viewer.gm])
        if len(room.crowd) and not self._crowd_gathering:
            self._crowd_gathering = True
            asyncio.get_running_loop().call_later(CROWD_GATHER_S, self._announce_to_crowd)

    def _announce_to_crowd(self) -> None:
        self._crowd_gathering = False
        self._room.crowd.send(self.status(spectator=True), Kind.STATUS)
