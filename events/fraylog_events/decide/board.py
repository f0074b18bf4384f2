"""The map, fog and drawings."""

from msgspec.structs import replace

from ..draft import Draft
from ..errors import Invalid, Rejected
from ..model import commands as c
from ..model import events as e
from ..model.values import MAX_CELLS, given
from ..sight import forget_all
from .aligning import alignment_between, realign
from .concealing import fit_fog, is_reshaped
from .walls import set_walls

MAX_DRAWINGS = 500
MAX_FOG_ROWS_PAINTED = 20_000
MAX_FOG_STRIPS = 100_000


def set_board(draft: Draft, command: c.SetBoard) -> None:
    before = draft.fight.board
    fields = {name: value for name, value in given(command).items() if name in e.BoardSet.__struct_fields__}
    after = replace(before, **fields)
    if before.fine_fog and is_reshaped(before, after):
        _coarsen_fog(draft)
    fogged = draft.fight
    draft.emit(e.BoardSet(**fields))
    if alignment := alignment_between(before.map, after.map):
        realign(draft, fogged, command, alignment)
    else:
        set_walls(draft, command)
        fit_fog(draft, fogged)
    if before.map != after.map:
        forget_all(draft)


def _coarsen_fog(draft: Draft) -> None:
    from ..geometry.arrays.fog import cells_under

    fine_fog = draft.fight.board.fine_fog
    draft.emit(e.FogPainted(tuple(cells_under(fine_fog)), True))
    draft.emit(e.FineFogChanged(dict.fromkeys(fine_fog, "")))


def lift_room(draft: Draft, command: c.LiftRoom) -> None:
    from ..geometry.arrays import fog

    cells, fine = fog.lift_room(draft.fight.board, command.at)
    if not (cells or fine):
        raise Invalid("at", "there is no fog in that room.")
    # The fine fog comes first, so that nothing behind a wall is in the open even between the two.
    draft.emit(e.FineFogChanged(fine))
    draft.emit(e.FogPainted(tuple(cells), False))


def paint_fog(draft: Draft, command: c.PaintFog) -> None:
    event = e.FogPainted(command.rectangles, command.cover)
    strokes = [each for each in (*draft.events, event) if isinstance(each, e.FogPainted)]
    if sum(height for stroke in strokes for *_, height in stroke.rectangles) > MAX_FOG_ROWS_PAINTED:
        raise Rejected(
            "too_large", f"One stroke of fog can span at most {MAX_FOG_ROWS_PAINTED:,} rows in all."
        )
    before = _count_strips(draft)
    draft.emit(event)
    if _count_strips(draft) > max(before, MAX_FOG_STRIPS):
        raise Rejected("too_large", f"Fog can lie in at most {MAX_FOG_STRIPS:,} separate strips of cells.")
    if fine_fog := draft.fight.board.fine_fog:
        from ..geometry.arrays.fog import without_cells

        draft.emit(e.FineFogChanged(without_cells(fine_fog, command.rectangles)))


def _count_strips(draft: Draft) -> int:
    return sum(map(len, draft.fight.board.fog.values())) // 2


def draw(draft: Draft, command: c.Draw) -> None:
    drawings = draft.fight.board.drawings
    if len(drawings) >= MAX_DRAWINGS:
        raise Rejected("too_large", f"A board can hold at most {MAX_DRAWINGS} drawings. Erase some first.")
    draft.emit(e.Drawn(draft.mint.next(drawings), command.drawing))


def no_such_drawing() -> Rejected:
    return Rejected("not_found", "There is no such drawing.")


def move_drawing(draft: Draft, command: c.MoveDrawing) -> None:
    drawing, (right, down) = draft.fight.board.drawings.get(command.drawing), command.by
    if drawing is None:
        raise no_such_drawing()
    points = tuple([(round(x + right, 3), round(y + down, 3)) for x, y in drawing.points])
    if any(abs(cells) > MAX_CELLS for point in points for cells in point):
        raise Invalid("by", "that would take the drawing far off the board.")
    draft.emit(e.Drawn(command.drawing, replace(drawing, points=points)))


def erase(draft: Draft, command: c.Erase) -> None:
    if command.drawing in draft.fight.areas:
        draft.emit(e.AreaEnded(command.drawing))
        return
    if command.drawing not in draft.fight.board.drawings:
        raise no_such_drawing()
    draft.emit(e.Drawn(command.drawing, None))
