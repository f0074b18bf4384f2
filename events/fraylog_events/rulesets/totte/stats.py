"""The numbers and notes that go with a sheet."""

from fractions import Fraction
from functools import lru_cache

from ...rules import Vitals, Who, total
from . import abilities, grips, wounds
from .hands import last_used
from .missiles import bands, loading, rounds_to_load
from .options import TotteOptions
from .sheet import TotteFighter, TotteSheet, kit
from .weapons import UNARMED, Engine, Weapon


def assess(fighter: TotteFighter, options: TotteOptions) -> Vitals:
    pain, down = wounds.pain(fighter, options), wounds.out_by_wounds(fighter)
    stats, ranges = _unhurt(fighter.sheet, last_used(fighter), options)
    return Vitals(
        stats={**stats, "penalty": pain + grips.hindrance(fighter)},
        vigour=0 if down else max(5, 100 - 10 * pain - len(fighter.wounds)),
        down=down or (grips.out_by_hold(fighter) if fighter.slots else ""),
        notes=_notes(fighter, options) if fighter.slots else (),
        wound_names=tuple(map(wounds.describe, fighter.wounds)),
        ranges=ranges,
        speed=0 if grips.grips_on(fighter) or isinstance(kit(fighter.sheet).missile, Engine) else None,
        ties=_ties(fighter) if fighter.slots else (),
    )


@lru_cache(maxsize=1024)
def _unhurt(
    sheet: TotteSheet, in_hand: Weapon, options: TotteOptions
) -> tuple[dict[str, int | float], tuple[float, ...]]:
    weapon, missile, _, armor = kit(sheet)

    def force(weapon: Weapon, damage: abilities.Damage) -> int:
        return total(abilities.force("", sheet, weapon, damage, options.artillery_damage))

    stats: dict[str, int | float] = {}
    for style in ("melee", "formation", "missile"):
        used = missile or UNARMED if style == "missile" else weapon
        stats[f"{style}_attack"] = total(abilities.attack("", sheet, used, style))
        stats[f"{style}_defense"] = total(abilities.defense("", sheet, in_hand, style))
    for damage in ("wound", "pummel", "grapple"):
        stats[f"{damage}_ability"] = force(weapon, damage)
    if missile:
        stats |= {
            "missile_wound_ability": force(missile, "wound"),
            "rounds_to_load": rounds_to_load(sheet, options),
        }
    stats |= {
        "protection": armor.protection + sheet.natural_armour,
        "armor_weight": _number(armor.weight),
        "perception": armor.perception,
        "acrobatics": armor.acrobatics,
        "hiking": armor.hiking,
        "stealth": armor.stealth,
    }
    if sheet.armor and armor.price is not None:
        stats["armor_price"] = _number(armor.price)
    if armor.pieces and armor.pieces[0].repair_difficulty:
        stats["repair_difficulty"] = armor.pieces[0].repair_difficulty
    ends = (
        [float(round(band.ends, 2)) for band in bands(missile.range, options)]
        if missile and missile.range
        else []
    )
    return stats, tuple(ends)


def _notes(fighter: TotteFighter, options: TotteOptions) -> tuple[str, ...]:
    notes = []
    if (weapon := last_used(fighter)) != kit(fighter.sheet).weapon:
        notes.append(f"Defends with {weapon.in_words}")
    if left := loading(fighter, options):
        notes.append(f"Loading: {_rounds(left)} left")
    if grips.out_by_hold(fighter) == "choking":
        notes.append(f"Choking: {_rounds(grips.breath(fighter) + 1)} left")
    return tuple(notes)


def _ties(fighter: TotteFighter) -> tuple[tuple[str | Who, ...], ...]:
    held = [("Held by ", Who(id), f": penalty {grip}") for id, grip in grips.grips_on(fighter).items()]
    holding = [
        ("Holding ", Who(id), f": penalty {grip // 2}") for id, grip in grips.grips_of(fighter).items()
    ]
    return (*held, *holding)


def _rounds(count: int) -> str:
    return f"{count} round{'s' * (count != 1)}"


def _number(exact: Fraction) -> int | float:
    return int(exact) if exact.denominator == 1 else float(round(exact, 2))
