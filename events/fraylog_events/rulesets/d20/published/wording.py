"""The phrases that stat blocks share, and a passage of text that knows which of its words have been understood."""

import re
from bisect import bisect_right
from itertools import pairwise
from typing import NamedTuple, get_args

from ..figures import DamageType

DAMAGE_TYPES: tuple[str, ...] = get_args(DamageType)
# By the spelling of stat blocks.
CONDITIONS = {"paralyzed": "Paralysed"} | {
    name.casefold(): name
    for name in (
        "Blinded", "Charmed", "Deafened", "Exhaustion", "Frightened", "Grappled", "Incapacitated", "Invisible",
        "Paralysed", "Petrified", "Poisoned", "Prone", "Restrained", "Stunned", "Unconscious",
    )
}  # fmt: skip
_COUNTS = {"a": 1, "an": 1, "once": 1, "twice": 2, "thrice": 3} | {
    word: count
    for count, word in enumerate(
        ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 1
    )
}

# Without ASCII, "i" would also match letters that no table here has.
ANY_CASE = re.IGNORECASE | re.ASCII
COUNT = rf"\b(?:{'|'.join(_COUNTS)}|\d{{1,2}})\b"
FEET = r"(?:[ -]?(?:feet|foot|ft\b\.?)|')"
# Whoever the stat block is about.
SELF = (
    r"(?:the(?: (?!(?:not|never|cannot|can't|may|only|also|first|if|when|or|and|target)\b)[\w'-]+){1,4}?"
    r"|\b(?:it|he|she|they))"
)
DICE = r"\d{0,3}d\d{1,3}(?: ?[+-] ?\d{1,3}(?:d\d{1,3})?\b){0,3}"
_TYPE = "|".join(DAMAGE_TYPES)
DAMAGE = (
    rf"(?<![\w(+-])(?:\d{{1,4}} ?\( ?(?P<dice>{DICE}) ?\)|(?P<open>\()?(?P<bare>{DICE}|\d{{1,4}})(?(open)\)))"
    rf"(?: (?:points of |magical )?(?P<type>{_TYPE})\b(?: damage)?| damage)"
)

# A sentence that has only these words left says nothing more.
_FILLER = re.compile(
    r"\b(?:an?|the|and|its?|is|be|must|makes?|on|of|to|in|that|targets?|creature|one|takes?|taking|has|have|also"
    r"|plus|or|succeed|successful|magically|with|from|by)\b"
)
_SENTENCE_END = re.compile(r"(?<!\bft)[.!?] (?=[A-Z(])|(?<=\bft)\. (?=[A-Z][a-z]+ )|\n")


class Damage(NamedTuple):
    dice: str
    type: str


class Passage:
    """Whatever is read from it is ticked off, so that the rest can go to the GM."""

    def __init__(self, text: str) -> None:
        self.text = text
        # Where it names something that will happen by itself, and a word for that.
        self.applied: list[tuple[int, str]] = []
        self._unread = list(text)
        self._starts = [0, *[each.end() for each in _SENTENCE_END.finditer(text)]]

    def find(self, pattern: str, start: int = 0, end: int | None = None) -> re.Match[str] | None:
        return re.compile(pattern, ANY_CASE).search(self.text, start, len(self.text) if end is None else end)

    def take(self, pattern: str, start: int = 0, end: int | None = None) -> re.Match[str] | None:
        return self.tick(self.find(pattern, start, end))

    def find_at(self, pattern: str, start: int) -> re.Match[str] | None:
        return re.compile(pattern, ANY_CASE).match(self.text, start)

    def take_at(self, pattern: str, start: int) -> re.Match[str] | None:
        return self.tick(self.find_at(pattern, start))

    def tick(self, found: re.Match[str] | None) -> re.Match[str] | None:
        if found:
            self._unread[found.start() : found.end()] = "\0" * len(found[0])
        return found

    def sentence_at(self, place: int) -> tuple[int, int]:
        """Where it starts, and where the next one does."""
        after = bisect_right(self._starts, place)
        return self._starts[after - 1], (*self._starts, len(self.text))[after]

    def is_read(self, start: int, end: int) -> bool:
        return not re.search(r"\w", _FILLER.sub("", "".join(self._unread[start:end]).casefold()))

    def unread_phrases(self, start: int, end: int) -> list[str]:
        """Of those that commas and brackets part."""
        phrases = re.compile(r"[^,()]+").finditer(self.text, start, end)
        return [each[0].strip(" .") for each in phrases if not self.is_read(*each.span())]

    def rest(self, start: int = 0) -> str:
        """Each sentence from `start` on that has not been understood as a whole."""
        edges = [start, *[each for each in self._starts if each > start], len(self.text)]
        spans = [span for span in pairwise(edges) if not self.is_read(*span)]
        text = "".join([self.text[slice(*span)] for span in spans]).strip(" ,.;:\n").removeprefix("and ")
        # Without this, the GM might apply it a second time.
        done = [word for place, word in self.applied if any(low <= place < high for low, high in spans)]
        return text and f"{text[0].upper()}{text[1:]}." + f" (Automatic: {', '.join(done)}.)" * bool(done)


def damage_of(found: re.Match[str]) -> Damage:
    """For a match of DAMAGE."""
    return Damage(notation(found["dice"] or found["bare"]), (found["type"] or "").casefold())


def notation(dice: str) -> str:
    return re.sub(r"^d", "1d", dice.replace(" ", "").casefold())


def count_of(word: str) -> int:
    """For a match of COUNT."""
    return _COUNTS.get(word.casefold()) or int(word)


def mean_of(dice: str) -> float:
    """For a sum of dice and numbers."""
    terms = re.findall(r"(-?\d+)(?:d(\d+))?", dice)
    return sum([int(count) * ((int(sides) + 1) / 2 if sides else 1) for count, sides in terms])
