"""Finds the rolls that a correction gives other faces."""

from ..dice.entered import FacesByKey
from ..errors import Rejected
from ..model import commands as c
from ..model.entry import Entry
from ..model.events import rolls_of
from ..model.outcomes import DiceKey
from .reader import Reader


async def find_rolls(reader: Reader, entry: Entry, rolls: c.NamedFaces) -> tuple[int, FacesByKey]:
    """The faces by key, and the entry after which the first of those rolls is made. Raises Rejected.

    That lies before `entry` if the roll was made, or asked for, while its action was paused.
    """
    keys = {key.id: key for key in _keys_in(entry)}
    if not rolls.keys() <= keys.keys():
        raise Rejected("not_found", "That action has no such roll.")
    faces = {keys[id]: each for id, each in rolls.items()}
    base = entry.parent
    pause = (await reader.fight_at(base)).pause
    if pause and any(rolled.key in faces for each in pause.stack for rolled in each.rolls):
        earlier = await reader.entry(base)
        while earlier.parent and earlier.position.round == entry.position.round:
            if not faces.keys().isdisjoint(_keys_in(earlier)):
                base = earlier.parent
            await reader.archive.checkpoint()
            earlier = await reader.entry(earlier.parent)
    return base, faces


def _keys_in(entry: Entry) -> list[DiceKey]:
    return [rolled.key for event in entry.events for rolled in rolls_of(event)]
