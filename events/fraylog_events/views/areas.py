"""The allowlist for areas that stay on the board."""

from ..knowledge import Knowledge
from ..model.conditions import LastingArea
from .shapes import AreaView


def show_areas(knowledge: Knowledge) -> dict[str, AreaView]:
    return {
        id: {
            "name": area.name if knowledge.audience.gm or knowledge.knows(area.giver) else "",
            "outline": list(map(list, area.outline if knowledge.audience.gm else area.open_outline)),
            "last_round": area.last_round,
        }
        for id, area in knowledge.fight.areas.items()
        if _is_seen(knowledge, area)
    }


def _is_seen(knowledge: Knowledge, area: LastingArea) -> bool:
    """It is tried a little inside its rim, so that the ground behind a wall that stops it does not count."""
    x, y = area.aim if area.shape in ("circle", "cube") else area.origin
    return knowledge.audience.gm or any(
        knowledge.sees_point(x + (rim_x - x) * share, y + (rim_y - y) * share)
        for share in (0.1, 0.5, 0.9)
        for rim_x, rim_y in area.outline
    )
