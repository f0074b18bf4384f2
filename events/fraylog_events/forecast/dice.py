"""Dice that come from a generator, and have nothing to do with the encounter's seed."""

from collections.abc import Callable, Hashable
from typing import Protocol, TypeVar

from ..dice import Draw, Roll
from ..dice.keyed import KeyedDice
from ..model.state import Fight
from ..prompts import Prompts
from ..rules.play import Roller

T = TypeVar("T", bound=Hashable)


class Generator(Protocol):
    """As much of `random.Random` as a forecast needs."""

    def random(self) -> float: ...

    def randbytes(self, n: int) -> bytes: ...


class RandomDice:
    """They keep no record of their faces, since nobody reads a forecast's fights."""

    def __init__(self, generator: Generator) -> None:
        self._generator = generator
        random = generator.random
        self.draw: Draw = lambda sides: int(random() * 3) - 1 if sides == "F" else int(random() * sides) + 1

    def roller(self, fight: Fight, prompts: Prompts) -> Roller:
        if not prompts.pause or all(map(fight.has_rolled, prompts.made.by_key | prompts.requested.by_key)):
            return self
        # What a paused step has already rolled stands, and keyed dice know how to match it up.
        seed = self._generator.randbytes(16)
        return KeyedDice(lambda _: seed).roller(fight, prompts)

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
        return roll.throw(self.draw), None
