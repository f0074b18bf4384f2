"""Dice, adds and Defense Scores."""

from functools import lru_cache
from typing import NamedTuple

from ...rules import Term, Vitals, vigour_of
from .gear import Weapon, hits_of, weapon_of
from .sheet import TntFighter, TntOptions, TntSheet

# The slot that holds this round's active defense: points by attacker, or under EVERYONE.
GUARD = "guard"
EVERYONE = ""


class Scores(NamedTuple):
    dice: int
    # All that is added to the dice, part by part.
    parts: tuple[tuple[str, int], ...]
    defense: int
    armor: int

    @property
    def adds(self) -> int:
        return sum([value for _, value in self.parts])

    @property
    def armored_defense(self) -> int:
        return self.defense + self.armor

    def terms(self, fighter: TntFighter) -> list[Term]:
        return [fighter.term(label, value) for label, value in self.parts]


def personal_adds(sheet: TntSheet) -> int:
    return sum([max(0, each - 12) - max(0, 9 - each) for each in (sheet.str, sheet.dex, sheet.lk, sheet.spd)])


def scores_of(fighter: TntFighter, options: TntOptions, weapon: Weapon | None = None) -> Scores:
    """With a `weapon`, the scores of a blow with that alone."""
    sheet = fighter.sheet
    if not sheet.mr:
        return _delver(sheet, options.unarmed_dice, weapon)
    scores = _monster(
        sheet.mr, max(0, sheet.mr - fighter.damage), hits_of(sheet.armor) + sheet.natural_armour
    )
    return scores._replace(dice=weapon.dice, parts=((weapon.name, weapon.adds),)) if weapon else scores


def _monster(full_rating: int, rating: int, armor: int) -> Scores:
    dice, adds = rating // 10 + 1, (full_rating + 1) // 2
    return Scores(dice, (("monster adds", adds),), adds + dice, armor)


@lru_cache(maxsize=1024)
def _delver(sheet: TntSheet, unarmed_dice: int, used: Weapon | None) -> Scores:
    weapons = [used] if used else [weapon_of(item) for item in sheet.weapons]
    dice = sum([weapon.dice for weapon in weapons]) if weapons else unarmed_dice
    parts = [("personal adds", personal_adds(sheet)), *[(weapon.name, weapon.adds) for weapon in weapons]]
    defense = sum([value for _, value in parts]) + dice
    if sheet.warrior:
        parts.append(("warrior's level", sheet.level))
    armor = (2 if sheet.warrior else 1) * hits_of(sheet.armor) + sheet.natural_armour
    return Scores(dice, tuple(parts), defense, armor)


def missile_of(sheet: TntSheet) -> Weapon | None:
    """The missile weapon, or else a weapon in hand that has a range."""
    if sheet.missile_weapon:
        return weapon_of(sheet.missile_weapon)
    return next((weapon for weapon in map(weapon_of, sheet.weapons) if weapon.range), None)


def active_defense(defender: TntFighter, attacker: TntFighter) -> int:
    guard: dict[str, int] = defender.slots.get(GUARD, {})
    return guard.get(attacker.id, guard.get(EVERYONE, 0))


def assess(fighter: TntFighter, options: TntOptions) -> Vitals:
    sheet, scores = fighter.sheet, scores_of(fighter, options)
    full = sheet.mr or sheet.con
    health = full - fighter.damage
    guard, missile = sum(fighter.slots.get(GUARD, {}).values()), missile_of(sheet)
    return Vitals(
        {
            "health": health,
            "dice": scores.dice,
            "adds": scores.adds,
            "defense": scores.defense,
            "armored_defense": scores.armored_defense,
        },
        vigour=vigour_of(health, full),
        down="" if health > 0 else "down",
        notes=(f"Active defense: {guard} until the round ends",) if guard else (),
        ranges=(missile.range,) if missile and missile.range else (),
    )
