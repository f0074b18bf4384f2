"""A combatant's sheet."""

from typing import Annotated, Any, Self, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from ...rules import (
    ATTACK_LIST,
    Fighter,
    NamedAttack,
    Notation,
    Play,
    Rider,
    Sheet,
    about,
    keys_from,
    shown_under,
    shown_with,
    unasked,
)
from ...rules.areas import LengthUnit
from .formulas import check_formula
from .options import MAX_SCORES, Buttons, Name, Number, Options, fitted_buttons, fitted_name

# The slot that holds, by name in lower case, how far each counter is from the sheet's number.
COUNTED = "counted"

_Numbers: TypeAlias = Annotated[dict[Name, Number], Meta(max_length=MAX_SCORES)]
_Small: TypeAlias = Annotated[int, Meta(ge=-500, le=500)]


class SimpleAttack(NamedAttack, frozen=True, kw_only=True):
    """A weapon, or a claw or a bite."""

    damage: Annotated[Notation, about("Such as 1d8+1.")] = "1d6"
    bonus: Annotated[_Small, about("Added to the roll. If you roll under, the skill.", title="To hit")] = 0
    rider: Annotated[Rider | None, about("What follows a hit, such as poison.", advanced=True)] = None
    range: Annotated[int, Meta(ge=0, le=5000), about("If it is shot or thrown.")] = 0
    unit: Annotated[LengthUnit, shown_with("range")] = "m"


class AnySheet(Sheet, frozen=True, kw_only=True):
    hp: Annotated[int, Meta(ge=1, le=100_000), about("The maximum.", title="Hit points")] = 8
    ac: Annotated[
        _Small, shown_under("hits", "ascending AC", "descending AC"), about(title="Armour class")
    ] = 10
    thac0: Annotated[
        _Small, shown_under("hits", "descending AC"), about("The roll that hits AC 0.", title="THAC0")
    ] = 20
    armour: Annotated[int, Meta(ge=0, le=1000), about("Comes off each hit.", title="Damage soaked")] = 0
    initiative: Annotated[_Small, about("Added to the initiative roll.")] = 0
    speed: Annotated[int, Meta(ge=0, le=1000), about("Cells in a turn.")] = 6
    scores: Annotated[
        _Numbers, keys_from("scores"), about("Abilities, skills and saves.", title="Scores", group="Scores")
    ] = {}
    counters: Annotated[
        _Numbers, keys_from("counters"), about("What each starts at.", title="Counters", group="Scores")
    ] = {}
    rolls: Annotated[Buttons, about(title="Roll buttons", group="Scores")] = ()
    attacks: Annotated[tuple[SimpleAttack, ...], ATTACK_LIST] = ()
    # Every ruleset takes this one. Here it adds to `armour`.
    natural_armour: Annotated[int, Meta(ge=0, le=1000), unasked()] = 0

    def scores_under(self, options: Options) -> dict[str, int]:
        return {each.name: each.usual for each in options.scores} | self.scores

    def counters_under(self, options: Options) -> dict[str, int]:
        """What each starts at."""
        return {each.name: each.usual for each in options.counters} | self.counters

    def fitted_to(self, options: Options) -> Self:
        """A number under one of the table's names takes its spelling, and goes in its list. Raises Invalid."""
        tables = {
            each.name.casefold(): (field, each.name)
            for field in ("scores", "counters")
            for each in getattr(options, field)
        }
        lists: dict[str, Any] = {"scores": {}, "counters": {}}
        for given in lists:
            for typed, number in getattr(self, given).items():
                name = fitted_name(typed, given, [*lists["scores"], *lists["counters"]])
                field, name = tables.get(name.casefold(), (given, name))
                lists[field][name] = number
        sheet = replace(self, **lists)
        values = sheet.scores_under(options) | sheet.counters_under(options)
        check_formula(options.initiative, values, "scores")
        return replace(sheet, rolls=fitted_buttons(self.rolls, values))


AnyFighter: TypeAlias = Fighter[AnySheet]
AnyPlay: TypeAlias = Play[AnySheet, Options]


def counters_of(fighter: AnyFighter, options: Options) -> dict[str, int]:
    """What each counter stands at."""
    counted = fighter.slots.get(COUNTED, {})
    starts = fighter.sheet.counters_under(options)
    return {name: max(0, start + counted.get(name.casefold(), 0)) for name, start in starts.items()}


def values_of(fighter: AnyFighter, options: Options) -> dict[str, int]:
    return fighter.sheet.scores_under(options) | counters_of(fighter, options)
