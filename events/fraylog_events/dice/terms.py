"""The parts of a dice expression: how each is thrown and written, and the values that it can take."""

import operator
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import ceil, log
from typing import TypeAlias

from .rolls import Draw, Sides, faces_of

Span: TypeAlias = tuple[int, int]

# A comparison is worth 1 if it holds, and 0 if not.
SIGNS = {"<": "below {}", "<=": "{} or less", ">": "above {}", ">=": "{} or more", "=": "exactly {}"}
_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "max": max,
    "min": min,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
}
# Dice stop exploding, or being rerolled, where going on is less likely than one in this many.
_NEVER = 10**15


@dataclass(frozen=True)
class Number:
    value: int

    @property
    def span(self) -> Span:
        return self.value, self.value

    def throw(self, draw: Draw) -> int:
        return self.value

    def explain(self) -> Iterator[str]:
        return iter(())

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True)
class Faces:
    """Some faces of a die, such as those below 3."""

    sign: str
    number: int

    def __contains__(self, face: int) -> bool:
        return bool(_OPERATORS[self.sign](face, self.number))

    @property
    def in_words(self) -> str:
        return SIGNS[self.sign].format(self.number)

    def __str__(self) -> str:
        return f"{self.sign}{self.number}"


@dataclass(frozen=True)
class Dice:
    """Like dice. Each is rerolled and then explodes into further dice; those that are kept are added or counted."""

    count: int
    sides: Sides
    explodes: bool = False
    # "kh", "kl", "dh" or "dl": keep or drop the `selected` highest or lowest.
    selection: str = ""
    selected: int = 0
    rerolled: tuple[Faces, ...] = ()
    rerolls_once: bool = False
    # With this, the value is the number of dice that show one of these faces.
    successes: Faces | None = None

    @cached_property
    def rerolled_faces(self) -> frozenset[int]:
        return frozenset(face for some in self.rerolled for face in faces_of(self.sides) if face in some)

    @cached_property
    def weights(self) -> dict[int, int]:
        """In how many equally likely ways one die ends on each face, from the lowest up."""
        faces, rerolled = faces_of(self.sides), self.rerolled_faces
        if self.rerolls_once:
            return {face: len(rerolled) + (0 if face in rerolled else len(faces)) for face in faces}
        return {face: 1 for face in faces if face not in rerolled}

    @cached_property
    def most_rerolls(self) -> int:
        """Of one die."""
        if self.rerolls_once or not self.rerolled:
            return int(self.rerolls_once)
        return ceil(log(_NEVER) / log(len(faces_of(self.sides)) / len(self.rerolled_faces)))

    @cached_property
    def most_explosions(self) -> int:
        if not self.explodes:
            return 0
        every, top = sum(self.weights.values()), self.weights[faces_of(self.sides)[-1]]
        # The chance of exactly `explosions` is `ways / cases`. It rises to a peak before it falls.
        explosions, ways, cases = 0, (every - top) ** self.count, every**self.count
        while explosions * (every - top) < self.count * top or ways * _NEVER > cases:
            ways = ways * top * (self.count + explosions) // (explosions + 1)
            cases *= every
            explosions += 1
        return explosions

    @cached_property
    def span(self) -> Span:
        lowest, highest = (0, 1) if self.successes else (faces_of(self.sides)[0], faces_of(self.sides)[-1])
        if self.rerolled and not self.successes:
            lowest, highest = min(self.weights), max(self.weights)
        fewest, most = self.kept(self.count), self.kept(self.count + self.most_explosions)
        return lowest * len(fewest), highest * len(most)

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

    def worth(self, face: int) -> int:
        return int(face in self.successes) if self.successes else face

    def throw(self, draw: Draw) -> int:
        if not (self.explodes or self.selected or self.selection or self.rerolled or self.successes):
            return sum(map(draw, (self.sides,) * self.count))
        faces: list[int] = []
        spare = self.most_explosions
        for _ in range(self.count):
            faces.append(self._throw_one(draw))
            while spare and faces[-1] == self.sides:
                spare -= 1
                faces.append(self._throw_one(draw))
        kept = self.kept(len(faces))
        return sum(map(self.worth, sorted(faces)[kept.start : kept.stop]))

    def _throw_one(self, draw: Draw) -> int:
        face = draw(self.sides)
        for _ in range(self.most_rerolls):
            if face not in self.rerolled_faces:
                break
            face = draw(self.sides)
        return min(self.weights) if self.rerolled and face not in self.weights else face

    def explain(self) -> Iterator[str]:
        if self.rerolled:
            faces = " or ".join(each.in_words for each in self.rerolled)
            yield f"a die that is {faces} is rerolled {'once' if self.rerolls_once else 'until it is not'}"
        if self.successes:
            yield f"each die that is {self.successes.in_words} is a success"

    def __str__(self) -> str:
        reroll = "ro" if self.rerolls_once else "r"
        rerolls = "".join(reroll + re.sub("^=(?!-)", "", str(each)) for each in self.rerolled)
        selection = f"{self.selection}{self.selected}" if self.selection else ""
        explosion = "!" if self.explodes else ""
        rest = f"{selection}{self.successes}{explosion}" if self.successes else f"{explosion}{selection}"
        return f"{self.count}d{self.sides}{rerolls}{rest}"


@dataclass(frozen=True)
class Operation:
    operator: str
    left: "Part"
    right: "Part"

    @cached_property
    def span(self) -> Span:
        if self.operator in SIGNS:
            return 0, 1
        corners = [self.combine(left, right) for left, right in product(self.left.span, self.right.span)]
        return min(corners), max(corners)

    def combine(self, left: int, right: int) -> int:
        return int(_OPERATORS[self.operator](left, right))

    def throw(self, draw: Draw) -> int:
        return self.combine(self.left.throw(draw), self.right.throw(draw))

    def explain(self) -> Iterator[str]:
        yield from self.left.explain()
        yield from self.right.explain()
        if self.operator == "/":
            yield "division rounds down"
        elif self.operator in SIGNS:
            yield f"a total that is {SIGNS[self.operator].format(self.right)} is a success"

    def __str__(self) -> str:
        if self.operator in ("max", "min"):
            return f"{self.operator}({', '.join(map(str, self._arguments()))})"
        if self.operator in SIGNS:
            # Without brackets, 3d6>4 would count the dice one by one.
            bare = isinstance(self.left, Number) or (
                isinstance(self.left, Dice) and self.left.count == 1 and str(self.left)[-1].isdigit()
            )
            left = _bracketed(self.left) if bare else f"({self.left})"
            return f"{left}{self.operator}{_bracketed(self.right)}"
        if self.operator in ("*", "/"):
            right = _bracketed(self.right, "+", "-", "*", "/")
            return f"{_bracketed(self.left, '+', '-')}{self.operator}{right}"
        left = "" if self.operator == "-" and self.left == Number(0) else _bracketed(self.left)
        return f"{left}{self.operator}{_bracketed(self.right, '+', '-')}"

    def _arguments(self) -> list["Part"]:
        if isinstance(self.left, Operation) and self.left.operator == self.operator:
            return [*self.left._arguments(), self.right]
        return [self.left, self.right]


Part: TypeAlias = Number | Dice | Operation


def _bracketed(part: Part, *operators: str) -> str:
    """A comparison or a count of successes always gets brackets."""
    if isinstance(part, Operation):
        return f"({part})" if part.operator in (*operators, *SIGNS) else str(part)
    return f"({part})" if isinstance(part, Dice) and part.successes else str(part)
