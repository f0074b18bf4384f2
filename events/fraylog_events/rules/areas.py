"""Areas on the board: where one lies, whom it catches, and pushes."""

from math import atan2, cos, dist, sin
from typing import TYPE_CHECKING, Any, Literal, TypeAlias
from zlib import crc32

from .. import geometry
from ..geometry import Area, Body, Place, Shape, Way
from ..geometry.measure import along
from ..model.board import METRES, Board
from ..model.conditions import Impact, LastingArea
from ..model.outcomes import Cover, Shift
from .fighter import Fighter

if TYPE_CHECKING:
    from .play import Play

LengthUnit: TypeAlias = Literal["m", "ft", "cells"]

# The slot that counts, for one lasting area, how often it has met a fighter this round.
_MET = "area:"
# A long way is looked at in about this many steps.
_MOST_STEPS = 400


def in_cells(play: "Play[Any, Any]", length: float, unit: LengthUnit) -> float:
    board = play.board
    return length if unit == "cells" else length * METRES[unit] / (board.scale * METRES[board.unit])


def in_metres(play: "Play[Any, Any]", length: float, unit: LengthUnit) -> float:
    return in_cells(play, length, unit) / in_cells(play, 1, "m")


def is_within(play: "Play[Any, Any]", actor: Fighter[Any], other: Fighter[Any], cells: float) -> bool:
    """Measured as between two tokens of one cell that stand at the rims. With 0 cells, any distance will do."""
    if not cells or actor.centre is None or other.centre is None:
        return True
    bodies = Body(actor.centre, actor.size, actor.elevation), Body(other.centre, other.size, other.elevation)
    return geometry.apart(play.board, *bodies) <= cells + 0.5


def place(
    play: "Play[Any, Any]", actor: Fighter[Any], shape: Shape, size: float, aim: Place, reach: float
) -> Area | None:
    """A circle or a cube falls short at a wall, or at `reach` cells. None where it has nowhere to start."""
    start, centred = actor.centre, shape in ("circle", "cube")
    if start is None:
        return Area(shape, aim, aim, size) if centred else None
    if centred:
        if reach and dist(start, aim) > reach + actor.size / 2:
            aim = _towards(start, aim, reach + (actor.size - 1) / 2)
        return Area(shape, start, geometry.slide(play.board, start, aim), size)
    # It starts in the cell of a large token that is nearest to its aim.
    rim = max(0, actor.size - 1) / 2
    return Area(shape, _towards(start, aim, rim), _towards(start, aim, rim + size), size)


def caught(play: "Play[Any, Any]", area: Area) -> list[Fighter[Any]]:
    """Everyone who is there, hidden or not, and in the fight or not."""
    near = play.bodies(near=(area.source, area.extent))
    return [play.fighter(id) for id in geometry.caught(play.board, area, near)]


def leave_on_board(
    play: "Play[Any, Any]",
    giver: Fighter[Any],
    area: Area,
    name: str,
    impact: Impact,
    rounds: int,
    tied_to: str = "",
) -> LastingArea:
    # The id says nothing of the giver, nor of how many areas there are.
    id = f"area{crc32(f'{giver.id}|{play.round}|{area}'.encode()):08x}"
    outlines = [tuple(geometry.outline(board, area)) for board in (play.board, Board())]
    lasting = LastingArea(
        id,
        name,
        giver.id,
        area.shape,
        area.origin,
        area.aim,
        area.size,
        impact,
        play.round + rounds,
        outlines[0],
        outlines[1],
        tied_to,
        area.width,
    )
    play.apply(Cover(giver.id, lasting))
    return lasting


def shape_of(lasting: LastingArea) -> Area:
    return Area(lasting.shape, lasting.origin, lasting.aim, lasting.size, lasting.width)


def meets_first(play: "Play[Any, Any]", fighter: Fighter[Any], lasting: LastingArea) -> bool:
    """In a fight, a lasting area works on each fighter once a round."""
    if not play.round:
        return True
    slot = _MET + lasting.id
    return fighter.slots.get(slot, (None,))[0] != play.round and play.tally(fighter, slot) == 1


def steps_along(board: Board, way: Way, size: float) -> list[Way]:
    """The way up to each place on it at which a token could stop, from its start to its end."""
    spacing = max(0.5, sum(map(dist, way, way[1:])) / _MOST_STEPS)
    steps = {way[0]: way[:1]}
    for leg in range(1, len(way)):
        for point in along(way[leg - 1 : leg + 1], spacing):
            near = geometry.places_near(board, point, size, 0.75)[:1]
            spot = near[0] if near and geometry.slide(board, point, near[0]) == near[0] else point
            steps.setdefault(spot, (*way[:leg], spot))
    return [*steps.values(), way]


def push(play: "Play[Any, Any]", target: Fighter[Any], origin: Place, cells: float) -> bool:
    """Moves a token straight away from `origin`, or towards it, as far as walls allow. Returns whether it moved."""
    start, board = target.centre, play.board
    if start is None or dist(start, origin) < 0.01:
        return False
    apart = dist(start, origin)
    cells = min(max(cells, -apart), board.columns + board.rows)
    taken = [body for id, body in play.bodies(seen_only=True).items() if id != target.id]
    stop = geometry.slide(board, start, _towards(origin, start, apart + cells), target.size / 2 - 0.01)
    # Where that place is taken or off the board, the token ends a cell sooner.
    for short in range(round(dist(start, stop))):
        for spot in geometry.places_near(board, _towards(stop, start, short), target.size, 0.75)[:1]:
            free = all(dist(spot, body.centre) >= (target.size + body.size) / 2 - 0.01 for body in taken)
            if free and spot != start and geometry.slide(board, start, spot) == spot:
                x, y = [round(each - target.size / 2, 3) for each in spot]
                play.apply(
                    Shift(target.id, (int(x) if x.is_integer() else x, int(y) if y.is_integer() else y))
                )
                return True
    return False


def _towards(start: Place, goal: Place, length: float) -> Place:
    heading = atan2(goal[1] - start[1], goal[0] - start[0])
    return round(start[0] + cos(heading) * length, 6), round(start[1] + sin(heading) * length, 6)
