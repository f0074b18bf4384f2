"""Who is in a room, on this node and on others, as the `status` message tells it."""

import asyncio
from functools import partial

from fraylog_events.model.state import Table
from fraylog_events.views import Viewer

from ..protocol.frames import frame
from ..protocol.messages import Kind, SeatClaim, Status
from .delay import Delay
from .lobby import Lobby
from .peer_messages import Gone, Here
from .peers import Peers
from .seats import Seats
from .spectators import Spectators

# Changes are gathered for this long, so that a crowd that comes in is not told of each newcomer.
GATHER_S = 0.05
SPECTATORS_GATHER_S = 1.0


class Presence:
    def __init__(
        self, table: Table, peers: Peers, seats: Seats, spectators: Spectators, lobby: Lobby, delay: Delay
    ) -> None:
        self._peers, self._seats, self._spectators, self._lobby, self._delay = (
            peers,
            seats,
            spectators,
            lobby,
            delay,
        )
        # Whoever sets these two calls `changed`.
        self.table = table
        self.storing = True
        self._published: Here | None = None
        # Who was online at the last announcement, and at the time that delayed spectators have come to.
        self._online: list[str] | None = None
        self._online_then: list[str] | None = None
        self._gathering = self._spectators_gathering = self._closed = False

    def claims(self) -> list[SeatClaim]:
        return [claim for here in self._everywhere() for claim in here.claims]

    def status(self, seat: str | None) -> bytes:
        online = self._online_now()
        if seat is None and self._delay.lagging:
            # A room that has just been loaded does not know who was there earlier.
            then = online if self._online_then is None else self._online_then
            online = [each for each in then if each in self._spectators.encounter.table.seats]
        status = Status(
            online=online,
            watchers=sum([here.watchers for here in self._everywhere()]),
            storing=self.storing,
            claims=self.claims() if Viewer.at(self.table, seat).gm else [],
        )
        return frame(Kind.STATUS, status)

    def changed(self) -> None:
        if not self._gathering:
            self._gathering = True
            asyncio.get_running_loop().call_later(GATHER_S, self._announce)

    def publish(self, *, arriving: bool = False) -> None:
        self._published = self._here()
        self._peers.publish(self._here(arriving))

    def hear(self, message: Here | Gone) -> bool:
        """Returns whether the two nodes may have missed each other's wake-ups."""
        known = self._peers.note(message)
        if known != message:
            self.changed()
        is_new = isinstance(message, Here) and (message.arriving or known is None)
        if is_new:
            self.publish()
        return is_new

    def poll(self, longest_silence_s: float) -> None:
        if self._peers:
            self.publish()
            for node in self._peers.silent_for(longest_silence_s):
                self.hear(Gone(node))

    def close(self) -> None:
        self._closed = True
        if self._peers:
            self._peers.publish(Gone(self._peers.node_id))

    def _here(self, arriving: bool = False) -> Here:
        watchers, claims = self._spectators.watchers, self._lobby.claims()
        return Here(self._peers.node_id, self._seats.online(), watchers, claims, arriving)

    def _everywhere(self) -> list[Here]:
        return [self._here(), *self._peers.reports()]

    def _online_now(self) -> list[str]:
        return sorted({seat for here in self._everywhere() for seat in here.online})

    def _announce(self) -> None:
        self._gathering = False
        if self._closed:
            return
        if self._peers and self._here() != self._published:
            self.publish()
        statuses: dict[bool, bytes] = {}
        frames = {}
        for perspective in self._seats.by_perspective:
            gm = Viewer.at(self.table, perspective.seat).gm
            frames[perspective] = statuses[gm] = statuses.get(gm) or self.status(perspective.seat)
        self._seats.send(frames)
        if (online := self._online_now()) != self._online:
            self._online = online
            self._delay.hold(partial(self._reach, online))
        if self._spectators and not self._spectators_gathering:
            self._spectators_gathering = True
            asyncio.get_running_loop().call_later(SPECTATORS_GATHER_S, self._end_gathering)

    def _reach(self, online: list[str]) -> None:
        self._online_then = online
        self._tell_spectators()

    def _end_gathering(self) -> None:
        self._spectators_gathering = False
        self._tell_spectators()

    def _tell_spectators(self) -> None:
        if self._spectators:
            self._spectators.send(self.status(None), Kind.STATUS)
