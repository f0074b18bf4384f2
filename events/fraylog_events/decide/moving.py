"""Moving tokens. The GM puts them anywhere; a player's must find a way."""

from itertools import islice
from math import dist

from ..draft import Draft
from ..errors import Invalid, Rejected
from ..geometry import Place, Way, find_way
from ..geometry.measure import along
from ..knowledge import is_concealed, known_ground
from ..model import commands as c
from ..model import events as e
from ..model.state import Combatant, Fight
from ..model.values import Point
from .concealing import keep_concealed
from .sight import update_sight

# A token that comes onto the board needs a way from one of this many of its nearest friends.
_FRIENDS_TRIED = 3
_CELLS_TRIED_FOR_AREAS = 100


def move(draft: Draft, command: c.Move) -> None:
    before, mover = draft.fight, draft.combatant(command.combatant)
    emitted = len(draft.events)
    if command.by_player and before.board.bars_the_way:
        _walk(draft, mover, command.to)
    else:
        draft.emit(e.Moved(mover.id, command.to))
        if command.to is None:
            keep_concealed(draft, before, [mover.id])
    if before.areas:
        moves = [each for each in draft.events[emitted:] if isinstance(each, e.Moved)]
        draft.enter_areas(mover.id, _passed(mover, moves) if command.by_player else ())


def _passed(mover: Combatant, moves: list[e.Moved]) -> list[Place]:
    """The middles that a token passes, a cell apart."""
    corners = [
        each for each in (mover.at, *[point for move in moves for point in (*move.via, move.to)]) if each
    ]
    way = tuple([(x + mover.size / 2, y + mover.size / 2) for x, y in corners])
    return list(islice(along(way, 1), _CELLS_TRIED_FOR_AREAS))


def face(draft: Draft, command: c.Face) -> None:
    draft.emit(e.Faced(draft.combatant(command.combatant).id, command.facing))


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


def _walk(draft: Draft, mover: Combatant, to: Point | None) -> None:
    if to is None:
        raise Rejected("forbidden", "On this map, only the GM can take a token off the board.")
    update_sight(draft)
    way = way_for(draft.fight, mover, to, by_player=True)
    if way is None:
        raise Invalid("to", "you know of no way that leads there.")
    half = mover.size / 2
    draft.emit(e.Moved(mover.id, to, tuple((x - half, y - half) for x, y in way[1:-1])))
    update_sight(draft, (draft.combatant(mover.id), way))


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
