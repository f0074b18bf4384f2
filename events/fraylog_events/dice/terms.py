"""The parts of a dice expression: how each is thrown and written, and the values that it can take."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Literal, TypeAlias

from .rolls import Draw, Sides, faces_of

Operator: TypeAlias = Literal["+", "-", "*", "max", "min"]
Span: TypeAlias = tuple[int, int]

# Dice stop exploding where going on is less likely than one in this many.
_NEVER = 10**15


@dataclass(frozen=True)
class Number:
    value: int

    @property
    def span(self) -> Span:
        return self.value, self.value

    def throw(self, draw: Draw) -> int:
        return self.value

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True)
class Dice:
    """Like dice, added up. Each explosion adds a die of its own, before any are kept or dropped."""

    count: int
    sides: Sides
    explodes: bool = False
    # "kh", "kl", "dh" or "dl": keep or drop the `selected` highest or lowest.
    selection: str = ""
    selected: int = 0

    @cached_property
    def most_explosions(self) -> int:
        if not self.explodes:
            return 0
        sides = len(faces_of(self.sides))
        # The chance of exactly `explosions` is `ways / cases`; it peaks below `count`.
        explosions, ways, cases = 0, (sides - 1) ** self.count, sides**self.count
        while explosions * (sides - 1) < self.count or ways * _NEVER > cases:
            ways = ways * (self.count + explosions) // (explosions + 1)
            cases *= sides
            explosions += 1
        return explosions

    @cached_property
    def span(self) -> Span:
        faces = faces_of(self.sides)
        fewest, most = self.kept(self.count), self.kept(self.count + self.most_explosions)
        return faces[0] * len(fewest), faces[-1] * len(most)

    def kept(self, thrown: int) -> range:
        """The places that count, among `thrown` dice sorted from low to high."""
        match self.selection:
            case "kh":
                return range(thrown - self.selected, thrown)
            case "kl":
                return range(self.selected)
            case "dh":
                return range(thrown - self.selected)
        return range(self.selected, thrown)

    def throw(self, draw: Draw) -> int:
        faces: list[int] = []
        spare = self.most_explosions
        for _ in range(self.count):
            faces.append(draw(self.sides))
            while spare and faces[-1] == self.sides:
                spare -= 1
                faces.append(draw(self.sides))
        kept = self.kept(len(faces))
        return sum(sorted(faces)[kept.start : kept.stop])

    def __str__(self) -> str:
        selection = f"{self.selection}{self.selected}" if self.selection else ""
        return f"{self.count}d{self.sides}{'!' if self.explodes else ''}{selection}"


@dataclass(frozen=True)
class Operation:
    operator: Operator
    left: "Part"
    right: "Part"

    @cached_property
    def span(self) -> Span:
        corners = [self.combine(left, right) for left, right in product(self.left.span, self.right.span)]
        return min(corners), max(corners)

    def combine(self, left: int, right: int) -> int:
        match self.operator:
            case "+":
                return left + right
            case "-":
                return left - right
            case "*":
                return left * right
        return max(left, right) if self.operator == "max" else min(left, right)

    def throw(self, draw: Draw) -> int:
        return self.combine(self.left.throw(draw), self.right.throw(draw))

    def __str__(self) -> str:
        if self.operator in ("max", "min"):
            return f"{self.operator}({', '.join(map(str, self._arguments()))})"
        if self.operator == "*":
            return f"{_bracketed(self.left, '+', '-')}*{_bracketed(self.right, '+', '-', '*')}"
        left = "" if self.operator == "-" and self.left == Number(0) else self.left
        return f"{left}{self.operator}{_bracketed(self.right, '+', '-')}"

    def _arguments(self) -> list["Part"]:
        if isinstance(self.left, Operation) and self.left.operator == self.operator:
            return [*self.left._arguments(), self.right]
        return [self.left, self.right]


Part: TypeAlias = Number | Dice | Operation


def _bracketed(part: Part, *operators: Operator) -> str:
    return f"({part})" if isinstance(part, Operation) and part.operator in operators else str(part)
