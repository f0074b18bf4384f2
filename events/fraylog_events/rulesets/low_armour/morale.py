"""Morale: a side checks it at its first loss and at half strength."""

from collections.abc import Sequence
from typing import Annotated, Literal

from ...dice import Sum
from ...rules import Feat, Remember, TakeOut, about, total
from .sheet import LowArmourFighter, LowArmourPlay

_2D6 = Sum(2, 6)
# Each member of a side that has lost someone holds [the worst stage checked for, the side's full strength],
# so that clearing the fallen off the board changes nothing.
_SLOT = "morale"
_STAGES = {"nothing": 0, "first loss": 1, "half strength": 2}


class Morale(Feat, frozen=True, kw_only=True):
    """Have this combatant's side check its morale now."""

    gm_only = True

    def resolve(self, play: LowArmourPlay, actor: LowArmourFighter) -> None:
        if not _check(play, _members(play, actor.side)):
            play.report(actor, " is on a side that will not break.")


class Rally(Feat, frozen=True, kw_only=True):
    """Count the strength of this combatant's side afresh, and set which morale checks lie behind it."""

    gm_only = True

    checked_for: Annotated[
        Literal["nothing", "first loss", "half strength"],
        about("Later losses call only for the checks after this."),
    ] = "nothing"

    def resolve(self, play: LowArmourPlay, actor: LowArmourFighter) -> None:
        members = _members(play, actor.side)
        _remember(play, members, _STAGES[self.checked_for], sum([not each.out for each in members]))
        play.report(actor, " rallies the side.")


def after_losses(play: LowArmourPlay, fallen: Sequence[LowArmourFighter]) -> None:
    """Someone whom the GM takes off the roster is no loss."""
    for side in dict.fromkeys([each.side for each in fallen if play.find(each.id)]):
        members = _members(play, side)
        standing = [each for each in members if not each.out]
        if not any(each.sheet.morale for each in standing):
            continue
        checked, strength = max(
            [each.slots[_SLOT] for each in members if _SLOT in each.slots], default=(0, 0)
        )
        strength = strength + sum([_SLOT not in each.slots for each in members])
        stage = _STAGES["half strength" if 2 * len(standing) <= strength else "first loss"]
        if stage > checked:
            _remember(play, members, stage, strength)
            _check(play, members)


def _members(play: LowArmourPlay, side: str) -> list[LowArmourFighter]:
    return [each for each in play.fighters if each.side == side]


def _remember(play: LowArmourPlay, members: list[LowArmourFighter], stage: int, strength: int) -> None:
    play.apply(*[Remember(each.id, _SLOT, [stage, strength]) for each in members])


def _check(play: LowArmourPlay, members: list[LowArmourFighter]) -> bool:
    """One roll for the side, against each member's own score. Returns whether anyone could have fled."""
    standing = [each for each in members if not each.out]
    scores = {
        each.id: [each.term("morale", each.sheet.morale), *play.modifiers(each, "morale")]
        for each in standing
        if each.sheet.morale
    }
    shaky = [each for each in standing if each.id in scores and total(scores[each.id]) < 12]
    if not shaky:
        return False

    def fleeing(rolled: int) -> list[LowArmourFighter]:
        return [each for each in shaky if rolled > total(scores[each.id])]

    fled, shown = fleeing(2), ""
    if len(fled) < len(shaky):
        rolled = play.roll(
            _2D6, standing[0], "morale", matters=lambda rolled: len(fleeing(rolled)), for_side=True
        )
        fled, shown = fleeing(rolled), str(rolled)
    weakest = min([scores[each.id] for each in shaky], key=total)
    play.check("morale", (), weakest, total=shown, verdict="breaks" if fled else "holds")
    play.apply(*[TakeOut(each.id, "fled") for each in fled])
    if fled:
        play.report(standing[0], " rolls for the side's morale, and panic spreads.", result="failure")
    else:
        play.report(standing[0], " rolls for the side's morale, and it holds.", result="success")
    return True
