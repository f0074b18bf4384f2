"""When a map is given another grid, all on the board keeps its place on the picture, so that nothing is uncovered."""

from collections.abc import Iterator
from math import ceil, dist, floor
from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from ..draft import Draft
from ..errors import Invalid
from ..geometry import Body, Place, clear_line, layout, places_near
from ..knowledge import is_hiding, outline_of
from ..model import commands as c
from ..model import events as e
from ..model.board import Board, Map, Rectangle
from ..model.state import Combatant, Fight
from ..model.values import MAX_CELLS, Point
from ..model.walls import MAX_RANGE, Light
from .concealing import beyond_edges, keep_hiding
from .walls import set_walls, walls_given

# A token looks this many cells far for a free one of the new grid, and otherwise stands between them.
_SEARCH_CELLS = 1.5
# An edge this near to a line of the grid lies on it.
_ROUNDING = 1e-9


class Alignment(NamedTuple):
    """Two placings of one picture."""

    old: Map
    new: Map

    @property
    def zoom(self) -> float:
        return self.old.cell_px / self.new.cell_px

    def carry(self, point: Point) -> Point:
        x, y = ((point[axis] - self.old.offset[axis]) * self.zoom + self.new.offset[axis] for axis in (0, 1))
        return min(max(x, -MAX_CELLS), MAX_CELLS), min(max(y, -MAX_CELLS), MAX_CELLS)


def alignment_between(old: Map | None, new: Map | None) -> Alignment | None:
    """None unless the same picture lies differently."""
    return Alignment(old, new) if old and new and old.image == new.image and old != new else None


def realign(draft: Draft, before: Fight, command: c.SetBoard, alignment: Alignment) -> None:
    """The draft's board has its new map and size already. Walls, doors or lights that the command gives are kept."""
    if before.areas:
        raise Invalid("map", "end the areas that lie on the board before you align it.")
    set_walls(draft, _with_walls_carried(command, before.board, alignment))
    if before.board.fog:
        draft.emit(e.FogPainted(((0, 0, MAX_CELLS, MAX_CELLS),), False))
        draft.emit(e.FogPainted(tuple(_carried_fog(before.board, draft.fight.board, alignment)), True))
    _carry_drawings(draft, before.board, alignment)
    _carry_tokens(draft, before, alignment)
    keep_hiding(draft, before)


def _with_walls_carried(command: c.SetBoard, board: Board, alignment: Alignment) -> c.SetBoard:
    carry = alignment.carry
    segments = [segment for numbers in board.walls.blocks.values() for segment in layout.listed(numbers)]
    carried = {
        "walls": tuple(tuple(map(carry, segment)) for segment in segments),
        "doors": tuple(replace(door, ends=tuple(map(carry, door.ends))) for door in board.doors.values()),
        "lights": tuple(
            Light(carry(light.at), min(light.range * alignment.zoom, MAX_RANGE))
            for light in board.lights.values()
        ),
    }
    own = {"walls": walls_given(command), "doors": command.doors, "lights": command.lights}
    return replace(command, **{name: each for name, each in carried.items() if own[name] is UNSET})


def _carried_fog(old: Board, new: Board, alignment: Alignment) -> Iterator[Rectangle]:
    """The cells on which covered pixels come to lie. Fog at the board's edge reaches the new edge too."""
    picture = alignment.old
    # A last pixel beyond the edge comes from rounding, and is as covered as the cell beside it.
    columns, rows = (
        ceil(start + (length_px - 1) / picture.cell_px)
        for start, length_px in zip(picture.offset, (picture.width_px, picture.height_px), strict=True)
    )
    strips = [
        (start, row, stop - start, 1)
        for row, edges in old.fog.items()
        for start, stop in zip(edges[::2], edges[1::2], strict=True)
    ]
    for x, y, width, height in (*strips, *beyond_edges(old, columns, rows)):
        (left, top), (right, bottom) = alignment.carry((x, y)), alignment.carry((x + width, y + height))
        left, top = (max(floor(edge + _ROUNDING), 0) if was else 0 for edge, was in ((left, x), (top, y)))
        right = max(ceil(right - _ROUNDING), new.columns if x + width >= old.columns else 0)
        bottom = max(ceil(bottom - _ROUNDING), new.rows if y + height >= old.rows else 0)
        if left < right and top < bottom:
            yield left, top, right - left, bottom - top


def _carry_drawings(draft: Draft, old: Board, alignment: Alignment) -> None:
    for id, drawing in old.drawings.items():
        moved = replace(drawing, points=tuple(layout.tidy(alignment.carry(each)) for each in drawing.points))
        shows_anew = outline_of(draft.fight.board, moved) and not outline_of(old, drawing)
        draft.emit(e.Drawn(id, replace(moved, hidden=True) if shows_anew else moved))


def _carry_tokens(draft: Draft, before: Fight, alignment: Alignment) -> None:
    taken: list[Body] = []
    for token in before.combatants.values():
        if token.centre is not None:
            place = _place_for(
                draft.fight, token, alignment.carry(token.centre), taken, is_hiding(before, token)
            )
            taken.append(Body(place, token.size))
            if (corner := _corner(place, token)) != token.at:
                draft.emit(e.Moved(token.id, corner))


def _place_for(fight: Fight, token: Combatant, centre: Place, taken: list[Body], hiding: bool) -> Place:
    """The nearest free cell that is on the same side of every wall, and of the fog's edge."""
    near = [each for each in taken if dist(each.centre, centre) < each.size + token.size + _SEARCH_CELLS]
    for place in places_near(fight.board, centre, token.size, _SEARCH_CELLS):
        if (
            all(dist(each.centre, place) > (each.size + token.size) / 2 - 0.01 for each in near)
            and is_hiding(fight, replace(token, at=_corner(place, token))) == hiding
            and clear_line(fight.board, Body(centre), Body(place), by_hand=True)
        ):
            return place
    return centre


def _corner(centre: Place, token: Combatant) -> Point:
    x, y = (max(round(each - token.size / 2, 3), -MAX_CELLS) for each in centre)
    return layout.tidy((x, y))
