"""Rolling d100 against a skill, and the feats that are nothing more than that."""

from collections.abc import Callable, Hashable
from enum import IntEnum
from fractions import Fraction
from math import ceil
from typing import Annotated, Literal

from msgspec import Meta

from ...dice import Sum
from ...rules import CombatantId, Feat, Save, Term, about, private, total
from .body import body_of, full_dodge
from .sheet import BrpFighter, BrpPlay, Percent
from .tables import Name

D100 = Sum(1, 100)
# Nothing takes a skill of at least this much below it, and a roll above the other always fails.
_LEAST_CHANCE, _MOST_CHANCE = 5, 95


class Level(IntEnum):
    FUMBLE = -1
    FAILURE = 0
    SUCCESS = 1
    SPECIAL = 2
    CRITICAL = 3


_ENDINGS = {
    Level.FUMBLE: " and fumbles! The GM says what goes wrong.",
    Level.FAILURE: " and fails.",
    Level.SUCCESS: " and succeeds.",
    Level.SPECIAL: " with a special success.",
    Level.CRITICAL: " with a critical success!",
}


def level_of(rolled: int, skill: int, wider_fumble: int = 0) -> Level:
    if rolled >= 95 + min(5, max(1, -(-skill // 20))) - wider_fumble:
        return Level.FUMBLE
    if rolled > min(skill, _MOST_CHANCE):
        return Level.FAILURE
    if rolled <= -(-skill // 20):
        return Level.CRITICAL
    return Level.SPECIAL if rolled <= -(-skill // 5) else Level.SUCCESS


def roll_skill(
    play: BrpPlay,
    roller: BrpFighter,
    purpose: str,
    terms: list[Term],
    matters: Callable[[Level], Hashable] = lambda level: level > Level.FAILURE,
    opponent: BrpFighter | None = None,
    wider_fumble: int = 0,
    name: str = "",
) -> Level:
    """The first of `terms` is the skill before anything hampers it."""
    lacking = max(0, _LEAST_CHANCE - total(terms)) if terms[0].value >= _LEAST_CHANCE else 0
    terms = [*terms, roller.term("01 to 05 always succeeds", lacking)]
    skill = total(terms)
    rolled = play.roll(
        D100,
        roller,
        purpose,
        opponent,
        matters=lambda rolled: matters(level_of(rolled, skill, wider_fumble)),
        name=name,
    )
    level = level_of(rolled, skill, wider_fumble)
    note = "96 and up always fails" if level is Level.FAILURE and rolled > _MOST_CHANCE else ""
    play.check(purpose, (), terms, total=rolled, verdict=level.name.lower(), note=note)
    return level


def skill_terms(fighter: BrpFighter, name: str, full: int, left: int, why: str) -> list[Term]:
    """A skill and what its multipliers take off it."""
    return [fighter.term(name, full), fighter.term(why, left - full)]


def makes_save(play: BrpPlay, fighter: BrpFighter, save: Save) -> bool:
    """A characteristic times five, or on the resistance table against a potency; or a Dodge."""
    sheet = fighter.sheet
    if save.on == "dodge":
        dodge = 0 if fighter.defenceless else body_of(fighter, play.options).dodge
        full = 0 if fighter.defenceless else full_dodge(sheet)
        terms = skill_terms(fighter, "dodge", full, dodge, "burden, load and fatigue")
        terms.append(save.term("difficulty", -save.difficulty_or(0)))
    else:
        # The table gives 50 and five for each point of difference, so a potency of 10 is the plain roll.
        potency = save.difficulty_or(10)
        terms = [
            fighter.term(f"{save.on.upper()} x 5", 5 * getattr(sheet, save.on)),
            save.term(f"against {potency}", 50 - 5 * potency),
        ]
    terms += play.modifiers(fighter, "save")
    return roll_skill(play, fighter, save.purpose, terms) > Level.FAILURE


class Improvise(Feat, frozen=True, kw_only=True):
    """Roll d100 against any other skill, or a chance that the GM sets."""

    name: Annotated[Name, about('Such as "to kick the door in".', title="What is tried")] = (
        "something unusual"
    )
    skill: Annotated[Percent, about("Before armour, load and fatigue.", title="Skill %")] = 50
    kind: Annotated[
        Literal["other", "physical", "listen or spot", "lockpicking or instrument"],
        about("Burden and load hamper physical skills, a full helm the senses, and gauntlets the fingers."),
    ] = "other"

    def resolve(self, play: BrpPlay, actor: BrpFighter) -> None:
        body, name = body_of(actor, play.options), private(self.name, actor, otherwise="something")
        if self.kind == "lockpicking or instrument" and body.armour.gauntlets:
            why = private(" in gauntlets", actor)
            play.report(actor, " cannot manage ", name, why, ".", result="aborted")
            return
        left = body.any_skill if self.kind in ("other", "listen or spot") else body.physical_skill
        if self.kind == "listen or spot" and body.armour.full_helm:
            left *= Fraction(1, play.options.helm_divisor)
        terms = skill_terms(actor, "skill", self.skill, ceil(self.skill * left), "armour, load and fatigue")
        level = roll_skill(play, actor, "skill", terms + play.modifiers(actor, "skill"))
        play.report(actor, " tries ", name, _ENDINGS[level], result=_result(level))


class Cast(Feat, frozen=True, kw_only=True):
    """Cast a spell, whose effect the GM applies. The heavier the armour, the likelier a fumble."""

    name: Annotated[Name, about(title="Spell")] = "a spell"
    skill: Annotated[Percent | None, about("Leave empty to go by POW.", title="Skill %")] = None
    targets: Annotated[
        tuple[CombatantId, ...], Meta(max_length=20), about("Whom it is cast on, if anyone.")
    ] = ()

    def resolve(self, play: BrpPlay, actor: BrpFighter) -> None:
        body = body_of(actor, play.options)
        skill = actor.sheet.pow * play.options.spell_multiplier if self.skill is None else self.skill
        terms = skill_terms(actor, "spell", skill, ceil(skill * body.any_skill), "fatigue")
        terms += play.modifiers(actor, "skill")
        level = roll_skill(play, actor, "spell", terms, wider_fumble=body.magic_fumble)
        targets = [found for id in dict.fromkeys(self.targets) if (found := play.find(id))]
        whom: list[str | BrpFighter] = []
        for target in targets:
            whom += [" and " if whom else " on ", target]
        name = private(self.name, actor, otherwise="a spell")
        aim = targets[0] if targets else None
        play.report(actor, " casts ", name, *whom, _ENDINGS[level], result=_result(level), target=aim)


def _result(level: Level) -> Literal["success", "failure"]:
    return "success" if level > Level.FAILURE else "failure"
