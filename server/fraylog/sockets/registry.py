"""A node's open sockets, and their pings."""

import asyncio
from itertools import cycle

from ..settings.limits import Limits
from .websocket import WebSocket
from .writer import Traffic

# It is a prime, since the hashes of sockets are evenly spaced addresses.
GROUPS = 97


class Sockets:
    """They are pinged a group at a time, as a whole crowd's pings and pongs would delay its next patch."""

    def __init__(self, limits: Limits) -> None:
        self.traffic = Traffic(limits.unsent_bytes)
        self._groups: list[set[WebSocket]] = [set() for _ in range(GROUPS)]

    def add(self, socket: WebSocket) -> None:
        self._groups[hash(socket) % GROUPS].add(socket)

    def discard(self, socket: WebSocket) -> None:
        self._groups[hash(socket) % GROUPS].discard(socket)

    async def ping_for_ever(self, every_s: float) -> None:
        for group in cycle(self._groups):
            await asyncio.sleep(every_s / GROUPS)
            for socket in group:
                socket.keep_alive()
