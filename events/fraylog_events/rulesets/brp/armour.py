"""What a listed suit, or one built from pieces, comes to."""

from collections import Counter
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from math import floor
from typing import NamedTuple, get_args

from .sheet import BrpSheet, CustomPiece
from .tables import BURDENS, LOCATIONS, MATERIALS, PIECES, SLOTS, SUITS, Burden, Location, Piece, Suit

IMMOBILE = BURDENS.index("immobile")

_STEPS_OF_BURDEN = {"ordinary": 0, "boots": -1, "cap": -1, "gauntlets": 1, "full helm": 1}


class Armour(NamedTuple):
    ap: int
    # By face of the location d20.
    by_slot: dict[int, int]
    weight: Fraction
    cost: int
    # A place in BURDENS.
    burden: int
    gauntlets: bool
    full_helm: bool


@lru_cache(maxsize=1024)
def armour_of(sheet: BrpSheet) -> Armour:
    if sheet.suit:
        armour = _listed(SUITS[sheet.suit])
    else:
        armour = _built([PIECES[each] if isinstance(each, str) else _made(each) for each in sheet.pieces])
    if natural := sheet.natural_armour:
        by_slot = {slot: ap + natural for slot, ap in armour.by_slot.items()}
        armour = armour._replace(ap=armour.ap + natural, by_slot=by_slot)
    # Each five points of SIZ away from 11-15 is a fifth of the weight.
    sizes_up = (sheet.siz - 11) // 5
    if not sizes_up:
        return armour
    return armour._replace(weight=armour.weight * Fraction(5 + sizes_up, 5), cost=2 * armour.cost)


def _listed(suit: Suit) -> Armour:
    by_slot = {slot: suit.by_location[LOCATIONS.index(location)] for slot, location in SLOTS.items()}
    burden = BURDENS.index(suit.burden)
    return Armour(suit.ap, by_slot, Fraction(suit.weight), suit.cost, burden, suit.gauntlets, suit.full_helm)


def _built(pieces: list[Piece]) -> Armour:
    # Pieces are layers where they share both a slot and a location. Elsewhere they only meet.
    layered_ap: Counter[tuple[int, Location]] = Counter()
    layered_burden: Counter[tuple[int, Location]] = Counter()
    for piece in pieces:
        for place in {(slot, location) for slot in piece.covered for location in piece.locations}:
            layered_ap[place] += int(20 * piece.ap)
            layered_burden[place] += BURDENS.index(piece.burden)
    return Armour(
        ap=floor(sum(Fraction(piece.ap) * len(piece.covered) for piece in pieces) + Fraction(1, 2)),
        by_slot={slot: max(layered_ap[slot, location] for location in LOCATIONS) for slot in SLOTS},
        weight=sum((Fraction(piece.weight) for piece in pieces), Fraction()),
        cost=sum(piece.cost for piece in pieces),
        burden=min(max(layered_burden.values(), default=0), IMMOBILE),
        gauntlets=any(piece.gauntlets for piece in pieces),
        full_helm=any(piece.full_helm for piece in pieces),
    )


def _made(custom: CustomPiece) -> Piece:
    material, slots = MATERIALS[custom.material], range(custom.first_slot, custom.last_slot + 1)
    burden = max(0, BURDENS.index(material.burden) + _STEPS_OF_BURDEN[custom.kind])
    return Piece(
        custom.name,
        Decimal(material.ap) / 20,
        material.cost * len(slots),
        material.weight * len(slots),
        get_args(Burden)[burden],
        custom.locations or _main_locations(slots),
        (custom.first_slot, custom.last_slot),
        gauntlets=custom.kind == "gauntlets",
        full_helm=custom.kind == "full helm",
    )


def _main_locations(slots: range) -> tuple[Location, ...]:
    """Those that a piece covers half of or more, so that a hauberk only meets the greaves under its hem."""
    covered, whole = Counter(SLOTS[slot] for slot in slots), Counter(SLOTS.values())
    return tuple([each for each in covered if 2 * covered[each] >= whole[each]] or covered)
