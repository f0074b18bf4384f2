"""Turns stored combatants into the typed fighters that rules read."""

from math import inf
from typing import TYPE_CHECKING, Any

from ..model.state import Combatant, Fight
from .fighter import Fighter

if TYPE_CHECKING:
    from .rulebook import Rulebook

_FAR_AWAY = (inf, inf)


class Scene:
    """One state of a fight. `after` gives the next, keeping the fighters that did not change."""

    def __init__(self, rulebook: "Rulebook", fight: Fight) -> None:
        self.ruleset = rulebook.ruleset
        self.options: Any = rulebook.options(fight.options)
        self.fight = fight
        self._rulebook = rulebook
        self._known: dict[str, tuple[Combatant, Fighter[Any]]] = {}
        self._all: list[Fighter[Any]] | None = None
        self._foes: dict[str, tuple[list[Fighter[Any]], list[tuple[float, float]]]] = {}

    def after(self, fight: Fight) -> "Scene":
        if fight is self.fight:
            return self
        scene = Scene(self._rulebook, fight)
        if fight.board.fog is self.fight.board.fog:
            scene._known = self._known
        return scene

    def fighters(self) -> list[Fighter[Any]]:
        if self._all is None:
            self._all = [self.fighter(each) for each in self.fight.combatants.values()]
        return self._all

    def foes_of(self, side: str) -> tuple[list[Fighter[Any]], list[tuple[float, float]]]:
        """Those of other sides who stand and are not concealed, and their centres."""
        if side not in self._foes:
            found = [f for f in self.fighters() if f.side != side and not f.out and not f.concealed]
            self._foes[side] = found, [foe.centre or _FAR_AWAY for foe in found]
        return self._foes[side]

    def fighter(self, combatant: Combatant) -> Fighter[Any]:
        known = self._known.get(combatant.id)
        if known is not None and known[0] is combatant:
            return known[1]
        at, half, rulebook = combatant.at, combatant.size / 2, self._rulebook
        fighter = Fighter(
            combatant.id,
            combatant.side,
            rulebook.sheet(combatant.sheet),
            combatant.wounds,
            combatant.conditions,
            combatant.slots,
            combatant.vitals.stats,
            combatant.out,
            None if at is None else (at[0] + half, at[1] + half),
            combatant.size,
            combatant.facing,
            self.fight.conceals(combatant),
            None if combatant.feat is None else rulebook.feat(combatant.feat),
            None if combatant.last_feat is None else rulebook.feat(combatant.last_feat),
            combatant.initiative,
        )
        self._known[combatant.id] = (combatant, fighter)
        return fighter
