"""The sums that a sheet gives for attack, defense and damage, before any penalty."""

from functools import lru_cache
from typing import Literal, TypeAlias

from ...rules import Term
from .sheet import TotteSheet, kit
from .weapons import UNARMED, Engine, Weapon

Style: TypeAlias = Literal["melee", "formation", "missile"]
Damage: TypeAlias = Literal["wound", "pummel", "grapple"]
Terms: TypeAlias = tuple[Term, ...]

_SHIELD_COUNTS = {"melee": 1, "formation": 2, "missile": 3}


def owned(owner: str, *parts: tuple[str, int]) -> Terms:
    """Terms as secret as the owner's sheet."""
    return tuple([Term(label, value, owner) for label, value in parts])


@lru_cache(maxsize=4096)
def attack(owner: str, sheet: TotteSheet, weapon: Weapon, style: Style) -> Terms:
    return owned(
        owner,
        ("dexterity", sheet.dexterity),
        (style, getattr(sheet, style)),
        (weapon.name, getattr(weapon, style)),
        ("bonus", sheet.bonus),
        ("encumbrance", 0 if style == "missile" else -sheet.encumbrance),
    )


@lru_cache(maxsize=4096)
def defense(owner: str, sheet: TotteSheet, weapon: Weapon, style: Style) -> Terms:
    shield = ("shield", _SHIELD_COUNTS[style] * shield_score(sheet, weapon))
    if style == "missile":
        return owned(
            owner, ("dexterity", sheet.dexterity), ("body size", -sheet.size), shield, ("bonus", sheet.bonus)
        )
    return attack(owner, sheet, weapon, style) + owned(owner, shield)


def shield_score(sheet: TotteSheet, weapon: Weapon) -> int:
    """A shield counts only if the weapon leaves enough hands for it."""
    shield, busy_hands = kit(sheet).shield, 0 if weapon is UNARMED else weapon.hands
    return shield.defense if shield and busy_hands + shield.hands <= 2 else 0


@lru_cache(maxsize=4096)
def force(owner: str, sheet: TotteSheet, weapon: Weapon, damage: Damage, artillery_damage: int) -> Terms:
    """The ability in a damage feat."""
    if isinstance(weapon, Engine):
        return owned(
            owner,
            (weapon.name, artillery_damage if sheet.artillery_damage is None else sheet.artillery_damage),
        )
    if damage == "grapple":
        return grappling(owner, sheet, weapon)
    drive = ("twice body size", 2 * sheet.size) if weapon.kind == "crossbow" else ("strength", sheet.strength)
    return owned(owner, drive, ("fixed penalty", -3), (weapon.name, getattr(weapon, damage)))


@lru_cache(maxsize=4096)
def toughness(owner: str, sheet: TotteSheet) -> Terms:
    """The difficulty of wounding or pummeling."""
    return owned(
        owner,
        ("twice body size", 2 * sheet.size),
        ("armor", kit(sheet).armor.protection),
        ("natural armor", sheet.natural_armour),
    )


def grappling(owner: str, sheet: TotteSheet, weapon: Weapon) -> Terms:
    return owned(
        owner,
        ("strength", sheet.strength),
        ("dexterity", sheet.dexterity),
        (weapon.name, weapon.grapple),
        ("encumbrance", -sheet.encumbrance),
    )
