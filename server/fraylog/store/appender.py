"""Sends the appends of all rooms that became ready in one loop turn as one call."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from importlib.resources import files
from itertools import chain, islice
from typing import Protocol

import msgpack
from msgspec import Struct
from redis.asyncio import RedisCluster

from .clients import AWAY, Client

logger = logging.getLogger(__name__)

STORED, BEHIND = 0, 1

_SCRIPT = files(__package__).joinpath("append.lua").read_text("utf-8")


class ScriptFailure(Exception):
    """The encounter's keys are not as Fraylog left them."""


class Append(Struct, gc=False):
    """Stored only if none of `ids` is known, and `tail` and `epoch` still hold. With no entries, it just checks."""

    tail: str
    epoch: bytes
    ids: Sequence[str]
    first_seq: int
    entries: Sequence[bytes]
    # Fields of the guard and their values, in turn.
    updates: Sequence[str | bytes | int]
    caches: Mapping[str, bytes]
    # A channel and a message, if another node needs waking.
    wake_up: tuple[str, bytes] | None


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


class _Call:
    """The keys and values of one run of the script."""

    def __init__(self) -> None:
        self.sources: list[Source] = []
        self.keys: list[bytes] = []
        self.values: list[object] = []

    def add(self, source: Source, append: Append) -> None:
        ids, entries, updates, caches = append.ids, append.entries, append.updates, append.caches
        self.sources.append(source)
        self.keys += source.keys if caches else source.keys[:2]
        # False for None, which would leave a hole in Lua's table.
        self.values += (
            append.tail, append.epoch, append.first_seq, append.wake_up or False,
            len(ids), len(entries), len(updates), 2 * len(caches),
            *ids, *entries, *updates,
        )  # fmt: skip
        if caches:
            self.values += chain.from_iterable(caches.items())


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
            call = _Call()
            for source in list(islice(self._ready, self._per_call)):
                del self._ready[source]
                if append := source.prepare():
                    call.add(source, append)
            if call.sources:
                task = asyncio.create_task(self._send(call))
                self._calls.add(task)
                task.add_done_callback(self._finish)

    def _finish(self, task: "asyncio.Task[None]") -> None:
        self._calls.discard(task)
        self._flush()

    async def _send(self, call: _Call) -> None:
        try:
            packed = self._pack(call.values)
            call.values.clear()
            results = await self._script(call.keys, [packed])
        except Exception as error:
            if not isinstance(error, AWAY):
                logger.exception("An append failed")
            self.answered = False
            for source in call.sources:
                source.lose()
        else:
            self.answered = True
            for source, result in zip(call.sources, results, strict=True):
                source.settle(ScriptFailure(result) if type(result) is bytes else result)
