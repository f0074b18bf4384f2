"""Moving tokens. The GM puts them anywhere; a player's must find a way."""

from ..draft import Draft
from ..errors import Rejected
from ..model import commands as c
from ..model import events as e
from ..walking import players_way, walk
from .concealing import keep_concealed


def move(draft: Draft, command: c.Move) -> None:
    before, mover, to = draft.fight, draft.combatant(command.combatant), command.to
    if command.by_player and to is not None and (before.board.bars_the_way or before.areas):
        walk(draft, mover, to, players_way(draft, mover, to))
        return
    if command.by_player and before.board.bars_the_way:
        raise Rejected("forbidden", "On this map, only the GM can take a token off the board.")
    draft.emit(e.Moved(mover.id, to))
    if to is None:
        keep_concealed(draft, before, [mover.id])
    elif before.areas:
        draft.enter_areas(mover.id, ())


def face(draft: Draft, command: c.Face) -> None:
    draft.emit(e.Faced(draft.combatant(command.combatant).id, command.facing))
