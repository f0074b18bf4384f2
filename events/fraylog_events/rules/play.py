"""A rule's window on the fight: what it may look at, and how it rolls, asks and reports."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import cached_property
from itertools import compress, repeat
from math import dist, hypot, inf
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Generic, Literal, Protocol, TypeVar

from msgspec.structs import replace

from ..dice import Roll
from ..geometry import Body, Place, Way, walked
from ..geometry.layout import corner_at
from ..knowledge import is_flushed_out, is_hiding
from ..model.board import METRES
from ..model.chapters import shown_round
from ..model.conditions import LastingArea
from ..model.outcomes import (
    FOR_SIDE,
    Afflict,
    Answer,
    Check,
    Condition,
    Effect,
    Heal,
    Outcome,
    Pick,
    Private,
    Question,
    Remember,
    Result,
    Rolled,
    Share,
    Shift,
    Spend,
    Term,
    Who,
)
from ..model.state import Involvement
from ..model.turns import MOVE
from .feat import Feat
from .fighter import Fighter
from .reach import by_way, has_line, level_first
from .scene import EVERYONE, IN_THE_FIGHT, OVERT, Scene
from .turns import Cost

if TYPE_CHECKING:
    from .attacks import Stage
    from .ruleset import Ruleset

S = TypeVar("S")
O = TypeVar("O")  # noqa: E741
T = TypeVar("T", bound=Hashable)

_id_of = attrgetter("id")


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
        name: str,
    ) -> tuple[T, Rolled | None]: ...


def total(terms: Iterable[Term]) -> int:
    added = 0
    for term in terms:
        added += term.value
    return added


def private(text: str, *owners: Fighter[Any], otherwise: str = "") -> Private:
    """Words of a report that only those who may know the sheets of all `owners` get to read."""
    return Private(tuple(map(_id_of, owners)), text, otherwise)


class Play(Generic[S, O]):
    """Everything here shows the fight as it was before the step: effects apply once all in the step have acted.

    A rule rolls, then records a `check`, then `apply`s effects, and ends each card with `report`.
    """

    def __init__(
        self,
        scene: Scene,
        roller: Roller,
        answer: Callable[[str, Question], Answer] | None = None,
        among: tuple[Involvement, ...] = OVERT,
        focus: str = "",
    ) -> None:
        self.ruleset: Ruleset[Any, Any] = scene.rulebook.ruleset
        self.rulebook = scene.rulebook
        self.options: O = scene.options
        self.board = scene.fight.board
        self.gaps = scene.gaps
        self._scene = scene
        self._fight = scene.fight
        self._roller = roller
        self._answer = answer
        # Where this is false every question gets its default, so a rule need not work out the other options.
        self.asks = answer is not None
        self._among = among
        self._focus = focus
        self._attempts: list[tuple[Fighter[S], Feat]] = []
        # The cards of the feat or rule in hand, and how many of them `catch_up` has taken in.
        self.reported: list[Outcome] = []
        self._caught_up = 0
        self._rolls: list[Rolled] = []
        # The purpose of the first of those, which names their check if the rule makes none.
        self._unchecked = ""
        # It sets the rolls of a feat's later stages apart, so that no blow of a routine takes another's dice.
        self._stage = ""
        self._checks: list[Check] = []
        self._effects: list[Effect] = []
        self._tallies: dict[tuple[str, str], int] = {}
        self._healed: dict[str, int] = {}
        self._added: dict[tuple[str, str], list[Term]] = {}
        self._actor = ""
        # The walks of the feat in hand, and their length in cells.
        self._walks: list[Shift] = []
        self._walked = 0.0

    @property
    def round(self) -> int:
        """From 1 in each fight, and 0 outside one."""
        return shown_round(self._fight.position.round)

    @property
    def areas(self) -> Collection[LastingArea]:
        return self._fight.areas.values()

    @property
    def kept_conditions(self) -> tuple[Condition, ...]:
        return self._fight.kept_conditions

    def bodies(self, *, seen_only: bool = False, near: tuple[Place, float] | None = None) -> dict[str, Body]:
        """Every token on the board, in the fight or not. `near` cuts them down as `around` does."""
        lineup = self._scene.lineup(EVERYONE)
        fighters = lineup.around(*near) if near else lineup.fighters
        return {
            f.id: Body(f.centre, f.size, f.elevation)
            for f in fighters
            if f.centre and not (seen_only and f.concealed)
        }

    def bearers(self) -> list[Fighter[S]]:
        """Everyone who has a condition, in the fight or not."""
        return [self._scene.fighter(each) for each in self._fight.combatants.values() if each.conditions]

    def of_interest(self, targets: list[Fighter[S]]) -> list[Fighter[S]]:
        """Of targets that have no bearing on each other, odds need only the one that they are about."""
        return [each for each in targets if each.id == self._focus] if self._focus else targets

    @property
    def fighters(self) -> list[Fighter[S]]:
        """Everyone who counts, standing or not: those in plain sight first, each in order of joining.

        Those who are not in the fight are left out. So are those of whom the players have had no sign, unless
        the rule runs for one of them.
        """
        return self._scene.lineup(self._among).fighters

    def around(self, place: Place, cells: float, *, off_board: bool = False) -> list[Fighter[S]]:
        """A quick first cut of `fighters`: all whose tokens come within so many cells of a place, and a few more.

        With `off_board`, those who have no token on the board are among them.
        """
        return self._scene.lineup(self._among).around(place, cells, off_board)

    def greatest(self, field: str) -> Any:
        """The greatest number that any of `fighters` has in this field of its sheet, or else 0.

        It is kept, so a rule can learn at no cost that it need not look through a large fight.
        """
        lineup = self._scene.lineup(self._among)
        if field not in lineup.greatest:
            lineup.greatest[field] = max([getattr(each.sheet, field) for each in lineup.fighters], default=0)
        return lineup.greatest[field]

    def fighter(self, id: str) -> Fighter[S]:
        """The target of an `Aimed` feat is always there. Look up any other id with `find`."""
        return self._scene.fighter(self._fight.combatants[id])

    def find(self, id: str) -> Fighter[S] | None:
        combatant = self._fight.combatants.get(id)
        return None if combatant is None else self._scene.fighter(combatant)

    def foes(self, actor: Fighter[S]) -> list[Fighter[S]]:
        """Standing fighters of other sides who are not concealed, nearest first, and with `reach` round the walls."""
        fighters, places, distances = self._foes(actor)
        foes = [fighters[places[each]] for each in sorted(range(len(places)), key=distances.__getitem__)]
        if foes and foes[0].elevation != actor.elevation:
            foes = level_first(self, actor, foes)
        return by_way(self, actor, foes) if self.board.reach and self.board.has_walls else foes

    def nearest_foe(self, actor: Fighter[S]) -> Fighter[S] | None:
        """The first of `foes`."""
        fighters, places, distances = self._foes(actor)
        nearest = fighters[places[distances.index(min(distances))]] if places else None
        if nearest and (
            nearest.elevation != actor.elevation
            or (self.board.has_walls and not has_line(self, actor, nearest))
        ):
            return self.foes(actor)[0]
        return nearest

    def _foes(self, actor: Fighter[S]) -> tuple[list[Fighter[S]], list[int], list[float]]:
        """The overt lineup, and the place in it and the distance of each of the actor's foes."""
        lineup = self._scene.lineup(OVERT)
        places, centres = self._scene.foes_of(actor.side, lineup)
        distances = list(map(dist, repeat(actor.centre), centres)) if actor.centre else [0.0] * len(places)
        return lineup.fighters, places, distances

    def distance(self, one: Fighter[S], other: Fighter[S]) -> Fraction | None:
        """Metres between two tokens' middles, to the centimetre; None if either is off the board."""
        if one.centre is None or other.centre is None:
            return None
        board = self._fight.board
        cells = hypot(dist(one.centre, other.centre), one.elevation - other.elevation)
        return Fraction(round(cells * board.scale * METRES[board.unit] * 100), 100)

    def ranges(self, fighter: Fighter[S]) -> tuple[float, ...]:
        """The metres at which the range bands of the fighter's own missile end."""
        return self._fight.combatants[fighter.id].vitals.ranges

    def movement_left(self, actor: Fighter[S]) -> float:
        """The cells that the actor can still move as part of its feat."""
        return (self.left(actor, MOVE) if self.is_turn_of(actor) else self.speed(actor)) - self._walked

    def speed(self, fighter: Fighter[S]) -> float:
        """In cells a round."""
        speed = self._fight.speed_of(self._fight.combatants[fighter.id])
        return self.ruleset.speed if speed is None else speed

    def is_turn_of(self, fighter: Fighter[S]) -> bool:
        turns = self._fight.turns
        return turns is not None and turns.is_open(fighter.id)

    def left(self, fighter: Fighter[S], kind: str) -> float:
        """Turn by turn: how much of a kind of action, or of MOVE, the fighter has until its next turn begins."""
        return self._fight.left_to(self._fight.combatants[fighter.id], kind)

    def can_pay(self, fighter: Fighter[S], cost: Cost) -> bool:
        return not cost.kind or self.left(fighter, cost.kind) >= cost.amount

    def is_hiding(self, fighter: Fighter[S]) -> bool:
        """Whether the GM conceals the fighter, as opposed to its being merely out of the players' sight."""
        return fighter.concealed and is_hiding(self._fight, self._fight.combatants[fighter.id])

    def walk(self, actor: Fighter[S], way: Way) -> None:
        """Moves the actor with its next report. Unlike other effects this shows at once, to the whole step, so that
        two who close in on each other meet, and no two take one place."""
        *via, to = [corner_at(each, actor.size) for each in way[1:]]
        shift = Shift(
            actor.id, to, tuple(via), hides=is_flushed_out(self._fight, self._fight.combatants[actor.id], to)
        )
        self._effects.append(shift)
        self._walks.append(shift)
        self._walked += walked(self.board, way)
        self._show(self._scene.with_shifts([shift]))

    def has_acted(self, fighter: Fighter[S]) -> bool:
        """Whether the fighter's turn passed in an earlier step of this round."""
        return fighter.id in self._fight.acted

    def in_this_step(self, fighter: Fighter[S]) -> bool:
        return fighter.id in self._step

    @cached_property
    def _step(self) -> frozenset[str]:
        return frozenset(self._fight.next_step())

    def attempts(self, on: Fighter[S] | None = None) -> list[tuple[Fighter[S], Feat]]:
        """The feats attempted so far this round, this step's too, in order. Aborted ones are left out.

        With `on`, so are many that are aimed at someone else, which is quicker in a large fight.
        """
        acted, combatants = self._fight.acted, self._fight.combatants
        earlier = [
            self._scene.fighter(each)
            for each in map(combatants.get, compress(acted, acted.values()))
            if each and each.feat and (not on or each.feat.get("target") == on.id or each.feat.get("targets"))
        ]
        return [(each, each.feat) for each in earlier if each.feat] + self._attempts

    def roll(
        self,
        roll: Roll[T],
        roller: Fighter[S],
        purpose: str,
        opponent: Fighter[S] | None = None,
        *,
        secret: bool = False,
        matters: Callable[[T], Hashable] | None = None,
        name: str = "",
        for_side: bool = False,
    ) -> T:
        """Rolls for `roller`. The dice appear in the next `check`.

        `secret` hides dice that would give away the roller's sheet. `matters` makes odds quick: it maps a
        value to all that the effects and the result depend on, and one value of each kind is tried.
        Someone who rolls real dice is asked for `name`, or else for `purpose`. A roll `for_side` keeps its dice
        whichever member makes it.
        """
        against = opponent.id if opponent else ""
        # The covert roll apart, so that they use up none of the dice that players will see.
        if for_side and self._fight.combatants[roller.id].involvement == "overt":
            against = FOR_SIDE + roller.side
        value, rolled = self._roller.roll(
            roll, roller.id, purpose + self._stage, against, secret, matters, name or purpose
        )
        if rolled is not None:
            self._unchecked = self._unchecked if self._rolls else purpose
            self._rolls.append(rolled)
        return value

    def pick(self, chooser: Fighter[S], question: Pick) -> str:
        """May pause the step, which later runs again from the top with the same dice."""
        answer = self._answer(chooser.id, question) if self._answer else question.default
        assert isinstance(answer, str)
        return answer

    def share(self, chooser: Fighter[S], question: Share) -> dict[str, int]:
        """Like `pick`. Options that get nothing may be missing from the answer."""
        answer = self._answer(chooser.id, question) if self._answer else question.default
        assert isinstance(answer, dict)
        return answer

    def modifiers(self, fighter: Fighter[S], check: str) -> list[Term]:
        """What conditions add to this kind of check, and what the GM added to the next one, which this uses up."""
        held = self._fight.combatants[fighter.id].modifiers
        if not (held or fighter.conditions or self._added):
            return []
        terms = [Term(m.label or "GM's modifier", m.value, fighter.id) for m in held if m.check == check]
        if terms:
            self._effects.append(Spend(fighter.id, check))
        for condition in fighter.conditions:
            owner = fighter.id if fighter.concealed else None
            terms += [Term(condition.name, m.value, owner) for m in condition.modifiers if m.check == check]
        return terms + self._added.get((fighter.id, check), []) if self._added else terms

    @contextmanager
    def adding(self, fighter: Fighter[S], check: str, terms: list[Term]) -> Iterator[None]:
        """Inside this, `modifiers` gives these terms as well."""
        self._added[fighter.id, check] = terms
        try:
            yield
        finally:
            self._added.clear()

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
        """Records a sum with the dice rolled since the last one. `name`, `verdict` and `note` are public."""
        self._checks.append(
            Check(name, tuple(terms), tuple(against), tuple(self._rolls), str(total), verdict, note)
        )
        self._rolls.clear()

    def apply(self, *effects: Effect) -> None:
        for effect in effects:
            self._effects.append(self._timed(effect) if type(effect) is Afflict else effect)

    def _timed(self, effect: Afflict) -> Afflict:
        """A condition that can end with the round lasts at least through its bearer's next turn."""
        id, condition = effect.target, effect.condition
        if not (condition.rounds or condition.save):
            return effect
        if turns := self._fight.turns:
            whose, at_start = condition.counted_by(id, self._fight.combatants)
            is_acting = whose in (self._actor, turns.holder) and turns.is_open(whose)
            too_late = bool(self._actor) and is_acting and not at_start
        else:
            too_late = id in self._fight.acted or (self._actor in self._step and id in self._step)
        return Afflict(id, replace(condition, fresh=too_late))

    def heal(self, target: Fighter[S], amount: int) -> int:
        """Returns what is healed: no more than the wounds before the step, less what the step has healed already."""
        earlier = self._healed.get(target.id, 0)
        healed = max(0, min(amount, target.damage - earlier))
        self._healed[target.id] = earlier + healed
        self._effects.append(Heal(target.id, healed))
        return healed

    def catch_up(self) -> None:
        """Lets the rest of this feat see what it has reported so far. Fighters must then be looked up again."""
        effects = [effect for outcome in self.reported[self._caught_up :] for effect in outcome.effects]
        self._caught_up = len(self.reported)
        self._show(self._scene.with_effects(effects))

    def current(self, fighter: Fighter[S]) -> Fighter[S]:
        """The fighter with all that this feat has done to it so far, reported or not."""
        waiting = [effect for outcome in self.reported[self._caught_up :] for effect in outcome.effects]
        own = [effect for effect in waiting + self._effects if effect.target == fighter.id]
        scene = self._scene.with_effects(own) if own else self._scene
        return scene.fighter(scene.fight.combatants[fighter.id])

    def _show(self, scene: Scene) -> None:
        self._scene, self._fight = scene, scene.fight

    def tally(self, fighter: Fighter[S], slot: str) -> int:
        """Counts one more in a slot, and returns the count this round, with earlier feats of this step in it.

        The slot holds [round, count].
        """
        round = self.round
        counted_in, stored = fighter.slots.get(slot, (round, 0))
        count = self._tallies.get((fighter.id, slot), stored if counted_in == round else 0) + 1
        self._tallies[fighter.id, slot] = count
        self._effects.append(Remember(fighter.id, slot, [round, count]))
        return count

    def report(
        self,
        actor: Fighter[S],
        *words: str | Fighter[S] | Private,
        result: Result = "done",
        target: Fighter[S] | None = None,
        form: Literal["card", "secret"] = "card",
    ) -> None:
        """Closes a card, with the checks and effects since the last. Its sentence starts with the actor's name.

        Plain words are public: put anything from a sheet, such as a weapon or a number, in `private`. With no
        words there is no card. A feat's first report is its result: "aborted" means that it was not attempted.
        A "secret" card is only for those who know the actor's sheet.
        """
        self._close(actor, (actor, *words) if words else (), result, target, form)

    def report_line(
        self,
        actor: Fighter[S],
        target: Fighter[S],
        *words: str | Fighter[S] | Private,
        result: Result = "done",
    ) -> None:
        """Adds a line about one target to the last card. Its sentence starts with the target's name."""
        self._close(actor, (target, *words), result, target, "line")

    def _close(
        self,
        actor: Fighter[S],
        words: Sequence[str | Fighter[S] | Private],
        result: Result,
        target: Fighter[S] | None,
        form: Literal["card", "line", "secret"],
    ) -> None:
        if self._rolls:
            self.check(self._unchecked)
        says = tuple([Who(word.id) if isinstance(word, Fighter) else word for word in words])
        aim = target.id if target else None
        self.reported.append(
            Outcome(actor.id, says, result, aim, tuple(self._checks), tuple(self._effects), form)
        )
        self._checks.clear()
        self._effects.clear()

    def attempt(
        self, actor: Fighter[S], feat: Feat, stages: "Sequence[Stage]" = (), *, may_move: bool = True
    ) -> tuple[Outcome, ...]:
        """For the engine: resolves one feat, or only these stages of it."""
        self._among = OVERT if self._fight.combatants[actor.id].involvement == "overt" else IN_THE_FIGHT
        self._actor, before = actor.id, self._scene
        self._walked = 0.0 if may_move else inf
        try:
            for place, stage in enumerate(stages or self.ruleset.stages_of(self, actor, feat)):
                if place:
                    self.catch_up()
                    self._stage = f" #{place + 1}"
                stage.run(self, self.fighter(actor.id) if place else actor)
        finally:
            outcomes = self.collect(actor.id)
            self._stage = ""
            self._show(before.with_shifts(self._walks) if self._walks else before)
            self._walks, self._walked = [], 0.0
        if not outcomes or outcomes[0].result != "aborted":
            self._attempts.append((actor, feat))
        return outcomes

    def collect(self, actor: str = "") -> tuple[Outcome, ...]:
        """For the engine: all that was reported, and whatever was left unreported as a card-less outcome."""
        if self._rolls or self._checks or self._effects:
            self.report(Fighter(actor, "", self.ruleset.sheet_type()))
        outcomes = tuple(self.reported)
        self.reported.clear()
        self._caught_up = 0
        return outcomes
