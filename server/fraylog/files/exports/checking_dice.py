"""Checks that the dice of a log are the ones that the server would have rolled."""

from collections.abc import Callable, Container, Iterable
from itertools import count, repeat

from msgspec.structs import replace

from fraylog_events.dice.keyed import keyed_face
from fraylog_events.dice.logged import LoggedRolls
from fraylog_events.model.entry import Entry
from fraylog_events.model.outcomes import DiceKey, Rolled, Sides
from fraylog_events.model.state import Table

_MAX_SIDES = 2**31


class DiceChecker:
    """A face is right if it is labelled as entered, is the seed's, or is one that an earlier entry has for its key."""

    def __init__(self) -> None:
        self._keys: set[DiceKey] = set()
        # The key, place in the roll, sides and face of each die that the server has rolled.
        self._dice: set[tuple[DiceKey, int, Sides, int]] = set()

    def trust(self, rolls: Iterable[Rolled], entry: Entry) -> None:
        for rolled in rolls:
            # A real die keeps its label wherever it is carried, except in format 1, where it could lose it.
            first = max(0, rolled.entered) if entry.format > 1 else 0
            key = rolled.key.shared
            self._keys.add(key)
            self._dice.update(zip(repeat(key), count(first), rolled.sides[first:], rolled.faces[first:]))

    def fault(self, rolls: list[Rolled], table: Table) -> str:
        seeds = [*(table.seed + each.salt for each in reversed(table.rerolls)), table.seed]
        for rolled in rolls:
            for index, (sides, face) in enumerate(zip(rolled.sides, rolled.faces, strict=False)):
                if index < rolled.entered or (rolled.key.shared, index, sides, face) in self._dice:
                    continue
                if isinstance(sides, int) and not 1 <= sides <= _MAX_SIDES:
                    return f"there is no die with {sides} sides"
                for seed in seeds:
                    if face == keyed_face(seed, rolled.key, sides, index):
                        break
                else:
                    return f"a d{sides} for {rolled.key.purpose} shows {face}, which the seed does not give"
        return ""

    def rolls_of(self, entry: Entry) -> LoggedRolls:
        """The rolls with which to decide the entry again."""
        return _RollsWithFairKeys(entry, self._keys)


class _RollsWithFairKeys(LoggedRolls):
    """A key must be an earlier entry's, or the next that was free. Otherwise one could try keys until the dice suit."""

    def __init__(self, entry: Entry, earlier: Container[DiceKey]) -> None:
        super().__init__(entry.events)
        self._earlier = earlier

    def find(self, wanted: DiceKey, occasion: str, is_used: Callable[[DiceKey], bool]) -> DiceKey | None:
        key = super().find(wanted, occasion, is_used)
        if key is None or key.shared in self._earlier:
            return key
        for occurrence in range(key.occurrence):
            lower = replace(wanted, occurrence=occurrence)
            if not (is_used(lower) or lower.shared in self._earlier):
                return None
        return key if key.opponent == wanted.opponent and key.occurrence >= 0 else None
