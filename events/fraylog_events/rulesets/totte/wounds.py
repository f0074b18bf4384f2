"""What pain points do to a fighter."""

from functools import lru_cache

from ...rules import Wound
from .options import TotteOptions
from .sheet import TotteFighter

LETHAL = 5
# No result is worse than this, so wounds and grips are recorded with no more.
DEVASTATING = 6
BLEEDING = "bleeding"

_CLOSED = "closed wound"
_SEVERITIES = ("grazing", "light", "moderate", "serious", "critical", "lethal", "devastating")


def cost(points: int, options: TotteOptions) -> int:
    """The penalty for one result of pain or grip points."""
    return _costs(options)[min(max(points, 0), 4)]


def pain(fighter: TotteFighter, options: TotteOptions) -> int:
    """The penalty from all wounds."""
    costs, penalty = _costs(options), 0
    for wound in fighter.wounds:
        penalty += costs[wound.amount if wound.amount < 4 else 4]
    return penalty


def _costs(options: TotteOptions) -> tuple[int, ...]:
    return 0, 1, options.moderate_penalty, 4, options.critical_penalty


def open_wound(points: int) -> Wound:
    return Wound(points, "open wound", (BLEEDING,))


def closed_wound(points: int) -> Wound:
    return Wound(points, _CLOSED)


def out_by_wounds(fighter: TotteFighter) -> str:
    """Why the fighter's wounds take it out, if they do."""
    grave = [wound for wound in fighter.wounds if wound.amount >= LETHAL]
    if not grave:
        return ""
    if any(wound.amount >= DEVASTATING for wound in grave):
        return "dead"
    return "senseless" if all(wound.kind == _CLOSED for wound in grave) else "dying"


@lru_cache(maxsize=256)
def describe(wound: Wound) -> str:
    if wound.amount == 0:
        return "bruise" if wound.kind == _CLOSED else "graze"
    return f"{_SEVERITIES[min(wound.amount, DEVASTATING)]} {wound.kind.removeprefix('open ')}"
