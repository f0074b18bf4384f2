"""The roll interface, and the two kinds of roll that most rules need."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Generic, TypeAlias, TypeVar

from ..model.outcomes import Sides as Sides

T = TypeVar("T", bound=Hashable)
# Gives the face of the next die.
Draw: TypeAlias = Callable[[Sides], int]


def faces_of(sides: Sides) -> range:
    return range(-1, 2) if sides == "F" else range(1, sides + 1)


class Roll(ABC, Generic[T]):
    """All the dice that a rule needs for one value, such as a chain's shift or a pool's sum and sixes."""

    notation: str

    @abstractmethod
    def throw(self, draw: Draw) -> T:
        """Draws dice one at a time and reads them."""

    @abstractmethod
    def chances(self) -> Mapping[T, Fraction]:
        """The chance of each value of `throw`, adding up to 1. An endless tail is lumped into its first value."""


class Sum(Roll[int]):
    """`count` dice, added up."""

    def __init__(self, count: int, sides: Sides) -> None:
        self.count = count
        self.sides: Sides = sides
        self.notation = f"d{sides}" if count == 1 else f"{count}d{sides}"

    def throw(self, draw: Draw) -> int:
        return sum(map(draw, (self.sides,) * self.count))

    def chances(self) -> Mapping[int, Fraction]:
        """Raises Rejected if working them out would hold up a server."""
        # These two import this module.
        from .distribution import chances_of
        from .terms import Dice

        return chances_of(Dice(self.count, self.sides))


class Pool(Roll[T]):
    """A few dice read by a function of their faces. Odds list every combination, so keep it to five or so."""

    def __init__(self, notation: str, count: int, sides: Sides, read: Callable[[tuple[int, ...]], T]) -> None:
        self.notation = notation
        self.count = count
        self.sides: Sides = sides
        self.read = read
        self._chances = cache(self._count)

    def throw(self, draw: Draw) -> T:
        return self.read(tuple(map(draw, (self.sides,) * self.count)))

    def chances(self) -> Mapping[T, Fraction]:
        return self._chances()

    def _count(self) -> Mapping[T, Fraction]:
        ways = Counter(map(self.read, product(faces_of(self.sides), repeat=self.count)))
        return {value: Fraction(count, ways.total()) for value, count in ways.items()}
