"""Keeps a change from uncovering anything as a side effect. Only the GM's word does that."""

from collections.abc import Iterable

from msgspec.structs import replace

from ..draft import Draft
from ..knowledge import is_concealed, is_hiding, outline_of
from ..model import events as e
from ..model.board import Board, Rectangle
from ..model.state import Fight
from ..model.values import MAX_CELLS


def keep_concealed(draft: Draft, before: Fight, ids: Iterable[str]) -> None:
    """Hides those of `ids` who were concealed in `before`, and no longer are."""
    for id in ids:
        if is_concealed(before, before.combatants[id]) and not is_concealed(draft.fight, draft.combatant(id)):
            draft.emit(e.CombatantUpdated(id, hidden=True))


def keep_hiding(draft: Draft, before: Fight) -> None:
    """Hides those whom painted fog covered in `before`, and no longer does."""
    for id, was in before.combatants.items():
        if is_hiding(before, was) and not is_hiding(draft.fight, draft.combatant(id)):
            draft.emit(e.CombatantUpdated(id, hidden=True))


def is_reshaped(old: Board, new: Board) -> bool:
    return (old.map, old.columns, old.rows) != (new.map, new.columns, new.rows)


def keep_out_of_sight(draft: Draft, before: Fight) -> None:
    """Hides those whom a change of map has brought into sight."""
    old, new, combatants = before.board, draft.fight.board, draft.fight.combatants
    if old.sight and new.sight and old.map and old.map != new.map:
        ids = [id for id, was in before.combatants.items() if id in combatants and not was.hidden]
        keep_concealed(
            draft, before, [id for id in ids if not (combatants[id].playable or draft.is_played(id))]
        )


def fit_fog(draft: Draft, before: Fight) -> None:
    """After a change of board or map, makes the fog cover all that it covered before."""
    old, new = before.board, draft.fight.board
    if not old.fog:
        return
    same_picture = old.map is not None and new.map is not None and old.map.image == new.map.image
    if added := beyond_edges(old, new.columns, new.rows):
        draft.emit(e.FogPainted(tuple(added), True))
    # While the picture stays, the fog beyond the board's edge still has pixels to cover.
    if not same_picture and (stray := _stray(draft.fight.board)):
        untrimmed = draft.fight.board
        draft.emit(e.FogPainted(tuple(stray), False))
        for id, drawing in untrimmed.drawings.items():
            if outline_of(untrimmed, drawing) != outline_of(draft.fight.board, drawing):
                draft.emit(e.Drawn(id, replace(drawing, hidden=True)))
    keep_hiding(draft, before)


def beyond_edges(board: Board, columns: int, rows: int) -> list[Rectangle]:
    """The part of a larger area that lies beyond the board's right and bottom edges."""
    right = (board.columns, 0, columns - board.columns, rows)
    below = (0, board.rows, columns, rows - board.rows)
    return [each for each in (right, below) if each[2] > 0 and each[3] > 0]


def _stray(board: Board) -> list[Rectangle]:
    """Covers the fog beyond the board's edge, as far as any board can reach."""
    columns = max([edges[-1] for edges in board.fog.values()])
    return beyond_edges(board, min(columns, MAX_CELLS), min(max(board.fog) + 1, MAX_CELLS))
