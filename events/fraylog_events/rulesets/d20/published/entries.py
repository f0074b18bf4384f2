"""Splits running text into named traits and actions. Its lines may be wrapped, as in a PDF."""

import re
from collections.abc import Iterable, Iterator

from .stat_block import SECTIONS, Entry, unmarked

_NAME = r"[^\W\d_][^.:()!?]{0,60}?(?: ?\([^()]{1,70}\)){0,2}"
_NAMED = re.compile(rf"(?P<name>{_NAME})(?P<stop>[.:!?])(?: (?P<text>.*))?")
_BOLD = re.compile(r"[*_]{2,3}(?P<name>[^*_]{1,120})[*_]{2,3}[.:]? ?(?P<text>.*)")
_MARGIN = re.compile(r"(?:[>\u2022]|\*(?= )|[-+](?= (?!\d+(?:d\d+)?(?:\)|$| [a-z])))|#+| )*")
# These open a part of an entry, and look like a name.
_PART = re.compile(
    r"(?:hit|miss|hit or miss|(?:\w+ )?failures?(?: or success| by .*)?|success|trigger|response|half damage"
    r"|(?:(?:melee|(?:melee or )?ranged)(?: weapon| spell)?|weapon|spell) attack(?: roll)?|attack roll|roll"
    r"|(?:\w+ )?saving throw|at will"
    r"|cantrips\b.*|\d.*|legendary action uses)[.:]?",
    re.IGNORECASE,
)
_SENTENCE_OPENER = re.compile(
    r"(?:The|A|An|If|It|Its|On|In|Each|This|That|They|He|She|While|When|Until|Otherwise|Only|For|At|Any|One) [a-z]"
)
_OPENS_AN_ATTACK = re.compile(r"(?:Melee|Ranged)\b|[+-]\d+ to hit")
_HAS_USAGE = re.compile(r"\((?:Recharge|Costs|\d/Day)", re.IGNORECASE)
_SPELL_LINE = re.compile(r"(?:at will|cantrips?|\d\w{0,2}[ /-](?:day|level))[^:]{0,30}:", re.IGNORECASE)


def heading_of(line: str) -> str | None:
    """The section that a line opens."""
    return SECTIONS.get(bare(line).rstrip(":.").casefold())


def bare(line: str) -> str:
    """Without the marks of Markdown."""
    return unmarked(_without_margin(line))


def unjoined(text: str) -> list[str]:
    """The lines of a text in which entries may follow one another without a line break."""
    name = r"[A-Z][\w'-]*(?: (?:(?:of|the|to|with|and|in) ){0,2}[A-Z][\w'-]*){0,3}(?: \([^()]{1,40}\))?"
    return re.sub(rf"(?<=[a-z)]\.)(?<!ft\.) (?=\*\*|{name}\. [A-Z])| [|] ", "\n", text).splitlines()


def split_entries(lines: Iterable[str], section: str) -> list[Entry]:
    """No word is lost: whatever opens no entry joins the one before, or makes one without a name."""
    found: list[tuple[str, str, list[str]]] = []
    parts: list[str] | None = None
    at_a_break, in_spells = True, False
    for line in _with_brackets_closed(lines):
        text = bare(line)
        if not re.search(r"\w", text):
            at_a_break = True
            continue
        if heading := heading_of(line):
            section, parts, at_a_break = heading, None, True
            continue
        is_heading = line.lstrip("> ").startswith("#")
        if named := (text.rstrip(".:"), "") if is_heading else opened_entry(line, at_a_break or in_spells):
            parts, in_spells = [named[1]], False
            found.append((section, named[0], parts))
        elif parts is None:
            parts = [text]
            found.append((section, "", parts))
        else:
            is_list = bool(_SPELL_LINE.match(text))
            is_apart = is_list or (in_spells and ((text[0].isupper() and at_a_break) or line.startswith("*")))
            parts.append(("\n" if is_apart else "" if re.search(r"\w-$", parts[-1][-2:]) else " ") + text)
            in_spells = is_list or (in_spells and not is_apart)
        at_a_break = text.endswith((".", "!", "?", '."', ".)")) and not text.endswith(" ft.")
        at_a_break = at_a_break or (text.endswith(":") and "following" in " ".join(parts[-2:]))
    return [Entry(section, name, "".join(parts).strip()) for section, name, parts in found]


def opened_entry(line: str, at_a_break: bool) -> tuple[str, str] | None:
    """The name and the first words of the entry that starts on this line."""
    bold = _BOLD.fullmatch(_without_margin(line))
    name = bold["name"].strip() if bold else ""
    if bold and not _PART.fullmatch(name) and (at_a_break or name.endswith((".", ":"))):
        return name.rstrip(".: "), unmarked(bold["text"])
    named = _NAMED.fullmatch(bare(line))
    if not named or _PART.fullmatch(named["name"]) or not named["name"][0].isupper():
        return None
    name, text = named["name"], named["text"] or ""
    words = name.partition("(")[0].split()
    is_title = len(words) <= 7 and all(each[0].isupper() or len(each) <= 4 for each in words)
    # Such a line needs no full stop before it. "Attack: +4 to hit" may be the end of "Melee Weapon Attack".
    is_unmistakable = (_OPENS_AN_ATTACK.match(text) and name != "Attack") or _HAS_USAGE.search(name)
    if is_unmistakable and (is_title or len(words) <= 4):
        return name, text
    is_name = (is_title or (len(words) <= 3 and text)) and not _SENTENCE_OPENER.match(name)
    return (name, text) if at_a_break and is_name else None


def _with_brackets_closed(lines: Iterable[str]) -> Iterator[str]:
    """A line that breaks within brackets is joined to the next."""
    held = ""
    for line in lines:
        if held:
            yield f"{held}{' ' * (not held.endswith('-') or held.endswith(' -'))}{line.lstrip('> ')}"
            held = ""
        elif line.rfind("(") > line.rfind(")"):
            held = line
        else:
            yield line
    if held:
        yield held


def _without_margin(line: str) -> str:
    return _MARGIN.sub("", line, count=1)
