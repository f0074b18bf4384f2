"""Messages that wait for their turn to be written: large ones, and those for a peer that reads slowly."""

import asyncio
from collections import Counter, deque
from typing import TypeAlias

# Writing this much to a socket takes the kernel some microseconds.
PIECE_BYTES = 32768

# Frames, or a future that will give them.
Outgoing: TypeAlias = "bytes | asyncio.Future[bytes]"


class Unsent:
    """The memory that all backlogs of a node hold. Frames that several sockets share count once."""

    def __init__(self) -> None:
        self.size_bytes = 0
        self._holders: Counter[int] = Counter()

    def add(self, frames: bytes) -> None:
        if id(frames) not in self._holders:
            self.size_bytes += len(frames)
        self._holders[id(frames)] += 1

    def remove(self, frames: bytes) -> None:
        self._holders[id(frames)] -= 1
        if not self._holders[id(frames)]:
            del self._holders[id(frames)]
            self.size_bytes -= len(frames)


class Backlog:
    """One socket's waiting frames, which are taken out a piece at a time."""

    __slots__ = ("_items", "_largest_bytes", "_offset", "_size_bytes", "_unsent", "ended")

    def __init__(self, unsent: Unsent) -> None:
        self._unsent = unsent
        self._items: deque[Outgoing] = deque()
        # How much of the first item has been taken.
        self._offset = 0
        self._size_bytes = self._largest_bytes = 0
        self.ended = asyncio.Event()

    def __bool__(self) -> bool:
        return bool(self._items)

    @property
    def behind_bytes(self) -> int:
        """The largest message is left out, since one large view does not show that a peer reads slowly."""
        return self._size_bytes - self._largest_bytes

    def add(self, item: Outgoing) -> None:
        self._items.append(item)
        if isinstance(item, bytes):
            self._count(item)

    def take(self) -> bytes:
        """The next piece. It is empty if the first item is a future that has no result."""
        items, piece = self._items, bytearray()
        while items and len(piece) < PIECE_BYTES:
            frames = items[0]
            if not isinstance(frames, bytes):
                if not frames.done() or frames.cancelled() or frames.exception():
                    break
                frames = items[0] = frames.result()
                self._count(frames)
            end = self._offset + PIECE_BYTES - len(piece)
            piece += frames[self._offset : end]
            self._offset = end
            if end >= len(frames):
                items.popleft()
                self._offset = 0
                self._size_bytes -= len(frames)
                self._unsent.remove(frames)
        return bytes(piece)

    def give_up_futures(self) -> None:
        """Drops the first future, and all that follows it."""
        self._keep(next((at for at, item in enumerate(self._items) if not isinstance(item, bytes)), None))

    def end(self) -> None:
        self._keep(0)
        self.ended.set()

    def _keep(self, count: int | None) -> None:
        while count is not None and len(self._items) > count:
            item = self._items.pop()
            if isinstance(item, bytes):
                self._unsent.remove(item)
            else:
                item.cancel()

    def _count(self, frames: bytes) -> None:
        self._unsent.add(frames)
        self._size_bytes += len(frames)
        self._largest_bytes = max(self._largest_bytes, len(frames))
