"""What a sheet's buttons do at any time: rolls, and changes to counters."""

from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from ...dice.notation import parse
from ...rules import Catalogue, Feat, Invalid, Notation, Remember, SheetButton, about, private, total
from ...rules.fields import FEW_DICE, check_notation
from .checks import dice_of, passes, way_to_roll
from .options import Options
from .sheet import COUNTED, AnyFighter, AnyPlay, counters_of, values_of

_Name = Annotated[str, Meta(max_length=40)]
_MOST = 10**9


class Roll(Feat, frozen=True, kw_only=True):
    """Roll against a score, or roll the dice of a button."""

    any_time = True

    name: Annotated[_Name, about("A score, a counter or a roll button.")] = ""

    def checked(self, actor: AnyFighter, options: Options) -> Self:
        names = [*values_of(actor, options), *_formulas(actor, options)]
        return replace(self, name=_name_among(names, self.name, "scores or roll buttons"))

    def resolve(self, play: AnyPlay, actor: AnyFighter) -> None:
        options, name = play.options, private(f" {self.name}", actor)
        values, formula = values_of(actor, options), _formulas(actor, options).get(self.name)
        if self.name in values and way_to_roll(options, self.name)[1] != "add it to the roll":
            passed = passes(play, actor, self.name, "check", play.modifiers(actor, "check"), None)
        elif self.name in values:
            terms = [actor.term(self.name, values[self.name]), *play.modifiers(actor, "check")]
            rolled = play.roll(parse(way_to_roll(options, self.name)[0]), actor, "check") + total(terms)
            play.check("check", terms, total=rolled)
            play.report(actor, " rolls", name, private(f": {rolled}", actor), ".")
            return
        elif not (dice := formula and dice_of(formula, values)):
            play.report(
                actor, " has no dice to roll", private(f" for {self.name}", actor), ".", result="aborted"
            )
            return
        else:
            rolled = play.roll(dice, actor, f"roll of {self.name}", secret=True, name="roll")
            if not dice.is_comparison:
                play.check("roll", total=rolled)
                play.report(actor, " rolls", name, private(f": {rolled}", actor), ".")
                return
            passed = bool(rolled)
            play.check("roll", verdict="success" if passed else "failure")
        ending = " and succeeds." if passed else " and fails."
        play.report(actor, " rolls", name, ending, result="success" if passed else "failure")


class Count(Feat, frozen=True, kw_only=True):
    """Add to a counter, or take from it."""

    any_time = True

    name: Annotated[_Name, about(title="Counter")] = ""
    by: Annotated[Notation, about("A number or dice, such as 2 or -1d6.")] = "-1"

    def checked(self, actor: AnyFighter, options: Options) -> Self:
        check_notation(self.by, "by", most_dice=FEW_DICE)
        return replace(self, name=_name_among(list(counters_of(actor, options)), self.name, "counters"))

    def resolve(self, play: AnyPlay, actor: AnyFighter) -> None:
        was, dice = counters_of(actor, play.options).get(self.name), parse(self.by)
        if was is None:
            play.report(actor, " no longer has that counter.", result="aborted", form="secret")
            return
        by = play.roll(dice, actor, "count", secret=True) if dice.count else dice.span[0]
        now = min(max(0, was + by), _MOST)
        from_start = now - actor.sheet.counters_under(play.options)[self.name]
        play.apply(
            Remember(actor.id, COUNTED, {**actor.slots.get(COUNTED, {}), self.name.casefold(): from_start})
        )
        play.report(actor, f" has {self.name} {now} (was {was}).", form="secret")


def sheet_buttons(fighter: AnyFighter, options: Options) -> list[SheetButton]:
    counters = counters_of(fighter, options)

    def button(name: str, value: int) -> SheetButton:
        score, (dice, method) = options.by_name.get(name), way_to_roll(options, name)
        is_rolled = bool(score.roll) if score else name not in counters
        return SheetButton(
            name,
            f"{value:+}" if is_rolled and method == "add it to the roll" else str(value),
            {"type": "roll", "name": name} if is_rolled else None,
            f"Roll {dice}{f' and {method}' if method == 'add it to the roll' else f' {method}'}" * is_rolled,
            {"type": "count", "name": name} if name in counters else None,
        )

    return [
        *[button(name, value) for name, value in (counters | values_of(fighter, options)).items()],
        *[
            SheetButton(name, "", {"type": "roll", "name": name}, f"Roll {formula}")
            for name, formula in _formulas(fighter, options).items()
        ],
    ]


def _formulas(fighter: AnyFighter, options: Options) -> dict[str, str]:
    return {each.name: each.roll for each in (*options.rolls, *fighter.sheet.rolls)}


def _name_among(names: list[str], typed: str, kind: str) -> str:
    if not names:
        raise Invalid("name", f"this sheet has no {kind}.")
    return Catalogue(dict.fromkeys(names)).name_of(typed, "name")
