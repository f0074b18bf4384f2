"""The d8 that shifts a feat's score up or down."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Literal, TypeAlias, get_args

from ...dice import Draw, Roll

Randomness: TypeAlias = Literal["normal", "high"]

# The faces are not added up, so a check lists what they came to as a term.
SHIFT = "shift from the dice"

# How many faces at each end of the d8 shift the score.
_EDGE = {"normal": 2, "high": 3}
# A longer chain is rarer than 1 in 10**40, and listing them up to a huge modifier would take minutes.
_LONGEST = 100


class Chain(Roll[int]):
    """The first d8 sets a direction, and every die that follows it shifts the score by 1.

    Shifts past `reach` must all lead to the same outcome, so that odds can lump them and stay exact.
    """

    notation = "d8"

    def __init__(self, randomness: Randomness, reach: int) -> None:
        self._edge = _EDGE[randomness]
        self._reach = min(reach, _LONGEST)

    def throw(self, draw: Draw) -> int:
        direction = self._direction(draw(8))
        shift = direction
        while direction and self._direction(draw(8)) == direction:
            shift += direction
        return shift

    def chances(self) -> Mapping[int, Fraction]:
        return _chances(self._edge, self._reach)

    def _direction(self, face: int) -> int:
        return (face > 8 - self._edge) - (face <= self._edge)


WHOLE_CHAINS = {each: Chain(each, _LONGEST) for each in get_args(Randomness)}


@lru_cache(maxsize=256)
def _chances(edge: int, reach: int) -> Mapping[int, Fraction]:
    goes_on = Fraction(edge, 8)
    chances = {0: 1 - 2 * goes_on}
    for shift in range(1, reach + 1):
        chances[shift] = chances[-shift] = goes_on**shift * (1 if shift == reach else 1 - goes_on)
    return chances
