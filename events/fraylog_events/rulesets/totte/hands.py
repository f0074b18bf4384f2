"""The weapon in hand: the one last declared with."""

from typing import Literal, TypeAlias

from ...rules import Feat, Remember
from .sheet import TotteFighter, TottePlay, kit
from .weapons import UNARMED, Weapon

Wielded: TypeAlias = Literal["weapon", "missile weapon", "nothing"]

_SLOT = "in_hand"


def weapon_of(fighter: TotteFighter, wielded: Wielded) -> Weapon:
    carried = kit(fighter.sheet)
    if wielded == "nothing":
        return UNARMED
    return carried.missile if wielded == "missile weapon" and carried.missile else carried.weapon


def last_used(fighter: TotteFighter) -> Weapon:
    return weapon_of(fighter, fighter.slots.get(_SLOT, "weapon"))


def in_hand(fighter: TotteFighter) -> Weapon:
    """A declaration counts from the start of the round, before its turn comes."""
    declared = _wielded_in(fighter.feat)
    return weapon_of(fighter, declared) if declared else last_used(fighter)


def take_up(play: TottePlay, fighter: TotteFighter, wielded: Wielded) -> Weapon:
    if fighter.slots.get(_SLOT, "weapon") != wielded:
        play.apply(Remember(fighter.id, _SLOT, wielded))
    return weapon_of(fighter, wielded)


def _wielded_in(feat: Feat | None) -> Wielded | None:
    """A feat that needs something in hand says what in `wields`."""
    return getattr(feat, "wields", None)
