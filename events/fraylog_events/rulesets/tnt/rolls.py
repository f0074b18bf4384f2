"""The game's two rolls: a pool whose sixes are spite, and two dice whose doubles add and roll over."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import cache, lru_cache
from itertools import permutations
from math import comb
from typing import NamedTuple

from ...dice import Draw, Roll

# Odds lump together all totals from here up. Fewer than one roll in ten million gets there.
_TAIL = 120


class Throw(NamedTuple):
    pips: int
    spite: int


class CombatDice(Roll[Throw]):
    def __init__(self, count: int) -> None:
        self.count = count
        self.notation = f"{count}d6"

    def throw(self, draw: Draw) -> Throw:
        faces = [draw(6) for _ in range(self.count)]
        return Throw(sum(faces), faces.count(6))

    def chances(self) -> Mapping[Throw, Fraction]:
        return _throw_chances(self.count)


class Daro(Roll[int]):
    notation = "2d6, doubles add and roll over"

    def throw(self, draw: Draw) -> int:
        total = 0
        while True:
            one, other = draw(6), draw(6)
            total += one + other
            if one != other:
                return total

    def chances(self) -> Mapping[int, Fraction]:
        return _daro_chances()


DARO = Daro()


@lru_cache(maxsize=16)
def _throw_chances(count: int) -> Mapping[Throw, Fraction]:
    chances, cases = {}, 6**count
    # In how many ways the dice that are not sixes make each sum, from the lowest up.
    ways = [1]
    for others in range(count + 1):
        sixes, places = count - others, comb(count, others)
        for pips, each in enumerate(ways, 6 * sixes + others):
            chances[Throw(pips, sixes)] = Fraction(places * each, cases)
        ways = [sum(ways[max(0, end - 5) : end]) for end in range(1, len(ways) + 5)]
    return chances


@cache
def _daro_chances() -> Mapping[int, Fraction]:
    chances: dict[int, Fraction] = defaultdict(Fraction)
    for one, other in permutations(range(1, 7), 2):
        chances[one + other] += Fraction(1, 36)
    for total in range(3, _TAIL):
        for double in range(2, min(total, 13), 2):
            chances[total] += chances.get(total - double, Fraction()) / 36
    return {**chances, _TAIL: 1 - sum(chances.values(), Fraction())}
