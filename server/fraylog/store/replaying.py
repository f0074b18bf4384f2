"""Runs again the commands that lay beyond the damage in Redis's append-only file."""

from collections import Counter
from collections.abc import Sequence

from . import keys
from .aof import Command, Salvaged
from .batches import in_batches
from .encoding import seq_in
from .parts import entries_in, is_pointer
from .store import Store

_FOLLOWING_THE_LOG = ("log", "guard", "caches", "parts")


async def replay(store: Store, salvaged: Salvaged) -> Counter[str]:
    """Returns how many entries each encounter has lost, at least. Nobody else may use Redis meanwhile.

    A log cannot have a gap, so an encounter that has lost an entry loses all later ones. The others lose none.
    """
    lost = Counter(keys.logs_named_in(salvaged.lost))
    lengths: dict[str, int] = {}
    broken: set[str] = set()
    # Those that have begun to write parts since the damage. An earlier writer may have lost some of its own.
    writing: set[str] = set()
    kept: list[Command] = []
    for command in salvaged.later:
        if command[0] in (b"MULTI", b"EXEC", b"SELECT"):
            continue
        id, name = keys.split(command[1].decode(errors="replace"))
        if name == "guard" and command[2:3] == [b"writer"]:
            writing.add(id)
        if command[0] == b"XADD":
            if id not in lengths:
                lengths[id] = await store.count_entries(id)
            lacks_parts = is_pointer(command[-1]) and id not in writing
            if id in broken or lacks_parts or seq_in(command[-3]) != lengths[id] + 1:
                broken.add(id)
                lost[id] += entries_in(command[-1])
            lengths[id] += entries_in(command[-1])
        if id not in broken or name not in _FOLLOWING_THE_LOG or command[0] == b"UNLINK":
            kept.append(command)
    for batch in in_batches(kept, _size_of):
        async with store.redis.pipeline() as pipeline:
            for verb, *words in batch:
                pipeline.execute_command(verb.decode(), *words)
            await pipeline.execute(raise_on_error=False)
    return lost


def _size_of(command: Sequence[bytes]) -> int:
    return sum(map(len, command))
