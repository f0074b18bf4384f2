"""The patch between two states, at a cost that follows what changed and not the size of the fight."""

from collections.abc import Mapping
from itertools import compress
from operator import is_not
from typing import Any, TypeVar

from msgspec.structs import replace

from ..knowledge import Audience, Knowledge
from ..model.state import Combatant, Fight, Table
from ..model.values import named_in
from .combatant import show_place
from .patch import diff
from .view import Parts, show, view

K = TypeVar("K")


class Change:
    """Finds once, for all audiences, which parts of a view can differ. Only those are then shown and compared."""

    __slots__ = ("_after", "_before", "_edited", "_moves", "_parts", "only_moves")

    def __init__(self, old_table: Table, old: Fight, new_table: Table, new: Fight) -> None:
        self._before, self._after = (old_table, old), (new_table, new)
        self._parts: Parts | None = None
        # Tokens that moved in plain sight and are otherwise as they were: every audience gets the same.
        self._moves: dict[str, dict[str, Any]] = {}
        self._edited: list[str] = []
        for id in _changed_combatants(old.combatants, new.combatants):
            was, now = old.combatants.get(id), new.combatants.get(id)
            if (
                was
                and now
                and replace(was, at=now.at) == now
                and not (old.conceals(was) or new.conceals(now))
            ):
                self._moves[id] = {"at": show_place(now)}
            else:
                self._edited.append(id)
        self.only_moves = (
            not self._edited and old_table is new_table and replace(old, combatants=new.combatants) == new
        )

    def patch(self, was: Audience, now: Audience) -> dict[str, Any]:
        """For a viewer who was in one audience and is now in another, or the same."""
        if was is not now and was != now:
            return diff(view(*self._before, was), view(*self._after, now))
        if self.only_moves:
            return {"combatants": self._moves} if self._moves else {}
        parts = self._parts = self._parts or self._find_parts()
        changes = diff(show(Knowledge(*self._before, was), parts), show(Knowledge(*self._after, now), parts))
        if self._moves:
            changes["combatants"] = self._moves | changes.get("combatants", {})
        return changes

    def _find_parts(self) -> Parts:
        (old_table, old), (new_table, new) = self._before, self._after
        fog_rows = _differing(old.board.fog, new.board.fog)
        drawings = _differing(old.board.drawings, new.board.drawings)
        if rows := set(fog_rows):
            drawings += [
                id for id, each in new.board.drawings.items() if any(y // 1 in rows for _, y in each.points)
            ]
        combatants = [*self._edited, *_differing(old_table.control, new_table.control)]
        if old.phase != new.phase:
            combatants += new.combatants
        elif fog_rows:
            combatants += [
                id for id, each in new.combatants.items() if old.conceals(each) != new.conceals(each)
            ]
        # Whether someone is in sight also shows in the feats that name them.
        if doubtful := {
            id for id in combatants if not (_in_plain_sight(old, id) and _in_plain_sight(new, id))
        }:
            combatants += [
                id
                for id, each in new.combatants.items()
                for feat in (each.feat, each.last_feat, each.requested_feat)
                if feat and not doubtful.isdisjoint(named_in(feat))
            ]
        return Parts(
            dict.fromkeys(combatants), _differing(old_table.seats, new_table.seats), fog_rows, drawings
        )


def _changed_combatants(old: Mapping[str, Combatant], new: Mapping[str, Combatant]) -> list[str]:
    """Whoever is the same object in the same place is passed over without a step of Python."""
    if old is new or len(old) != len(new):
        return _differing(old, new)
    changed = []
    for old_id, id in compress(zip(old, new, strict=True), map(is_not, old.values(), new.values())):
        if old_id != id:
            return _differing(old, new)
        if old[id] != new[id]:
            changed.append(id)
    return changed


def _differing(old: Mapping[K, object], new: Mapping[K, object]) -> list[K]:
    if old is new:
        return []
    try:
        if len(old) == len(new):
            return [key for key, value in new.items() if value is not old[key] and value != old[key]]
    except KeyError:
        pass
    return [key for key in {**old, **new} if old.get(key) != new.get(key)]


def _in_plain_sight(fight: Fight, id: str) -> bool:
    return id in fight.combatants and not fight.conceals(fight.combatants[id])
