"""Rolls that the log already holds, found again by what they were made for."""

from collections.abc import Callable, Iterable, Iterator

from ..model import events as e
from ..model.outcomes import DiceKey, Rolled

# The occasion of the rolls in a feat or harm that the GM calls for, outside anyone's turn. No id looks like it.
OUT_OF_TURN = "*"


class LoggedRolls:
    """A roll is found by its round, occasion, roller and purpose, so it keeps its dice if its target changes.

    A side's roll is found by the side as well, so it keeps them if another member makes it.
    """

    def __init__(self, events: Iterable[e.Event] = ()) -> None:
        self.by_key: dict[DiceKey, Rolled] = {}
        # The inner dicts are sets that keep their order.
        self._alike: dict[tuple[int, str, str, str], dict[DiceKey, None]] = {}
        for event in events:
            for rolled in e.rolls_of(event):
                self.add(rolled, _occasion_of(rolled, event))

    def add(self, rolled: Rolled, occasion: str | None) -> None:
        """A later roll with the same key replaces the earlier. With no occasion, `find` passes the roll by."""
        key = rolled.key
        self.by_key[key] = rolled
        if occasion is not None:
            for whose in (key.roller, key.opponent) if key.is_for_side else (key.roller,):
                self._alike.setdefault((key.round, occasion, whose, key.purpose), {})[key] = None

    def without(self, others: "LoggedRolls") -> "LoggedRolls":
        rest = LoggedRolls()
        for (_, occasion, _, _), keys in self._alike.items():
            for key in keys:
                if key not in others.by_key:
                    rest.add(self.by_key[key], occasion)
        return rest

    def find(self, wanted: DiceKey, occasion: str, is_used: Callable[[DiceKey], bool]) -> DiceKey | None:
        """The first unused roll of this kind, preferably against the same opponent. `wanted` has no occurrence yet."""
        other, alike = None, self._alike.get((wanted.round, occasion, wanted.roller, wanted.purpose), {})
        if wanted.is_for_side:
            alike = self._alike.get((wanted.round, occasion, wanted.opponent, wanted.purpose), alike)
        for key in alike:
            if not is_used(key):
                if key.opponent == wanted.opponent:
                    return key
                other = other or key
        return other


def rolls_in(events: Iterable[e.Event]) -> Iterator[tuple[Rolled, str]]:
    """Each roll, with its occasion."""
    return ((rolled, _occasion_of(rolled, event)) for event in events for rolled in e.rolls_of(event))


def _occasion_of(rolled: Rolled, event: e.Event) -> str:
    """Format 1 did not store it, so there it follows from the event."""
    match event:
        case _ if rolled.occasion is not None:
            return rolled.occasion
        case e.FeatResolved():
            return event.combatant
        case e.RulesApplied(by_gm=True):
            return OUT_OF_TURN
        case e.StepPaused():
            return rolled.key.roller
    return ""
