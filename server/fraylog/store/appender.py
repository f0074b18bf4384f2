"""Sends the appends of all rooms that became ready in one loop turn as one call."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from importlib.resources import files
from itertools import islice
from typing import NamedTuple, Protocol

import msgpack
from redis.asyncio import RedisCluster

from .clients import AWAY, Client

logger = logging.getLogger(__name__)

STORED, BEHIND = 0, 1

_SCRIPT = files(__package__).joinpath("append.lua").read_text("utf-8")


class ScriptFailure(Exception):
    """The encounter's keys are not as Fraylog left them."""


class Append(NamedTuple):
    """Stored only if none of `ids` is known, and `tail` and `epoch` still hold. With no entries, it just checks."""

    tail: str
    epoch: bytes
    ids: Sequence[str]
    first_seq: int
    entries: Sequence[bytes]
    # Fields of the guard and their values, in turn.
    updates: Sequence[str | bytes | int]
    caches: Mapping[str, bytes]
    # Empty if no other node needs waking.
    channel: str
    wake_up: bytes


class Source(Protocol):
    """A room, as the appender sees it. None of its methods may raise."""

    # The log, the guard and the caches.
    keys: tuple[bytes, bytes, bytes]

    def prepare(self) -> Append | None:
        """Called as late as possible, so that the append holds all that has come in by then."""

    def settle(self, result: int | list[bytes | None] | ScriptFailure) -> None:
        """STORED, BEHIND, or if any id is known, the first ack or None for each."""

    def lose(self) -> None:
        """Redis gave no result. The append may have been stored, or may yet be."""


class Appender:
    def __init__(self, redis: Client) -> None:
        self._script = redis.register_script(_SCRIPT)
        # Redis's Lua reads MessagePack without the binary type; its strings hold any bytes.
        self._pack = msgpack.Packer(use_bin_type=False).pack
        # On a Cluster a script sees one slot. Elsewhere, with two calls out, Redis and we work at once.
        self._per_call, self._calls_at_once = (1, 256) if isinstance(redis, RedisCluster) else (128, 2)
        self._ready: dict[Source, None] = {}
        self._calls: set[asyncio.Task[None]] = set()
        self._due = False
        self._closed = False
        self.answered = True

    def schedule(self, source: Source) -> None:
        self._ready[source] = None
        if not self._due:
            self._due = True
            asyncio.get_running_loop().call_soon(self._flush)

    async def close(self) -> None:
        self._closed = True
        await asyncio.gather(*self._calls, return_exceptions=True)

    def _flush(self) -> None:
        self._due = False
        while self._ready and len(self._calls) < self._calls_at_once and not self._closed:
            sources = list(islice(self._ready, self._per_call))
            for source in sources:
                del self._ready[source]
            prepared = [(source, append) for source in sources if (append := source.prepare())]
            if prepared:
                call = asyncio.create_task(self._call(prepared))
                self._calls.add(call)
                call.add_done_callback(self._finish)

    def _finish(self, call: "asyncio.Task[None]") -> None:
        self._calls.discard(call)
        self._flush()

    async def _call(self, prepared: list[tuple[Source, Append]]) -> None:
        keys = [key for source, _ in prepared for key in source.keys]
        try:
            results = await self._script(keys, [self._pack([append for _, append in prepared])])
        except Exception as error:
            if not isinstance(error, AWAY):
                logger.exception("An append failed")
            self.answered = False
            for source, _ in prepared:
                source.lose()
        else:
            self.answered = True
            for (source, _), result in zip(prepared, results, strict=True):
                source.settle(ScriptFailure(result) if type(result) is bytes else result)
