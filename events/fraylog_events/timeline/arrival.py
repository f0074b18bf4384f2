"""Where the party stands when it comes to another table."""

from collections.abc import Sequence

from msgspec.structs import replace

from ..geometry import Place, places_near, slide
from ..knowledge import has_cover
from ..model.state import Combatant, Fight
from ..model.text import name_key

# The party stands within this many cells of where it arrives. Those who find no room stay off the board.
_SPREAD = 6


def with_party(fight: Fight, party: Sequence[Combatant]) -> Fight:
    """Each member takes the place of a playable namesake or of its own copy. The others stand beside them."""
    ids = {each.id for each in party}
    heroes = [each for each in fight.combatants.values() if each.playable or each.id in ids]
    marked = next((each.centre for each in heroes if each.centre), None)
    stand_ins = {name_key(each.name): each for each in heroes if each.id not in ids}
    combatants, places = dict(fight.combatants), {}
    for member in party:
        if stand_in := combatants.get(member.id) or stand_ins.pop(name_key(member.name), None):
            places[member.id] = combatants.pop(stand_in.id).at
    arrivals = {each.id: replace(each, at=places.get(each.id), facing=None) for each in party}
    fight = replace(fight, combatants=arrivals | combatants)
    # Just any place could lie in a secret room, so on such a board the GM puts them down.
    if marked is None and (has_cover(fight) or fight.board.has_walls):
        return fight
    for member in arrivals.values():
        if member.at is None:
            placed = replace(
                member, at=_free_place(fight, member.size, marked or (2.5, fight.board.rows / 2))
            )
            fight = replace(fight, combatants=fight.combatants | {member.id: placed})
    return fight


def _free_place(fight: Fight, size: float, near: Place) -> Place | None:
    others = [(each.centre, (each.size + size) / 2) for each in fight.combatants.values() if each.centre]
    for x, y in places_near(fight.board, near, size, _SPREAD):
        is_free = all(max(abs(x - at[0]), abs(y - at[1])) > apart - 0.2 for at, apart in others)
        if is_free and slide(fight.board, near, (x, y)) == (x, y):
            return x - size / 2, y - size / 2
    return None
