"""Major wounds, unconsciousness and death."""

from msgspec.structs import replace

from ...rules import Harm, Remember, TakeOut, Wound
from .body import full_hp
from .sheet import BrpFighter, BrpPlay

MAJOR = "major wound"
DYING = "dying"

# The slot that marks someone who has lain dying through the end of a round.
_LAST_ROUND = "last round"


def state_at(hp: int, hurt: bool) -> str:
    """Something so small that it has only 2 HP is awake until it is hurt."""
    return DYING if hp <= 0 else "unconscious" if hp <= 2 and hurt else ""


def inflict(play: BrpPlay, target: BrpFighter, wound: Wound) -> Wound:
    """Returns the wound as it is marked."""
    if 2 * wound.amount >= full_hp(target.sheet):
        wound = replace(wound, kind=MAJOR)
    play.apply(Harm(target.id, wound))
    if _LAST_ROUND in target.slots and target.out != DYING:
        # Pulled back and struck down again within one round: the count starts afresh.
        play.apply(Remember(target.id, _LAST_ROUND))
    return wound


def count_down_dying(play: BrpPlay, fighter: BrpFighter) -> None:
    """At the end of a round, death comes to whoever was already dying at the end of the one before."""
    marked = _LAST_ROUND in fighter.slots
    if marked or fighter.out == DYING:
        play.apply(Remember(fighter.id, _LAST_ROUND, None if marked else True))
    if fighter.out != DYING:
        return
    if marked:
        play.apply(TakeOut(fighter.id, "dead"))
        play.report(fighter, " dies.")
    else:
        play.report(fighter, " will die at the end of the next round without help.")
