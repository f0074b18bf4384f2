"""One of a forecast's fights: the usual draft, without the work whose results nobody would read."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, Literal, TypeVar

from ..dice import Roll
from ..draft import Draft, Mint
from ..model.outcomes import Check, Outcome, Private, Result, Term
from ..model.state import Combatant, Involvement
from ..rules.fighter import Fighter
from ..rules.play import Play
from ..rules.scene import OVERT, Scene
from .dice import RandomDice

T = TypeVar("T", bound=Hashable)

# A feat that makes a check and reports nothing still leaves an outcome.
_A_CHECK = Check("")


class Rehearsal(Draft):
    """All start from one scene, and so share what it has worked out.

    Everyone is in plain sight and nobody reads the cards. Leaving out that work saves about 7% of a forecast.
    """

    def __init__(self, opening: Scene, dice: RandomDice) -> None:
        super().__init__(opening.fight, opening.rulebook, dice, Mint(b"", ""))
        self._scene = opening
        self._random = dice

    def play(self, among: tuple[Involvement, ...] = OVERT) -> Play[Any, Any]:
        if self.prompts.pause:
            # The dice of a paused step are matched up by what the cards record.
            return super().play(among)
        return _Wordless(self.scene(), self._random, None, among)

    def is_unseen(self, combatant: Combatant) -> bool:
        return False

    def _note_contact(self, outcome: Outcome) -> None:
        """Nobody is left to bring in."""


class _Wordless(Play[Any, Any]):
    """Its cards have results and effects, but no sentences and no sums."""

    _roller: RandomDice

    def roll(
        self,
        roll: Roll[T],
        roller: Fighter[Any],
        purpose: str,
        opponent: Fighter[Any] | None = None,
        *,
        secret: bool = False,
        matters: Callable[[T], Hashable] | None = None,
        name: str = "",
        for_side: bool = False,
    ) -> T:
        return roll.throw(self._roller.draw)

    def check(
        self,
        name: str,
        terms: Iterable[Term] = (),
        against: Iterable[Term] = (),
        *,
        total: int | str = "",
        verdict: str = "",
        note: str = "",
    ) -> None:
        self._checks.append(_A_CHECK)

    def report(
        self,
        actor: Fighter[Any],
        *words: str | Fighter[Any] | Private,
        result: Result = "done",
        target: Fighter[Any] | None = None,
        form: Literal["card", "secret"] = "card",
    ) -> None:
        aim = target.id if target else None
        self.reported.append(Outcome(actor.id, (), result, aim, (), tuple(self._effects), form))
        self._checks.clear()
        self._effects.clear()
