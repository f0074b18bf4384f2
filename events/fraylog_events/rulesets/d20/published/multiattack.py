"""Reads which blows a multiattack has. Of several routines, the first is the sheet's own."""

import re
from typing import Any, NamedTuple

from ....rules.attacks import MAX_BLOWS
from .attacks import named_in
from .wording import ANY_CASE, COUNT, SELF, Passage, count_of, mean_of

_OWN = r"(?:(?:its|his|her|their|the|a) )?"
_ANOTHER_ROUTINE = rf"\b(?:or|alternatively)\b,?(?= (?:{SELF} )?(?:can )?(?:makes? |uses? |{COUNT}))"
_TOTAL = rf"({COUNT}) (?:(melee|ranged) )?(?:weapon )?attacks?\b|attacks ({COUNT})(?: times)?"
_TIMES = (
    rf"\b(?:uses?|attacks with) {_OWN}(?P<name>[\w' -]{{1,40}}?)"
    rf" (?P<count>once|twice|{COUNT}(?= times))(?: times)?"
)
_COUNTED = (
    rf"(?:attacks )?(?P<count>{COUNT})(?: times)?(?: (?:melee|ranged|weapon))*(?: attacks?)?,?"
    rf"(?: (?:with|to|using))? {_OWN}(?=(?P<name>[\w' -]{{1,60}}))"
)
_NEEDS_A_VICTIM = r"One (?:\w+ )?(?:willing|prone|grappled|incapacitated|restrained)"
_CONNECTING = (
    r"\b(?:makes?|attacks?|can (?=make|use)|uses?|then|either|using|in any combination|his|her|their)\b"
)


class Routine(NamedTuple):
    blows: list[str]
    # Further attacks that it can make with any weapon.
    extra_attacks: int
    # The acts that it takes as part of the same action.
    acts: list[str]
    is_whole: bool


def read_multiattack(text: str, attacks: list[dict[str, Any]], acts: list[str]) -> Routine:
    passage = Passage(text)
    by_name = {each["name"]: each for each in attacks}
    with_it = _acts_with_it(passage, acts)
    first = passage.find(
        rf"{COUNT}[\w' -]{{0,40}}? attacks?\b|attacks (?:with [\w' -]{{1,40}}? )?{COUNT}|^{COUNT} \w+|{_TIMES}"
    )
    if not first or not attacks or passage.find(r"\dd\d|as many"):
        return Routine([], 0, with_it, False)
    opening, end = passage.sentence_at(first.start())
    other = passage.find(_ANOTHER_ROUTINE, first.end(), end)
    aside = passage.find(r"\b(?:only one|if|instead|in place|replace|each)\b", first.end(), end)
    stop = min([each.start() for each in (other, aside) if each] or [end])
    blows, choices = _blows(passage, by_name, opening, stop)
    if aside and len(set(blows)) == 1 and passage.find("only one|different", aside.start(), end):
        blows = _varied(passage, blows, by_name, aside.start(), end)
    if other and other.start() == stop:
        others, more = _blows(passage, by_name, other.end(), end)
        if others and not passage.is_read(first.end(), stop) and passage.find(r"\bwith\b", first.end(), stop):
            # The first routine is for a weapon that this form of the creature lacks.
            blows = blows if any(passage.find(re.escape(each), opening, stop) for each in blows) else others
        choices |= {*others, *more}
        is_alike = len(others) == len(blows) and len(set(blows)) == len(set(others)) == 1
    else:
        is_alike = len(set(blows)) == 1
    weapons = {name for name in by_name if "(" not in name or name.partition(" (")[0] not in by_name}
    # The sheet can allow the same number of blows with every weapon, but not with some of them.
    is_any = is_alike and weapons <= {*blows, *choices} and len(by_name) > 1
    passage.take(rf"{SELF} (?=makes|can|attacks|uses|then)")
    for each in re.finditer(_CONNECTING, text, ANY_CASE):
        passage.tick(each)
    has_choice = bool(other or choices - {*blows})
    is_whole = passage.is_read(0, len(text)) and (is_any or not has_choice)
    is_varied = is_any or (is_alike and any("range" in by_name[name] for name in choices - {*blows}))
    if not 0 < len(blows) <= MAX_BLOWS:
        return Routine([], 0, with_it, False)
    return Routine(blows, min(10, len(blows) - 1) * is_varied, with_it, is_whole)


def _acts_with_it(passage: Passage, acts: list[str]) -> list[str]:
    """Such as a dragon's Frightful Presence. One that takes the place of a blow is an action of its own."""
    uses = rf"(?:^{SELF}|(?:,| and),?(?: it)?) (?:can use|uses) {_OWN}"
    return [
        name
        for name in acts
        if passage.take(rf"{uses}{re.escape(name)}(?: if it can| if available)?(?=[.,]| and| if|$)")
    ]


def _blows(passage: Passage, attacks: dict[str, Any], start: int, end: int) -> tuple[list[str], set[str]]:
    """The blows of one routine, and the attacks that may be chosen in it."""
    names, text = list(attacks), passage.text
    total = passage.find(_TOTAL, start, end)
    blows: list[str] = []
    choices: set[str] = set()
    for pattern in (_COUNTED, _TIMES):
        for found in re.compile(pattern, ANY_CASE).finditer(text, start, end):
            if name := named_in(found["name"], names):
                blows += [name] * count_of(found["count"])
                passage.tick(found)
    for found in re.compile(r"\b[\w'-]+").finditer(text, start, end):
        if name := named_in(text[found.start() : end], names):
            choices.add(name)
            passage.tick(found)
    if not total:
        return blows, choices
    count, kind = count_of(total[1] or total[3]), (total[2] or "").casefold()
    if blows:
        passage.tick(total if len(blows) == count else None)
        return blows, choices
    passage.tick(total)
    allowed = [
        name
        for name, each in attacks.items()
        if (
            name in choices
            if choices
            else not kind or (kind == "ranged") == ("range" in each) or "thrown" in each
        )
    ]
    return [name for name in _best_first(allowed, attacks)[:1] for _ in range(count)], set(allowed)


def _varied(passage: Passage, blows: list[str], attacks: dict[str, Any], start: int, end: int) -> list[str]:
    """For "only one of which can be a bite" and "each with a different weapon"."""
    best = _best_first(
        [name for name, each in attacks.items() if "range" not in each or "thrown" in each], attacks
    )
    if passage.find("different", start, end):
        return best[: len(blows)]
    limited = passage.find(rf"can be (?:with )?{_OWN}(?:an )?([\w' -]+)", start, end)
    once = limited and named_in(limited[1], list(attacks))
    others = [name for name in best if name != once]
    return others[:1] * (len(blows) - 1) + blows[:1] if once == blows[0] else blows


def _best_first(names: list[str], attacks: dict[str, Any]) -> list[str]:
    """Blows by hand come before shots, and those that can always be struck before the others."""

    def rank(name: str) -> tuple[bool, bool, float]:
        each = attacks[name]
        is_limited = name.endswith("(two hands)") or bool(re.match(_NEEDS_A_VICTIM, each["text"]))
        return "range" in each and "thrown" not in each, is_limited, -worth_of(each)

    return sorted(names, key=rank)


def worth_of(attack: dict[str, Any]) -> float:
    """The mean damage of a hit."""
    return mean_of(attack["damage"]) + mean_of(attack.get("extra_damage", ""))
