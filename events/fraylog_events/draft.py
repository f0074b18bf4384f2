"""A decision in the making: the events so far, and the fight that they lead to."""

import hmac
from collections.abc import Container, Iterable, Sequence
from string import ascii_letters, digits
from typing import Any, Protocol

from .errors import Rejected
from .evolve import evolve
from .model import events as e
from .model.outcomes import Outcome, Rolled
from .model.state import Combatant, Fight, Phase
from .rules.fighter import Fighter
from .rules.play import Play, Roller
from .rules.rulebook import Rulebook
from .rules.scene import Scene

_WHEN = {
    "setup": "before the fight starts",
    "declare": "while feats are being declared",
    "resolve": "once initiative is rolled",
    "over": "after the fight has ended",
}


def no_such_combatant() -> Rejected:
    """The one answer for an id that is unknown and for one that is hidden."""
    return Rejected("not_found", "There is no such combatant.")


def wrong_phase(doing: str, phase: Phase) -> Rejected:
    return Rejected("wrong_phase", f"You cannot {doing} {_WHEN[phase]}.")


class Dice(Protocol):
    # Every roll so far, which a pause pins.
    thrown: list[Rolled]

    def roller(self, fight: Fight, pinned: Iterable[Rolled] = ()) -> Roller: ...


class Mint:
    """Short opaque ids: the `recorded` ones first, then hashes, so that a preview mints what its amend will."""

    def __init__(self, seed: bytes, occasion: object, recorded: Sequence[str] = ()) -> None:
        self.minted: list[str] = []
        self._seed = seed
        self._occasion = occasion
        self._recorded = recorded
        self._tries = 0

    def next(self, taken: Container[str]) -> str:
        count = len(self.minted)
        id = self._recorded[count] if count < len(self._recorded) else self._hash()
        while id in taken or id in self.minted:
            id = self._hash()
        self.minted.append(id)
        return id

    def _hash(self) -> str:
        self._tries += 1
        first, *rest = hmac.digest(self._seed, f"id|{self._occasion}|{self._tries}".encode(), "sha256")[:4]
        # A letter first: JavaScript reorders object keys that look like numbers.
        return ascii_letters[first % 52] + "".join([(ascii_letters + digits)[byte % 62] for byte in rest])


class Draft:
    def __init__(self, fight: Fight, rulebook: Rulebook, dice: Dice, mint: Mint) -> None:
        self.fight = fight
        self.rulebook = rulebook
        self.dice = dice
        self.mint = mint
        self.events: list[e.Event] = []
        self._scene: Scene | None = None

    def emit(self, event: e.FightEvent) -> None:
        self.events.append(event)
        self.fight = evolve(self.fight, event)

    def combatant(self, id: str) -> Combatant:
        combatant = self.fight.combatants.get(id)
        if combatant is None:
            raise no_such_combatant()
        return combatant

    def require(self, doing: str, *phases: Phase) -> None:
        if self.fight.phase not in phases:
            raise wrong_phase(doing, self.fight.phase)

    def scene(self) -> Scene:
        self._scene = self._scene.after(self.fight) if self._scene else Scene(self.rulebook, self.fight)
        return self._scene

    def fighter(self, id: str) -> Fighter[Any]:
        return self.scene().fighter(self.combatant(id))

    def play(self) -> Play[Any, Any]:
        return Play(self.scene(), self.dice.roller(self.fight))

    def apply(self, outcomes: tuple[Outcome, ...], *, by_gm: bool = False) -> None:
        """Records outcomes from outside anyone's turn, with all that follows from them."""
        if outcomes:
            before = self.fight
            self.emit(e.RulesApplied(outcomes, by_gm))
            self.reassess(before, affected_by(outcomes))

    def reassess(self, before: Fight, ids: Iterable[str]) -> None:
        """Derives the vitals of `ids` again, and lets the rules answer for those who have fallen since `before`."""
        fallen = []
        for id in ids:
            if id not in self.fight.combatants:
                continue
            vitals = self.rulebook.assess(self.fighter(id), self.fight.options)
            if vitals != self.fight.combatants[id].vitals:
                self.emit(e.Assessed(id, vitals))
            now = self.fight.combatants[id]
            if now.out and id in before.combatants and not before.combatants[id].out:
                self.emit(e.Fell(id, now.out, self.fight.conceals(now)))
                fallen.append(id)
        if fallen:
            self.after_fall([self.fighter(id) for id in fallen])

    def after_fall(self, fallen: Sequence[Fighter[Any]]) -> None:
        if self.fight.phase in ("declare", "resolve"):
            play = self.play()
            self.rulebook.ruleset.after_fall(play, fallen)
            self.apply(play.collect(fallen[0].id))


def affected_by(outcomes: Iterable[Outcome]) -> Iterable[str]:
    return {effect.target: None for outcome in outcomes for effect in outcome.effects}
