"""A rule's window on the fight: what it may look at, and how it rolls, asks and reports."""

from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from functools import cached_property
from itertools import repeat
from math import dist
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from ..dice import Roll
from ..model.board import METRES
from ..model.outcomes import (
    Answer,
    Check,
    Effect,
    Outcome,
    Pick,
    Private,
    Question,
    Remember,
    Result,
    Rolled,
    Share,
    Spend,
    Term,
    Who,
)
from ..model.state import Involvement
from .feat import Feat
from .fighter import Fighter
from .scene import IN_THE_FIGHT, OVERT, Scene

if TYPE_CHECKING:
    from .ruleset import Ruleset

S = TypeVar("S")
O = TypeVar("O")  # noqa: E741
T = TypeVar("T", bound=Hashable)


class Roller(Protocol):
    """Where values come from: keyed dice in a fight, random ones in a forecast, every case in turn for odds."""

    def roll(
        self,
        roll: Roll[T],
        roller: str,
        purpose: str,
        opponent: str,
        secret: bool,
        matters: Callable[[T], Hashable] | None,
    ) -> tuple[T, Rolled | None]: ...


def total(terms: Iterable[Term]) -> int:
    return sum([term.value for term in terms])


def private(text: str, *owners: Fighter[Any], otherwise: str = "") -> Private:
    """Words of a report that only those who may know the sheets of all `owners` get to read."""
    return Private(tuple([owner.id for owner in owners]), text, otherwise)


def _take_default(chooser: str, question: Question) -> Answer:
    return question.default


class Play(Generic[S, O]):
    """Everything here shows the fight as it was before the step: effects apply once all in the step have acted.

    A rule rolls, then records a `check`, then `apply`s effects, and ends each card with `report`.
    """

    def __init__(
        self,
        scene: Scene,
        roller: Roller,
        answer: Callable[[str, Question], Answer] = _take_default,
        among: tuple[Involvement, ...] = OVERT,
    ) -> None:
        self.ruleset: Ruleset[Any, Any] = scene.ruleset
        self.options: O = scene.options
        self._scene = scene
        self._fight = scene.fight
        self._roller = roller
        self._answer = answer
        self._among = among
        self._attempts: list[tuple[Fighter[S], Feat]] = []
        self._outcomes: list[Outcome] = []
        self._rolls: list[Rolled] = []
        self._checks: list[Check] = []
        self._effects: list[Effect] = []
        self._tallies: dict[tuple[str, str], int] = {}

    @property
    def round(self) -> int:
        return self._fight.position.round

    @property
    def fighters(self) -> list[Fighter[S]]:
        """Everyone who counts, standing or not: those in plain sight first, each in order of joining.

        Those who are not in the fight are left out. So are those of whom the players have had no sign, unless
        the rule runs for one of them.
        """
        return self._scene.fighters(self._among)

    def fighter(self, id: str) -> Fighter[S]:
        """The target of an `Aimed` feat is always there. Look up any other id with `find`."""
        return self._scene.fighter(self._fight.combatants[id])

    def find(self, id: str) -> Fighter[S] | None:
        return self.fighter(id) if id in self._fight.combatants else None

    def foes(self, actor: Fighter[S]) -> list[Fighter[S]]:
        """Standing fighters of other sides who are not concealed, nearest first."""
        found, centres = self._scene.foes_of(actor.side)
        if actor.centre is None:
            return found.copy()
        distances = list(map(dist, repeat(actor.centre), centres))
        return [found[place] for place in sorted(range(len(found)), key=distances.__getitem__)]

    def distance(self, one: Fighter[S], other: Fighter[S]) -> Fraction | None:
        """Metres between two tokens' middles, to the centimetre; None if either is off the board."""
        if one.centre is None or other.centre is None:
            return None
        board = self._fight.board
        return Fraction(round(dist(one.centre, other.centre) * board.scale * METRES[board.unit] * 100), 100)

    def has_acted(self, fighter: Fighter[S]) -> bool:
        """Whether the fighter's turn passed in an earlier step of this round."""
        return fighter.id in self._fight.acted

    def in_this_step(self, fighter: Fighter[S]) -> bool:
        return fighter.id in self._step

    @cached_property
    def _step(self) -> frozenset[str]:
        return frozenset(self._fight.next_step())

    def attempts(self) -> list[tuple[Fighter[S], Feat]]:
        """The feats attempted so far this round, this step's too, in order. Aborted ones are left out."""
        earlier = [self.find(id) for id, attempted in self._fight.acted.items() if attempted]
        return [(each, each.feat) for each in earlier if each and each.feat] + self._attempts

    def roll(
        self,
        roll: Roll[T],
        roller: Fighter[S],
        purpose: str,
        opponent: Fighter[S] | None = None,
        *,
        secret: bool = False,
        matters: Callable[[T], Hashable] | None = None,
    ) -> T:
        """Rolls for `roller`. The dice appear in the next `check`.

        `secret` hides dice that would give away the roller's sheet. `matters` makes odds quick: it maps a
        value to all that the effects and the result depend on, and one value of each kind is tried.
        """
        value, rolled = self._roller.roll(
            roll, roller.id, purpose, opponent.id if opponent else "", secret, matters
        )
        if rolled is not None:
            self._rolls.append(rolled)
        return value

    def pick(self, chooser: Fighter[S], question: Pick) -> str:
        """May pause the step, which later runs again from the top with the same dice."""
        answer = self._answer(chooser.id, question)
        assert isinstance(answer, str)
        return answer

    def share(self, chooser: Fighter[S], question: Share) -> dict[str, int]:
        """Like `pick`. Options that get nothing may be missing from the answer."""
        answer = self._answer(chooser.id, question)
        assert isinstance(answer, dict)
        return answer

    def modifiers(self, fighter: Fighter[S], check: str) -> list[Term]:
        """What the GM added to the fighter's next check of this kind, which this uses up."""
        held = self._fight.combatants[fighter.id].modifiers
        terms = [Term(m.label or "GM's modifier", m.value, fighter.id) for m in held if m.check == check]
        if terms:
            self._effects.append(Spend(fighter.id, check))
        return terms

    def check(
        self,
        name: str,
        terms: Iterable[Term] = (),
        against: Iterable[Term] = (),
        *,
        total: int | str = "",
        verdict: str = "",
    ) -> None:
        """Records a sum with the dice rolled since the last one. `name` and `verdict` are public."""
        self._checks.append(
            Check(name, tuple(terms), tuple(against), tuple(self._rolls), str(total), verdict)
        )
        self._rolls.clear()

    def apply(self, *effects: Effect) -> None:
        self._effects.extend(effects)

    def tally(self, fighter: Fighter[S], slot: str) -> int:
        """Counts one more in a slot, and returns the count this round, with earlier feats of this step in it.

        The slot holds [round, count].
        """
        counted_in, stored = fighter.slots.get(slot, (self.round, 0))
        count = self._tallies.get((fighter.id, slot), stored if counted_in == self.round else 0) + 1
        self._tallies[fighter.id, slot] = count
        self._effects.append(Remember(fighter.id, slot, [self.round, count]))
        return count

    def report(
        self,
        actor: Fighter[S],
        *words: str | Fighter[S] | Private,
        result: Result = "done",
        target: Fighter[S] | None = None,
    ) -> None:
        """Closes a card, with the checks and effects since the last. Its sentence starts with the actor's name.

        Plain words are public: put anything from a sheet, such as a weapon or a number, in `private`. With no
        words there is no card. A feat's first report is its result: "aborted" means that it was not attempted.
        """
        if self._rolls:
            self.check(self._rolls[0].key.purpose)
        says = [Who(word.id) if isinstance(word, Fighter) else word for word in words]
        phrase = (Who(actor.id), *says) if says else ()
        aim = target.id if target else None
        self._outcomes.append(
            Outcome(actor.id, phrase, result, aim, tuple(self._checks), tuple(self._effects))
        )
        self._checks.clear()
        self._effects.clear()

    def attempt(self, actor: Fighter[S], feat: Feat) -> tuple[Outcome, ...]:
        """For the engine: resolves one feat."""
        self._among = OVERT if self._fight.combatants[actor.id].involvement == "overt" else IN_THE_FIGHT
        try:
            feat.resolve(self, actor)
        finally:
            outcomes = self.collect(actor.id)
        if not outcomes or outcomes[0].result != "aborted":
            self._attempts.append((actor, feat))
        return outcomes

    def collect(self, actor: str = "") -> tuple[Outcome, ...]:
        """For the engine: all that was reported, and whatever was left unreported as a card-less outcome."""
        if self._rolls or self._checks or self._effects:
            self.report(Fighter(actor, "", self._scene.ruleset.sheet_type()))
        outcomes = tuple(self._outcomes)
        self._outcomes.clear()
        return outcomes
