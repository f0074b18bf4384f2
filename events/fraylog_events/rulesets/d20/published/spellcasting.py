"""Reads a creature's spells. Those that the list of spells has become acts, and the others are named for the GM."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from .compendiums import spell_named
from .stat_block import ABILITY_OF
from .wording import SELF, Passage

_GROUP = re.compile(
    r"(?:(?P<free>at[ -]will|cantrips?(?: \(at will\))?|constant)|(?P<daily>[1-9])e? ?/ ?day(?: each| ea)?"
    r"|(?:[1-9]\w\w ?- ?)?(?P<level>[1-9])(?:st|nd|rd|th)(?:[ -]level)? \((?P<slots>\d)[\w -]{0,12} ?slots?\))"
    r"(?: ?:|(?<=\))(?= [a-z]))",
    re.IGNORECASE,
)
_CASTS = (
    r"\bcasts? (?!(?:one of |the |its |any ){0,3}(?:following|spells)|a spell|a cantrip)"
    r"(?:the )?([\w'/() ,-]{3,200}?)(?: spell)?"
)
_CASTS_END = r"(?= at will| on | twice|,? (?:requiring|using|with|without|in response)|\.|$)"
# The usual opening words say nothing that the sheet does not hold.
_USUAL = (
    rf"{SELF} is an? \d+\w\w[ -]level spellcaster",
    rf"{SELF} (?:has|knows) (?:the )?following (?:\w+ )?spells(?: prepared)?",
    rf"(?:{SELF} )?(?:can )?(?:innately )?casts? (?:one of )?the following spells",
    r"(?:requiring|it requires) (?:no|only) [\w ]{0,30}?components(?: to cast its spells)?",
    r"using the same spellcasting ability as spellcasting",
)
_ABILITY = "|".join([word for word in ABILITY_OF if len(word) > 3])


@dataclass
class Casting:
    # Those of `spell_ability`, `spell_dc`, `spell_attack` and `slots` that the text gives.
    figures: dict[str, Any] = field(default_factory=dict)
    acts: list[dict[str, Any]] = field(default_factory=list)
    # Spells that are left to the GM, each with how often it can be cast.
    others: list[str] = field(default_factory=list)
    text: str = ""


def read_spellcasting(name: str, text: str, usage: dict[str, Any]) -> Casting | None:
    """`usage` holds the `cost` of the entry, and its `uses` if it has any. None if it names no spells."""
    passage, casting = Passage(text), Casting()
    caster = passage.find(r"\b(\d{1,2})\w\w[ -]level spellcaster")
    listed = list(_listed(passage, casting)) if "cast" in f"{name} {text}".casefold() else []
    inline = passage.find(
        rf"(?:{SELF} )?(?:can )?(?:innately )?(?:uses spellcasting to )?{_CASTS}{_CASTS_END}"
    )
    if inline and not passage.find(r"\b(?:if|when|whenever|while)\b", 0, inline.start(1)):
        names = _names(inline[1])
        if any(spell_named(each, 1) for each in names) or (names and "spellcasting" in name.casefold()):
            passage.tick(inline)
            shared = usage | ({"pool": name[:80]} if "uses" in usage and len(names) > 1 else {})
            how = f"{usage['uses']}/day" if "uses" in usage else "at will"
            listed += [(each, shared | {"at_will": True}, how) for each in names]
    if not listed:
        return None
    for printed, fields, how in listed:
        spell = spell_named(printed, int(caster[1]) if caster else 1)
        if spell is None:
            casting.others.append(f"{printed} ({how})")
        else:
            casting.acts.append(spell | fields)
    _read_figures(passage, casting.figures)
    for pattern in (*_USUAL, r"\bat will\b"):
        passage.take(pattern)
    casting.text = passage.rest()
    return casting


def _listed(passage: Passage, casting: Casting) -> Iterator[tuple[str, dict[str, Any], str]]:
    """Each spell under a heading such as "1st level (4 slots):", with its fields and with words for those."""
    groups = list(_GROUP.finditer(passage.text))
    slots = [0] * 9
    for group, end in zip(groups, [*[each.start() for each in groups[1:]], len(passage.text)], strict=False):
        passage.tick(group)
        line = passage.take(r"(?:[^\n.]|\n(?=(?-i:[a-z])))*", group.end(), end)
        fields: dict[str, Any] = {}
        if group["level"]:
            slots[int(group["level"]) - 1] = int(group["slots"])
            casting.figures["slots"] = slots[: max([0, *[at for at, count in enumerate(slots, 1) if count]])]
            how = f"level {group['level']}"
        elif group["daily"]:
            fields, how = {"uses": int(group["daily"])}, f"{group['daily']}/day"
        else:
            fields, how = {"at_will": True}, "at will"
        for name in _names(line[0] if line else ""):
            yield name, fields, how


def _names(text: str) -> list[str]:
    parts = re.split(r"(?:, ?(?:or |and )?| or |\n)(?![^()]*\))", text)
    names = [each.strip(" -") for each in parts if re.search(r"\w", each)]
    # "Bless and Sleep" are two spells, and "Detect Evil and Good" is one.
    return [
        part
        for name in names
        for part in (
            name.split(" and ") if any(spell_named(each, 1) for each in name.split(" and ")) else [name]
        )
    ]


def _read_figures(passage: Passage, figures: dict[str, Any]) -> None:
    ability = passage.take(
        rf"(?:its|his|her|their|the [\w' -]{{1,40}}?) (?:innate )?spell ?casting ability is ({_ABILITY})"
        rf"|(?:using|uses) ({_ABILITY}) as (?:the|its|his|her|their) spellcasting ability"
    )
    if ability:
        figures["spell_ability"] = ABILITY_OF[(ability[1] or ability[2]).casefold()]
    if difficulty := passage.take(r"(?:spell )?save DC (\d{1,2})\b"):
        figures["spell_dc"] = int(difficulty[1])
    if bonus := passage.take(r"([+-]\d{1,2}) to hit(?: with spell attacks)?"):
        figures["spell_attack"] = int(bonus[1])
