"""Fudge dice: two for each side of an opposed roll, four against a fixed level."""

from collections.abc import Callable, Sequence

from ...dice import Pool
from ...rules import Term, total
from .ladder import word
from .sheet import FudgeFighter, FudgePlay

OPPOSED = Pool[int]("2dF", 2, "F", sum)
_UNOPPOSED = Pool[int]("4dF", 4, "F", sum)


def is_certain(ability: int, level: int) -> bool:
    """Whether no roll can change the outcome of a test."""
    return not -_UNOPPOSED.count < level - ability <= _UNOPPOSED.count


def meets(
    play: FudgePlay,
    fighter: FudgeFighter,
    test: str,
    ability: Sequence[Term],
    level: int,
    term: Callable[[str, int], Term] | None = None,
) -> bool:
    """Whether 4dF and `ability` come to `level` or better. `term` says whose secret the level is."""
    result = base = total(ability)
    shown = ""
    if not is_certain(base, level):
        result += play.roll(_UNOPPOSED, fighter, test, matters=lambda rolled: base + rolled >= level)
        shown = word(result)
    verdict = "passed" if result >= level else "failed"
    play.check(
        test, ability, [(term or fighter.term)(f"{word(level)} needed", level)], total=shown, verdict=verdict
    )
    return result >= level
