"""The colours of sides, chosen so that a secret side shows in nobody else's."""

from collections.abc import Collection
from zlib import crc32

from ..model.state import Combatant, Fight
from .concealment import is_concealed

# The size of the page's palette. Its first colour is for the players' side.
COLOURS = 8
# The side that the page suggests for the GM's combatants gets the second colour, which is red.
USUAL_FOES = "foes"


def colours_of(fight: Fight, combatants: Collection[Combatant]) -> dict[str, int]:
    """A colour for the side of each of `combatants`.

    A side's name picks its colour, so that it does not depend on who else comes and goes. If that one is taken,
    the side gets the next free one; sides in plain sight choose before secret ones.
    """
    colours = {each.side: fight.colours[each.side] for each in combatants if each.side in fight.colours}
    members = [each for each in combatants if each.side not in colours]
    taken = set(fight.colours.values())
    for member in sorted(members, key=lambda each: (is_concealed(fight, each), not each.playable)):
        side = member.side
        if side in colours:
            continue
        by_name = 1 if side == USUAL_FOES else 1 + crc32(side.encode()) % (COLOURS - 1)
        wanted = 0 if member.playable else by_name
        choices = [(wanted + step) % COLOURS for step in range(COLOURS)]
        colours[side] = next((colour for colour in choices if colour not in taken), wanted)
        taken.add(colours[side])
    return colours
