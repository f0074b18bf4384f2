"""The patch between two states: the difference of their views."""

from collections.abc import Mapping
from itertools import compress
from operator import is_not
from typing import Any

from msgspec.structs import replace

from ..knowledge import Audience, Knowledge, is_concealed, is_hiding
from ..model.state import Fight, Table
from .board import show_board
from .combatant import show_place, show_whereabouts
from .patch import apply_patch, diff
from .view import view_without_board

# A table has the GM, the public and a few sides of players.
_AUDIENCES_KEPT = 8


class LatestViews:
    """Each audience's latest view, less its board. With it, the next patch takes one view and not two."""

    __slots__ = ("_views",)

    def __init__(self) -> None:
        self._views: dict[Audience, tuple[Table, Fight, Mapping[str, Any]]] = {}

    def find(self, table: Table, fight: Fight, audience: Audience) -> Mapping[str, Any] | None:
        kept = self._views.get(audience)
        return kept[2] if kept and kept[0] is table and kept[1] is fight else None

    def keep(self, table: Table, fight: Fight, audience: Audience, view: Mapping[str, Any]) -> None:
        if audience not in self._views and len(self._views) >= _AUDIENCES_KEPT:
            self._views.clear()
        self._views[audience] = table, fight, view


class Change:
    __slots__ = ("_after", "_before", "_latest", "_moves")

    def __init__(
        self, old_table: Table, old: Fight, new_table: Table, new: Fight, latest: LatestViews | None = None
    ) -> None:
        """Changes that follow on from each other share `latest`."""
        self._before, self._after = (old_table, old), (new_table, new)
        self._latest = latest or LatestViews()
        self._moves = _open_moves(old, new) if old_table is new_table else None

    def patch(self, was: Audience, now: Audience) -> dict[str, Any]:
        """For a viewer who was in one audience and is now in another, or the same."""
        same_audience = was is now or was == now
        if self._moves is not None and same_audience:
            return self._followed(now, {"combatants": self._moves} if self._moves else {})
        before, after = Knowledge(*self._before, was), Knowledge(*self._after, now)
        walks = _walks_in_sight(before, after) if same_audience and after.fight.board.sight else None
        changes = self._between(before, after) if walks is None else self._followed(now, walks)
        # A shortcut: with 500 long drawings, a wound's patch takes 0.3 ms this way, and 1 ms, or 40 under fog, without.
        if same_audience and before.fight.board is after.fight.board:
            return changes
        return changes | diff({"board": show_board(before)}, {"board": show_board(after)})

    def _between(self, before: Knowledge, after: Knowledge) -> dict[str, Any]:
        old = self._latest.find(*self._before, before.audience) or view_without_board(before)
        new = view_without_board(after)
        self._latest.keep(*self._after, after.audience, new)
        return diff(old, new)

    def _followed(self, audience: Audience, changes: dict[str, Any]) -> dict[str, Any]:
        """Brings the audience's latest view up to date with changes that a shortcut has found."""
        if old := self._latest.find(*self._before, audience):
            self._latest.keep(*self._after, audience, apply_patch(old, changes))
        return changes


def _walks_in_sight(before: Knowledge, after: Knowledge) -> dict[str, Any] | None:
    """The changes outside the board, if only tokens and sight have moved, and nobody has come into view or left it.

    A shortcut: with sight and 26 combatants, this takes a fifth of the time of two views.
    """
    old, new = before.fight, after.fight
    was, now = old.combatants, new.combatants
    same = replace(old, combatants=now, board=new.board, once_exposed=new.once_exposed) == new
    if not same or before.table is not after.table or new.areas or list(was) != list(now):
        return None
    if replace(old.board, seen=new.board.seen) != new.board:
        return None
    places = {}
    for first, second in zip(was.values(), now.values(), strict=True):
        if first is not second and replace(first, at=second.at, via=second.via) != second:
            return None
        seen = after.sees(second)
        if is_concealed(old, first) != is_concealed(new, second) or before.sees(first) != seen:
            return None
        if seen and (first is not second or first.via):
            places[second.id] = diff(show_whereabouts(before, first), show_whereabouts(after, second))
    moved = {id: changes for id, changes in places.items() if changes}
    return {"combatants": moved} if moved else {}


def open_move(old: Fight, new: Fight, id: str) -> dict[str, Any] | None:
    """The change in everyone's view of a combatant, if all that it did was to move straight and in plain sight."""
    first, second = old.combatants.get(id), new.combatants.get(id)
    if first is None or second is None or first.via or second.via or first.at == second.at:
        return None
    if new.board.sight or is_hiding(old, first) or is_hiding(new, second):
        return None
    return {"at": show_place(second)}


def _open_moves(old: Fight, new: Fight) -> dict[str, Any] | None:
    """The new places, if the two fights differ only in where some tokens stand that everyone sees in both.

    A shortcut: most entries are such moves, and with 20 combatants this takes 4 µs where two views take 230.
    """
    was, now = old.combatants, new.combatants
    if len(was) != len(now) or replace(old, combatants=now) != new:
        return None
    moves = {}
    for first, second in compress(
        zip(was.values(), now.values(), strict=True), map(is_not, was.values(), now.values())
    ):
        if replace(first, at=second.at) != second or not (move := open_move(old, new, second.id)):
            return None
        moves[second.id] = move
    return moves
