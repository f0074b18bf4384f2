"""What burden, load and fatigue leave of a character's skills, movement and initiative."""

from fractions import Fraction
from functools import lru_cache
from math import ceil, floor
from typing import NamedTuple

from .armour import IMMOBILE, Armour, armour_of
from .sheet import BrpFighter, BrpOptions, BrpSheet
from .tables import BURDENS

FATIGUED, EXHAUSTED = "Fatigued", "Exhausted"

_HALF = Fraction(1, 2)
# What is left of a physical skill under each of BURDENS.
_UNDER_BURDEN = (1, 1, _HALF, Fraction(1, 10), 0)


class Body(NamedTuple):
    armour: Armour
    capacity: Fraction
    encumbered: bool
    # What is left of any skill, and of a physical one.
    any_skill: Fraction
    physical_skill: Fraction
    # What is left of attack and parry.
    fighting_skill: Fraction
    move: int
    initiative: int
    attack: int
    parry: int
    dodge: int

    @property
    def magic_fumble(self) -> int:
        """By how many points a spell's fumble range is wider."""
        return 10 * min(self.armour.burden, BURDENS.index("heavy"))


def full_hp(sheet: BrpSheet) -> int:
    return (sheet.con + sheet.siz + 1) // 2


def full_dodge(sheet: BrpSheet) -> int:
    return 2 * sheet.dex if sheet.dodge is None else sheet.dodge


def fatigue_divisor(fighter: BrpFighter) -> int:
    if not fighter.conditions:
        return 1
    return 10 if fighter.has(EXHAUSTED) else 2 if fighter.has(FATIGUED) else 1


def body_of(fighter: BrpFighter, options: BrpOptions) -> Body:
    return body_when(fighter.sheet, options, fatigue_divisor(fighter))


@lru_cache(maxsize=1024)
def body_when(sheet: BrpSheet, options: BrpOptions, fatigue: int) -> Body:
    armour = armour_of(sheet)
    capacity = Fraction(sheet.siz * (sheet.str + 10), 20) * 14
    carried = armour.weight + Fraction(str(sheet.load))
    encumbered = carried > capacity / 2 or armour.burden > BURDENS.index(sheet.trained)
    stuck = armour.burden == IMMOBILE or (options.overload_stops and carried > capacity)

    any_skill = Fraction(1, fatigue)
    speed = any_skill * (_HALF if encumbered else 1)
    physical_skill = Fraction() if stuck else speed * _UNDER_BURDEN[armour.burden]
    fighting_skill = any_skill if options.burden_spares_fighting else physical_skill
    return Body(
        armour,
        capacity,
        encumbered,
        any_skill,
        physical_skill,
        fighting_skill,
        move=0 if stuck else floor(max(0, sheet.mov - armour.burden) * speed),
        initiative=ceil(sheet.dex * speed),
        attack=ceil(sheet.attack * fighting_skill),
        parry=ceil(sheet.parry * fighting_skill),
        dodge=ceil(full_dodge(sheet) * physical_skill),
    )
