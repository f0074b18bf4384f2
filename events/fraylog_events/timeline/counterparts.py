"""Finds a moment again after corrections have told it anew under other seqs."""

from .encounter import Encounter
from .reader import Reader
from .tree import Line


async def counterpart_on(reader: Reader, encounter: Encounter, line: Line, seq: int) -> int:
    """The entry of `line` that stands for the moment just after `seq`, which may be on another branch.

    It lies in the same round, if the line has that round. It is another telling of the same action or, failing
    that, of the last action before it that both share.
    """
    if not 1 <= seq <= encounter.seq or (seq := (await reader.entry(seq)).moment) in line:
        return seq
    round = (await reader.fight_at(seq)).round
    openings = await reader.openings(encounter, line)
    if round > max(openings, default=(await reader.entry(1)).position.round):
        return encounter.seq
    first = max([opening for each, opening in openings.items() if each <= round], default=1)
    last = min([each for each in openings.values() if each > first], default=encounter.seq + 1) - 1
    tellings = {
        each.first_telling: each.seq async for each in reader.fight_entries(line.between(first, last))
    }
    while seq:
        await reader.archive.checkpoint()
        entry = await reader.entry(seq)
        if entry.first_telling in tellings:
            return tellings[entry.first_telling]
        seq = entry.parent if entry.position.round == round else 0
    return first
