"""A character's derived stats."""

from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from typing import Any

from ...rules import Vitals, Wound, vigour_of
from .attack import LOADING
from .body import Body, body_when, fatigue_divisor, full_hp
from .damage import bonus_of
from .sheet import BrpFighter, BrpOptions, BrpSheet, weapon_of
from .tables import BURDENS, SLOTS
from .wounds import state_at


def assess(fighter: BrpFighter, options: BrpOptions) -> Vitals:
    stats, notes = _unhurt(fighter.sheet, options, fatigue_divisor(fighter))
    full, reach = full_hp(fighter.sheet), weapon_of(fighter.sheet).range
    hp = full - fighter.damage
    return Vitals(
        {"hp": hp, **stats},
        vigour=vigour_of(hp, full),
        down=state_at(hp, hp < full),
        notes=(*notes, "Reloading") if LOADING in fighter.slots else notes,
        wound_names=tuple(map(_name_of, fighter.wounds)),
        ranges=(reach, 2 * reach, 3 * reach) if reach else (),
        speed=stats["move"],
    )


@lru_cache(maxsize=1024)
def _unhurt(sheet: BrpSheet, options: BrpOptions, fatigue: int) -> tuple[dict[str, Any], tuple[str, ...]]:
    body = body_when(sheet, options, fatigue)
    stats = {
        "attack": body.attack,
        "parry": body.parry,
        "dodge": body.dodge,
        "damage": weapon_of(sheet).notation,
        "damage_bonus": str(bonus_of(sheet)),
        "initiative": body.initiative,
        "move": body.move,
        "move_action": body.move // 2,
        "run": 3 * body.move,
        "sprint": 5 * body.move,
        "ap": body.armour.ap,
        "burden": BURDENS[body.armour.burden],
        "armour_weight": _pounds(body.armour.weight),
        "armour_cost": body.armour.cost,
        "capacity": _pounds(body.capacity),
        "encumbered": body.encumbered,
    }
    return stats, tuple(_notes(sheet, body, options))


def _notes(sheet: BrpSheet, body: Body, options: BrpOptions) -> list[str]:
    armour, notes = body.armour, []
    if any(armour.by_slot.values()):
        notes.append(f"AP by location: {_by_location(armour.by_slot)}")
    if not body.physical_skill:
        notes.append("Too weighed down to move or dodge")
    if armour.burden > BURDENS.index(sheet.trained):
        notes.append("Encumbered by armour heavier than trained for")
    if armour.gauntlets:
        notes.append("Gauntlets: no bows, lockpicking or instruments")
    if armour.full_helm and options.helm_divisor > 1:
        notes.append(f"Helm: Listen and Spot are divided by {options.helm_divisor}")
    if body.magic_fumble:
        notes.append(f"Spells fumble {body.magic_fumble} points sooner")
    return notes


def _by_location(by_slot: dict[int, int]) -> str:
    """Such as "legs 2/2/2/2/7/7, abdomen 7": one figure for a location, or one for each of its slots."""
    parts = []
    for location, slots in groupby(SLOTS, SLOTS.__getitem__):
        aps = [str(by_slot[slot]) for slot in slots]
        parts.append(f"{location} {aps[0] if len(set(aps)) == 1 else '/'.join(aps)}")
    return ", ".join(parts)


@lru_cache(maxsize=1024)
def _name_of(wound: Wound) -> str:
    return ", ".join((f"{wound.kind} of {wound.amount}", *wound.tags))


def _pounds(weight: Fraction) -> int | float:
    return int(weight) if weight.denominator == 1 else float(weight)
