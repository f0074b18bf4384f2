"""The Hit Roll in all its forms."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from ...dice import Draw, Pool, Roll
from ...rules import about
from .sheet import LowArmourFighter, LowArmourPlay

ADVANTAGE, DISADVANTAGE = "Advantage", "Disadvantage"

DiceName = Literal["usual", "3d6", "4d6 drop lowest", "4d6 drop highest", "4d6"]
EdgeName = Literal["none", "advantage", "disadvantage"]
Dice = Annotated[DiceName, about("The GM may call for other dice.", title="Hit Roll", advanced=True)]
Edge = Annotated[
    EdgeName, about("Take the better or the worse of two rolls, if the GM says so.", advanced=True)
]
Adjustment = Annotated[int, Meta(ge=-3, le=3), about("Added to the roll, if the GM says so.", advanced=True)]


class Hit(NamedTuple):
    """Of two, the higher total is the better, and triples break a tie."""

    total: int
    triples: bool


def _read(kept: list[int]) -> Hit:
    return Hit(sum(kept), kept.count(kept[1]) >= 3)


class BestOrWorst(Roll[Hit]):
    """One of two whole rolls."""

    def __init__(self, roll: Roll[Hit], keep: Callable[[Hit, Hit], Hit], word: str) -> None:
        self.roll = roll
        self.keep = keep
        self.notation = f"{roll.notation} with {word}"

    def throw(self, draw: Draw) -> Hit:
        return self.keep(self.roll.throw(draw), self.roll.throw(draw))

    def chances(self) -> Mapping[Hit, Fraction]:
        return self._chances

    @cached_property
    def _chances(self) -> Mapping[Hit, Fraction]:
        chances: dict[Hit, Fraction] = defaultdict(Fraction)
        for (one, its_chance), (other, other_chance) in product(self.roll.chances().items(), repeat=2):
            chances[self.keep(one, other)] += its_chance * other_chance
        return dict(chances)


_POOLS = {
    "3d6": Pool("3d6", 3, 6, lambda faces: _read(sorted(faces))),
    "4d6 drop lowest": Pool("4d6dl1", 4, 6, lambda faces: _read(sorted(faces)[1:])),
    "4d6 drop highest": Pool("4d6dh1", 4, 6, lambda faces: _read(sorted(faces)[:3])),
    "4d6": Pool("4d6", 4, 6, lambda faces: _read(sorted(faces))),
}
# By dice, then by edge: 1 for advantage and -1 for disadvantage.
HIT_ROLLS: Mapping[str, Mapping[int, Roll[Hit]]] = {
    name: {0: pool, 1: BestOrWorst(pool, max, "advantage"), -1: BestOrWorst(pool, min, "disadvantage")}
    for name, pool in _POOLS.items()
}


def dice_of(roller: LowArmourFighter, dice: DiceName, edge: EdgeName, *, hindered: bool = False) -> Roll[Hit]:
    """Advantage and disadvantage cancel out, however many reasons there are for each."""
    if dice == "usual":
        dice = "3d6" if roller.sheet.kind == "other" else "4d6 drop lowest"
    better = edge == "advantage" or roller.has(ADVANTAGE)
    worse = edge == "disadvantage" or roller.has(DISADVANTAGE) or hindered
    return HIT_ROLLS[dice][better - worse]


def hit_roll(
    play: LowArmourPlay,
    roller: LowArmourFighter,
    purpose: str,
    opponent: LowArmourFighter | None,
    matters: Callable[[Hit], Hashable],
    dice: DiceName = "usual",
    edge: EdgeName = "none",
    *,
    hindered: bool = False,
) -> Hit:
    # The number of dice tells what kind of combatant rolls them.
    roll = dice_of(roller, dice, edge, hindered=hindered)
    return play.roll(roll, roller, purpose, opponent, secret=True, matters=matters)
