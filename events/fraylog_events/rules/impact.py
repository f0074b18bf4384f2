"""What an act or a rider does to each target: a save, harm or healing, a condition and a push."""

from collections.abc import Sequence
from operator import itemgetter
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple, Self, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from ..errors import Invalid
from ..geometry import Body, Way, caught
from ..model.conditions import Condition, Impact, LastingArea, Notation
from ..model.outcomes import Private, Result
from ..model.text import one_line
from ..model.values import Label
from . import conditions
from .areas import LengthUnit, in_cells, meets_first, push, shape_of, steps_along
from .fields import FEW_DICE, Record, about, check_notation, offering, shown_with
from .fighter import Fighter
from .health import roll_amount
from .play import private
from .saves import Difficulty, Save, spelled_save

if TYPE_CHECKING:
    from .acts import Act
    from .play import Play
    from .ruleset import Ruleset

# Fields that acts and riders share.
SaveOn: TypeAlias = Annotated[Label, offering("saves"), about("What each target rolls to resist it.")]
SaveDifficulty: TypeAlias = Annotated[Difficulty, shown_with("save")]
OnSave: TypeAlias = Annotated[
    Literal["half", "nothing"],
    shown_with("save"),
    about("The harm that is left. A save always avoids the condition and the push.", title="After a save"),
]
ConditionName: TypeAlias = Annotated[Label, offering("conditions"), about("A condition that it gives.")]
Rounds: TypeAlias = Annotated[
    int,
    Meta(ge=0, le=10_000),
    shown_with("condition"),
    about("How long the condition lasts; 0 is until removed."),
]
Until: TypeAlias = Annotated[
    Literal["removed", "a save", "the giver falls"],
    shown_with("condition"),
    about("What else ends the condition. The save is made again each round.", title="Or until"),
]
Push: TypeAlias = Annotated[
    float,
    Meta(ge=-1000, le=1000),
    about("How far it pushes the target away; below 0, it pulls.", advanced=True),
]


class Rolled(NamedTuple):
    """What the dice of an impact came to."""

    amount: int = 0
    extra: int = 0

    def halved(self) -> "Rolled":
        """It is the sum that is rounded down, and not each part."""
        return Rolled((self.amount + self.extra) // 2 - self.extra // 2, self.extra // 2)


class Rider(Record, frozen=True, kw_only=True):
    """What follows a blow, such as poison."""

    save: SaveOn = ""
    difficulty: SaveDifficulty = None
    on_save: OnSave = "nothing"
    harm: Annotated[Notation, about("Further harm: a number, or dice.")] = ""
    condition: ConditionName = ""
    rounds: Rounds = 0
    until: Until = "removed"
    push: Push = 0.0
    unit: Annotated[LengthUnit, shown_with("push"), about(advanced=True)] = "m"
    on_touch: Annotated[bool, about("It also follows a hit that does no harm.", advanced=True)] = False

    def fitted(self, ruleset: "Ruleset[Any, Any]", prefix: str) -> Self:
        if self.harm:
            check_notation(self.harm, f"{prefix}harm", most_dice=FEW_DICE)
        return replace(self, save=checked_save(self, ruleset, prefix))

    def follow(self, play: "Play[Any, Any]", actor: Fighter[Any], target: Fighter[Any]) -> None:
        reach(play, actor, target, self.impact(play, actor), actor)

    def impact(self, play: "Play[Any, Any]", actor: Fighter[Any]) -> Impact:
        return impact_of(self, play, actor, "harm" if self.harm else "none", self.harm)


def checked_save(source: "Act | Rider", ruleset: "Ruleset[Any, Any]", prefix: str) -> str:
    save = spelled_save(ruleset, source.save, f"{prefix}save")
    if source.until == "a save" and not save:
        raise Invalid(f"{prefix}save", "choose the save that ends the condition.")
    return save


def impact_of(
    source: "Act | Rider",
    play: "Play[Any, Any]",
    giver: Fighter[Any],
    effect: Literal["heal", "harm", "none"],
    amount: str,
    *,
    as_label: bool = False,
) -> Impact:
    condition = None
    if name := one_line(source.condition):
        condition = Condition(name, source.rounds or None, giver=giver.id)
        if source.until == "a save":
            condition = replace(condition, save=source.save, difficulty=source.difficulty)
        condition = replace(condition, ends_with_giver=source.until == "the giver falls")
        if not as_label:
            condition = conditions.defined(play, condition)
    cells = in_cells(play, source.push, source.unit)
    return Impact(effect, amount, condition, cells, source.save, source.difficulty, source.on_save == "half")


def roll_for(play: "Play[Any, Any]", roller: Fighter[Any], impact: Impact) -> Rolled:
    if impact.effect == "none":
        return Rolled()
    amount = roll_amount(play, roller, impact.amount, "amount", impact.effect)
    if not impact.extra_amount:
        return Rolled(amount)
    return Rolled(amount, roll_amount(play, roller, impact.extra_amount, "extra amount", impact.extra_kind))


def _is_too_large(target: Fighter[Any], impact: Impact) -> bool:
    return 0 < impact.largest < target.size


def reach(
    play: "Play[Any, Any]",
    giver: Fighter[Any],
    target: Fighter[Any],
    impact: Impact,
    amount: Rolled | Fighter[Any],
    origin: tuple[float, float] | None = None,
) -> None:
    """Lets the target save, applies the rest and writes its line. `amount` is rolled, or whoever rolls it."""
    if impact.effect == "none" and _is_too_large(target, impact):
        play.report_line(giver, target, " is too large to be affected.")
        return
    saved = bool(impact.save) and play.ruleset.save(
        play, target, Save(impact.save, impact.difficulty, giver.id, impact, origin)
    )
    if saved:
        impact = replace(impact, effect=impact.effect if impact.halves else "none", condition=None, push=0.0)
    if not isinstance(amount, Rolled):
        amount = roll_for(play, amount, impact)
    words = apply_impact(play, target, impact, amount.halved() if saved else amount, origin or giver.centre)
    verb = " saves" if saved else " fails the save" if impact.save else " is affected"
    result: Result = "miss" if saved else "success" if impact.effect == "heal" else "hit"
    play.report_line(giver, target, verb, *words, ".", result=result)


def apply_impact(
    play: "Play[Any, Any]",
    target: Fighter[Any],
    impact: Impact,
    rolled: Rolled,
    origin: tuple[float, float] | None,
) -> list[str | Private]:
    """Returns words for what was applied, to follow a sentence."""
    seen, told = [], ""
    if impact.effect != "none":
        told = play.ruleset.deal_impact(play, target, rolled.amount, impact, rolled.extra)
    if (impact.condition or impact.push) and _is_too_large(target, impact):
        seen.append(f"too large to be {impact.condition.name if impact.condition else 'moved'}")
        impact = replace(impact, condition=None, push=0.0)
    if impact.condition and play.ruleset.is_immune(target, impact.condition):
        seen.append(f"not {impact.condition.name}")
    elif impact.condition and conditions.give(play, target, impact.condition):
        seen.append(f"now {impact.condition.name}")
    if impact.push and origin and push(play, target, origin, impact.push):
        seen.append("pushed back" if impact.push > 0 else "pulled in")
    public = f": {', '.join(seen)}" if seen else ""
    return [private(f": {', '.join([told, *seen])}", target, otherwise=public) if told else public]


def areas_entered(play: "Play[Any, Any]", fighter: Fighter[Any], way: Way) -> list[tuple[Way, LastingArea]]:
    """The lasting areas on a way, the nearest first, each with as much of the way as leads into it.

    Between fights, where no round bounds how often it works, one in which the way starts does not count.
    """
    steps = steps_along(play.board, way, fighter.size)
    bodies = {index: Body(each[-1], fighter.size) for index, each in enumerate(steps)}
    found = []
    for lasting in play.areas:
        inside = set(caught(play.board, shape_of(lasting), bodies))
        if (play.round or 0 not in inside) and (ahead := inside - {0}):
            found.append((min(ahead), lasting))
    return [(steps[index], lasting) for index, lasting in sorted(found, key=itemgetter(0))]


def remain_in_areas(play: "Play[Any, Any]", fighter: Fighter[Any]) -> None:
    """Lets the lasting areas in which the fighter stands work on it."""
    if fighter.centre:
        here = {0: Body(fighter.centre, fighter.size)}
        meet_areas(play, fighter, [each for each in play.areas if caught(play.board, shape_of(each), here)])


def meet_areas(play: "Play[Any, Any]", fighter: Fighter[Any], met: Sequence[LastingArea]) -> None:
    """Lets these lasting areas work on the fighter, except those that have in this round."""
    for lasting in met:
        area, impact = shape_of(lasting), lasting.impact
        if (impact.effect == "heal" or play.ruleset.can_be_harmed(fighter)) and meets_first(
            play, fighter, lasting
        ):
            giver = play.find(lasting.giver)
            name = Private((lasting.giver,), lasting.name, "a lasting effect")
            play.report(fighter, " is caught in ", name, ".")
            # The victim rolls, since a roll of the giver's would tell of someone who has walked in unseen.
            reach(play, giver or fighter, fighter, impact, fighter, area.source)
