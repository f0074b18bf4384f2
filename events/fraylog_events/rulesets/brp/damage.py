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
_UNARMOURED = dict.fromkeys(SLOTS, 0)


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
        self.rolls_any = bool(dice or bonus.dice)
        self.most = dice * sides + self._counted(bonus.dice * bonus.sides if bonus.dice > 0 else -bonus.dice)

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
    """Rolls location, weapon and bonus, as far as they can matter. The wound's only tag is its location."""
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
    bonus = _NO_BONUS if weapon.bonus == "none" else bonus_of(actor.sheet)
    roll = _damage_dice(dice, weapon.sides, bonus, weapon.bonus == "half")
    most = roll.most + added
    ap, location = _armour_met(play, actor, target, blow, most)
    against = [target.term("armour", ap)]
    if most <= ap:
        play.check("damage", terms, against, total=f"{most} at most")
        return Wound(0, tags=(location,) if location else ())
    rolled = 0
    if roll.rolls_any:
        rolled = play.roll(
            roll, actor, "damage", target, secret=True, matters=lambda value: max(value + added, ap)
        )
    play.check("damage", terms, against, total=rolled + added)
    return Wound(min(max(0, rolled + added - ap), 100_000), tags=(location,) if location else ())


def _armour_met(
    play: BrpPlay, actor: BrpFighter, target: BrpFighter, blow: Level, most: int
) -> tuple[int, str]:
    """The AP that a blow of up to `most` meets, and where, if that is rolled."""
    armour, critical = armour_of(target.sheet), blow is Level.CRITICAL
    if not play.options.hit_locations:
        return 0 if critical else armour.ap, ""
    stops = _UNARMOURED if critical else armour.by_slot
    if most <= (weakest := min(stops.values())):
        return weakest, ""
    slot = play.roll(_D20, actor, "location", target, matters=lambda slot: min(stops[slot], most))
    play.check("location", total=slot, verdict=SLOTS[slot])
    return stops[slot], SLOTS[slot]
