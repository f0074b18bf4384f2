"""What can be worn together, and what it comes to."""

from functools import lru_cache
from typing import NamedTuple, get_args

from msgspec.structs import replace

from ...rules import Invalid, listed_item, listed_name, means_nothing
from .sheet import LowArmourOptions, LowArmourSheet
from .tables import (
    HIDES,
    OPTIONAL_STACK,
    OTHER_HIDE_NAMES,
    SCALES,
    STACKS,
    STATUE,
    Armour,
    Encumbrance,
    Scale,
)

_ENCUMBRANCES: tuple[Encumbrance, ...] = get_args(Encumbrance)


class Protection(NamedTuple):
    ac: int
    # What the AC is made of.
    parts: tuple[tuple[str, int], ...]
    encumbrance: Encumbrance
    # A d6 saves against a crit on this or less, in one of so many rolls.
    crit_save: int
    save_rolls: int


@lru_cache(maxsize=1024)
def protection_of(sheet: LowArmourSheet, options: LowArmourOptions) -> Protection:
    worn = [SCALES[options.scale][item] if isinstance(item, str) else item for item in sheet.armour]
    bonuses = [
        *[(armour.name, armour.ac) for armour in worn],
        (f"{sheet.hide} hide", HIDES[sheet.hide]),
        ("natural armour", sheet.natural_armour),
        ("helmet", int(sheet.helmet and options.helmet == "ac")),
        ("buckler", int(sheet.buckler and options.buckler)),
    ]
    uncapped = options.base_ac + sum([bonus for _, bonus in bonuses])
    ac = min(uncapped, options.ac_cap)
    parts = [
        part for part in [("base AC", options.base_ac), *bonuses, ("over the cap", ac - uncapped)] if part[1]
    ]
    if sheet.ac is not None:
        ac, parts = sheet.ac, [("AC", sheet.ac)]

    weights = [_ENCUMBRANCES.index(armour.encumbrance) for armour in worn]
    weight = max(weights, default=0) if options.stack_encumbrance == "heaviest" else min(sum(weights), 3)
    # One save comes from the body's armour, and one from a helmet or a piece worn in its place.
    saves = min(2, sum([armour.crit_save for armour in worn]) + (sheet.helmet and options.helmet == "save"))
    crit_save, rolls = (1, saves) if saves and options.roll_saves_twice else (saves, min(saves, 1))
    return Protection(ac, tuple(parts), _ENCUMBRANCES[weight], crit_save, rolls)


def is_statue(sheet: LowArmourSheet) -> bool:
    return sheet.hide == STATUE


def validated(sheet: LowArmourSheet, options: LowArmourOptions) -> LowArmourSheet:
    items: list[str | Armour] = []
    scale, helmet = SCALES[options.scale], sheet.helmet
    for index, item in enumerate(sheet.armour):
        if isinstance(item, str) and item.strip().casefold() == "helmet":
            helmet = True
        elif not means_nothing(item):
            items.append(_listed(item, options.scale, f"armour[{index}]"))
    _check_stack([scale[item] if isinstance(item, str) else item for item in items], options)
    hide = "none" if means_nothing(sheet.hide) else listed_name(sheet.hide, HIDES, "hide", OTHER_HIDE_NAMES)
    return replace(sheet, armour=tuple(items), helmet=helmet, hide=hide)


def _listed(typed: str | Armour, scale: Scale, field: str) -> str | Armour:
    try:
        item = listed_item(typed, SCALES[scale], field)
    except Invalid as error:
        raise Invalid(field, f"on the {scale} armour scale, {error.problem}") from None
    return SCALES[scale][item].name if isinstance(item, str) else item


def _check_stack(worn: list[Armour], options: LowArmourOptions) -> None:
    names = [armour.name for armour in worn]
    for name in names:
        if names.count(name) > 1:
            raise Invalid("armour", f"only one {name} can be worn.")
    stack = [armour.name for armour in worn if not armour.stacks]
    if len(stack) < 2:
        return
    together = f"{' and '.join(stack)} cannot be worn together"
    if options.scale != "common":
        raise Invalid("armour", f"{together}: on the {options.scale} scale, choose one.")
    allowed = (*STACKS, OPTIONAL_STACK) if options.mail_with_jack else STACKS
    if set(stack) not in map(set, allowed):
        raise Invalid(
            "armour", f"{together}. These stack: {'; '.join(' with '.join(pair) for pair in allowed)}."
        )
