"""Takes out of pasted text what only its page needed: styles, pictures, breaks, and hyphens at the ends of lines."""

import re

from ..figures import ABILITIES
from .wording import CONDITIONS, DAMAGE_TYPES

# A heading without words, which ends a stat block as any other top heading does.
_END_OF_BLOCK = "#"
_UNSEEN = re.compile(
    r"<!--(?:(?!<!--).){0,2000}?-->|<style\b(?:(?!<style).)*?</style>|</?img\b[^<>]{0,1000}>"
    r"|!\[[^][\n]{0,200}\]\([^()\n]{0,500}\)(?:\{[^{}\n]{0,300}\})?",
    re.DOTALL,
)
# Those of Homebrewery, GM Binder and Obsidian, and the marks of code.
_MARKS = re.compile(
    r"^(?:\\(?:page|column)\w*|```\w*|\^[\w-]+)$|::|`|(?<=> )\[!\w+\][+-]?|(?<=>)\[!\w+\][+-]?", re.MULTILINE
)
_SPAN = re.compile(r"\{\{[^\s{}]* ([^{}\n]{0,300})\}\}")
_BROKEN_WORD = re.compile(r"\b([A-Za-z]{2,20})-(?: |\n(?:> ?)?)([a-z]{2,20})\b")
_RULE_WORDS = {
    *CONDITIONS, *DAMAGE_TYPES, *map(str.casefold, ABILITIES.values()),
    "attack", "attacks", "condition", "creature", "damage", "emanation", "ending", "escape", "failure", "grapple",
    "originating", "recharge", "repeat", "repeats", "saving", "smaller", "succeed", "success", "successful", "target",
    "weapon", "within",
}  # fmt: skip


def without_unseen(text: str) -> str:
    """Without comments, styles and pictures."""
    return _UNSEEN.sub("", text)


def plain_lines(text: str) -> list[str]:
    """For text that has been tidied."""
    # In Homebrewery, two hyphens make the dash of a negative number.
    text = re.sub(r"(?<![\w-])--(?=\d)", "-", _MARKS.sub("", _with_whole_words(text)))
    lines: list[str] = []
    frames: list[str] = []
    for line in text.splitlines():
        if re.fullmatch(r"\{\{[^\s{}]*", line):
            frames.append(line)
        elif line == "}}":
            lines += [_END_OF_BLOCK] * bool(frames and "monster" in frames.pop())
        else:
            # A span that has a label of its own stands at the far side of its line.
            unwrapped = _SPAN.sub(lambda span: "\n" * span[1].startswith("**") + span[1], line)
            lines += [" ".join(each.split()) for each in unwrapped.split("\n")]
    return lines


def _with_whole_words(text: str) -> str:
    """Two parts are joined only into a word of the rules or of this text, so that "two-headed" keeps its hyphen."""
    known = _RULE_WORDS | set(re.findall(r"[a-z]+", text.casefold()))
    return _BROKEN_WORD.sub(
        lambda found: whole if (whole := found[1] + found[2]).casefold() in known else found[0], text
    )
