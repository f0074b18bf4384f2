"""Tokens, map, fog and drawings."""

from ..draft import Draft
from ..errors import Rejected
from ..model import commands as c
from ..model import events as e
from ..model.values import given
from .concealing import fit_fog, keep_concealed

MAX_DRAWINGS = 500
MAX_FOG_ROWS_PAINTED = 20_000


def move(draft: Draft, command: c.Move) -> None:
    before = draft.fight
    draft.emit(e.Moved(draft.combatant(command.combatant).id, command.to))
    if command.to is None:
        keep_concealed(draft, before, [command.combatant])


def face(draft: Draft, command: c.Face) -> None:
    draft.emit(e.Faced(draft.combatant(command.combatant).id, command.facing))


def set_board(draft: Draft, command: c.SetBoard) -> None:
    before = draft.fight
    draft.emit(e.BoardSet(**given(command)))
    fit_fog(draft, before)


def paint_fog(draft: Draft, command: c.PaintFog) -> None:
    event = e.FogPainted(command.rectangles, command.cover)
    strokes = [each for each in (*draft.events, event) if isinstance(each, e.FogPainted)]
    if sum(height for stroke in strokes for *_, height in stroke.rectangles) > MAX_FOG_ROWS_PAINTED:
        raise Rejected(
            "too_large", f"One stroke of fog can span at most {MAX_FOG_ROWS_PAINTED:,} rows in all."
        )
    draft.emit(event)


def draw(draft: Draft, command: c.Draw) -> None:
    drawings = draft.fight.board.drawings
    if len(drawings) >= MAX_DRAWINGS:
        raise Rejected("too_large", f"A board can hold at most {MAX_DRAWINGS} drawings. Erase some first.")
    draft.emit(e.Drawn(draft.mint.next(drawings), command.drawing))


def no_such_drawing() -> Rejected:
    return Rejected("not_found", "There is no such drawing.")


def erase(draft: Draft, command: c.Erase) -> None:
    if command.drawing in draft.fight.areas:
        draft.emit(e.AreaEnded(command.drawing))
        return
    if command.drawing not in draft.fight.board.drawings:
        raise no_such_drawing()
    draft.emit(e.Drawn(command.drawing, None))
