"""A delver's or a monster's sheet, and the options of an encounter."""

from fractions import Fraction
from math import ceil
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from ...rules import (
    ATTACK_LIST,
    Fighter,
    Invalid,
    NamedAttack,
    Notation,
    Play,
    Record,
    Sheet,
    about,
    dice_and_adds,
    house,
    listed_item,
    means_nothing,
)
from .gear import ARMOR_HINT, WEAPONS, ArmorName, Hits, Name, Weapon, WeaponName, hits_of, weapon_of

# The sheet has fields called `str` and `int`, which hide those types inside its class.
Attribute = Annotated[int, Meta(ge=1, le=1000)]
Level = Annotated[int, Meta(ge=1, le=100)]
Rating = Annotated[int, Meta(ge=0, le=1000)]


class Power(Record, frozen=True, kw_only=True):
    """Something that a monster does on enough spite. It is announced, and the GM applies it."""

    name: Name = "Special attack"
    spite: Annotated[int, Meta(ge=1, le=100), about("How many sixes in one attack wake it.")] = 1


class TntAttack(NamedAttack, frozen=True, kw_only=True):
    """One of a sheet's attacks, such as a claw."""

    damage: Annotated[
        Notation,
        about(
            "Its dice and adds, such as 3d6+4. Left empty, the stock weapon of this name or the usual HPT."
        ),
    ] = ""

    def check_damage(self, field: str) -> None:
        dice, sides, _ = dice_and_adds(self.damage, field)
        if sides != 6 or dice > 50:
            raise Invalid(field, "must be up to 50 six-sided dice and adds, such as 3d6+4.")

    @property
    def weapon(self) -> Weapon | None:
        """None where it rolls the usual HPT."""
        if not self.damage:
            return WEAPONS.items.get(self.name.casefold())
        dice, _, adds = dice_and_adds(self.damage)
        return Weapon(name=self.name, dice=dice, adds=adds)


class TntSheet(Sheet, frozen=True, kw_only=True):
    """A delver, or a monster if it has a Monster Rating."""

    str: Annotated[Attribute, about(title="STR", group="Attributes")] = 10
    dex: Annotated[Attribute, about(title="DEX", group="Attributes")] = 10
    con: Annotated[
        Attribute, about("The damage that a delver can take.", title="CON", group="Attributes")
    ] = 10
    int: Annotated[Attribute, about(title="INT", group="Attributes")] = 10
    lk: Annotated[Attribute, about(title="LK", group="Attributes")] = 10
    spd: Annotated[Attribute, about("Added to initiative.", title="SPD", group="Attributes")] = 10
    cha: Annotated[Attribute, about(title="CHA", group="Attributes")] = 10
    level: Annotated[Level, about(group="Delver")] = 1
    warrior: Annotated[bool, about("Doubles armor, and adds the level to attacks.", group="Delver")] = False
    weapons: Annotated[
        tuple[WeaponName | Weapon, ...], Meta(max_length=2), about("In hand: one, or a pair.", group="Gear")
    ] = ()
    missile_weapon: Annotated[
        WeaponName | Weapon,
        about("Shot or thrown in place of the weapons in hand.", group="Gear", advanced=True),
    ] = ""
    armor: Annotated[Hits | ArmorName, about(ARMOR_HINT, group="Gear")] = 0
    mr: Annotated[
        Rating,
        about(
            "Stands for dice, adds and CON. Leave 0 for a delver.", title="Monster Rating", group="Monster"
        ),
    ] = 0
    powers: Annotated[tuple[Power, ...], Meta(max_length=20), about(group="Monster")] = ()
    immune_to_flanking: Annotated[
        bool, about("Its active defense counts in full against everyone.", group="Monster", advanced=True)
    ] = False
    attacks: Annotated[tuple[TntAttack, ...], ATTACK_LIST] = ()

    @property
    def has_weapon(self) -> bool:
        return bool(self.weapons)


class TntOptions(Record, frozen=True, kw_only=True):
    initiative: Annotated[
        Literal["roll", "keep", "spd"],
        about("Roll 2d6 + SPD each round, roll once and keep the order, or go by plain SPD."),
    ] = "roll"
    bypass_deals_full_hpt: Annotated[
        bool,
        about("Otherwise the HPT still meets the unarmored Defense.", title="Bypassing deals the full HPT"),
    ] = False
    acts_first: Annotated[
        bool,
        house(),
        about("Every named action counts as a spell, and comes before melee.", title="Actions go first"),
    ] = True
    failed_bypass: Annotated[
        Literal["attack", "miss"], house(), about("An ordinary attack, or a miss that deals only spite.")
    ] = "attack"
    armor_stops_stunts: Annotated[bool, house(), about("Armor comes off a stunt's damage, either way.")] = (
        False
    )
    unarmed_dice: Annotated[
        int, Meta(ge=0, le=10), house(), about("What a delver rolls with bare hands.")
    ] = 1


TntFighter: TypeAlias = Fighter[TntSheet]
TntPlay: TypeAlias = Play[TntSheet, TntOptions]


def validated(sheet: TntSheet) -> TntSheet:
    weapons = tuple(
        listed_item(item, WEAPONS, f"weapons[{index}]")
        for index, item in enumerate(sheet.weapons)
        if not means_nothing(item)
    )
    missile = (
        ""
        if means_nothing(sheet.missile_weapon)
        else listed_item(sheet.missile_weapon, WEAPONS, "missile_weapon")
    )
    if len(weapons) == 2 and not sheet.mr:
        _check_pair(sheet, *map(weapon_of, weapons))
    return replace(sheet, weapons=weapons, missile_weapon=missile, armor=hits_of(sheet.armor))


def _check_pair(sheet: TntSheet, one: Weapon, other: Weapon) -> None:
    for weapon in (one, other):
        if weapon.two_handed:
            raise Invalid("weapons", f"the {weapon.name} needs both hands, so it must be the only weapon.")
    strength, dexterity = _needed_for_pair(one.str, other.str), _needed_for_pair(one.dex, other.dex)
    if sheet.str < strength or sheet.dex < dexterity:
        raise Invalid("weapons", f"fighting with both needs STR {strength} and DEX {dexterity}.")


def _needed_for_pair(one: int, other: int) -> int:
    return ceil(Fraction(3, 2) * Fraction(one + other, 2))
