"""With the board's `reach` on, a blow by hand needs its target beside it, and a shot a clear line and its range.

Whoever is off the board is in reach of everyone.
"""

from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

from ..geometry import Approach, Body, Way, clear_line, distance, distance_round_walls, is_beside
from ..knowledge import known_ground
from ..model.board import METRES
from .fighter import Fighter

if TYPE_CHECKING:
    from .play import Play

# For a missile whose rules give it no range.
HOUSE_RANGE_M = 100
# Only this many of the nearest foes are compared by the way to them.
_FOES_COMPARED = 4


class Shot(NamedTuple):
    metres: float
    # The ruleset says itself what a target beyond `metres` means, so only walls stop the shot here.
    judged: bool = False
    # With no shot from where it stands, the shooter moves to get one.
    advance: bool = False


def _bodies(play: "Play[Any, Any]", actor: Fighter[Any], target: Fighter[Any]) -> tuple[Body, Body] | None:
    """None where the board has no say."""
    board = play.board
    if not (board.reach and actor.centre and target.centre):
        return None
    if not (board.includes(*actor.centre) and board.includes(*target.centre)):
        return None
    return Body(actor.centre, actor.size, actor.elevation), Body(target.centre, target.size, target.elevation)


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
    metres = distance(actor, target) * board.scale * METRES[board.unit]
    return (shot.judged or round(metres, 2) <= shot.metres) and clear_line(board, actor, target)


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
    (mover, goal), way = bodies, None
    if may_move and (shot is None or shot.advance):
        wanted = shot and shot._replace(judged=False)
        if _reaches(play, mover, goal, wanted):
            return True
        if way := _way_to(play, actor, mover, goal, wanted):
            play.walk(actor, way)
            mover = Body(way[-1], mover.size, mover.elevation)
    if _reaches(play, mover, goal, shot):
        return True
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
        for each in play.fighters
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
