"""Who is near and who is far, for choosing a target and a weapon."""

from collections.abc import Iterable
from math import dist, inf
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .fighter import Fighter
    from .play import Play

# Left to themselves, fighters with both kinds of weapon stop shooting at a foe this near.
_CLOSE_METRES = 3


def are_adjacent(one: "Fighter[Any]", other: "Fighter[Any]") -> bool:
    """Whether two tokens touch, at a side or a corner. Someone off the board is next to everyone."""
    if one.centre is None or other.centre is None:
        return True
    apart = max(
        abs(one.centre[0] - other.centre[0]),
        abs(one.centre[1] - other.centre[1]),
        abs(one.elevation - other.elevation),
    )
    return apart - (one.size + other.size) / 2 <= 0.5


def is_distant(play: "Play[Any, Any]", actor: "Fighter[Any]", foe: "Fighter[Any]") -> bool:
    """Whether someone who could either shoot or strike would shoot."""
    return not are_adjacent(actor, foe) and (play.distance(actor, foe) or 0) > _CLOSE_METRES


def nearest_first(actor: "Fighter[Any]", others: Iterable["Fighter[Any]"]) -> list["Fighter[Any]"]:
    here = actor.centre
    return sorted(others, key=lambda each: dist(here, each.centre) if here and each.centre else inf)


def friends_of(play: "Play[Any, Any]", actor: "Fighter[Any]") -> list["Fighter[Any]"]:
    """The actor, and then the rest of its side, standing or not, nearest first."""
    others = [each for each in play.fighters if each.side == actor.side and each.id != actor.id]
    return [actor, *nearest_first(actor, others)]
