"""The rules that the GM types."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Annotated, Literal, Self, TypeAlias, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from ...rules import Catalogue, Grouping, Invalid, Notation, Record, about, naming_saves, shown_with
from ...rules.fields import FEW_DICE, check_notation
from .formulas import check_formula

MAX_SCORES = 60
# The save that every table has.
LUCK = "Luck"

Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=40)]
Number: TypeAlias = Annotated[int, Meta(ge=-1000, le=1_000_000)]
Method: TypeAlias = Literal["at or under it", "at or over it", "add it to the roll"]
_Few: TypeAlias = Annotated[int, Meta(ge=0, le=100)]


class Score(Record, frozen=True, kw_only=True):
    """A number that every sheet has."""

    name: Name = "Score"
    usual: Annotated[Number, about("For a sheet that gives none.")] = 0
    roll: Annotated[Notation, about("Left empty, it has no button.", title="Dice")] = ""
    method: Annotated[Method, shown_with("roll"), about(title="Roll")] = "at or under it"


class Counter(Score, frozen=True, kw_only=True):
    """A number that goes up and down in play."""

    name: Name = "Counter"
    rests: Annotated[bool, about(title="A rest puts it back")] = False


_S = TypeVar("_S", bound=Score)


class Button(Record, frozen=True, kw_only=True):
    """Dice that are rolled with one click."""

    name: Name = "Roll"
    roll: Annotated[Notation, about("Such as 3d6, d8+STR or 2d6<=Morale.", title="Dice")] = "d6"


Buttons: TypeAlias = Annotated[tuple[Button, ...], Meta(max_length=30)]
_Scores: TypeAlias = Annotated[tuple[Score, ...], Meta(max_length=30), naming_saves()]
_Counters: TypeAlias = Annotated[tuple[Counter, ...], Meta(max_length=30), naming_saves()]


class Options(Record, frozen=True, kw_only=True, dict=True):
    initiative: Annotated[
        Notation,
        about("Dice, which may name scores, as in d10+DEX.", title="Initiative roll", group="Turns"),
    ] = "d20"
    first: Annotated[Literal["highest", "lowest"], about(title="Who goes first", group="Turns")] = "highest"
    initiative_by: Annotated[Grouping, about(title="Initiative is rolled", group="Turns")] = "singly"
    each_round: Annotated[bool, about(title="Roll it again each round", group="Turns")] = False
    actions: Annotated[int, Meta(ge=1, le=10), about(title="Actions in a turn", group="Turns")] = 1
    attack_roll: Annotated[Notation, about("Such as d20, 3d6 or d100.", group="Attacks")] = "d20"
    hits: Annotated[
        Literal["ascending AC", "descending AC", "roll under", "always"],
        about("Rolling under, an attack's To hit is the skill.", title="An attack hits by", group="Attacks"),
    ] = "ascending AC"
    sure: Annotated[
        _Few,
        about(
            "This many of the best rolls always hit, and of the worst always miss.",
            title="Sure rolls",
            group="Attacks",
        ),
    ] = 0
    criticals: Annotated[
        _Few,
        about("This many of the best rolls make a hit critical.", title="Critical rolls", group="Attacks"),
    ] = 0
    critical_deals: Annotated[
        Literal["double dice", "double damage", "most damage"],
        shown_with("criticals"),
        about(title="A critical hit deals", group="Attacks"),
    ] = "double dice"
    defence: Annotated[
        Annotated[str, Meta(max_length=40)],
        about("A score, such as Dodge, that the target rolls to avoid a hit.", group="Attacks"),
    ] = ""
    scores: Annotated[
        _Scores, about("Abilities, skills and saves that every sheet has.", title="Scores", group="Scores")
    ] = ()
    counters: Annotated[
        _Counters,
        about("Numbers that go up and down in play, such as Sanity.", title="Counters", group="Counters"),
    ] = ()
    rolls: Annotated[
        Buttons, about("Every sheet gets these.", title="Roll buttons", group="Roll buttons")
    ] = ()
    unarmed_bonus: Annotated[
        int,
        Meta(ge=-500, le=500),
        about("For a sheet with no attacks.", title="Unarmed: to hit", advanced=True),
    ] = 0
    unarmed_damage: Annotated[Notation, about(title="Unarmed: damage", advanced=True)] = "1d2"
    lowest_hp: Annotated[
        int,
        Meta(ge=-1000, le=0),
        about("Everyone is down at 0, and harm counts on to this.", title="Lowest hit points", advanced=True),
    ] = 0

    @cached_property
    def by_name(self) -> dict[str, Score]:
        return {each.name: each for each in (*self.scores, *self.counters)}

    @property
    def saves(self) -> tuple[str, ...]:
        return (*self.by_name, *[LUCK] * (LUCK.casefold() not in map(str.casefold, self.by_name)))

    @property
    def usual_method(self) -> Method:
        """For a score that has no dice of its own, and is rolled as an attack is."""
        return "at or under it" if self.hits == "roll under" else "add it to the roll"

    def fitted(self) -> Self:
        """Raises Invalid."""
        taken: list[str] = []
        tidy = replace(
            self,
            scores=_fitted_scores(self.scores, "scores", taken),
            counters=_fitted_scores(self.counters, "counters", taken),
        )
        usual = {name: each.usual for name, each in tidy.by_name.items()}
        check_formula(self.initiative, usual, "initiative")
        check_notation(self.attack_roll, "attack_roll", most_dice=FEW_DICE)
        check_notation(self.unarmed_damage, "unarmed_damage", most_dice=FEW_DICE)
        defence = self.defence.strip()
        if defence and not usual:
            raise Invalid("defence", "add it to the scores first.")
        return replace(
            tidy,
            defence=defence and Catalogue(usual).name_of(defence, "defence"),
            rolls=fitted_buttons(self.rolls, usual),
        )


def fitted_name(typed: str, field: str, taken: Iterable[str]) -> str:
    """The name of a score or a counter, which a formula must be able to tell from dice. Raises Invalid."""
    name = " ".join(typed.split())
    if not re.match(r"[^\W\d_]", name) or re.match(r"d ?([0-9%]|f?$)", name, re.IGNORECASE):
        raise Invalid(field, "a name must start with a letter, and must not look like dice.")
    if name.casefold() in ("hp", "ac"):
        raise Invalid(field, f"every sheet has {name.upper()} already.")
    if name.casefold() in map(str.casefold, taken):
        raise Invalid(field, f'"{name}" is there twice.')
    return name


def fitted_buttons(buttons: tuple[Button, ...], values: dict[str, int]) -> tuple[Button, ...]:
    fitted: dict[str, Button] = {}
    for index, each in enumerate(buttons):
        check_formula(each.roll, values, f"rolls[{index}].roll")
        name = " ".join(each.name.split())
        if not name or name.casefold() in (*fitted, *map(str.casefold, values)):
            raise Invalid(f"rolls[{index}].name", "give a name that no other button, score or counter has.")
        fitted[name.casefold()] = replace(each, name=name)
    return tuple(fitted.values())


def _fitted_scores(scores: tuple[_S, ...], field: str, taken: list[str]) -> tuple[_S, ...]:
    fitted = []
    for index, each in enumerate(scores):
        taken.append(fitted_name(each.name, f"{field}[{index}].name", taken))
        if roll := each.roll.strip():
            check_notation(roll, f"{field}[{index}].roll", most_dice=FEW_DICE)
        fitted.append(replace(each, name=taken[-1], roll=roll))
    return tuple(fitted)
