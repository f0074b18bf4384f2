"""The damage bonus, and what a normal, special or critical blow deals."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

from ...dice import Draw, Roll, Sum
from ...rules import Wound
from .armour import armour_of
from .sheet import BrpFighter, BrpPlay, BrpSheet
from .skills import Level
from .tables import SLOTS, Weapon

_D20 = Sum(1, 20)


class Bonus(NamedTuple):
    """So many dice; a negative number of them is taken off."""

    dice: int
    sides: int

    def __str__(self) -> str:
        return f"{self.dice:+}d{self.sides}" if self.dice else "none"


_NO_BONUS = Bonus(0, 6)
# Up to each STR + SIZ.
_BONUSES = {12: Bonus(-1, 6), 16: Bonus(-1, 4), 24: _NO_BONUS, 32: Bonus(1, 4), 40: Bonus(1, 6)}


def bonus_of(sheet: BrpSheet) -> Bonus:
    might = sheet.str + sheet.siz
    for most, bonus in _BONUSES.items():
        if might <= most:
            return bonus
    return Bonus(2 + (might - 41) // 16, 6)


class DamageDice(Roll[int]):
    """The weapon's dice, then the bonus, of which a half is rounded up."""

    def __init__(self, dice: int, sides: int, bonus: Bonus, halved: bool) -> None:
        self._weapon, self._bonus = Sum(dice, sides), Sum(abs(bonus.dice), bonus.sides)
        self._sign, self._halved = -1 if bonus.dice < 0 else 1, halved
        added = f"{bonus}{'/2' if halved else ''}" if bonus.dice else ""
        self.notation = f"{dice}d{sides}{added}" if dice else added

    def throw(self, draw: Draw) -> int:
        return self._weapon.throw(draw) + self._counted(self._bonus.throw(draw))

    def chances(self) -> Mapping[int, Fraction]:
        return self._chances

    def _counted(self, rolled: int) -> int:
        return (self._sign * rolled + 1) // 2 if self._halved else self._sign * rolled

    @cached_property
    def _chances(self) -> Mapping[int, Fraction]:
        chances: dict[int, Fraction] = defaultdict(Fraction)
        for weapon, its_chance in self._weapon.chances().items():
            for bonus, other_chance in self._bonus.chances().items():
                chances[weapon + self._counted(bonus)] += its_chance * other_chance
        return dict(chances)


_damage_dice = lru_cache(maxsize=256)(DamageDice)


def roll_damage(play: BrpPlay, actor: BrpFighter, weapon: Weapon, target: BrpFighter, blow: Level) -> Wound:
    """Rolls location, weapon and bonus. The wound's only tag, if any, is its location."""
    armour, location = armour_of(target.sheet), ""
    ap = 0 if blow is Level.CRITICAL else armour.ap
    if play.options.hit_locations:
        stops = dict.fromkeys(SLOTS, 0) if blow is Level.CRITICAL else armour.by_slot
        slot = play.roll(_D20, actor, "location", target, matters=stops.__getitem__)
        ap, location = stops[slot], SLOTS[slot]
        play.check("location", total=slot, verdict=location)

    special = play.options.special_damage if blow is Level.SPECIAL else "normal"
    if blow is Level.CRITICAL or special == "maximum":
        dice, fixed = 0, actor.term(f"{weapon.name} at its maximum", weapon.dice * weapon.sides + weapon.adds)
    else:
        dice, fixed = (
            weapon.dice * (2 if special == "dice twice" else 1),
            actor.term(weapon.name, weapon.adds),
        )
    terms = [fixed, *play.modifiers(actor, "damage")]
    added = sum([term.value for term in terms])
    bonus, rolled = _NO_BONUS if weapon.bonus == "none" else bonus_of(actor.sheet), 0
    if dice or bonus.dice:
        roll = _damage_dice(dice, weapon.sides, bonus, weapon.bonus == "half")
        rolled = play.roll(
            roll, actor, "damage", target, secret=True, matters=lambda value: max(value + added, ap)
        )
    play.check("damage", terms, [target.term("armour", ap)], total=rolled + added)
    return Wound(min(max(0, rolled + added - ap), 100_000), tags=(location,) if location else ())
