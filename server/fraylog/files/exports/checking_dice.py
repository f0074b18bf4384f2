"""Checks that the dice of a log are the ones that the server would have rolled."""

from collections.abc import Callable, Container, Iterable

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
        self._known: dict[DiceKey, set[tuple[int, tuple[Sides, int]]]] = {}

    def trust(self, rolls: Iterable[Rolled], entry: Entry) -> None:
        for rolled in rolls:
            # A real die keeps its label wherever it is carried, except in format 1, where it could lose it.
            first = rolled.entered if entry.format > 1 else 0
            dice = list(enumerate(zip(rolled.sides, rolled.faces, strict=False)))
            self._known.setdefault(rolled.key, set()).update(dice[first:])

    def fault(self, rolls: list[Rolled], table: Table) -> str:
        seeds = [table.seed, *(table.seed + each.salt for each in table.rerolls)]
        for rolled in rolls:
            known = self._known.get(rolled.key, ())
            for index, (sides, face) in enumerate(zip(rolled.sides, rolled.faces, strict=False)):
                if index < rolled.entered or (index, (sides, face)) in known:
                    continue
                if isinstance(sides, int) and not 1 <= sides <= _MAX_SIDES:
                    return f"there is no die with {sides} sides"
                if all(face != keyed_face(seed, rolled.key, sides, index) for seed in reversed(seeds)):
                    return f"a d{sides} for {rolled.key.purpose} shows {face}, which the seed does not give"
        return ""

    def rolls_of(self, entry: Entry) -> LoggedRolls:
        """The rolls with which to decide the entry again."""
        return _RollsWithFairKeys(entry, self._known)


class _RollsWithFairKeys(LoggedRolls):
    """A key must be an earlier entry's, or the next that was free. Otherwise one could try keys until the dice suit."""

    def __init__(self, entry: Entry, earlier: Container[DiceKey]) -> None:
        super().__init__(entry.events)
        self._earlier = earlier

    def find(self, wanted: DiceKey, occasion: str, is_used: Callable[[DiceKey], bool]) -> DiceKey | None:
        key = super().find(wanted, occasion, is_used)
        if key is None or key in self._earlier:
            return key
        lower = (replace(wanted, occurrence=each) for each in range(key.occurrence))
        is_next = key.occurrence >= 0 and all(is_used(each) or each in self._earlier for each in lower)
        return key if key.opponent == wanted.opponent and is_next else None
