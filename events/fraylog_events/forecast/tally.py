"""Counts of how fights ended, and the figures that follow from them."""

from collections import Counter
from math import fsum, sqrt

from msgspec import Struct

from ..model.state import Fight
from .start import taking_part

# An error bar of this many standard errors holds the true value 19 times in 20.
_Z = 1.96


class Tally(Struct, frozen=True):
    """Tallies of the same fight add up with `+`."""

    fights: int = 0
    # By side, by combatant, and by number of rounds.
    wins: dict[str, int] = {}
    falls: dict[str, int] = {}
    lengths: dict[int, int] = {}

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.fights + other.fights,
            dict(Counter(self.wins) + Counter(other.wins)),
            dict(Counter(self.falls) + Counter(other.falls)),
            dict(Counter(self.lengths) + Counter(other.lengths)),
        )


class Figure(Struct, frozen=True):
    value: float
    low: float
    high: float


class SideForecast(Struct, frozen=True):
    side: str
    wins: Figure


class FallForecast(Struct, frozen=True):
    combatant: str
    name: str
    falls: Figure


class Forecast(Struct, frozen=True):
    fights: int
    sides: tuple[SideForecast, ...]
    # Nobody is left standing, or the fight outlasts the cap on rounds.
    undecided: Figure
    falls: tuple[FallForecast, ...]
    # The mean number still to play, one under way included.
    rounds: Figure


def summarise(fight: Fight, tally: Tally) -> Forecast:
    """`tally` holds at least one fight."""
    fights, combatants = tally.fights, taking_part(fight)
    sides = dict.fromkeys(each.side for each in combatants)
    return Forecast(
        fights,
        tuple(SideForecast(side, _share(tally.wins.get(side, 0), fights)) for side in sides),
        _share(fights - sum(tally.wins.values()), fights),
        tuple(
            FallForecast(each.id, each.name, _share(tally.falls.get(each.id, 0), fights))
            for each in combatants
        ),
        _mean(tally.lengths, fights),
    )


def _share(count: int, fights: int) -> Figure:
    """With Wilson's interval, which stays honest where something never or always happened."""
    value = count / fights
    middle = (count + _Z**2 / 2) / (fights + _Z**2)
    reach = _Z * sqrt(count * (1 - value) + _Z**2 / 4) / (fights + _Z**2)
    return Figure(value, middle - reach if count else 0.0, middle + reach if count < fights else 1.0)


def _mean(counts: dict[int, int], fights: int) -> Figure:
    mean = sum(value * count for value, count in counts.items()) / fights
    variance = fsum((value - mean) ** 2 * count for value, count in counts.items()) / max(1, fights - 1)
    reach = _Z * sqrt(variance / fights)
    return Figure(mean, max(0.0, mean - reach), mean + reach)
