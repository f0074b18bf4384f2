"""With the board's `reach` on, a blow by hand needs its target beside it, and a shot a clear line and its range.

Whoever is off the board is in reach of everyone.
"""

from functools import partial
from itertools import pairwise
from math import inf
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from ..geometry import (
    Approach,
    Body,
    Cover,
    Place,
    Way,
    cover,
    distance,
    distance_round_walls,
    places_near,
)
from ..geometry.approach import is_level
from ..geometry.measure import between, squares_between
from ..knowledge import known_ground
from ..model.board import METRES, Board
from .fighter import Fighter
from .gaps import ANY_LINE, Gap, reaches
from .gaps import Shot as Shot

if TYPE_CHECKING:
    from .play import Play

# For a missile whose rules give it no range.
HOUSE_RANGE_M = 100
# Only this many of the nearest foes are compared by the way to them.
_FOES_COMPARED = 4
# A longer way is looked at in this many steps.
_MOST_STEPS = 100


def has_line(play: "Play[Any, Any]", actor: Fighter[Any], target: Fighter[Any]) -> bool:
    """Whether no wall or closed door is between the two."""
    return in_reach(play, actor, target, ANY_LINE)


def in_reach(
    play: "Play[Any, Any]", actor: Fighter[Any], target: Fighter[Any], shot: Shot | None = None
) -> bool:
    """Whether a blow by hand, or else this shot, gets to the target from where the actor stands."""
    gap = play.gaps.between(actor, target)
    return gap is None or gap.is_reached(shot)


def cells_apart(play: "Play[Any, Any]", actor: Fighter[Any], target: Fighter[Any]) -> float | None:
    """1 for neighbours, and round the walls if there is no clear line. None where the board has no say."""
    gap = play.gaps.between(actor, target)
    return gap.cells() if gap else None


def cover_from(play: "Play[Any, Any]", origin: Fighter[Any] | Place, target: Fighter[Any]) -> Cover:
    """What walls give the target against a fighter, or against something that spreads from a point."""
    if not (play.board.reach and play.board.has_walls and target.centre):
        return "none"
    if not isinstance(origin, Fighter):
        return cover(play.board, Body(origin, 0.1), Body(target.centre, target.size))
    gap = play.gaps.between(origin, target)
    return cover(play.board, gap.actor, gap.target) if gap else "none"


def way_until_it_leaves(
    play: "Play[Any, Any]", guard: Fighter[Any], shot: Shot | None, mover: Fighter[Any], way: Way
) -> Way:
    """The way up to the last place in the guard's reach before the mover leaves that; empty if it never does."""
    gap = play.gaps.between(guard, mover)
    if gap is None:
        return ()
    work_out = partial(_until_it_leaves, play.board, gap.actor, shot, gap.target, way)
    return play.gaps.way((gap, shot, way), work_out)


def _until_it_leaves(board: Board, post: Body, shot: Shot | None, body: Body, way: Way) -> Way:
    radius = (shot.metres / (board.scale * METRES[board.unit]) if shot else 1) + (post.size + body.size) / 2
    for axis in (0, 1):
        ends = [place[axis] - post.centre[axis] for place in way]
        if min(ends) > radius or max(ends) < -radius:
            return ()
    last: Way = way[:1] if reaches(board, post, replace(body, centre=way[0]), shot) else ()
    for leg, (start, stop) in enumerate(pairwise(way), 1):
        steps = min(max(1, round(squares_between(start, stop))), _MOST_STEPS)
        for step in range(1, steps + 1):
            place = between(start, stop, step / steps)
            if place != way[-1]:
                place = next(iter(places_near(board, place, body.size, 0.75)), place)
            if reaches(board, post, replace(body, centre=place), shot):
                last = (*way[:leg], place)
            elif last:
                return last
    return ()


def way_into_reach(
    play: "Play[Any, Any]", actor: Fighter[Any], target: Fighter[Any], shot: Shot | None
) -> Way | None:
    """As far as the actor's movement goes. None if it need not move, or cannot."""
    if shot and not shot.advance:
        return None
    gap, wanted = play.gaps.between(actor, target), shot and replace(shot, judged=False)
    return None if gap is None or gap.is_reached(wanted) else _way_to(play, actor, gap, wanted)


def get_at(
    play: "Play[Any, Any]",
    actor: Fighter[Any],
    target: Fighter[Any],
    shot: Shot | None,
    *,
    may_move: bool = True,
) -> bool:
    """Moves the actor if it must, and returns whether it can strike. If not, that has been reported."""
    gap = play.gaps.between(actor, target)
    if gap is None:
        return True
    is_there = gap.is_reached(shot)
    if is_there and not (shot and shot.judged):
        return True
    if way := way_into_reach(play, actor, target, shot) if may_move else None:
        play.walk(actor, way)
        is_there = reaches(play.board, replace(gap.actor, centre=way[-1]), gap.target, shot)
    if is_there:
        return True
    shot = None if shot and shot.by_hand else shot
    # The card has no target: an attack that never arrives draws nobody into the fight, and shows no unseen attacker.
    if not shot and not is_level(gap.actor, gap.target):
        where = "above" if target.elevation > actor.elevation else "below"
        play.report(actor, " cannot reach ", target, f", who is too far {where}.", result="aborted")
    elif way:
        ending = ", but has no shot yet." if shot else ", but cannot reach them yet."
        play.report(actor, " moves towards ", target, ending, result="aborted")
    elif shot and has_line(play, actor, target):
        play.report(actor, " holds fire: ", target, " is out of range.", result="aborted")
    else:
        play.report(
            actor, " has no clear shot at " if shot else " cannot reach ", target, ".", result="aborted"
        )
    return False


def _way_to(play: "Play[Any, Any]", actor: Fighter[Any], gap: Gap, shot: Shot | None) -> Way | None:
    board, speed, mover, target = play.board, play.movement_left(actor), gap.actor, gap.target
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

    def work_out() -> Way:
        approach = Approach(board, mover, target, speed, [*others, target], known)
        arriving = (
            approach.until(lambda body: reaches(board, body, target, shot)) if shot else approach.beside()
        )
        return arriving or approach.nearer() or ()

    return play.gaps.way((gap, shot, speed, known and actor.side, frozenset(others)), work_out) or None


def level_first(play: "Play[Any, Any]", actor: Fighter[Any], foes: list[Fighter[Any]]) -> list[Fighter[Any]]:
    """For an actor with nothing to shoot, puts last those who are too high or too low for a blow."""
    if play.ranges(actor) or any(each.range for each in actor.sheet.named_attacks):
        return foes
    return sorted(
        foes,
        key=lambda foe: bool((gap := play.gaps.between(actor, foe)) and not is_level(gap.actor, gap.target)),
    )


def by_way(play: "Play[Any, Any]", actor: Fighter[Any], foes: list[Fighter[Any]]) -> list[Fighter[Any]]:
    """Of `foes`, which come nearest first, moves to the front the one who is nearest round the walls."""
    if len(foes) < 2 or has_line(play, actor, foes[0]):
        return foes
    best, shortest = 0, inf
    for place, foe in enumerate(foes[:_FOES_COMPARED]):
        gap = play.gaps.between(actor, foe)
        if gap is None or distance(gap.actor, gap.target) >= shortest:
            break
        if (length := distance_round_walls(play.board, gap.actor, gap.target)) < shortest:
            best, shortest = place, length
    return [foes[best], *foes[:best], *foes[best + 1 :]]
