"""Fatigue rolls and rest."""

from typing import Annotated

from msgspec import Meta

from ...rules import Afflict, Condition, Feat, Relieve, Remember, about, restore_uses
from .body import EXHAUSTED, FATIGUED
from .sheet import BrpFighter, BrpPlay
from .skills import Level, roll_skill

# The slot that holds how many rounds had passed when the character joined or last rested.
_FRESH_AT = "fresh at"


class Fatigue(Feat, frozen=True, kw_only=True):
    """Call for a roll of CON x 5. Failure fatigues, or exhausts someone who is fatigued."""

    gm_only = True

    def resolve(self, play: BrpPlay, actor: BrpFighter) -> None:
        if actor.has(EXHAUSTED):
            play.report(actor, " is already exhausted.")
        else:
            _roll_for_fatigue(play, actor)


class Rest(Feat, frozen=True, kw_only=True):
    """Rest, and start the count to the next fatigue roll afresh."""

    gm_only = True

    hours: Annotated[
        int, Meta(ge=0, le=1000), about("One hour clears fatigue, and eight exhaustion and spent uses.")
    ] = 1

    def resolve(self, play: BrpPlay, actor: BrpFighter) -> None:
        start_fresh(play, actor)
        if self.hours >= 8:
            restore_uses(play, actor)
        if self.hours >= (8 if actor.has(EXHAUSTED) else 1):
            play.apply(Relieve(actor.id, FATIGUED), Relieve(actor.id, EXHAUSTED))
            play.report(actor, " rests, and is fresh again.")
        elif actor.has(EXHAUSTED) or actor.has(FATIGUED):
            play.report(actor, " rests, but not for long enough.")
        else:
            play.report(actor, " takes a breather.")


def start_fresh(play: BrpPlay, fighter: BrpFighter) -> None:
    play.apply(Remember(fighter.id, _FRESH_AT, max(0, play.round - 1)))


def count_exertion(play: BrpPlay, fighter: BrpFighter) -> None:
    """Ends one more round of fighting."""
    rounds = play.round - fighter.slots.get(_FRESH_AT, 0)
    if rounds % play.options.exertion_rounds == 0 and not fighter.out and not fighter.has(EXHAUSTED):
        _roll_for_fatigue(play, fighter)


def _roll_for_fatigue(play: BrpPlay, fighter: BrpFighter) -> None:
    terms = [fighter.term("CON x 5", 5 * fighter.sheet.con), *play.modifiers(fighter, "fatigue")]
    if roll_skill(play, fighter, "fatigue", terms) > Level.FAILURE:
        play.report(fighter, " finds a second wind.", result="success")
    elif fighter.has(FATIGUED):
        play.apply(Relieve(fighter.id, FATIGUED), Afflict(fighter.id, Condition(EXHAUSTED)))
        play.report(fighter, " is exhausted, and can barely stand.", result="failure")
    else:
        play.apply(Afflict(fighter.id, Condition(FATIGUED)))
        play.report(fighter, " is fatigued, and begins to flag.", result="failure")
