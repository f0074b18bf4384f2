"""Where a log is kept. The server brings Redis; files and tests use memory."""

from collections.abc import Sequence
from typing import Protocol


class Archive(Protocol):
    async def read(self, first: int, last: int) -> Sequence[bytes]:
        """The entries `first` to `last`, both included; fewer where the log ends."""

    async def cached(self, names: Sequence[str]) -> Sequence[bytes | None]: ...

    async def checkpoint(self) -> None:
        """Called often during long work. It lets others run if this task has had its share of time."""


class MemoryArchive:
    def __init__(self) -> None:
        self.records: list[bytes] = []
        self.caches: dict[str, bytes] = {}

    def append(self, records: Sequence[bytes], caches: dict[str, bytes]) -> None:
        self.records += records
        self.caches |= caches

    async def read(self, first: int, last: int) -> Sequence[bytes]:
        return self.records[first - 1 : last]

    async def cached(self, names: Sequence[str]) -> Sequence[bytes | None]:
        return [self.caches.get(name) for name in names]

    async def checkpoint(self) -> None:
        pass
