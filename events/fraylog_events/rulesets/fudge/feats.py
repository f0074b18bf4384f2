"""Feats other than the attack, and what the GM calls for outside the order of a round."""

from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from ...rules import CombatantId, Feat, Treat, Wound, about, friends_of, private
from . import defence, wounds
from .dice import meets
from .ladder import Level, rung, spelled
from .options import FudgeOptions
from .sheet import FudgeFighter, FudgePlay, trait
from .wounds import HURT, MORTAL, TREATED, VERY_HURT


class Improvise(Feat, frozen=True, kw_only=True):
    """Try something that the rules do not list: 4dF and a trait, against a level that the GM names."""

    name: Annotated[
        str, Meta(min_length=1, max_length=80), about('Such as "to kick the door in".', title="What is tried")
    ] = "something unusual"
    ability: Annotated[Level, about("The level of the trait that it takes.")] = "Fair"
    difficulty: Annotated[Level, about("The least result that succeeds.")] = "Fair"

    def checked(self, actor: FudgeFighter, options: FudgeOptions) -> Self:
        ability, difficulty = spelled(self.ability, "ability"), spelled(self.difficulty, "difficulty")
        return replace(self, ability=ability, difficulty=difficulty)

    def resolve(self, play: FudgePlay, actor: FudgeFighter) -> None:
        name = private(self.name, actor, otherwise="something")
        ability = [trait(actor, "ability", self.ability), *play.modifiers(actor, "attack")]
        if meets(play, actor, "check", ability, rung(self.difficulty)):
            play.report(actor, " tries ", name, " and succeeds.", result="success")
        else:
            play.report(actor, " tries ", name, " and fails.", result="failure")


class FirstAid(Feat, frozen=True, kw_only=True):
    """Treat the worst untreated wound short of Mortal. Hurt and Very Hurt drop by one level."""

    peaceful = True

    target: Annotated[CombatantId | None, about("With nobody chosen, yourself.", title="Patient")] = None

    def meant_for(self, play: FudgePlay, actor: FudgeFighter) -> list[FudgeFighter]:
        return sorted(friends_of(play, actor), key=lambda each: not _treatable(each))

    def resolve(self, play: FudgePlay, actor: FudgeFighter) -> None:
        patient = play.find(self.target or actor.id)
        treatable = _treatable(patient) if patient else {}
        if patient is None or not treatable:
            play.report(actor, " finds no wound that first aid can help.", result="aborted")
            return
        index, wound = max(treatable.items(), key=lambda each: each[1].amount)
        eased = wounds.severity(wound.amount) in (HURT, VERY_HURT)
        treated = replace(wound, amount=wound.amount - eased, tags=(*wound.tags[:7], TREATED))
        play.apply(Treat(patient.id, index, treated))
        whom = (" binds their own wound",) if patient.id == actor.id else (" gives first aid to ", patient)
        effect = private(f": now {wounds.describe(treated)}", patient)
        play.report(actor, *whom, effect, ".", result="success", target=patient)


def _treatable(patient: FudgeFighter) -> dict[int, Wound]:
    """By their places among the patient's wounds."""
    return {
        index: wound
        for index, wound in enumerate(patient.wounds)
        if wounds.needs_care(wound) and wound.amount < MORTAL.damage
    }


class ConsciousnessTest(Feat, frozen=True, kw_only=True):
    """Call for a Consciousness Test now, besides the one at the end of the round."""

    gm_only: ClassVar[bool] = True

    def resolve(self, play: FudgePlay, actor: FudgeFighter) -> None:
        wounds.take_consciousness_test(play, actor)


class SetDefence(Feat, frozen=True, kw_only=True):
    """Give back this round's defence, or take it away."""

    gm_only: ClassVar[bool] = True

    spent: Annotated[bool, about("The next attack this round meets no defence.")] = False

    def resolve(self, play: FudgePlay, actor: FudgeFighter) -> None:
        defence.set_spent(play, actor, self.spent)
        play.report(actor, " is caught off guard." if self.spent else " is on guard again.")
