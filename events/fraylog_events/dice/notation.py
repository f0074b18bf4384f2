"""Reads dice expressions such as `4d6dl1`, `3d6-2` and `max(3d6, 3d6)`."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NoReturn

from ..errors import Invalid
from .distribution import chances_of
from .rolls import Draw, Roll, Sides
from .terms import Dice, Number, Operation, Operator, Part

MAX_LENGTH = 200
MAX_DICE = 1000
MAX_SIDES = 10_000
MAX_VALUE = 10**9

_DICE = re.compile(
    r"(?P<count>[0-9]*) ?d ?(?P<sides>[0-9]+|%|f)(?P<explodes>!|x)?"
    r"(?:(?P<selection> ?[kd][hl]|k|d(?=[0-9]))(?P<selected>[0-9]*))?"
)
_NUMBER = re.compile(r"[0-9]+")
_SIGNS = str.maketrans("\N{MINUS SIGN}\N{EN DASH}\N{MULTIPLICATION SIGN}", "--*")
_HINTS = {
    "x": "Use * to multiply; an x straight after dice makes them explode.",
    "r": "Rerolls are not supported.",
    "/": "Division is not supported.",
    "<": "Comparisons are not supported.",
    ">": "Comparisons are not supported.",
    "!": "Write one ! straight after the dice, as in 4d6!kh3.",
}
_EXAMPLES = "Write dice as in 3d6+2, 4d6dl1, 4dF, d%, 2d6! or max(d20, d20)."


class Expression(Roll[int]):
    """`notation` is the expression as it was read."""

    def __init__(self, root: Part) -> None:
        self.root = root
        self.notation = str(root)

    def throw(self, draw: Draw) -> int:
        return self.root.throw(draw)

    def chances(self) -> Mapping[int, Fraction]:
        """Raises Rejected if working them out would hold up a server."""
        return chances_of(self.root)


@lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    """A plain number is an expression with no dice. Raises Invalid."""
    if len(text) > MAX_LENGTH:
        _refuse(f"an expression has at most {MAX_LENGTH} characters.")
    tidy = " ".join(text.translate(_SIGNS).lower().split())
    return Expression(_Parser(tidy).whole())


def _refuse(problem: str) -> NoReturn:
    raise Invalid("dice", problem)


def _bounded(part: Part) -> Part:
    if max(map(abs, part.span)) > MAX_VALUE:
        _refuse(f"values must stay within {MAX_VALUE:,} of zero.")
    return part


class _Parser:
    def __init__(self, text: str) -> None:
        self.rest = text
        self.dice = 0

    def whole(self) -> Part:
        part = self.sum()
        if self.rest:
            self.stumble()
        return part

    def sum(self) -> Part:
        part = Number(0) if self.rest.startswith("-") else self.product()
        while self.rest.startswith(("+", "-")):
            operator: Operator = "+" if self.rest[0] == "+" else "-"
            self.take(operator)
            part = _bounded(Operation(operator, part, self.product()))
        return part

    def product(self) -> Part:
        part = self.atom()
        while self.take("*"):
            part = _bounded(Operation("*", part, self.atom()))
        return part

    def atom(self) -> Part:
        if self.take("-"):
            return Operation("-", Number(0), self.atom())
        if self.take("+"):
            return self.atom()
        if self.take("("):
            part = self.sum()
            self.expect(")")
            return part
        if self.take("max"):
            return self.call("max")
        if self.take("min"):
            return self.call("min")
        if found := _DICE.match(self.rest):
            if found["explodes"] == "x" and self.rest[found.end("explodes") :].lstrip()[:1].isdigit():
                _refuse(f'"{found[0]}" followed by a number is ambiguous. {_HINTS["x"]}')
            self.take(found[0])
            return _bounded(self.read_dice(found))
        found = _NUMBER.match(self.rest) or self.stumble()
        self.take(found[0])
        return _bounded(Number(int(found[0])))

    def call(self, operator: Operator) -> Part:
        self.expect("(")
        part = self.sum()
        if self.rest.startswith(")"):
            _refuse(
                f"{operator} takes two or more values. To keep one die of several, write 2d20kh1 or 2d20kl1."
            )
        while self.take(","):
            part = Operation(operator, part, self.sum())
        self.expect(")")
        return part

    def read_dice(self, found: re.Match[str]) -> Dice:
        count = int(found["count"] or 1)
        self.dice += count
        if not count or self.dice > MAX_DICE:
            _refuse(f"roll from 1 to {MAX_DICE:,} dice.")
        sides: Sides = "F" if found["sides"] == "f" else int(found["sides"].replace("%", "100"))
        if sides != "F" and not 1 <= sides <= MAX_SIDES:
            _refuse(f"a die has from 1 to {MAX_SIDES:,} sides.")
        if found["explodes"] and sides in (1, "F"):
            _refuse("only numbered dice with two or more sides can explode.")
        if not found["selection"]:
            return Dice(count, sides, bool(found["explodes"]))
        selection = {"k": "kh", "d": "dl"}.get(found["selection"], found["selection"].strip())
        selected = int(found["selected"] or 1)
        if not 1 <= selected <= (count if selection[0] == "k" else count - 1):
            verb = "keep" if selection[0] == "k" else "drop"
            _refuse(f"cannot {verb} {selected} of {count} {'die' if count == 1 else 'dice'}.")
        return Dice(count, sides, bool(found["explodes"]), selection, selected)

    def take(self, word: str) -> bool:
        if not self.rest.startswith(word):
            return False
        self.rest = self.rest[len(word) :].lstrip()
        return True

    def expect(self, bracket: str) -> None:
        if not self.rest:
            _refuse(f'a "{bracket}" is missing at the end.')
        if not self.take(bracket):
            self.stumble()

    def stumble(self) -> NoReturn:
        if not self.rest:
            _refuse(f"the expression is not complete. {_EXAMPLES}")
        shown = "".join(each if each.isprintable() else "?" for each in self.rest[:20])
        _refuse(f'cannot read "{shown}". {_HINTS.get(self.rest[0], _EXAMPLES)}')
