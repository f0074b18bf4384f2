"""Snapshots and indexes. Each can be rebuilt from the log, and a missing one only costs time.

| name | holds |
|---|---|
| `fight:SEQ` | the fight at an entry that has a child in a later block. All branches from there share it |
| `table:BLOCK`, `milestones:BLOCK` | the table as a block ends, and the block's milestones |
| `latest` | the encounter, less its fight, as the last whole block ends |
"""

from functools import lru_cache
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from ..model.entry import Entry
from ..model.pieces import encode_fight
from ..model.state import Fight
from .encounter import BLOCK, Encounter

T = TypeVar("T")

LATEST = "latest"
_FEW_COMBATANTS = 64
_shared_sheet = lru_cache(maxsize=1024)(msgspec.msgpack.decode)


def fight_name(seq: int) -> str:
    return f"fight:{seq}"


def table_name(block: int) -> str:
    return f"table:{block}"


def milestones_name(block: int) -> str:
    return f"milestones:{block}"


def follows_snapshot(entry: Entry) -> bool:
    """Whether the fight at the entry's parent is kept. Format 1 kept the fight at the entry itself."""
    return entry.parent // BLOCK != entry.seq // BLOCK and entry.kind == "fight"


def add_caches(caches: dict[str, bytes], entry: Entry, before: Fight, after: Encounter) -> None:
    """Adds what is to be stored with `entry`. For a fight entry, `before` is the state at its parent."""
    if follows_snapshot(entry):
        caches[fight_name(entry.parent)] = encode_fight(before)
    block, place = divmod(entry.seq, BLOCK)
    if place == BLOCK - 1:
        caches[table_name(block)] = msgspec.msgpack.encode(after.table)
        caches[milestones_name(block)] = msgspec.msgpack.encode(after.milestones)
        caches[LATEST] = msgspec.msgpack.encode(replace(after, fight=Fight()))


def read_fight(stored: bytes | None) -> Fight | None:
    """As `read_cache`. Large fights share equal sheets, since to free hundreds at once would hold up other threads."""
    fight = read_cache(stored, Fight)
    if fight is None or len(fight.combatants) <= _FEW_COMBATANTS:
        return fight
    combatants = fight.combatants
    for id, each in combatants.items():
        combatants[id] = replace(each, sheet=_shared_sheet(msgspec.msgpack.encode(each.sheet)))
    return fight


def read_cache(stored: bytes | None, shape: type[T]) -> T | None:
    """None for a cache that is missing or no longer readable."""
    try:
        return None if stored is None else msgspec.msgpack.decode(stored, type=shape)
    except msgspec.DecodeError:
        return None
