"""The allowlist for areas that stay on the board."""

from ..knowledge import Knowledge
from .shapes import AreaView


def show_areas(knowledge: Knowledge) -> dict[str, AreaView]:
    return {
        id: {
            "name": area.name if knowledge.audience.gm or knowledge.knows(area.giver) else "",
            "outline": list(map(list, outline)),
            "last_round": area.last_round,
        }
        for id, area in knowledge.fight.areas.items()
        if (outline := knowledge.area_outline(area)) is not None
    }
