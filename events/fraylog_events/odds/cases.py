"""Runs a rule once for every way in which its dice can fall."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from ..dice import Roll
from ..errors import Rejected

T = TypeVar("T", bound=Hashable)
R = TypeVar("R")

# Work is counted in values of rolls that are looked at, each of which takes about a microsecond.
MAX_WORK = 1_000_000


@dataclass(slots=True)
class _Fork:
    """One roll on the way to a case: its values with their chances, and the one being tried."""

    values: list[tuple[Any, float]]
    tried: int = 0


class EveryCase:
    """A `Roller` that replays the rolls of the last run, but for the next value of the latest one that has any."""

    def __init__(self, work_of_a_run: int) -> None:
        # Everyone who has rolled, or been rolled against.
        self.involved: set[str] = set()
        self._forks: list[_Fork] = []
        self._depth = 0
        self._chance = 1.0
        self._work = 0
        self._work_of_a_run = work_of_a_run

    def results(self, run: Callable[[], R]) -> Iterator[tuple[R, float]]:
        """Each result of `run`, which rolls through this, with its chance. Raises Rejected past MAX_WORK."""
        forks = self._forks
        while True:
            self._depth, self._chance = 0, 1.0
            self.spend(self._work_of_a_run)
            yield run(), self._chance
            while forks and forks[-1].tried == len(forks[-1].values) - 1:
                forks.pop()
            if not forks:
                return
            forks[-1].tried += 1

    def roll(
        self,
        roll: Roll[T],
        roller: str,
        purpose: str,
        opponent: str,
        secret: bool,
        matters: Callable[[T], Hashable] | None,
        name: str,
    ) -> tuple[T, None]:
        if self._depth == len(self._forks):
            self.involved.update((roller, opponent))
            self._forks.append(_Fork(self._values(roll, matters)))
        fork = self._forks[self._depth]
        value, chance = fork.values[fork.tried]
        self._depth += 1
        self._chance *= chance
        self.spend(1)
        return value, None

    def _values(self, roll: Roll[T], matters: Callable[[T], Hashable] | None) -> list[tuple[T, float]]:
        chances = roll.chances()
        self.spend(len(chances))
        kinds: dict[Hashable, tuple[T, float]] = {}
        for value, chance in chances.items():
            if chance:
                kind = matters(value) if matters else value
                first, so_far = kinds.get(kind, (value, 0.0))
                kinds[kind] = first, so_far + chance.numerator / chance.denominator
        # Refusing now spares the runs that would come before the same refusal.
        if self._work + len(kinds) * self._work_of_a_run > MAX_WORK:
            raise _too_large()
        return list(kinds.values())

    def spend(self, work: int) -> None:
        """Raises Rejected past MAX_WORK."""
        self._work += work
        if self._work > MAX_WORK:
            raise _too_large()


def _too_large() -> Rejected:
    return Rejected("too_large", "This feat has too many outcomes for exact odds.")
