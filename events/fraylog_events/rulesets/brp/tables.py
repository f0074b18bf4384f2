"""Suits, pieces, materials and weapons."""

from decimal import Decimal
from typing import Annotated, Literal, get_args

from msgspec import Meta

from ...rules import Catalogue, Record, about, picker, read_table

Name = Annotated[str, Meta(min_length=1, max_length=80)]
Burden = Literal["none", "light", "moderate", "heavy"]
Location = Literal["head", "chest", "abdomen", "arms", "legs"]

# A burden's place here is its weight when layers are added up.
BURDENS: tuple[str, ...] = (*get_args(Burden), "immobile")
LOCATIONS: tuple[Location, ...] = get_args(Location)
_LAST_SLOTS: dict[Location, int] = {"legs": 6, "abdomen": 8, "chest": 12, "arms": 18, "head": 20}
# Where each face of the location d20 lands.
SLOTS = {slot: next(name for name, last in _LAST_SLOTS.items() if slot <= last) for slot in range(1, 21)}


class Suit(Record, frozen=True):
    name: str
    ap: int
    cost: int
    weight: int
    burden: Burden
    by_location: tuple[int, int, int, int, int]
    gauntlets: bool = False
    full_helm: bool = False


class Piece(Record, frozen=True):
    name: str
    ap: Decimal
    cost: int
    weight: Decimal
    burden: Burden
    locations: tuple[Location, ...]
    slots: tuple[int, int]
    gauntlets: bool = False
    full_helm: bool = False

    @property
    def covered(self) -> range:
        return range(self.slots[0], self.slots[1] + 1)


class Material(Record, frozen=True):
    ap: int
    burden: Burden
    cost: int
    weight: Decimal


class Weapon(Record, frozen=True, kw_only=True):
    """A weapon of your own, or a beast's teeth and claws."""

    name: Name = "weapon"
    dice: Annotated[int, Meta(ge=1, le=10), about("The 2 of 2d6+1.")] = 1
    sides: Annotated[int, Meta(ge=2, le=20), about("The 6 of 2d6+1.")] = 6
    adds: Annotated[int, Meta(ge=-100, le=100), about("The 1 of 2d6+1.")] = 0
    bonus: Annotated[Literal["full", "half", "none"], about("How much of the damage bonus counts.")] = "full"
    range: Annotated[int, Meta(ge=0, le=2000), about("Metres at full skill; 0 for a hand weapon.")] = 0
    reload: Annotated[
        int, Meta(ge=0, le=100), about("Rounds between one shot and the next.", advanced=True)
    ] = 0
    bow: Annotated[bool, about("It cannot be shot in gauntlets.", advanced=True)] = False

    @property
    def notation(self) -> str:
        return f"{self.dice}d{self.sides}{f'{self.adds:+}' if self.adds else ''}"


class _Armour(Record, frozen=True):
    suits: tuple[Suit, ...]
    pieces: tuple[Piece, ...]
    other_names: dict[str, str]
    materials: dict[str, Material]


class _Weapons(Record, frozen=True):
    weapons: tuple[Weapon, ...]


_ARMOUR = read_table(__package__, "armour.toml", _Armour)
_PIECES = {piece.name: piece for piece in _ARMOUR.pieces}
SUITS = Catalogue({suit.name: suit for suit in _ARMOUR.suits})
PIECES = Catalogue(_PIECES | {other: _PIECES[name] for other, name in _ARMOUR.other_names.items()})
MATERIALS = Catalogue(_ARMOUR.materials)
WEAPONS = Catalogue({each.name: each for each in read_table(__package__, "weapons.toml", _Weapons).weapons})


def _offer(hints: dict[str, str]) -> Meta:
    return picker(list(hints), hints)


_Text = Annotated[str, Meta(max_length=80)]
SuitName = Annotated[
    _Text,
    _offer({suit.name: f"AP {suit.ap}, {suit.weight} lb, burden {suit.burden}" for suit in _ARMOUR.suits}),
]
PieceName = Annotated[
    _Text,
    _offer(
        {
            piece.name: f"AP {int(20 * piece.ap)} on {', '.join(piece.locations)}; burden {piece.burden}"
            for piece in _ARMOUR.pieces
        }
    ),
]
MaterialName = Annotated[
    _Text, _offer({name: f"AP {each.ap}, burden {each.burden}" for name, each in MATERIALS.items.items()})
]
WeaponName = Annotated[
    _Text,
    _offer(
        {
            name: each.notation + (f", {each.range} m" if each.range else "")
            for name, each in WEAPONS.items.items()
        }
    ),
]
