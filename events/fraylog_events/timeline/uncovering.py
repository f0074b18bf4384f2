"""Whether putting one state of the fight in the place of another gives away a secret."""

from ..knowledge import SHEET, exposure, no_secret, uncovers_ground
from ..model.state import Fight, Table


def reveals(table: Table, now: Fight, then: Fight) -> bool:
    """Whether the public would learn something from `then`, or from the history that leads to it."""
    return shows_more(table, now, then) or any(
        _news(table, id, _ever_exposed(now, id), _ever_exposed(then, id))
        for id in (*now.combatants, *now.once_exposed)
    )


def shows_more(table: Table, now: Fight, then: Fight) -> bool:
    """Whether the public sees something in `then` that is kept from it in `now`."""
    same_board = now.board == then.board
    for id, was in now.combatants.items():
        other = then.combatants.get(id)
        if other is None or (other is was and same_board):
            continue
        if _news(table, id, no_secret(now, was), exposure(then, other)):
            return True
    return not same_board and uncovers_ground(now, then)


def _ever_exposed(fight: Fight, id: str) -> int:
    combatant = fight.combatants.get(id)
    return fight.once_exposed.get(id, 0) | (exposure(fight, combatant) if combatant else 0)


def _news(table: Table, id: str, known: int, shown: int) -> bool:
    # The sheet of a player's combatant is no secret.
    return bool(shown & ~known & ~(SHEET if table.is_played(id) else 0))
