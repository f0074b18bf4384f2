"""The stock conditions, and how any condition is given, works and ends."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from ..dice.notation import parse
from ..errors import Invalid
from ..model.conditions import MAX_MARKS, Condition, Impact, StandingModifier, condition_key
from ..model.outcomes import Afflict, Relieve, Uncover
from ..model.text import filled_line
from .fields import FEW_DICE, Catalogue, check_notation
from .fighter import Fighter
from .health import heal, roll_amount
from .play import private
from .saves import SAVE, Save, spelled_save

if TYPE_CHECKING:
    from .play import Play
    from .ruleset import Ruleset


def stock_conditions(ruleset: "Ruleset[Any, Any]") -> tuple[Condition, ...]:
    """House readings, scaled by the ruleset's `hindrance`. One that the ruleset has in `conditions` is left to it."""
    defence = next((each for each in ("defence", "defense", "ac") if each in ruleset.checks), "")

    def hindering(*steps: tuple[str, int]) -> tuple[StandingModifier, ...]:
        return tuple([StandingModifier(check, -count * ruleset.hindrance) for check, count in steps if check])

    helpless = Condition(
        "", cannot_act=True, cannot_move=True, defenceless=True, modifiers=hindering((defence, 2))
    )
    stock = (
        replace(helpless, name="Paralysed"),
        Condition("Stunned", cannot_act=True, cannot_move=True, modifiers=hindering((defence, 1))),
        replace(helpless, name="Asleep", ends_when_harmed=True),
        Condition("Prone", modifiers=hindering(("attack", 1), (defence, 1))),
        Condition("Blinded", modifiers=hindering(("attack", 2), (defence, 1))),
        Condition("Poisoned", modifiers=hindering(("attack", 1), (SAVE, 1))),
        Condition("Burning", harm=ruleset.burning),
        Condition("Entangled", cannot_move=True, modifiers=hindering(("attack", 1), (defence, 1))),
    )
    own = set(map(condition_key, ruleset.conditions))
    return tuple([each for each in stock if condition_key(each.name) not in own])


def checked_condition(ruleset: "Ruleset[Any, Any]", condition: Condition) -> Condition:
    """A condition as a GM wrote it, with the ruleset's spellings. Raises Invalid."""
    for field in ("harm", "heal"):
        if text := getattr(condition, field):
            check_notation(text, field, most_dice=FEW_DICE)
    checks = Catalogue(dict.fromkeys([*ruleset.checks, SAVE]))
    modifiers = [
        replace(each, check=checks.name_of(each.check, f"modifiers[{index}].check"))
        for index, each in enumerate(condition.modifiers)
    ]
    save = spelled_save(ruleset, condition.save, "save")
    if condition.difficulty is not None and not -100 <= condition.difficulty <= 1000:
        raise Invalid("difficulty", "must be a whole number from -100 to 1000.")
    name = filled_line(condition.name, "name")
    return replace(condition, name=name, modifiers=tuple(modifiers), save=save, fresh=False)


def defined(play: "Play[Any, Any]", condition: Condition) -> Condition:
    """A label takes on what the GM has kept under its name, or else the stock condition of that name."""
    key = condition_key(condition.name)
    known = (*play.kept_conditions, *play.ruleset.stock_conditions)
    found = next((each for each in known if condition_key(each.name) == key), None)
    if found is None or not condition.is_label:
        return condition
    given = {field: value for field in condition.__struct_fields__ if (value := getattr(condition, field))}
    if condition.save:
        given["difficulty"] = condition.difficulty
    return replace(found, **given)


def give(play: "Play[Any, Any]", target: Fighter[Any], condition: Condition) -> bool:
    """Gives a condition in place of any of the same name. Returns False if the target can bear no more."""
    key = condition_key(condition.name)
    same = [each for each in target.conditions if condition_key(each.name) == key]
    if not same and len(target.conditions) >= MAX_MARKS:
        return False
    play.apply(*[Relieve(target.id, each.name) for each in same if each.name != condition.name])
    play.apply(Afflict(target.id, condition))
    return True


def give_named(play: "Play[Any, Any]", target: Fighter[Any], name: str, rounds: int | None = None) -> None:
    """Gives a condition with whatever the GM or the stock has under its name. The caller reports it."""
    give(play, target, defined(play, Condition(name, rounds)))


def end(play: "Play[Any, Any]", bearer: Fighter[Any], condition: Condition) -> None:
    play.apply(Relieve(bearer.id, condition.name))
    play.report(bearer, f" is no longer {condition.name}.", target=bearer)


def take_effect(play: "Play[Any, Any]", bearer: Fighter[Any]) -> None:
    """One round of the harm and healing of the bearer's conditions."""
    for condition in bearer.conditions:
        if condition.fresh and condition.rounds:
            continue
        name = condition.name
        if condition.harm and play.ruleset.can_be_harmed(bearer):
            amount = roll_amount(play, bearer, condition.harm, f"harm from {name}")
            # A label on the dice, as in 1d4[fire], is the kind of harm.
            told = play.ruleset.deal_impact(
                play, bearer, amount, Impact("harm", kind=parse(condition.harm).label[:80])
            )
            play.report(bearer, f" suffers from {name}", private(f": {told}", bearer), ".", target=bearer)
        if condition.heal and bearer.damage and bearer.out != "dead":
            told = heal(play, bearer, roll_amount(play, bearer, condition.heal, f"healing from {name}"))
            play.report(bearer, f" mends with {name}", private(f": {told}", bearer), ".", target=bearer)


def save_against(play: "Play[Any, Any]", bearer: Fighter[Any]) -> None:
    """One round of the saves that end the bearer's conditions."""
    for condition in bearer.conditions:
        if condition.save and not condition.fresh and not bearer.out:
            if play.ruleset.save(play, bearer, Save(condition.save, condition.difficulty, condition.giver)):
                end(play, bearer, condition)
            else:
                play.report(bearer, f" is still {condition.name}.", result="failure")


def end_with_givers(play: "Play[Any, Any]") -> None:
    """Ends the conditions and areas whose givers are out or gone, or no longer keep them up."""
    for bearer in play.bearers():
        for condition in bearer.conditions:
            if (
                condition.ends_with_giver
                and condition.giver
                and _has_lapsed(play, condition.giver, condition.tied_to)
            ):
                end(play, bearer, condition)
    play.apply(
        *[
            Uncover(each.giver, each.id)
            for each in play.areas
            if each.tied_to and _has_lapsed(play, each.giver, each.tied_to)
        ]
    )


def _has_lapsed(play: "Play[Any, Any]", id: str, tied_to: str) -> bool:
    giver = play.find(id)
    return giver is None or bool(giver.out) or bool(tied_to and not (giver.has(tied_to) and giver.can_act))


def end_on_harm(play: "Play[Any, Any]", bearer: Fighter[Any], held_before: Sequence[Condition]) -> None:
    """For someone who has just been harmed. A condition that came with the harm stays."""
    for condition in bearer.conditions:
        if condition.ends_when_harmed and any(condition is each for each in held_before):
            end(play, bearer, condition)
