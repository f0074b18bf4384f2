"""What the GM calls for outside the order of a round."""

from typing import Annotated, ClassVar, Self

from msgspec import Meta

from ...rules import CombatantId, Feat, Invalid, about, private
from . import grips
from .checks import succeeds
from .hands import Wielded, take_up
from .missiles import set_loading
from .options import TotteOptions
from .sheet import TotteFighter, TottePlay, kit


class SetGrip(Feat, frozen=True, kw_only=True):
    """Set how hard this combatant holds another."""

    gm_only: ClassVar[bool] = True

    target: Annotated[CombatantId, about(title="Who is held")]
    penalty: Annotated[int, Meta(ge=0, le=100), about("The held fighter's penalty; 0 releases them.")] = 0
    hold: Annotated[grips.Hold, about("A choking hold starts its count again.")] = "free to struggle"

    def checked(self, actor: TotteFighter, options: TotteOptions) -> Self:
        if self.target == actor.id:
            raise Invalid("target", "choose someone other than the holder.")
        if not self.penalty and self.hold != "free to struggle":
            raise Invalid("penalty", f"must be at least 1 for a fighter who is {self.hold}.")
        return self

    def resolve(self, play: TottePlay, actor: TotteFighter) -> None:
        held = play.find(self.target)
        if held is None:
            play.report(actor, " has nobody left to hold.", result="aborted")
        elif self.penalty:
            grips.set_grip(play, actor, held, self.penalty, self.hold)
            effect = private(f": penalty {self.penalty}, {self.hold}", held)
            play.report(actor, " holds ", held, effect, ".", target=held)
        else:
            grips.release(play, actor.id, held.id)
            play.report(actor, " lets go of ", held, ".", target=held)


class SetWeapon(Feat, frozen=True, kw_only=True):
    """Set what this combatant has in hand, and how long until their next shot."""

    gm_only: ClassVar[bool] = True

    in_hand: Annotated[Wielded, about("Holds until a feat is declared with something else.")] = "weapon"
    loading: Annotated[int, Meta(ge=0, le=1000), about("Rounds of loading left; 0 is ready to shoot.")] = 0

    def resolve(self, play: TottePlay, actor: TotteFighter) -> None:
        weapon = take_up(play, actor, self.in_hand)
        set_loading(play, actor, self.loading)
        play.report(actor, " stands ready", private(f" with {weapon.in_words}", actor), ".")


class Repair(Feat, frozen=True, kw_only=True):
    """Mend this combatant's armor, against the difficulty of its most demanding piece."""

    gm_only: ClassVar[bool] = True

    ability: Annotated[int, Meta(ge=-100, le=100), about("Talent plus skill in cloth, leather or metal.")] = 3

    def resolve(self, play: TottePlay, actor: TotteFighter) -> None:
        ability = [actor.term("craft", self.ability)]
        difficulty = [actor.term("armor", kit(actor.sheet).armor.repair_difficulty)]
        if succeeds(play, actor, None, "repair", ability, difficulty, "normal"):
            play.report(actor, " makes a sound repair.", result="success")
        else:
            play.report(actor, " botches a repair.", result="failure")
