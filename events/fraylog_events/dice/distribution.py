"""The exact distribution of a dice expression, at a cost that is estimated before it is spent."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import comb
from operator import sub
from typing import TypeAlias

from ..errors import Rejected
from .terms import Dice, Number, Operation, Part

# In how many equally likely ways each value comes up.
Ways: TypeAlias = Mapping[int, int]
# What each face is worth, and in how many ways a die ends on it, from the lowest face up.
Die: TypeAlias = list[tuple[int, int]]

# Work is counted, not timed, so that every machine refuses alike. A unit is about a microsecond.
SERVER_WORK = 200_000


@lru_cache(maxsize=64)
def chances_of(part: Part, work: int = SERVER_WORK) -> Mapping[int, Fraction]:
    """The chance of each value, from the lowest up. Raises Rejected rather than do more than `work`."""
    counter = _Counter(work)
    ways = counter.count(part)
    cases = sum(ways.values())
    counter.spend(len(ways) * (3 + (cases.bit_length() / 500 + 1) ** 2))
    return {value: Fraction(ways[value], cases) for value in sorted(ways)}


class _Counter:
    def __init__(self, work: float) -> None:
        self.work = work

    def spend(self, work: float) -> None:
        self.work -= work
        if self.work < 0:
            raise Rejected(
                "too_large", "These dice have too many outcomes for exact odds. Use fewer or smaller dice."
            )

    def count(self, part: Part) -> Ways:
        if isinstance(part, Number):
            return {part.value: 1}
        if isinstance(part, Operation):
            return self.combined(part, self.count(part.left), self.count(part.right))
        faces = [(part.worth(face), ways) for face, ways in part.weights.items()]
        self.spend(len(faces) / 4)
        if part.explodes:
            return self.exploded(part, faces)
        return self.kept(part.count, faces, part.kept(part.count))

    def combined(self, operation: Operation, left: Ways, right: Ways) -> Ways:
        each = _product_work(sum(left.values()), sum(right.values()))
        if operation.operator in ("max", "min"):
            import icepool  # Slow to import, and few expressions need it.

            self.spend((len(left) + len(right)) * (10 + each))
            choose = icepool.highest if operation.operator == "max" else icepool.lowest
            return dict(choose(icepool.Die(left), icepool.Die(right)).items())
        self.spend(len(left) * len(right) * each)
        ways: dict[int, int] = defaultdict(int)
        for one, its_ways in left.items():
            for other, other_ways in right.items():
                ways[operation.combine(one, other)] += its_ways * other_ways
        return ways

    def exploded(self, dice: Dice, faces: Die) -> Ways:
        """When the explosions are over, `count` dice show less than the top face and the rest show it."""
        count, most = dice.count, dice.most_explosions
        (top, top_ways), cases = faces[-1], _cases(faces)
        lesser_cases = (cases - top_ways) ** count
        remaining = cases ** (count + most)
        each = _product_work(remaining, lesser_cases)
        sums: dict[range, Ways] = {}
        ways: dict[int, int] = defaultdict(int)
        for tops in range(most + 1):
            kept = dice.kept(count + tops)
            lesser = range(kept.start, min(kept.stop, count))
            if lesser not in sums:
                sums[lesser] = self.kept(count, faces[:-1], lesser)
            self.spend(count / 5 + len(sums[lesser]) * each)
            weight = (
                comb(count + tops - 1, tops) * lesser_cases * top_ways**tops * cases ** (most - tops)
                if tops < most
                else remaining
            )
            remaining -= weight
            _add(ways, sums[lesser], top * (len(kept) - len(lesser)), weight)
        return ways

    def kept(self, count: int, faces: Die, places: range) -> Ways:
        """The worth of the dice at `places`, among `count` sorted from low to high."""
        if not places:
            return {0: _cases(faces) ** count}
        if len(places) == count:
            return self.summed(count, faces)
        return self.best(count, faces[::-1] if places.start else faces, len(places))

    def best(self, count: int, faces: Die, keep: int) -> Ways:
        """Deals dice to each of `faces` in turn, and adds up the first `keep` that are dealt.

        icepool's pools do this too, but keep their working for as long as the process lives.
        """
        sides, later_ways = len(faces), _cases(faces)
        bits = count * later_ways.bit_length()
        self.spend(sides * keep**2 * (2 + (bits / 700) ** 2 + (keep - 1) * sides / 12 * (0.3 + bits / 3000)))
        ways: dict[int, int] = defaultdict(int)
        sums_by_dealt: list[dict[int, int]] = [{0: 1}]
        for worth, its_ways in faces:
            later_ways -= its_ways
            following: list[dict[int, int]] = [defaultdict(int) for _ in range(keep)]
            for dealt, sums in enumerate(sums_by_dealt):
                left, wanted = count - dealt, keep - dealt
                enough = (later_ways + its_ways) ** left
                for showing in range(wanted):
                    choices = comb(left, showing) * its_ways**showing
                    enough -= choices * later_ways ** (left - showing)
                    _add(following[dealt + showing], sums, showing * worth, choices)
                _add(ways, sums, wanted * worth, enough)
            sums_by_dealt = following
        return ways

    def summed(self, count: int, faces: Die) -> Ways:
        """Adds each die with a running total, whose cost does not multiply with the number of faces.

        Neighbouring values mostly have the same ways, so only the steps between them need work.
        """
        die: dict[int, int] = defaultdict(int)
        for worth, its_ways in faces:
            die[worth] += its_ways
        lowest, width = min(die), max(die) - min(die) + 1
        (_, first), *steps = [
            (offset, step)
            for offset in range(width + 1)
            if (step := die[lowest + offset] - die[lowest + offset - 1])
        ]
        passes = 1 if steps == [(width, -1)] else 2 * len(steps)
        self.spend(passes * count * count * width * (0.06 + count * _cases(faces).bit_length() / 40_000))
        ways = [1]
        for _ in range(count):
            running = list(accumulate(ways + [0] * (width - 1)))
            ways = _times(running, first)
            for offset, step in steps:
                ways[offset:] = map(sub, ways[offset:], _times(running, -step))
        return {value: each for value, each in enumerate(ways, count * lowest) if each}


def _cases(faces: Die) -> int:
    return sum(ways for _, ways in faces)


def _times(numbers: list[int], factor: int) -> list[int]:
    return numbers.copy() if factor == 1 else [number * factor for number in numbers]


def _add(ways: dict[int, int], more: Ways, shift: int, weight: int) -> None:
    for value, its_ways in more.items():
        ways[value + shift] += its_ways * weight


def _product_work(one: int, other: int) -> float:
    return 0.4 + (one.bit_length() + 100) * (other.bit_length() + 100) / 400_000
