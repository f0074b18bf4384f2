"""Snapshots and indexes. Each can be rebuilt from the log, and a missing one only costs time.

| name | holds |
|---|---|
| `fight:SEQ` | the fight at an entry whose parent lies in an earlier block |
| `table:BLOCK`, `milestones:BLOCK` | the table as a block ends, and the block's milestones |
| `latest` | the encounter, less its fight, as the last whole block ends |
"""

from typing import TypeVar

import msgspec
from msgspec.structs import replace

from ..model.entry import Entry
from ..model.state import Fight
from .encounter import BLOCK, Encounter

T = TypeVar("T")

LATEST = "latest"


def fight_name(seq: int) -> str:
    return f"fight:{seq}"


def table_name(block: int) -> str:
    return f"table:{block}"


def milestones_name(block: int) -> str:
    return f"milestones:{block}"


def has_snapshot(entry: Entry) -> bool:
    return entry.parent // BLOCK != entry.seq // BLOCK and entry.kind == "fight"


def add_caches(caches: dict[str, bytes], entry: Entry, fight: Fight, after: Encounter) -> None:
    """Adds what is to be stored with `entry`. For a fight entry, `fight` is the state that it leads to."""
    if has_snapshot(entry):
        caches[fight_name(entry.seq)] = msgspec.msgpack.encode(fight)
    block, place = divmod(entry.seq, BLOCK)
    if place == BLOCK - 1:
        caches[table_name(block)] = msgspec.msgpack.encode(after.table)
        caches[milestones_name(block)] = msgspec.msgpack.encode(after.milestones)
        caches[LATEST] = msgspec.msgpack.encode(replace(after, fight=Fight()))


def read_cache(stored: bytes | None, shape: type[T]) -> T | None:
    """None for a cache that is missing or no longer readable."""
    try:
        return None if stored is None else msgspec.msgpack.decode(stored, type=shape)
    except msgspec.DecodeError:
        return None
