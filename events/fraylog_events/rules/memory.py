"""What the rules have worked out in a forecast's earlier fights, which they need not work out again."""

from collections.abc import Callable, Hashable
from itertools import count
from typing import Any, TypeVar, TypeVarTuple

from ..model.state import Combatant

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

# Each takes up to about a kilobyte.
MOST_ANSWERS = 20_000
# Answers are kept once a situation has arisen so often. Keeping all makes a fight on the move a quarter slower.
COMMON_AFTER = 8
_UNKNOWN: Any = object()


class Memory:
    """For fights from one start, in which the board, the options, the combatants and their sheets stay as they are.

    It starts afresh when it is full. It saves from 7% of a forecast to a quarter where ranks meet and stand, and
    costs up to 4% where everyone keeps moving.
    """

    def __init__(self) -> None:
        self._known: dict[Hashable, Any] = {}
        # How often each situation has arisen. These go by hash, since a clash only makes one count as common early.
        self._arisen: dict[int, int] = {}
        self._numbers = count(1)
        self._latest: tuple[dict[str, Combatant], tuple[Hashable, ...], int] = {}, (), 0

    def recall(self, question: Hashable, work_out: Callable[[*Ts], T], *args: *Ts) -> T:
        """`question` holds all that the answer depends on."""
        answer: T = self._known.get(question, _UNKNOWN)
        if answer is _UNKNOWN:
            if len(self._known) >= MOST_ANSWERS:
                self._known = {}
            answer = self._known[question] = work_out(*args)
        return answer

    def situation(self, combatants: dict[str, Combatant]) -> int:
        """A number that stands for where everyone is, who is out, and their conditions; 0 if that is rare."""
        latest, stances, number = self._latest
        if combatants is not latest:
            now = tuple(
                [(each.at, each.status, each.vitals.down, each.conditions) for each in combatants.values()]
            )
            if now != stances:
                number = self.recall(now, next, self._numbers) if self._is_common(hash(now)) else 0
            self._latest = combatants, now, number
        return number

    def _is_common(self, situation: int) -> bool:
        if len(self._arisen) >= MOST_ANSWERS:
            self._arisen = {}
        times = self._arisen[situation] = self._arisen.get(situation, 0) + 1
        return times > COMMON_AFTER
