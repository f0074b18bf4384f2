"""A Fudge character."""

from typing import Annotated, Any, Literal, Self, TypeAlias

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
    Ruleset,
    Sheet,
    Term,
    about,
    dice_and_adds,
    listed_item,
    means_nothing,
    picker,
)
from .armor import ARMORS, HINTS, OTHER_NAMES, Armor
from .ladder import Level, rung, spelled
from .options import FudgeOptions

MAX_WEAPONS = 8

_SKILLS = ("unarmed", "shield", "dodge", "acrobatics")
_TRAITS = ("strength", "agility", "damage_capacity", "stamina", *_SKILLS)
_ArmorName = Annotated[str, Meta(max_length=80), picker(list(ARMORS.items), HINTS)]


class Weapon(Record, frozen=True, kw_only=True):
    """A weapon, and the skill with it."""

    name: Annotated[str, Meta(min_length=1, max_length=80)] = "weapon"
    skill: Annotated[Level, about("A skill above Agility adds 1 to initiative.")] = "Poor"
    sharp: Annotated[bool, about("Adds 1 to damage.")] = False
    length: Annotated[
        float, Meta(ge=0, le=1000), about("In metres. The longer of two weapons adds 1 to initiative.")
    ] = 0.0


class FudgeAttack(NamedAttack, frozen=True, kw_only=True):
    """One of a sheet's attacks, such as a claw."""

    damage: Annotated[Notation, about("A number that is added to the damage.")] = ""
    skill: Annotated[
        Level | None, about("Left empty, that of the weapon of this name, or else the unarmed skill.")
    ] = None
    sharp: Annotated[bool, about("Adds 1 to damage.")] = False

    def check_damage(self, field: str) -> None:
        if dice_and_adds(self.damage, field).dice:
            raise Invalid(field, "must be a number, since Fudge rolls no dice for damage.")

    def weapon_on(self, sheet: "FudgeSheet") -> Weapon:
        carried = (each for each in sheet.weapons if each.name.casefold() == self.name.casefold())
        weapon = next(carried, Weapon(name=self.name, skill=sheet.unarmed))
        return replace(weapon, skill=self.skill or weapon.skill, sharp=self.sharp or weapon.sharp)

    def fitted(self, ruleset: Ruleset[Any, Any], prefix: str) -> Self:
        skill = None if self.skill is None else spelled(self.skill, f"{prefix}skill")
        return replace(super().fitted(ruleset, prefix), skill=skill)


class FudgeSheet(Sheet, frozen=True, kw_only=True):
    """Attributes, skills and equipment."""

    strength: Annotated[Level, about("Adds to damage.", group="Attributes")] = "Fair"
    agility: Annotated[Level, about("Sets initiative.", group="Attributes")] = "Fair"
    damage_capacity: Annotated[Level, about("Rolled in Death Tests.", group="Attributes")] = "Fair"
    stamina: Annotated[Level, about("Rolled in Consciousness Tests.", group="Attributes")] = "Fair"
    weapons: Annotated[
        tuple[Weapon, ...], Meta(max_length=MAX_WEAPONS), about("The first is in hand.", group="Equipment")
    ] = ()
    armor: Annotated[_ArmorName | Armor, about("Softens attacks up to its level.", group="Equipment")] = (
        "none"
    )
    unarmed: Annotated[Level, about("Fighting with bare hands.", group="Skills")] = "Poor"
    shield: Annotated[Level, about("Leave at Poor if there is no shield.", group="Skills")] = "Poor"
    dodge: Annotated[Level, about("The defence that anyone can try.", group="Skills")] = "Poor"
    acrobatics: Annotated[Level, about("Can stand in for a dodge.", group="Skills")] = "Poor"
    defence: Annotated[
        Literal["best", "dodge", "acrobatics", "shield", "parry", "unarmed", "none"],
        about("The standing choice for the round's one defence.", group="Skills"),
    ] = "best"
    attacks: Annotated[tuple[FudgeAttack, ...], ATTACK_LIST] = ()

    @property
    def has_weapon(self) -> bool:
        return bool(self.weapons)

    def checked(self) -> "FudgeSheet":
        weapons = tuple(
            replace(weapon, skill=spelled(weapon.skill, f"weapons[{index}].skill"))
            for index, weapon in enumerate(self.weapons)
        )
        armor = "none" if means_nothing(self.armor) else listed_item(self.armor, ARMORS, "armor", OTHER_NAMES)
        if isinstance(armor, Armor):
            armor = replace(armor, dl=spelled(armor.dl, "armor.dl"))
        untrained = {skill: "Poor" for skill in _SKILLS if means_nothing(getattr(self, skill))}
        traits = {name: untrained.get(name) or spelled(getattr(self, name), name) for name in _TRAITS}
        return replace(self, weapons=weapons, armor=armor, **traits)

    @property
    def worn(self) -> Armor:
        return ARMORS[self.armor] if isinstance(self.armor, str) else self.armor


FudgeFighter: TypeAlias = Fighter[FudgeSheet]
FudgePlay: TypeAlias = Play[FudgeSheet, FudgeOptions]


def trait(fighter: FudgeFighter, name: str, level: Level) -> Term:
    """Labelled with its word: "Great dodge"."""
    return fighter.term(f"{level} {name}", rung(level))
