"""The way that a token takes, and all that comes of walking it."""

from math import dist

from .draft import Draft
from .errors import Invalid
from .geometry import Place, Way, find_way
from .geometry.layout import corner_at
from .knowledge import is_concealed, known_ground
from .model import events as e
from .model.state import Combatant, Fight
from .model.values import Point
from .rules.impact import areas_entered, meet_areas
from .sight import update_sight

# A token that comes onto the board needs a way from one of this many of its nearest friends.
_FRIENDS_TRIED = 3


def players_way(draft: Draft, mover: Combatant, to: Point) -> Way:
    """Raises Invalid if the mover's side knows of none."""
    if draft.fight.board.bars_the_way:
        update_sight(draft)
    way = way_for(draft.fight, mover, to, by_player=True)
    if way is None:
        raise Invalid("to", "you know of no way that leads there.")
    return way


def walk(draft: Draft, mover: Combatant, to: Point, way: Way, *, explores: bool = True) -> None:
    """Moves a token along a way that ends with its corner at `to`, unless an area on it stops the token."""
    half = mover.size / 2
    if draft.fight.areas and (stopped := _cross_areas(draft, mover, way)):
        to, way = draft.combatant(mover.id).at or to, stopped
    draft.emit(e.Moved(mover.id, to, tuple([(x - half, y - half) for x, y in way[1:-1]])))
    if draft.fight.board.sight:
        update_sight(draft, (draft.combatant(mover.id), way) if explores else None)


def _cross_areas(draft: Draft, mover: Combatant, way: Way) -> Way:
    """Lets each work where the token enters it. Returns the way so far if one fells, holds or pushes the token."""
    id = mover.id
    for so_far, area in areas_entered(draft.play(), draft.fighter(id), way):
        here = corner_at(so_far[-1], mover.size)
        draft.emit(e.Moved(id, here))
        play = draft.play()
        meet_areas(play, play.fighter(id), [area])
        draft.apply(play.collect())
        now = draft.combatant(id)
        if (now.out and not mover.out) or (now.cannot_move and not mover.cannot_move) or now.at != here:
            return so_far
    return ()


def way_for(fight: Fight, mover: Combatant, to: Point, *, by_player: bool) -> Way | None:
    """The way of the token's middle. A player's keeps to the ground that the mover's side knows."""
    board, start = fight.board, mover.centre
    goal = to[0] + mover.size / 2, to[1] + mover.size / 2
    known = known_ground(board, mover.side) if by_player and board.bars_the_way else None
    if known is not None and not known.includes(*goal):
        return None
    if start is not None and (board.includes(*start) or not board.bars_the_way):
        return find_way(board, start, goal, mover.size, known=known)
    friends = _friends(fight, mover, goal)[:_FRIENDS_TRIED] if known else []
    return (
        (goal,) if not friends or any(find_way(board, each, goal, known=known) for each in friends) else None
    )


def _friends(fight: Fight, mover: Combatant, goal: Place) -> list[Place]:
    """Where the party stands, nearest first. Only those count whom every player sees."""
    found = [
        each.centre
        for each in fight.combatants.values()
        if each.side == mover.side
        and each.centre
        and fight.board.includes(*each.centre)
        and not is_concealed(fight, each)
    ]
    return sorted(found, key=lambda each: dist(each, goal))
