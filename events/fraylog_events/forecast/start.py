"""The fight from which a forecast plays on."""

from msgspec.structs import replace

from ..knowledge import is_concealed
from ..model.state import Combatant, Fight


def taking_part(fight: Fight) -> list[Combatant]:
    """Those who are in the fight, or outside one, those who would be if it started now."""
    if fight.is_under_way:
        return [each for each in fight.combatants.values() if each.involvement != "waiting"]
    seen = [each for each in fight.combatants.values() if each.playable or not is_concealed(fight, each)]
    standing = [each for each in seen if not each.out]
    # With no new foe in sight, the forecast is of the fight that has been won.
    return standing if len({each.side for each in standing}) > 1 else seen


def in_the_open(fight: Fight) -> Fight:
    """No default feat aims at someone concealed, who would so win every fight unharmed."""
    combatants = {each.id: replace(each, hidden=False, involvement="overt") for each in taking_part(fight)}
    return replace(
        fight, combatants=combatants, board=replace(fight.board, fog={}, fine_fog={}, sight=False, seen={})
    )
