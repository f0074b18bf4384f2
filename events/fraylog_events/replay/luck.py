"""The least likely rolls of a fight and each player's luck, from those dice that its cards show."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from heapq import nsmallest
from statistics import fmean
from typing import Any, NamedTuple

from ..dice import Roll
from ..errors import Rejected
from ..model.events import rolls_of
from ..model.outcomes import Rolled, Sides
from ..rules import Ruleset
from ..timeline.telling import Frame
from .shapes import PlayerLuck, RareRoll

RARE_ROLLS = 5
_RARE = Fraction(1, 10)
# The exact odds of more dice than this take too long to work out for every size of pool.
_MOST_DICE = 30


class _Rating(NamedTuple):
    """The chances that another roll of the same dice is worse for the roller, and that it is better."""

    worse: Fraction
    better: Fraction


class Fortunes:
    """Takes a telling's frames in order."""

    def __init__(self, ruleset: Ruleset[Any, Any]) -> None:
        self._ruleset = ruleset
        self._beaten: defaultdict[str, list[float]] = defaultdict(list)
        self._rare: list[tuple[Fraction, RareRoll]] = []
        self._ratings: dict[Hashable, _Rating | None] = {}

    def add(self, frame: Frame, seq: int) -> None:
        view = frame.view
        for rolled, check, card_kind in _shown_rolls(frame):
            known = rolled.key.purpose, rolled.notation, rolled.faces
            if known not in self._ratings:
                self._ratings[known] = self._rating(rolled)
            if (rating := self._ratings[known]) is None:
                continue
            roller = view["combatants"][rolled.key.roller]
            seat = view["seats"].get(roller["seat"] or "")
            player = seat["name"] if seat else roller["name"] if roller["playable"] else "The GM"
            self._beaten[player].append((1 + float(rating.worse) - float(rating.better)) / 2)
            if card_kind != "initiative" and (chance := 1 - max(rating)) <= _RARE:
                text = f"{roller['name']}, {check}: {' '.join(map(str, rolled.faces))} on {rolled.notation}"
                rare = RareRoll(seq=seq, text=text, lucky=rating.worse > rating.better, chance=str(chance))
                self._rare.append((chance, rare))

    def rare_rolls(self) -> list[RareRoll]:
        """The rarest first."""
        return [roll for _, roll in nsmallest(RARE_ROLLS, self._rare, key=lambda each: each[0])]

    def luck(self) -> list[PlayerLuck]:
        """The luckiest first."""
        found = [
            PlayerLuck(name=name, rolls=len(shares), beat=round(fmean(shares), 4))
            for name, shares in self._beaten.items()
        ]
        return sorted(found, key=lambda each: -each["beat"])

    def _rating(self, rolled: Rolled) -> _Rating | None:
        """None for dice that today's rules would not read as they fell, and for those that are no matter of luck."""
        dice = list(zip(rolled.sides, rolled.faces, strict=True))[::-1]

        def draw(sides: Sides) -> int:
            if not dice or dice[-1][0] != sides:
                raise LookupError
            return dice.pop()[1]

        with suppress(Rejected, LookupError):
            luck = self._ruleset.luck_in(rolled.key.purpose, rolled.notation)
            if luck and 0 < len(dice) <= _MOST_DICE:
                lower, higher = _tails(luck.roll)[luck.roll.throw(draw)]
                return (
                    None if dice else _Rating(higher, lower) if luck.low_is_lucky else _Rating(lower, higher)
                )
        return None


def _shown_rolls(frame: Frame) -> Iterator[tuple[Rolled, str, str]]:
    """Each roll that is on a card, with the name of its check and the kind of the card."""
    seen = frame.view["combatants"]
    made = {
        rolled.key: rolled
        for event in (frame.passage.entry.events if frame.cards else ())
        for rolled in rolls_of(event)
        if (roller := seen.get(rolled.key.roller)) and (not rolled.secret or "sheet" in roller)
    }
    unclaimed = defaultdict(list)
    for rolled in reversed(made.values()):
        unclaimed[rolled.notation, rolled.faces].append(rolled)
    for card in frame.cards:
        for check in card.get("checks", ()):
            for roll in check["rolls"]:
                if alike := unclaimed[roll["notation"], tuple(roll["faces"])]:
                    yield alike.pop(), check["name"], card["kind"]


@lru_cache(maxsize=256)
def _tails(roll: Roll[Any]) -> Mapping[Any, tuple[Fraction, Fraction]]:
    """For each value, the chances of a lower one and of a higher one."""
    tails, lower = {}, Fraction()
    for value, chance in sorted(roll.chances().items()):
        tails[value] = lower, 1 - lower - chance
        lower += chance
    return tails
