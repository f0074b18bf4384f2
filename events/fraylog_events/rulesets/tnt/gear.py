"""Weapons and armor, from the stock table or made up."""

from typing import Annotated

from msgspec import Meta

from ...rules import Catalogue, Invalid, Record, about, listed_name, means_nothing, picker, read_table

Name = Annotated[str, Meta(min_length=1, max_length=80)]
Requirement = Annotated[int, Meta(ge=0, le=1000)]


class Weapon(Record, frozen=True, kw_only=True):
    """A weapon of your own."""

    name: Name = "weapon"
    dice: Annotated[int, Meta(ge=0, le=50), about("How many six-sided dice it rolls.")]
    adds: Annotated[int, Meta(ge=-1000, le=1000), about("Added to its dice.")] = 0
    two_handed: Annotated[bool, about("It cannot be paired with another.", title="Two-handed")] = False
    range: Annotated[int, Meta(ge=0, le=2000), about("Metres, for a missile weapon.", advanced=True)] = 0
    dex: Annotated[Requirement, about("Counts when it is one of a pair.", title="DEX needed")] = 0
    str: Annotated[Requirement, about("Counts when it is one of a pair.", title="STR needed")] = 0


class _Gear(Record, frozen=True):
    weapons: tuple[Weapon, ...]
    armor: dict[str, int]


_GEAR = read_table(__package__, "gear.toml", _Gear)
WEAPONS = Catalogue({weapon.name: weapon for weapon in _GEAR.weapons})
ARMOR = Catalogue(_GEAR.armor)

_WEAPON_HINTS = {
    weapon.name: f"{weapon.dice} dice + {weapon.adds}{', two-handed' if weapon.two_handed else ''}"
    for weapon in _GEAR.weapons
}
WeaponName = Annotated[str, Meta(max_length=80), picker(list(WEAPONS.items), _WEAPON_HINTS)]
ArmorName = Annotated[str, Meta(max_length=80)]
Hits = Annotated[int, Meta(ge=0, le=1000)]
ARMOR_HINT = f"The hits that it takes: {', '.join(f'{name} {hits}' for name, hits in ARMOR.items.items())}."


def weapon_of(item: str | Weapon) -> Weapon:
    return WEAPONS[item] if isinstance(item, str) else item


def hits_of(armor: int | str) -> int:
    """Raises Invalid for a name that is not in the table."""
    if isinstance(armor, int):
        return armor
    if means_nothing(armor):
        return 0
    try:
        return ARMOR[listed_name(armor, ARMOR, "armor", {f"{name} armor": name for name in ARMOR.items})]
    except Invalid:
        raise Invalid("armor", f"must be a number of hits, or one of {', '.join(ARMOR.items)}.") from None
