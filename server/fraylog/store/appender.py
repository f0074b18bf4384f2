"""Sends the appends of all rooms that became ready in one loop turn as one call."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from importlib.resources import files
from itertools import chain, islice
from typing import Any, Protocol, TypeAlias

import msgpack
from msgspec import Struct

from fraylog_events.errors import Rejected

from . import keys
from .clients import Client
from .errors import StoreDamaged, StoreError

logger = logging.getLogger(__name__)

STORED, BEHIND = 0, 1

_SCRIPT = files(__package__).joinpath("append.lua").read_text("utf-8")


class Ack(Struct, frozen=True, gc=False):
    seq: int
    minted: tuple[str, ...] = ()


class Submitted(Struct, gc=False):
    """A command in an append. Ids are the seat's own, so nobody can use up another's."""

    seat: str
    id: str
    is_gm: bool
    # None for a command that was refused. Its id is only looked up, in case it was accepted before.
    ack: Ack | None


class Append(Struct, gc=False):
    """Stored only if no command's id is known, and `tail` and `epoch` still hold. With no entries, it just checks."""

    encounter_id: str
    tail: str
    epoch: bytes
    first_seq: int
    entries: Sequence[bytes]
    caches: Mapping[str, bytes]
    commands: Sequence[Submitted]
    new_tail: str
    # The date in the host's list. None leaves it as it is.
    updated_ms: int | None
    # A message for the encounter's other nodes, if there are any to wake.
    wake_up: bytes | None


# STORED or BEHIND; or nothing was stored, and a list says why. It has for each command its first ack,
# a refusal, or None if the command is to be decided again.
Result: TypeAlias = int | list[Ack | Rejected | None] | StoreDamaged


class Source(Protocol):
    """A room, as the appender sees it. None of its methods may raise."""

    def prepare(self) -> Append | None:
        """Called as late as possible, so that the append holds all that has come in by then."""

    def settle(self, result: Result) -> None:
        """Redis has answered the append."""

    def lose(self) -> None:
        """Redis gave no result. The append may have been stored, or may yet be."""


class _Call:
    """The keys and values of one run of the script."""

    def __init__(self) -> None:
        self.sources: list[Source] = []
        self.keys: list[str] = []
        self.values: list[object] = []

    def add(self, source: Source, append: Append) -> None:
        id, entries, caches = append.encounter_id, append.entries, append.caches
        ids = [f"{each.seat}:{each.id}" for each in append.commands]
        updates: list[object] = ["tail", append.new_tail]
        if append.updated_ms is not None:
            updates += "updated_ms", append.updated_ms
        for name, each in zip(ids, append.commands, strict=True):
            if ack := each.ack:
                updates += name, " ".join((str(ack.seq), *ack.minted))
        self.sources.append(source)
        self.keys += (
            (keys.log(id), keys.guard(id), keys.caches(id)) if caches else (keys.log(id), keys.guard(id))
        )
        # False for None, which would leave a hole in Lua's table.
        self.values += (
            append.tail, append.epoch, append.first_seq, (keys.news(id), append.wake_up) if append.wake_up else False,
            len(ids), len(entries), len(updates), 2 * len(caches),
            *ids, *entries, *updates,
        )  # fmt: skip
        if caches:
            self.values += chain.from_iterable(caches.items())


class Appender:
    def __init__(self, redis: Client) -> None:
        self._script = redis.script(_SCRIPT)
        # Redis's Lua reads MessagePack without the binary type; its strings hold any bytes.
        self._pack = msgpack.Packer(use_bin_type=False).pack
        # On a Cluster a script sees one slot. Elsewhere, with two calls out, Redis and we work at once.
        self._per_call, self._calls_at_once = (1, 256) if redis.is_cluster else (128, 2)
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
            if not isinstance(error, StoreError):
                logger.exception("An append failed")
            self.answered = False
            for source in call.sources:
                source.lose()
        else:
            self.answered = True
            for source, result in zip(call.sources, results, strict=True):
                source.settle(result if type(result) is int else _explained(result))


def _explained(result: Any) -> Result:
    if isinstance(result, bytes):
        return StoreDamaged(result.decode(errors="replace"))
    acks = [each.decode().split() if each else None for each in result]
    return [Ack(int(each[0]), tuple(each[1:])) if each else None for each in acks]
