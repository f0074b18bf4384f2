"""Tells the traits and actions of a pasted stat block from the prose that follows them."""

import re

from .entries import bare, heading_of, opened_entry

_HEADING = re.compile(r"[> ]*(#+)")
_ROLL = re.compile(r"\bto hit\b|attack roll:|\bDC ?\d", re.IGNORECASE)
_RULE = re.compile(
    r"\d|\bthe (?:target|creature|effect|curse)\b|saving throw|\bsaves?\b|damage|hit points|\bturns?\b|\bactions?\b"
    r"|advantage|^(?:at will|cantrips)",
    re.IGNORECASE,
)


def heading_level(line: str) -> int:
    """0 for a line that is no heading of Markdown."""
    found = _HEADING.match(line)
    return len(found[1]) if found else 0


def apart_from_lore(lines: list[str], name_level: int, *, is_quoted: bool) -> tuple[list[str], str]:
    """The lines of the stat block, and the rest as text.

    The block ends with its quote, or at a heading as high as that of its name. It goes on at one of its own
    headings, as it does when it is spread over two columns.
    """
    own: list[str] = []
    lore: list[str] = []
    left_quote = past_heading = False
    for before, line in zip(["", *lines], lines, strict=False):
        level, has_words = heading_level(line), bool(re.search(r"\w", bare(line)))
        if heading_of(line):
            left_quote, past_heading, is_quoted = False, False, line.startswith(">")
        elif level and (left_quote or level <= max(1, name_level)):
            past_heading = True
        elif is_quoted and has_words and not line.startswith(">"):
            left_quote = left_quote or not before
        elif left_quote and re.match(r"> ?\*\*", line):
            left_quote = False
        (lore if left_quote or past_heading else own).append(line)
    end = _start_of_prose(own)
    told = [text for text in map(bare, own[end:] + lore) if re.search(r"\w", text)]
    return own[:end], "\n".join(told)


def _start_of_prose(lines: list[str]) -> int:
    """After the last roll, the first paragraph that has no name and says nothing of rules."""
    last = max(
        [index for index, line in enumerate(lines) if heading_of(line) or _ROLL.search(line)], default=-1
    )
    has_ended = False
    for index in range(max(0, last), len(lines)):
        text = bare(lines[index])
        if (
            index > last
            and has_ended
            and text[:1].isupper()
            and not (lines[index - 1] or opened_entry(lines[index], True))
        ):
            paragraph = "\n".join(lines[index : index + 4]).partition("\n\n")[0]
            if not _RULE.search(paragraph):
                return index
        has_ended = text.endswith(".") if text else has_ended
    return len(lines)
