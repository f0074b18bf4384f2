"""A Totte character, and the equipment that its names stand for."""

from functools import lru_cache
from typing import Annotated, Any, NamedTuple, Self, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from ...rules import (
    ATTACK_LIST,
    Catalogue,
    Fighter,
    Invalid,
    NamedAttack,
    Notation,
    Play,
    Ruleset,
    Sheet,
    about,
    dice_and_adds,
    listed_item,
    means_nothing,
    picker,
)
from . import armor
from .armor import PIECES, Piece, WornArmor
from .options import TotteOptions
from .weapons import HELD, MISSILES, SHIELDS, Engine, Factor, Shield, Weapon, hints

_Level = Annotated[int, Meta(ge=0, le=50)]
_Name = Annotated[str, Meta(max_length=80)]
_HeldName = Annotated[_Name, picker(list(HELD.items), hints(HELD))]
_MissileName = Annotated[_Name, picker(list(MISSILES.items), hints(MISSILES))]
_ShieldName = Annotated[
    _Name,
    picker(
        list(SHIELDS.items),
        {name: f"defense {s.defense}, {s.weight:g} kg" for name, s in SHIELDS.items.items()},
    ),
]
_PieceName = Annotated[
    _Name, picker(list(PIECES.items), {name: armor.hint(p) for name, p in PIECES.items.items()})
]

_OTHER_WEAPON_NAMES = {"bare hands": "unarmed"}
_OTHER_SHIELD_NAMES = {f"{name} shield": name for name in SHIELDS.items} | {
    "small": "cavalry",
    "small shield": "cavalry",
}


class TotteAttack(NamedAttack, frozen=True, kw_only=True):
    """One of a sheet's attacks, such as a claw."""

    damage: Annotated[
        Notation, about("Its wound and pummel score. Left empty, it is the table's weapon of this name.")
    ] = ""

    def check_damage(self, field: str) -> None:
        dice, _, score = dice_and_adds(self.damage, field)
        if dice or abs(score) > 20:
            raise Invalid(field, "must be a number from -20 to 20, since Totte rolls no dice for a weapon.")

    @property
    def weapon(self) -> Weapon:
        key = self.name.casefold()
        listed = (MISSILES if self.range else HELD).items.get(key) or MISSILES.items.get(key)
        if listed and not self.damage:
            return replace(listed, range=self.range or listed.range)
        score = dice_and_adds(self.damage).adds
        return Weapon(name=self.name, wound=score, pummel=score, range=self.range)

    def fitted(self, ruleset: Ruleset[Any, Any], prefix: str) -> Self:
        attack = super().fitted(ruleset, prefix)
        if attack.weapon.rate > 1 or isinstance(attack.weapon, Engine):
            raise Invalid(f"{prefix}name", "a weapon that needs loading belongs under missile_weapon.")
        return replace(attack, range=attack.weapon.range)


class TotteSheet(Sheet, frozen=True, kw_only=True):
    """Talents, skills and equipment."""

    strength: Annotated[_Level, about("3 is average. Adds to damage and grappling.", group="Talents")] = 3
    dexterity: Annotated[
        _Level, about("3 is average. Adds to every attack and defense.", group="Talents")
    ] = 3
    size: Annotated[
        Factor,
        about(
            "0 is human. The large are hard to wound and easy to shoot.", title="Body size", group="Talents"
        ),
    ] = 0
    melee: Annotated[_Level, about("Fighting hand to hand in the open.", group="Skills")] = 0
    formation: Annotated[_Level, about("Fighting in or against a line.", group="Skills")] = 0
    missile: Annotated[_Level, about("Throwing and shooting.", group="Skills")] = 0
    weapon: Annotated[_HeldName | Weapon, about("For fighting hand to hand.", group="Equipment")] = "unarmed"
    missile_weapon: Annotated[
        _MissileName | Weapon | None,
        about("Something to throw or shoot, or a siege engine.", group="Equipment"),
    ] = None
    shield: Annotated[
        _ShieldName | Shield | None,
        about("Of no use while a weapon takes the hands that it needs.", group="Equipment"),
    ] = None
    armor: Annotated[
        tuple[_PieceName | Piece, ...],
        Meta(max_length=10),
        about("A helmet and a body piece; a cuirass can be worn with one other.", group="Equipment"),
    ] = ()
    encumbrance: Annotated[
        _Level, about("A penalty to melee, formation fighting and grappling.", group="Circumstances")
    ] = 0
    bonus: Annotated[
        Factor, about("The GM's standing bonus to attack and defense.", group="Circumstances")
    ] = 0
    keeps_formation: Annotated[
        bool, about("Is in formation whenever beside a comrade who keeps it too.", group="Circumstances")
    ] = False
    crew: Annotated[
        Annotated[int, Meta(ge=1, le=1000)] | None,
        about(
            "Hands at the engine; too few load slowly. Empty is a full crew.",
            group="Artillery",
            advanced=True,
        ),
    ] = None
    artillery_damage: Annotated[
        _Level | None,
        about("The engine's damage ability. Empty takes the encounter's.", group="Artillery", advanced=True),
    ] = None
    attacks: Annotated[tuple[TotteAttack, ...], ATTACK_LIST] = ()

    @property
    def has_weapon(self) -> bool:
        return self.weapon != "unarmed"

    def checked(self) -> "TotteSheet":
        weapon = _weapon(self.weapon, HELD, "weapon", MISSILES, "missile_weapon") or "unarmed"
        missile = _weapon(self.missile_weapon, MISSILES, "missile_weapon", HELD, "weapon")
        shield = None
        if self.shield is not None and not means_nothing(self.shield):
            shield = listed_item(self.shield, SHIELDS, "shield", _OTHER_SHIELD_NAMES)
        return replace(
            self, weapon=weapon, missile_weapon=missile, shield=shield, armor=armor.checked(self.armor)
        )


TotteFighter: TypeAlias = Fighter[TotteSheet]
TottePlay: TypeAlias = Play[TotteSheet, TotteOptions]


class Kit(NamedTuple):
    weapon: Weapon
    missile: Weapon | None
    shield: Shield | None
    armor: WornArmor


@lru_cache(maxsize=1024)
def kit(sheet: TotteSheet) -> Kit:
    weapon = HELD[sheet.weapon] if isinstance(sheet.weapon, str) else sheet.weapon
    missile = (
        MISSILES[sheet.missile_weapon] if isinstance(sheet.missile_weapon, str) else sheet.missile_weapon
    )
    shield = SHIELDS[sheet.shield] if isinstance(sheet.shield, str) else sheet.shield
    return Kit(weapon, missile or _thrown(sheet.weapon), shield, armor.worn_together(sheet.armor))


def _thrown(weapon: str | Weapon) -> Weapon | None:
    """A hand weapon's scores when it is thrown, if it can be."""
    if isinstance(weapon, str):
        return MISSILES.items.get(weapon)
    return weapon if weapon.missile or weapon.range else None


def _weapon(
    item: str | Weapon | None,
    table: Catalogue[Weapon],
    field: str,
    other_table: Catalogue[Weapon],
    other_field: str,
) -> str | Weapon | None:
    if item is None or means_nothing(item):
        return None
    try:
        return listed_item(item, table, field, _OTHER_WEAPON_NAMES)
    except Invalid as unknown:
        try:
            name = listed_item(item, other_table, field, _OTHER_WEAPON_NAMES)
        except Invalid:
            raise unknown from None
        raise Invalid(field, f'"{name}" belongs under {other_field}.') from None
