"""Turns stored combatants into the typed fighters that rules read."""

from collections.abc import Callable, Iterable
from math import inf
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from ..evolve import apply_effect
from ..knowledge import is_concealed, is_hiding
from ..model.outcomes import Effect, Expend, Shift
from ..model.state import Combatant, Fight, Involvement
from .fighter import Fighter

if TYPE_CHECKING:
    from .rulebook import Rulebook

_FAR_AWAY = (inf, inf)

# Whom a rule can count. What the players see must not depend on anyone of whom they have had no sign.
OVERT: tuple[Involvement, ...] = ("overt",)
COVERT: tuple[Involvement, ...] = ("covert",)
IN_THE_FIGHT = OVERT + COVERT
EVERYONE: tuple[Involvement, ...] = (*IN_THE_FIGHT, "waiting")


class Scene:
    """One state of a fight. `after` gives the next, keeping the fighters that did not change."""

    def __init__(
        self, rulebook: "Rulebook", fight: Fight, is_played: Callable[[str], bool] = lambda _: False
    ) -> None:
        self.is_played = is_played
        self.ruleset = rulebook.ruleset
        self.options: Any = rulebook.options(fight.options)
        self.fight = fight
        self.rulebook = rulebook
        self._known: dict[str, tuple[Combatant, Fighter[Any]]] = {}
        self._among: dict[tuple[Involvement, ...], list[Fighter[Any]]] = {}
        self._foes: dict[str, tuple[list[Fighter[Any]], list[tuple[float, float]]]] = {}

    def after(self, fight: Fight) -> "Scene":
        if fight is self.fight:
            return self
        scene = Scene(self.rulebook, fight, self.is_played)
        if fight.board is self.fight.board:
            scene._known = self._known
            if fight.combatants is self.fight.combatants:
                scene._among, scene._foes = self._among, self._foes
        return scene

    def with_effects(self, effects: Iterable[Effect]) -> "Scene":
        """As it would be after the effects, with vitals derived again."""
        combatants = self.fight.combatants.copy()
        changed, turns = {}, self.fight.turns
        for effect in effects:
            if isinstance(effect, Expend):
                turns = turns and turns.after_using(effect.target, effect.kind, effect.amount)
            elif effect.target in combatants:
                changed[effect.target] = combatants[effect.target] = apply_effect(
                    combatants[effect.target], effect
                )
        for id, each in changed.items():
            combatants[id] = replace(
                each, vitals=self.rulebook.assess(self.fighter(each), self.fight.options)
            )
        if not changed and turns is self.fight.turns:
            return self
        return self.after(replace(self.fight, combatants=combatants, turns=turns))

    def with_shifts(self, shifts: Iterable[Shift]) -> "Scene":
        """A token's place has no bearing on its vitals."""
        combatants = self.fight.combatants
        moved = {each.target: apply_effect(combatants[each.target], each) for each in shifts}
        return self.after(replace(self.fight, combatants=combatants | moved)) if moved else self

    def fighters(self, among: tuple[Involvement, ...]) -> list[Fighter[Any]]:
        """Those in plain sight come first, so that one of them rolls for a side and the dice can be shown."""
        if among not in self._among:
            found = [
                self.fighter(each) for each in self.fight.combatants.values() if each.involvement in among
            ]
            self._among[among] = sorted(found, key=attrgetter("concealed"))
        return self._among[among]

    def foes_of(self, side: str) -> tuple[list[Fighter[Any]], list[tuple[float, float]]]:
        """Those of other sides who stand and are not concealed, and their centres.

        Sight binds only the sides that look: the GM's monsters find their foes where no player sees them.
        """
        if side not in self._foes:
            fight, seen = self.fight, self.fight.board.seen.get(side)
            found = [f for f in self.fighters(OVERT) if f.side != side and not f.out]
            if not fight.board.sight:
                found = [f for f in found if not f.concealed]
            elif seen and seen.eyes:
                found = [f for f in found if not is_concealed(fight, fight.combatants[f.id], [side])]
            else:
                found = [f for f in found if not is_hiding(fight, fight.combatants[f.id])]
            self._foes[side] = found, [foe.centre or _FAR_AWAY for foe in found]
        return self._foes[side]

    def fighter(self, combatant: Combatant) -> Fighter[Any]:
        known = self._known.get(combatant.id)
        if known is not None and known[0] is combatant:
            return known[1]
        at, half, rulebook = combatant.at, combatant.size / 2, self.rulebook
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
            is_concealed(self.fight, combatant),
            None if combatant.feat is None else rulebook.feat(combatant.feat),
            None if combatant.last_feat is None else rulebook.feat(combatant.last_feat),
            combatant.initiative,
            combatant.spent,
            combatant.elevation,
            combatant.playable or self.is_played(combatant.id),
        )
        self._known[combatant.id] = (combatant, fighter)
        return fighter
