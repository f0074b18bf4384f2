"""Sends the appends of all rooms that became ready in one loop turn as one call."""

import asyncio
import logging
from collections.abc import Mapping, Sequence
from functools import lru_cache
from hashlib import blake2b
from importlib.resources import files
from itertools import islice
from typing import Any, Protocol, TypeAlias

from msgspec import Struct

from fraylog_events.errors import Rejected

from ..settings.limits import MB, Limits
from . import keys
from .batches import BYTES_AT_ONCE
from .clients import Client
from .encoding import pack_for_lua, stream_id
from .errors import StoreDamaged, StoreError
from .parts import Staged

logger = logging.getLogger(__name__)

STORED, BEHIND = 0, 1

# Players cannot take the last quarter of an encounter's room from its GM.
PLAYERS_SHARE = 0.75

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
    # As `pack_caches` gives them, which is too slow for the event loop.
    caches: Mapping[str, bytes]
    commands: Sequence[Submitted]
    new_tail: str
    # The date in the host's list. None leaves it as it is.
    updated_ms: int | None
    # A message for the encounter's other nodes, if there are any to wake.
    wake_up: bytes | None
    # If it is given, its pointers are stored in place of the entries and the caches.
    staged: Staged | None = None


# STORED or BEHIND; or nothing was stored, and a list says why. It has for each command the seq of the entry
# that it led to before, a refusal, or None if the command is to be decided again.
Result: TypeAlias = int | list[int | Rejected | None] | StoreDamaged


class Source(Protocol):
    """A room, as the appender sees it. None of its methods may raise."""

    def prepare(self) -> Append | None:
        """Called as late as possible, so that the append holds all that has come in by then."""

    def settle(self, result: Result) -> None:
        """Redis has answered the append."""

    def lose(self, error: Exception) -> None:
        """Redis gave no result. The append may have been stored, or may yet be."""


class _Call:
    """The keys and values of one run of the script."""

    def __init__(self, caps: Sequence[int]) -> None:
        # Each with the number of its commands.
        self.sources: list[tuple[Source, int]] = []
        self.keys: list[bytes] = []
        self.values: list[object] = [*caps]
        self.size_bytes = 0

    def add(self, source: Source, append: Append) -> None:
        """Adds a header, and then lists of commands, of stream ids with their entries, and of caches."""
        id, commands, staged, values = append.encounter_id, append.commands, append.staged, self.values
        entries, caches = (staged.items, staged.caches) if staged else (append.entries, append.caches)
        self.sources.append((source, len(commands)))
        self.keys += _log_and_guard(id)
        values += (
            append.tail, append.epoch, append.first_seq, append.new_tail, append.updated_ms,
            append.wake_up and (keys.news(id), append.wake_up), staged and _about_parts(append, staged),
            len(commands), len(entries), len(caches),
        )  # fmt: skip
        for each in commands:
            name, ack = f"{each.seat}:{each.id}".encode(), each.ack
            player = None if each.is_gm else f"bytes {each.seat}"
            values += blake2b(name, digest_size=8).digest(), name, ack and ack.seq, player
        for seq, record in () if staged else enumerate(append.entries, append.first_seq):
            values += stream_id(seq, record), record
            self.size_bytes += len(record)
        for item in staged.items if staged else ():
            values += item
            self.size_bytes += len(item[1])
        if caches:
            self.keys.append(keys.caches(id).encode())
            for name_and_cache in caches.items():
                values += name_and_cache
                self.size_bytes += len(name_and_cache[1])


def _about_parts(append: Append, staged: Staged) -> tuple[object, ...]:
    """The script cannot tell from pointers how large each command's entry is, so the last item says that."""
    seqs = [each.ack.seq for each in append.commands if each.ack]
    sizes = {seq: len(append.entries[seq - append.first_seq]) for seq in seqs}
    return staged.writer, staged.parts_in_use, staged.size_bytes, sizes


@lru_cache(maxsize=16384)
def _log_and_guard(encounter_id: str) -> tuple[bytes, bytes]:
    return keys.log(encounter_id).encode(), keys.guard(encounter_id).encode()


class Appender:
    def __init__(self, redis: Client, limits: Limits) -> None:
        # The first line makes Redis refuse a script at once while it is out of memory. A call that only checks
        # is let through, so that fights can still be opened and exported then.
        self._append = redis.script(f"#!lua\n{_SCRIPT}")
        self._check = redis.script(f"#!lua flags=allow-oom\n{_SCRIPT}")
        self._limits = limits
        self._caps = (limits.encounter_bytes, int(limits.encounter_bytes * PLAYERS_SHARE), limits.seat_bytes)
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
            call = _Call(self._caps)
            for source in list(islice(self._ready, self._per_call)):
                del self._ready[source]
                if append := source.prepare():
                    call.add(source, append)
                if call.size_bytes >= BYTES_AT_ONCE:
                    break
            if call.sources:
                task = asyncio.create_task(self._send(call))
                self._calls.add(task)
                task.add_done_callback(self._finish)

    def _finish(self, task: "asyncio.Task[None]") -> None:
        self._calls.discard(task)
        self._flush()

    async def _send(self, call: _Call) -> None:
        try:
            packed = pack_for_lua(call.values)
            call.values.clear()
            results = await (self._append if call.size_bytes else self._check)(call.keys, [packed])
        except Exception as error:
            if not isinstance(error, StoreError):
                logger.exception("An append failed")
            self.answered = False
            for source, _ in call.sources:
                source.lose(error)
        else:
            self.answered = True
            for (source, commands), result in zip(call.sources, results, strict=True):
                source.settle(result if type(result) is int else self._explain(result, commands))

    def _explain(self, result: Any, commands: int) -> Result:
        if isinstance(result, bytes):
            return StoreDamaged(result.decode(errors="replace"))
        reasons: list[int | Rejected | None] = [None] * commands
        for index, reason in result:
            reasons[index] = reason if isinstance(reason, int) else _over_cap(reason.decode(), self._limits)
        return reasons


def _over_cap(cap: str, limits: Limits) -> Rejected:
    if cap == "seat":
        full = f"One seat can store {limits.seat_bytes / MB:g} MB in an encounter, and yours has."
    elif cap == "players":
        full = f"This encounter can store {limits.encounter_bytes / MB:g} MB, and what is left is kept for the GM."
    else:
        full = f"This encounter has stored the {limits.encounter_bytes / MB:g} MB that it can."
    return Rejected("too_large", f"{full} Play can go on in a copy of it, or in the next fight.")
