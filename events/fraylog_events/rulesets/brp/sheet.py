"""A character's sheet, and the options of an encounter."""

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
    about,
    dice_and_adds,
    house,
    listed_item,
    means_nothing,
    picker,
)
from .tables import (
    MATERIALS,
    PIECES,
    SUITS,
    WEAPONS,
    Burden,
    Location,
    MaterialName,
    Name,
    PieceName,
    SuitName,
    Weapon,
    WeaponName,
)

Characteristic = Annotated[int, Meta(ge=1, le=200)]
Percent = Annotated[int, Meta(ge=0, le=500)]
Slot = Annotated[int, Meta(ge=1, le=20)]

# Any shield is as good as another, so its name is kept only as true.
_ShieldName = Annotated[str, Meta(max_length=80)]

_OTHER_WEAPON_NAMES = {"unarmed": "brawl", "fist": "brawl"}
_PEOPLES = {10: "10, human", 11: "11, elf", 8: "8, dwarf", 6: "6, halfling"}
_MOST_MOV = 40


class CustomPiece(Record, frozen=True, kw_only=True):
    """A piece of your own."""

    name: Name = "piece"
    material: MaterialName = "Hard Leather"
    first_slot: Annotated[
        Slot, about("On the d20: legs 1-6, abdomen 7-8, chest 9-12, arms 13-18, head 19-20.")
    ] = 9
    last_slot: Annotated[Slot, about("It covers every slot up to this one.")] = 12
    kind: Annotated[
        Literal["ordinary", "boots", "cap", "gauntlets", "full helm"],
        about("Boots and caps burden one step less than their material; gauntlets and full helms one more."),
    ] = "ordinary"
    locations: Annotated[
        tuple[Location, ...],
        Meta(max_length=5),
        about(
            "Where it forms layers with other pieces. Left empty, those that it covers half of.",
            advanced=True,
        ),
    ] = ()


class BrpAttack(NamedAttack, frozen=True, kw_only=True):
    """One of a sheet's attacks, such as a claw."""

    damage: Annotated[
        Notation, about("Such as 1d6+1. Left empty, that of the stock weapon of this name.")
    ] = ""
    skill: Annotated[Percent | None, about("Left empty, the sheet's Attack.", title="Skill %")] = None
    damage_bonus: Annotated[
        Literal["full", "half", "none"], about("How much of the damage bonus counts.", advanced=True)
    ] = "full"

    def check_damage(self, field: str) -> None:
        dice, sides, _ = dice_and_adds(self.damage, field)
        if dice > 10 or sides > 20:
            raise Invalid(field, "can have at most 10 dice, of at most 20 sides.")

    @property
    def weapon(self) -> Weapon:
        if self.damage:
            dice, sides, adds = dice_and_adds(self.damage)
            return Weapon(
                name=self.name, dice=dice, sides=sides, adds=adds, bonus=self.damage_bonus, range=self.range
            )
        stock = WEAPONS.items.get(self.name.casefold(), WEAPONS["brawl"])
        return replace(stock, name=self.name, range=self.range or stock.range)

    def fitted(self, ruleset: Ruleset[Any, Any], prefix: str) -> Self:
        attack = super().fitted(ruleset, prefix)
        return replace(attack, range=attack.weapon.range)


class BrpSheet(Sheet, frozen=True, kw_only=True):
    str: Annotated[Characteristic, about(title="STR", group="Characteristics")] = 10
    con: Annotated[Characteristic, about(title="CON", group="Characteristics")] = 10
    siz: Annotated[Characteristic, about(title="SIZ", group="Characteristics")] = 13
    dex: Annotated[Characteristic, about(title="DEX", group="Characteristics")] = 10
    pow: Annotated[Characteristic, about(title="POW", group="Characteristics")] = 10
    mov: Annotated[
        int,
        Meta(ge=0, le=_MOST_MOV),
        picker(_PEOPLES | {mov: f"{mov}" for mov in range(_MOST_MOV + 1) if mov not in _PEOPLES}),
        about("Squares of 5 ft in a round.", title="MOV", group="Characteristics"),
    ] = 10
    weapon: Annotated[WeaponName | Weapon, about(group="Fighting")] = "brawl"
    shield: Annotated[bool | _ShieldName, about("Lets you parry missiles.", group="Fighting")] = False
    attack: Annotated[Percent, about(title="Attack %", group="Fighting")] = 25
    parry: Annotated[Percent, about(title="Parry %", group="Fighting")] = 25
    dodge: Annotated[
        Percent | None, about("Leave empty for twice DEX.", title="Dodge %", group="Fighting")
    ] = None
    defence: Annotated[
        Literal["best", "parry", "dodge", "neither"],
        about("What you do when a blow is about to land.", group="Fighting"),
    ] = "best"
    suit: Annotated[
        SuitName, about("A whole suit. Leave empty to build one from pieces.", group="Armour")
    ] = ""
    pieces: Annotated[
        tuple[PieceName | CustomPiece, ...],
        Meta(max_length=30),
        about("Layers add their burdens.", group="Armour"),
    ] = ()
    trained: Annotated[
        Burden, about("Any heavier armour Encumbers.", title="Trained for", group="Armour", advanced=True)
    ] = "heavy"
    load: Annotated[
        float,
        Meta(ge=0, le=100_000),
        about("Pounds carried besides armour.", title="Load (lb)", group="Armour"),
    ] = 0.0
    attacks: Annotated[tuple[BrpAttack, ...], ATTACK_LIST] = ()

    @property
    def has_weapon(self) -> bool:
        return self.weapon != "brawl"


class BrpOptions(Record, frozen=True, kw_only=True):
    hit_locations: Annotated[bool, about("Roll a d20 for each wound, and use the AP of that location.")] = (
        False
    )
    special_damage: Annotated[
        Literal["dice twice", "maximum", "normal"],
        house(),
        about("What the weapon deals on a special success."),
    ] = "dice twice"
    parry_missiles: Annotated[Literal["with a shield", "always", "never"], house()] = "with a shield"
    exertion_rounds: Annotated[
        int, Meta(ge=1, le=1000), house(), about("Rounds of fighting between one fatigue roll and the next.")
    ] = 30
    burden_spares_fighting: Annotated[
        bool,
        house(),
        about("Otherwise burden and load hamper attack and parry as they do Dodge."),
    ] = True
    overload_stops: Annotated[
        bool, house(), about("Whoever carries more than their capacity can neither move nor dodge.")
    ] = True
    helm_divisor: Annotated[
        int, Meta(ge=1, le=20), house(), about("A full or great helm divides Listen and Spot by this.")
    ] = 2
    spell_multiplier: Annotated[
        int, Meta(ge=1, le=10), house(), about("A spell with no skill given is cast at POW times this.")
    ] = 5


BrpFighter: TypeAlias = Fighter[BrpSheet]
BrpPlay: TypeAlias = Play[BrpSheet, BrpOptions]


def weapon_of(sheet: BrpSheet) -> Weapon:
    return WEAPONS[sheet.weapon] if isinstance(sheet.weapon, str) else sheet.weapon


def validated(sheet: BrpSheet) -> BrpSheet:
    suit = "" if means_nothing(sheet.suit) else SUITS.name_of(sheet.suit, "suit")
    pieces = tuple(
        _spelled(piece, f"pieces[{index}]")
        for index, piece in enumerate(sheet.pieces)
        if not means_nothing(piece)
    )
    if suit and pieces:
        raise Invalid("pieces", "give either a listed suit or pieces, not both.")
    weapon = "brawl" if means_nothing(sheet.weapon) else sheet.weapon
    return replace(
        sheet,
        weapon=listed_item(weapon, WEAPONS, "weapon", _OTHER_WEAPON_NAMES),
        shield=_has_shield(sheet.shield),
        suit=suit,
        pieces=pieces,
    )


def _has_shield(typed: bool | str) -> bool:
    if isinstance(typed, bool):
        return typed
    words = typed.casefold().split()
    if means_nothing(typed) or words == ["no", "shield"]:
        return False
    if words[-1] not in ("shield", "buckler"):
        raise Invalid("shield", 'must be true, false, "none" or a name such as "kite shield".')
    return True


def _spelled(typed: str | CustomPiece, field: str) -> str | CustomPiece:
    piece = listed_item(typed, PIECES, field)
    if isinstance(piece, str):
        return PIECES[piece].name
    if piece.last_slot < piece.first_slot:
        raise Invalid(f"{field}.last_slot", f"must be from {piece.first_slot} to 20.")
    return replace(piece, material=MATERIALS.name_of(piece.material, f"{field}.material"))
