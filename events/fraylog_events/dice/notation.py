"""Reads dice expressions such as `4d6dl1`, `10d6>4`, `max(3d6, 3d6)` and `1d20+5 # axe`."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NoReturn

from ..errors import Invalid
from ..model.text import one_line
from .distribution import chances_of
from .rolls import Draw, Roll, Sides, faces_of
from .terms import SIGNS, Dice, Faces, Number, Operation, Part, Span

MAX_LENGTH = 200
MAX_BRACKETS = 50
MAX_DICE = 1000
MAX_SIDES = 10_000
MAX_VALUE = 10**9

_SIGN = "<=|>=|[<>=]"
_DICE = r"([0-9]*) ?d ?([0-9]+|%|f)"
# After a space, only a whole word is a modifier: "1d20 khopesh" has a label.
_REROLL = rf"(?: (?=r[or]?[<>=0-9]))?(ro|rr|r)(?: ?({_SIGN}) ?(?=-?[0-9])|(?!-))(-?[0-9]+)?"
_SELECTION = r"(?: (?=[kd][hl](?![a-z])|k[0-9]))?([kd][hl]|k|d(?=[0-9]))([0-9]*)"
_SUCCESSES = rf" ?({_SIGN}) ?(-?[0-9]+)"
_TYPOGRAPHY = str.maketrans(
    {"\u2212": "-", "\u2013": "-", "\u00d7": "*", "\u00f7": "/", "\u2264": "<=", "\u2265": ">="}
)
# Words after a roll that may have been meant to change it.
_NO_LABEL = re.compile(
    r"^(x ?[0-9]|d[%f]\b|(adv|dis|keep|drop|reroll|plus|minus|times)\b)"
    r"|(^|\W)[0-9]*d[0-9]|[*+<>=] ?[0-9]|[ ][-/] ?[0-9]",
    re.IGNORECASE,
)
_HINTS = {
    "x": "Use * to multiply; an x straight after dice makes them explode.",
    "!": "Write one ! straight after the dice, as in 4d6!kh3.",
    "cs": "To count successes, write 10d6>4.",
    "floor": "Division always rounds down, as in 8d6/2.",
    "[": "Close a label with ], as in 2d6[fire].",
}
_EXAMPLES = "Write dice as in 3d6+2, 4d6dl1, 4dF, d%, 2d6!, 2d6ro<3, 10d6>4 or max(d20, d20)."


class Expression(Roll[int]):
    """`notation` is the expression as it was read, without its `label`."""

    def __init__(self, root: Part, label: str = "", count: float = 0) -> None:
        self.root = root
        self.notation = str(root)
        self.label = label
        # How many dice it throws, likely rerolls included.
        self.count = count

    @property
    def reading(self) -> str:
        """What the parts mean on which other dice rollers disagree, as a sentence. Empty if it has none."""
        words = "; ".join(dict.fromkeys(self.root.explain()))
        return words and f"{words[0].upper()}{words[1:]}."

    @property
    def is_comparison(self) -> bool:
        """Whether it comes to a success, which is 1, or a failure."""
        return isinstance(self.root, Operation) and self.root.operator in SIGNS

    @cached_property
    def span(self) -> Span:
        """The least and the most that it can come to if no die explodes."""
        return _unexploded(self.root).span

    def throw(self, draw: Draw) -> int:
        return self.root.throw(draw)

    def outcome(self, faces: Iterable[int]) -> str:
        """What a throw that drew `faces` came to: "17", "3 successes" or "37, success"."""
        root, drawn = self.root, iter(faces)

        def value_of(part: Part) -> int:
            return part.throw(lambda _: next(drawn))

        if isinstance(root, Operation) and root.operator in SIGNS:
            total = value_of(root.left)
            return f"{total}, {'success' if root.combine(total, value_of(root.right)) else 'failure'}"
        total = value_of(root)
        if isinstance(root, Dice) and root.successes:
            return f"{total} {'success' if total == 1 else 'successes'}"
        return str(total)

    def chances(self) -> Mapping[int, Fraction]:
        """Raises Rejected if working them out would hold up a server."""
        return chances_of(self.root)


@lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    """A plain number is an expression with no dice. Raises Invalid."""
    text, _, comment = text.partition("#")
    if len(text) > MAX_LENGTH or text.count("(") > MAX_BRACKETS:
        _refuse(f"an expression has at most {MAX_LENGTH} characters and {MAX_BRACKETS} pairs of brackets.")
    parser = _Parser(" ".join(text.translate(_TYPOGRAPHY).split()))
    root = parser.comparison()
    labels = (parser.bracketed_labels(), parser.closing_words(), comment)
    return Expression(root, ", ".join(filter(None, map(one_line, labels))), parser.dice)


@lru_cache(maxsize=1024)
def with_dice_doubled(text: str) -> Expression:
    """Each die is thrown twice, and the numbers count once. Raises Invalid."""
    dice = parse(text)
    return Expression(_doubled(dice.root), dice.label, dice.count * 2)


def _doubled(part: Part) -> Part:
    if isinstance(part, Operation):
        return Operation(part.operator, _doubled(part.left), _doubled(part.right))
    if isinstance(part, Dice):
        return (
            Operation("+", part, part)
            if part.selection or part.explodes
            else replace(part, count=part.count * 2)
        )
    return part


def _unexploded(part: Part) -> Part:
    if isinstance(part, Operation):
        return Operation(part.operator, _unexploded(part.left), _unexploded(part.right))
    return replace(part, explodes=False) if isinstance(part, Dice) else part


def _refuse(problem: str) -> NoReturn:
    raise Invalid("dice", problem)


def _bounded(part: Part) -> Part:
    if max(map(abs, part.span)) > MAX_VALUE:
        _refuse(f"values must stay within {MAX_VALUE:,} of zero.")
    return part


class _Parser:
    def __init__(self, text: str) -> None:
        self.rest = text
        # How many dice the expression throws on average, explosions aside.
        self.dice = 0.0
        self.labels: list[tuple[Part, str]] = []
        # Whether successes were counted within the innermost open brackets.
        self.counting = False

    def bracketed_labels(self) -> str:
        if len(self.labels) == 1:
            return self.labels[0][1]
        return ", ".join(f"{part} {label}" for part, label in self.labels)

    def closing_words(self) -> str:
        words = self.rest.lstrip()
        if words and (words == self.rest or words[0].isdigit() or words[0] in "!%)[<=>.,"):
            self.stumble()
        if _NO_LABEL.search(words):
            self.stumble("If it is a label, put # before it, or write it as in 2d6[fire]+1d4[cold].")
        return words

    def comparison(self) -> Part:
        outer, self.counting = self.counting, False
        part = self.sum()
        if sign := self.take(f" ?({_SIGN})"):
            part = Operation(sign[1], part, self.sum())
            if self.counting:
                _refuse("put brackets around each comparison, as in (10d6>4)>=3 or (3d6>4)+(1d8>4).")
        self.counting = outer
        return part

    def sum(self) -> Part:
        part = Number(0) if self.rest.lstrip().startswith("-") else self.product()
        while sign := self.take(" ?([+-])"):
            part = _bounded(Operation(sign[1], part, self.product()))
        return part

    def product(self) -> Part:
        part = self.labelled()
        while sign := self.take(" ?([*/])"):
            right = self.labelled()
            if sign[1] == "/" and right.span[0] <= 0 <= right.span[1]:
                _refuse(f"cannot divide by {right}, which may be zero.")
            part = _bounded(Operation(sign[1], part, right))
        return part

    def labelled(self) -> Part:
        part = self.atom()
        if label := self.take(r" ?\[([^\[\]]*)\]"):
            self.labels.append((part, label[1].strip()))
        return part

    def atom(self) -> Part:
        self.rest = self.rest.lstrip()
        if self.take("-"):
            return Operation("-", Number(0), self.atom())
        if self.take(r"\+"):
            return self.atom()
        if self.take(r"\("):
            part = self.comparison()
            self.close_bracket()
            return part
        if call := self.take(r"(max|min) ?\("):
            return self.call(call[1].lower())
        if found := self.take(_DICE):
            return _bounded(self.read_dice(int(found[1] or 1), found[2].lower()))
        found = self.take("[0-9]+") or self.stumble()
        return _bounded(Number(int(found[0])))

    def call(self, operator: str) -> Part:
        part = self.comparison()
        if self.take(r" ?\)"):
            _refuse(
                f"{operator} takes two or more values. To keep one die of several, write 2d20kh1 or 2d20kl1."
            )
        while self.take(" ?,"):
            part = Operation(operator, part, self.comparison())
        self.close_bracket()
        return part

    def read_dice(self, count: int, typed_sides: str) -> Dice:
        if not 1 <= count <= MAX_DICE - self.dice:
            _refuse(f"roll from 1 to {MAX_DICE:,} dice.")
        sides: Sides = "F" if typed_sides == "f" else int(typed_sides.replace("%", "100"))
        if sides != "F" and not 1 <= sides <= MAX_SIDES:
            _refuse(f"a die has from 1 to {MAX_SIDES:,} sides.")
        dice = Dice(count, sides)
        while modified := (
            self.reroll(dice) or self.explosion(dice) or self.selection(dice) or self.successes(dice)
        ):
            dice = modified
        faces = len(faces_of(sides))
        left = faces if dice.rerolls_once else faces - len(dice.rerolled_faces)
        if not left:
            _refuse(f"{dice} would be rerolled for ever. To reroll once, write ro.")
        if dice.explodes and (sides == "F" or left < 2 or sides not in dice.weights):
            _refuse("only numbered dice with two or more sides can explode, and the top one must stay.")
        self.dice += count * faces / left
        if self.dice > MAX_DICE:
            _refuse(f"roll from 1 to {MAX_DICE:,} dice, rerolls included.")
        return dice

    def reroll(self, dice: Dice) -> Dice | None:
        if not (found := self.take(_REROLL)):
            return None
        faces, once = faces_of(dice.sides), found[1].lower() == "ro"
        rerolled = Faces(found[2] or "=", int(found[3] or faces[0]))
        if dice.rerolled and once != dice.rerolls_once:
            _refuse("use either r or ro on the same dice.")
        if not any(face in rerolled for face in (faces[0], faces[-1], rerolled.number) if face in faces):
            _refuse(f"a d{dice.sides} is never {rerolled.in_words}. To include the number, write <= or >=.")
        return replace(dice, rerolled=(*dice.rerolled, rerolled), rerolls_once=once)

    def explosion(self, dice: Dice) -> Dice | None:
        if dice.explodes or not (found := self.take("[!x]")):
            return None
        if found[0] != "!" and self.rest.lstrip()[:1].isdigit():
            _refuse(f'"{dice}x" followed by a number is ambiguous. {_HINTS["x"]}')
        if self.rest.startswith(tuple(SIGNS)):
            _refuse(
                f'"{dice}!{self.rest[0]}" is ambiguous. Only the top face explodes: '
                "write 10d6>4! to count successes, or (2d6!)>8 to compare the total."
            )
        return replace(dice, explodes=True)

    def selection(self, dice: Dice) -> Dice | None:
        if dice.selection or not (found := self.take(_SELECTION)):
            return None
        selection = {"k": "kh", "d": "dl"}.get(found[1].lower(), found[1].lower())
        count, selected = dice.count, int(found[2] or 1)
        if not 1 <= selected <= (count if selection[0] == "k" else count - 1):
            verb = "keep" if selection[0] == "k" else "drop"
            _refuse(f"cannot {verb} {selected} of {count} {'die' if count == 1 else 'dice'}.")
        return replace(dice, selection=selection, selected=selected)

    def successes(self, dice: Dice) -> Dice | None:
        """Several dice are compared one by one with a number that they can show. All else compares a total."""
        found = re.match(rf"{_SUCCESSES}(?![0-9]* ?d ?[0-9%f])(!?)", self.rest, re.IGNORECASE)
        if not found or dice.successes or int(found[2]) not in faces_of(dice.sides):
            return None
        if len(dice.kept(dice.count)) == 1 and not found[3]:
            return None
        self.take(_SUCCESSES)
        self.counting = True
        return replace(dice, successes=Faces(found[1], int(found[2])))

    def take(self, pattern: str) -> re.Match[str] | None:
        found = re.match(pattern, self.rest, re.IGNORECASE | re.ASCII)
        if found:
            self.rest = self.rest[found.end() :]
        return found

    def close_bracket(self) -> None:
        if not self.rest:
            _refuse('a ")" is missing at the end.')
        if not self.take(r" ?\)"):
            self.stumble()

    def stumble(self, advice: str = _EXAMPLES) -> NoReturn:
        rest = self.rest.lstrip()
        if not rest:
            _refuse(f"the expression is not complete. {_EXAMPLES}")
        shown = "".join(each if each.isprintable() else "?" for each in rest[:20])
        hint = next((hint for start, hint in _HINTS.items() if rest.lower().startswith(start)), advice)
        _refuse(f'cannot read "{shown}". {hint}')
