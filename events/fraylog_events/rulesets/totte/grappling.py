"""Getting out of a grip, and letting go of one."""

from typing import Annotated

from ...rules import Aimed, Feat, about, private
from . import grips, wounds
from .checks import breaks_through
from .damage import points
from .hands import Wielded, in_hand, take_up
from .sheet import TotteFighter, TottePlay


class BreakOut(Aimed, frozen=True, kw_only=True):
    """Attack whoever holds you; the grappling result comes off their grip."""

    unarmed: Annotated[bool, about("Put the weapon away and use bare hands.")] = False

    @property
    def wields(self) -> Wielded | None:
        return "nothing" if self.unarmed else None

    @classmethod
    def is_of_use(cls, play: TottePlay, actor: TotteFighter) -> bool:
        return bool(grips.grips_on(actor))

    def meant_for(self, play: TottePlay, actor: TotteFighter) -> list[TotteFighter]:
        """The holders, the one with the hardest grip first."""
        held_by = grips.grips_on(actor)
        return [found for id in sorted(held_by, key=lambda id: -held_by[id]) if (found := play.find(id))]

    def resolve(self, play: TottePlay, actor: TotteFighter) -> None:
        holder = play.fighter(self.target)
        grip = grips.grips_on(actor).get(holder.id)
        if grip is None:
            play.report(actor, " is not held by ", holder, ".", result="aborted", target=holder)
            return
        weapon = take_up(play, actor, self.wields) if self.wields else in_hand(actor)
        if not breaks_through(play, actor, holder, weapon, "melee"):
            play.report(actor, " struggles in vain against ", holder, ".", result="miss", target=holder)
            return
        shaken = wounds.cost(points(play, actor, holder, weapon, "grapple"), play.options)
        grips.loosen(play, holder, actor, shaken)
        if shaken >= grip:
            play.report(actor, " breaks free of ", holder, ".", result="hit", target=holder)
        else:
            effect = private(": the grip loosens" if shaken else ": the grip holds", actor)
            play.report(actor, " wrenches at ", holder, effect, ".", result="hit", target=holder)


class Release(Feat, frozen=True, kw_only=True):
    """Let go of everyone you hold."""

    @classmethod
    def is_of_use(cls, play: TottePlay, actor: TotteFighter) -> bool:
        return bool(grips.grips_of(actor))

    def resolve(self, play: TottePlay, actor: TotteFighter) -> None:
        held = [found for id in grips.grips_of(actor) if (found := play.find(id))]
        for each in held:
            grips.release(play, actor.id, each.id)
            play.report(actor, " lets go of ", each, ".", target=each)
        if not held:
            play.report(actor, " holds nobody.", result="aborted")
