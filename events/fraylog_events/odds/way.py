"""The way that a drag would take."""

from ..draft import no_such_combatant
from ..errors import Rejected
from ..geometry import walked
from ..knowledge import Knowledge
from ..model.values import Point
from ..views.shapes import WayView
from ..walking import way_for


def show_way(knowledge: Knowledge, combatant: str, to: Point) -> WayView:
    """For a player it is the way that `move` takes, and so can be asked only for their own side. Raises Rejected."""
    mover = knowledge.find(combatant)
    if mover is None:
        raise no_such_combatant()
    if not knowledge.is_with(mover):
        raise Rejected("forbidden", "That is not your combatant.")
    way, half = way_for(knowledge.fight, mover, to, by_player=not knowledge.audience.gm), mover.size / 2
    if way is None:
        return {"way": None, "length": None}
    return {
        "way": [[round(x - half, 6), round(y - half, 6)] for x, y in way],
        "length": round(walked(knowledge.fight.board, way), 2),
    }
