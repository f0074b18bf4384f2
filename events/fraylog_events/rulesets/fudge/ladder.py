"""The ladder of words that every trait and result stands on."""

from functools import lru_cache
from typing import Annotated, TypeAlias

from msgspec import Meta

from ...rules import Invalid, picker

WORDS = dict(
    enumerate(("Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb", "Legendary"), start=-3)
)
POOR = -2

_LOWEST, _HIGHEST = min(WORDS), max(WORDS)
_RUNGS = {word: rung for rung, word in WORDS.items()}
_TYPED = {key: word for rung, word in WORDS.items() for key in (word.casefold(), str(rung), f"{rung:+}")}

# Typed as a word in any letter case or as its number, and stored as the word.
Level: TypeAlias = Annotated[
    Annotated[str, Meta(max_length=80)] | Annotated[int, Meta(ge=_LOWEST, le=_HIGHEST)],
    picker(list(_RUNGS), {word: f"{rung:+}" for word, rung in _RUNGS.items()}),
]


def spelled(level: Level, field: str) -> str:
    """The word for a level as someone typed it. Raises Invalid."""
    found = _TYPED.get(str(level).strip().casefold().replace("\N{MINUS SIGN}", "-"))
    if found is None:
        raise Invalid(field, f"must be one of {', '.join(_RUNGS)}, or a number from {_LOWEST} to {_HIGHEST}.")
    return found


def rung(level: Level) -> int:
    """The number of a level that `spelled` has passed."""
    return _RUNGS[level] if isinstance(level, str) else level


@lru_cache(maxsize=256)
def word(result: int) -> str:
    """Results past either end of the ladder count on from it: "Legendary +1"."""
    nearest = min(max(result, _LOWEST), _HIGHEST)
    return WORDS[result] if nearest == result else f"{WORDS[nearest]} {result - nearest:+}"
