"""Armor and helmets: the pieces, what can be worn together, and what a set adds up to."""

from collections.abc import Sequence
from fractions import Fraction
from math import floor
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta
from msgspec.structs import asdict, replace

from ...rules import Catalogue, Invalid, Record, about, listed_name, means_nothing, read_table
from .weapons import ItemName, Kilograms

Cover = Literal["helm", "cuirass", "short coat", "coat", "full suit", "extra"]
Build = Literal[
    "cloth",
    "scale",
    "lamellar",
    "coat of plates",
    "brigandine",
    "splint",
    "laminar",
    "mail",
    "plated mail",
    "plate",
]
_OFF_THE_BODY = ("helm", "extra")
_Hindrance = Annotated[int, Meta(ge=-30, le=0)]
_Percent = Annotated[int, Meta(ge=10, le=1000)]


class Piece(Record, frozen=True, kw_only=True):
    """A piece of your own, or one from the table with changes: under its name, what you leave out stays."""

    name: ItemName = "armor"
    protection: Annotated[Annotated[float, Meta(ge=0, le=30)] | None, about("In tenths, such as 2.4.")] = None
    cover: Annotated[Cover | None, about("An extra, such as greaves, can be worn with anything.")] = None
    construction: Annotated[Build | None, about("Decides how hard it is to repair.")] = None
    weight: Annotated[Kilograms | None, about("In kilograms.")] = None
    size: Annotated[_Percent, about("Percent of human size; scales weight and price.")] = 100
    thickness: Annotated[_Percent, about("Percent; scales protection, weight and price.")] = 100
    quality: Annotated[_Percent, about("Percent; scales protection alone.", advanced=True)] = 100
    perception: Annotated[_Hindrance | None, about("0 or less.", advanced=True)] = None
    acrobatics: Annotated[_Hindrance | None, about("0 or less.", advanced=True)] = None
    stealth: Annotated[_Hindrance | None, about("0 or less.", advanced=True)] = None
    price: Annotated[Annotated[int, Meta(ge=0, le=1_000_000)] | None, about("In shude.", advanced=True)] = (
        None
    )

    @property
    def scaled_protection(self) -> Fraction:
        return _exact(self.protection) * self.thickness * self.quality / 10_000

    @property
    def repair_difficulty(self) -> int:
        return CONSTRUCTIONS[self.construction].repair if self.construction else 0

    @property
    def bulk(self) -> Fraction:
        return Fraction(self.size * self.thickness, 10_000)


class Construction(Record, frozen=True):
    breathing: str
    cleaning: str
    repair: int


class _Table(Record, frozen=True):
    pieces: tuple[Piece, ...]
    other_names: dict[str, str]
    constructions: dict[str, Construction]


class WornArmor(NamedTuple):
    """All that a fighter wears. `price` is None if that of any piece is unknown."""

    protection: int
    weight: Fraction
    perception: int
    acrobatics: int
    stealth: int
    price: Fraction | None
    # The body's most protective piece comes first, and a helmet or an extra last.
    pieces: tuple[Piece, ...]

    @property
    def hiking(self) -> int:
        """Half the acrobatics penalty, rounded down, for feats that take less litheness."""
        return -(-self.acrobatics // 2)


_TABLE = read_table(__package__, "armor.toml", _Table)
PIECES = Catalogue({piece.name: piece for piece in _TABLE.pieces})
CONSTRUCTIONS = _TABLE.constructions


def hint(piece: Piece) -> str:
    care = CONSTRUCTIONS[str(piece.construction)]
    return (
        f"{piece.cover}, protection {piece.protection}, {piece.weight:g} kg, "
        f"breathing {care.breathing}, cleaning {care.cleaning}"
    )


def checked(worn: Sequence[str | Piece]) -> tuple[str | Piece, ...]:
    """The pieces, spelled as in the table. Raises Invalid if they cannot be worn together."""
    named = tuple(
        _spelled(piece, f"armor[{index}]") for index, piece in enumerate(worn) if not means_nothing(piece)
    )
    pieces = [_whole(piece) for piece in named]
    helmets = [piece for piece in pieces if piece.cover == "helm"]
    body = _on_the_body(pieces)
    if len(helmets) > 1:
        raise Invalid("armor", f"only one helmet can be worn, not {_listed(helmets)}.")
    if len(body) > 2:
        raise Invalid(
            "armor", f"{_listed(body)} are too bulky together: a stack is a cuirass and one other piece."
        )
    if len(body) == 2 and all(piece.cover != "cuirass" for piece in body):
        raise Invalid("armor", f"{_listed(body)} are too bulky together: one of a stack must be a cuirass.")
    return named


def worn_together(worn: Sequence[str | Piece]) -> WornArmor:
    pieces = [_whole(piece) for piece in worn]
    stacked = len(_on_the_body(pieces)) > 1
    priced = all(piece.price is not None for piece in pieces)
    return WornArmor(
        protection=floor(sum(piece.scaled_protection for piece in pieces)),
        weight=sum((_exact(piece.weight) * piece.bulk for piece in pieces), Fraction()),
        perception=min((piece.perception or 0 for piece in pieces), default=0),
        acrobatics=min((piece.acrobatics or 0 for piece in pieces), default=0) - stacked,
        stealth=min((piece.stealth or 0 for piece in pieces), default=0),
        price=sum((_exact(piece.price) * piece.bulk for piece in pieces), Fraction()) if priced else None,
        pieces=tuple(sorted(pieces, key=lambda each: (each.cover in _OFF_THE_BODY, -each.scaled_protection))),
    )


def _spelled(piece: str | Piece, field: str) -> str | Piece:
    if isinstance(piece, str):
        return listed_name(piece, PIECES, field, _TABLE.other_names)
    try:
        return replace(piece, name=listed_name(piece.name, PIECES, f"{field}.name", _TABLE.other_names))
    except Invalid as unknown:
        if piece.protection is None:
            raise Invalid(
                unknown.field, f"{unknown.problem} A piece of your own needs a protection."
            ) from None
        return replace(piece, cover=piece.cover or "cuirass")


def _whole(piece: str | Piece) -> Piece:
    if isinstance(piece, str):
        return PIECES[piece]
    given = {key: value for key, value in asdict(piece).items() if value is not None}
    return replace(PIECES.items.get(piece.name, piece), **given)


def _on_the_body(pieces: Sequence[Piece]) -> list[Piece]:
    return [piece for piece in pieces if piece.cover not in _OFF_THE_BODY]


def _listed(pieces: Sequence[Piece]) -> str:
    return " and ".join(piece.name for piece in pieces)


def _exact(number: float | None) -> Fraction:
    """The decimal that was written, not the binary fraction nearest to it."""
    return Fraction(str(number or 0))
