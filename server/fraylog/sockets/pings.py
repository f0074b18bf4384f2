"""A node's open sockets, and their pings."""

from collections.abc import Iterator
from itertools import chain, cycle

from .websocket import WebSocket

# A prime, since the hashes of sockets are evenly spaced addresses.
SHARES = 97


class Sockets:
    """They are pinged a share at a time, as a whole crowd's pings and pongs would delay its next patch."""

    def __init__(self) -> None:
        self._shares: list[set[WebSocket]] = [set() for _ in range(SHARES)]
        self._turns = cycle(self._shares)

    def __iter__(self) -> Iterator[WebSocket]:
        return chain.from_iterable(self._shares)

    def __len__(self) -> int:
        return sum(map(len, self._shares))

    def add(self, socket: WebSocket) -> None:
        self._shares[hash(socket) % SHARES].add(socket)

    def discard(self, socket: WebSocket) -> None:
        self._shares[hash(socket) % SHARES].discard(socket)

    async def ping_next_share(self) -> None:
        for socket in next(self._turns):
            socket.keep_alive()
