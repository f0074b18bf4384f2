"""What the GM calls for outside the order of a round."""

from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from ...rules import Catalogue, CombatantId, Feat, Invalid, about, private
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
    """Mend one piece of this combatant's armor, against the difficulty of its construction."""

    gm_only: ClassVar[bool] = True

    piece: Annotated[
        str, Meta(max_length=80), about("A piece that is worn. Left empty, the main one on the body.")
    ] = ""
    ability: Annotated[int, Meta(ge=-100, le=100), about("Talent plus skill in cloth, leather or metal.")] = 3

    def checked(self, actor: TotteFighter, options: TotteOptions) -> Self:
        worn = Catalogue({piece.name: piece for piece in kit(actor.sheet).armor.pieces})
        if not worn.items:
            raise Invalid("piece", "this combatant wears no armor.")
        return replace(
            self, piece=worn.name_of(self.piece, "piece") if self.piece else next(iter(worn.items))
        )

    def resolve(self, play: TottePlay, actor: TotteFighter) -> None:
        piece = next(each for each in kit(actor.sheet).armor.pieces if each.name == self.piece)
        ability = [actor.term("craft", self.ability)]
        difficulty = [actor.term(piece.name, piece.repair_difficulty)]
        if succeeds(play, actor, None, "repair", ability, difficulty, "normal"):
            play.report(actor, " makes a sound repair.", result="success")
        else:
            play.report(actor, " botches a repair.", result="failure")
