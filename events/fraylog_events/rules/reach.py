"""With the board's `reach` on, a blow by hand needs its target beside it, and a shot a clear line and its range.

Whoever is off the board is in reach of everyone.
"""

from itertools import pairwise
from math import inf
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from ..geometry import (
    Approach,
    Body,
    Cover,
    Place,
    Way,
    apart,
    clear_line,
    cover,
    distance,
    distance_round_walls,
    is_beside,
    places_near,
)
from ..geometry.measure import between, squares_between
from ..knowledge import known_ground
from ..model.board import METRES
from .fighter import Fighter

if TYPE_CHECKING:
    from .play import Play

# For a missile whose rules give it no range.
HOUSE_RANGE_M = 100
# Only this many of the nearest foes are compared by the way to them.
_FOES_COMPARED = 4
# A longer way is looked at in this many steps.
_MOST_STEPS = 100


class Shot(Struct, frozen=True):
    metres: float
    # The ruleset says itself what a target beyond `metres` means, so only walls stop the shot here.
    judged: bool = False
    # With no shot from where it stands, the shooter moves to get one.
    advance: bool = False
    # It is measured in whole cells between the nearest cells of the two tokens, and not between their middles.
    by_cells: bool = False
    # It is a blow with a long reach, and the cards call it no shot.
    by_hand: bool = False


def _bodies(play: "Play[Any, Any]", actor: Fighter[Any], target: Fighter[Any]) -> tuple[Body, Body] | None:
    """None where the board has no say."""
    board, here, there = play.board, actor.centre, target.centre
    if not (
        board.reach
        and here
        and there
        and board.includes(here[0], here[1])
        and board.includes(there[0], there[1])
    ):
        return None
    return Body(here, actor.size, actor.elevation), Body(there, target.size, target.elevation)


def has_line(play: "Play[Any, Any]", actor: Fighter[Any], target: Fighter[Any]) -> bool:
    """Whether no wall or closed door is between the two."""
    bodies = _bodies(play, actor, target)
    return bodies is None or clear_line(play.board, *bodies)


def in_reach(
    play: "Play[Any, Any]", actor: Fighter[Any], target: Fighter[Any], shot: Shot | None = None
) -> bool:
    """Whether a blow by hand, or else this shot, gets to the target from where the actor stands."""
    bodies = _bodies(play, actor, target)
    return bodies is None or _reaches(play, *bodies, shot)


def _reaches(play: "Play[Any, Any]", actor: Body, target: Body, shot: Shot | None) -> bool:
    board = play.board
    if shot is None:
        return is_beside(board, actor, target)
    cell = board.scale * METRES[board.unit]
    if shot.by_cells:
        is_near = apart(board, actor, target) <= shot.metres / cell + 0.5
    else:
        is_near = round(distance(actor, target) * cell, 2) <= shot.metres
    return (shot.judged or is_near) and clear_line(board, actor, target)


def cells_apart(play: "Play[Any, Any]", actor: Fighter[Any], target: Fighter[Any]) -> float | None:
    """1 for neighbours, and round the walls if there is no clear line. None where the board has no say."""
    bodies = _bodies(play, actor, target)
    if bodies is None:
        return None
    detour = distance_round_walls(play.board, *bodies) - distance(*bodies) if play.board.has_walls else 0
    return apart(play.board, *bodies) + detour


def cover_from(play: "Play[Any, Any]", origin: Fighter[Any] | Place, target: Fighter[Any]) -> Cover:
    """What walls give the target against a fighter, or against something that spreads from a point."""
    if not (play.board.reach and play.board.has_walls and target.centre):
        return "none"
    if not isinstance(origin, Fighter):
        return cover(play.board, Body(origin, 0.1), Body(target.centre, target.size))
    bodies = _bodies(play, origin, target)
    return cover(play.board, *bodies) if bodies else "none"


def way_until_it_leaves(
    play: "Play[Any, Any]", guard: Fighter[Any], shot: Shot | None, mover: Fighter[Any], way: Way
) -> Way:
    """The way up to the last place in the guard's reach before the mover leaves that; empty if it never does."""
    bodies = _bodies(play, guard, mover)
    if bodies is None:
        return ()
    (post, body), board = bodies, play.board
    radius = (shot.metres / (board.scale * METRES[board.unit]) if shot else 1) + (post.size + body.size) / 2
    for axis in (0, 1):
        ends = [place[axis] - post.centre[axis] for place in way]
        if min(ends) > radius or max(ends) < -radius:
            return ()
    last: Way = way[:1] if _reaches(play, post, replace(body, centre=way[0]), shot) else ()
    for leg, (start, stop) in enumerate(pairwise(way), 1):
        steps = min(max(1, round(squares_between(start, stop))), _MOST_STEPS)
        for step in range(1, steps + 1):
            place = between(start, stop, step / steps)
            if place != way[-1]:
                place = next(iter(places_near(board, place, body.size, 0.75)), place)
            if _reaches(play, post, replace(body, centre=place), shot):
                last = (*way[:leg], place)
            elif last:
                return last
    return ()


def way_into_reach(
    play: "Play[Any, Any]", actor: Fighter[Any], target: Fighter[Any], shot: Shot | None
) -> Way | None:
    """As far as the actor's movement goes. None if it need not move, or cannot."""
    bodies, wanted = _bodies(play, actor, target), shot and replace(shot, judged=False)
    if bodies is None or (shot and not shot.advance) or _reaches(play, *bodies, wanted):
        return None
    return _way_to(play, actor, *bodies, wanted)


def get_at(
    play: "Play[Any, Any]",
    actor: Fighter[Any],
    target: Fighter[Any],
    shot: Shot | None,
    *,
    may_move: bool = True,
) -> bool:
    """Moves the actor if it must, and returns whether it can strike. If not, that has been reported."""
    bodies = _bodies(play, actor, target)
    if bodies is None:
        return True
    mover, goal = bodies
    is_there = _reaches(play, mover, goal, shot)
    if is_there and not (shot and shot.judged):
        return True
    if way := way_into_reach(play, actor, target, shot) if may_move else None:
        play.walk(actor, way)
        is_there = _reaches(play, replace(mover, centre=way[-1]), goal, shot)
    if is_there:
        return True
    shot = None if shot and shot.by_hand else shot
    # The card has no target: an attack that never arrives draws nobody into the fight, and shows no unseen attacker.
    if way:
        ending = ", but has no shot yet." if shot else ", but cannot reach them yet."
        play.report(actor, " moves towards ", target, ending, result="aborted")
    elif shot and has_line(play, actor, target):
        play.report(actor, " holds fire: ", target, " is out of range.", result="aborted")
    else:
        play.report(
            actor, " has no clear shot at " if shot else " cannot reach ", target, ".", result="aborted"
        )
    return False


def _way_to(
    play: "Play[Any, Any]", actor: Fighter[Any], mover: Body, target: Body, shot: Shot | None
) -> Way | None:
    board, speed = play.board, play.movement_left(actor)
    if speed <= 0:
        return None
    # Someone in plain sight must not give away an unseen token by stepping round it.
    others = [
        Body(each.centre, each.size, each.elevation)
        for each in play.around(mover.centre, speed + mover.size)
        if each.centre and not each.out and each.id != actor.id and (actor.concealed or not each.concealed)
    ]
    seen = board.seen.get(actor.side) if board.sight else None
    known = known_ground(board, actor.side) if seen and seen.eyes else None
    approach = Approach(board, mover, target, speed, [*others, target], known)
    arriving = approach.until(lambda body: _reaches(play, body, target, shot)) if shot else approach.beside()
    return arriving or approach.nearer()


def by_way(play: "Play[Any, Any]", actor: Fighter[Any], foes: list[Fighter[Any]]) -> list[Fighter[Any]]:
    """Of `foes`, which come nearest first, moves to the front the one who is nearest round the walls."""
    if len(foes) < 2 or has_line(play, actor, foes[0]):
        return foes
    best, shortest = 0, inf
    for place, foe in enumerate(foes[:_FOES_COMPARED]):
        bodies = _bodies(play, actor, foe)
        if bodies is None or distance(*bodies) >= shortest:
            break
        if (length := distance_round_walls(play.board, *bodies)) < shortest:
            best, shortest = place, length
    return [foes[best], *foes[:best], *foes[best + 1 :]]
