"""The marks on a viewer's timeline."""

from ..knowledge import Knowledge
from ..model.chapters import fight_number, round_name, shown_round
from ..views.shapes import Mark
from .encounter import Milestone


def mark_of(milestone: Milestone) -> Mark:
    """For a fall, it does not say whose."""
    round, kind = milestone.round, milestone.kind
    text = {"explore": "Exploring", "end": "The fight ends", "fall": "Someone falls"}.get(kind) or round_name(
        round
    )
    return {
        "seq": milestone.seq,
        "fight": fight_number(round),
        "round": shown_round(round),
        "kind": kind,
        "text": text,
    }


def mark_for(knowledge: Knowledge, milestone: Milestone) -> Mark | None:
    """None for a fall that the viewer may not know of."""
    fallen = knowledge.find(milestone.combatant)
    if milestone.kind == "fall" and not knowledge.audience.gm and (fallen is None or milestone.concealed):
        return None
    return {**mark_of(milestone), "text": f"{knowledge.name(fallen)} falls"} if fallen else mark_of(milestone)
