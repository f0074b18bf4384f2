"""The attack feat, and ganging up."""

from typing import Annotated, Literal, Self

from msgspec import Meta

from ...rules import Blow, Invalid, Strike, Term, about
from .abilities import Damage, Terms
from .checks import breaks_through
from .damage import miss, strike
from .formation import (
    FORMATION_ROOM,
    ROOM_FOR_MORE,
    Approach,
    has_outflanked,
    is_formation_fight,
    line_has_met,
    remember_approach,
    room_around,
    stand_opposite,
)
from .hands import Wielded, take_up, weapon_of
from .missiles import Shot, shoot
from .options import TotteOptions
from .sheet import TotteFighter, TottePlay, TotteSheet, kit
from .weapons import Engine


class Attack(Strike, frozen=True, kw_only=True):
    """Break through an opponent's defense, then wound, pummel or grapple them."""

    judges_range = True

    mode: Annotated[
        Literal["hand", "missile"],
        about("Fight hand to hand, or throw or shoot."),
    ] = "hand"
    damage: Annotated[Damage, about("Wounds bleed, pummeling knocks senseless, grappling pins down.")] = (
        "wound"
    )
    unarmed: Annotated[bool, about("Put the weapon away and use bare hands.", advanced=True)] = False
    charge: Annotated[
        bool, about("A lance charge opens as a formation attack.", title="Lance charge", advanced=True)
    ] = False
    style: Annotated[
        Literal["auto", "melee", "formation"],
        about("On auto, the formations in the fight decide.", advanced=True),
    ] = "auto"
    approach: Annotated[
        Approach, about("Where the attack meets a formation. On auto, the board decides.", advanced=True)
    ] = "auto"
    distance: Annotated[
        Annotated[int, Meta(ge=0, le=10_000)] | None,
        about("Metres to the target of a missile. Left empty, the board decides.", advanced=True),
    ] = None
    shot: Annotated[
        Shot, about("The weight of an engine's shot. Heavier hits harder and falls shorter.", advanced=True)
    ] = "usual"

    @property
    def wields(self) -> Wielded:
        return "missile weapon" if self.mode == "missile" else "nothing" if self.unarmed else "weapon"

    def checked(self, actor: TotteFighter, options: TotteOptions) -> Self:
        feat, weapon = super().checked(actor, options), weapon_of(actor, self.wields)
        if (
            self.mode == "missile"
            and kit(actor.sheet).missile is None
            and not (feat.name and feat.is_shot(actor.sheet))
        ):
            raise Invalid("mode", "must be hand until the sheet has something to throw or shoot.")
        if isinstance(weapon, Engine) and self.damage == "grapple":
            raise Invalid("damage", "must be wound or pummel for a siege engine.")
        if self.shot != "usual" and not isinstance(weapon, Engine):
            raise Invalid("shot", "must be usual for anything but a siege engine.")
        if self.charge and weapon.kind != "lance":
            raise Invalid("charge", "a charge needs a lance in hand.")
        return feat

    def sets_routine_aside(self) -> bool:
        return self.mode == "missile" or self.unarmed or self.damage == "grapple"

    def shoots_own_weapon(self, sheet: TotteSheet) -> bool:
        return self.mode == "missile"

    def holds_line(self, play: TottePlay, actor: TotteFighter, target: TotteFighter) -> bool:
        breaks_ranks = self.style == "melee" or self.approach in ("flank", "rear")
        return not breaks_ranks and line_has_met(play, actor, target)

    def strike(self, play: TottePlay, actor: TotteFighter, blow: Blow) -> None:
        if blow.attack.range if blow.attack else self.mode == "missile":
            shoot(play, actor, blow, self.damage, self.distance, self.shot)
        else:
            self._fight_hand_to_hand(play, actor, blow)

    def _fight_hand_to_hand(self, play: TottePlay, actor: TotteFighter, blow: Blow) -> None:
        target = blow.target
        weapon = blow.attack.weapon if blow.attack else take_up(play, actor, self.wields)
        in_formation = self._is_in_formation(play, actor, target)
        earlier = _attackers_so_far(play, actor, target)
        crowded = len(earlier) >= room_around(target, actor, play.options)
        if not crowded and in_formation:
            in_front = [each for each, feat in earlier if feat._is_in_formation(play, each, target)]
            crowded = len(in_front) >= FORMATION_ROOM or not stand_opposite(play, actor, target)
        if crowded and not target.has(ROOM_FOR_MORE):
            play.report(actor, " finds no room to get at ", target, ".", result="aborted", target=target)
            return
        remember_approach(play, actor, target, self.approach)
        edge = (*blow.bonus(actor), *_ganging_up([each for each, _ in earlier]))
        formation_scores = in_formation or self._opens_charge(actor)
        if breaks_through(play, actor, target, weapon, "formation" if formation_scores else "melee", edge):
            strike(play, actor, target, weapon, self.damage)
        else:
            miss(play, actor, target, weapon)

    def _is_in_formation(self, play: TottePlay, actor: TotteFighter, target: TotteFighter) -> bool:
        if self.style != "auto":
            return self.style == "formation"
        # Whoever strikes back at an enemy in their flank or rear is in a melee too.
        theirs = target.feat
        if isinstance(theirs, Attack) and theirs.mode == "hand" and theirs.target == actor.id:
            outflanked = theirs.approach in ("flank", "rear")
        else:
            outflanked = has_outflanked(target, actor)
        if outflanked and self.approach != "front":
            return False
        return is_formation_fight(play, actor, target, self.approach)

    def _opens_charge(self, actor: TotteFighter) -> bool:
        """A feat is offered again each round, but a charge at one target opens only once."""
        if not self.charge or self.style == "melee":
            return False
        last = actor.last_feat
        return not (isinstance(last, Attack) and last.charge and last.target == self.target)


def _attackers_so_far(
    play: TottePlay, actor: TotteFighter, target: TotteFighter
) -> list[tuple[TotteFighter, Attack]]:
    return [
        (other, feat)
        for other, feat in play.attempts(on=target)
        if isinstance(feat, Attack)
        and other.id != actor.id
        and target.id in (feat.target, *feat.targets[: len(feat.attacks_on(other.sheet)) - 1])
        and not feat.is_shot(other.sheet)
    ]


def _ganging_up(earlier: list[TotteFighter]) -> Terms:
    """A public count would give away an attacker who is concealed, so their point is their own secret."""
    unseen = [each.term("ganging up, unseen", 1) for each in earlier if each.concealed]
    seen = len(earlier) - len(unseen)
    return (Term("ganging up", seen), *unseen) if seen else tuple(unseen)
