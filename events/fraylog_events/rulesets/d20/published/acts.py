"""Reads an action that is no attack roll: one that calls for a save, heals or parries, and how often it can be used."""

import re
from itertools import chain
from typing import Any

from ..figures import REACTION
from .effects import SIZED_TARGET, find_save, read_save
from .wording import COUNT, DICE, FEET, SELF, Passage, count_of, notation

_USAGES = {
    "recharge": r"recharges? (?:on )?(?:a )?([2-6])(?: ?[-\u2014] ?6)?",
    "rest": r"recharges? (?:after|on|with) (?:a )?(?:short or long |short/long |short |long )?rest",
    "daily": r"([1-9]\d?) ?(?:/|per) ?(?:day|(?:short |long )?rest)(?: each)?",
    "cost": r"(?:costs )?([1-9]) actions?",
    "concentration": r"concentration",
}
_WIDTH = rf"\b\d{{1,2}}{FEET}[ -]?wide"
_SHAPES = {
    "cone": rf"(\d{{1,3}}){FEET}[ -]cone",
    "line": rf"\b(\d{{1,3}}){FEET}(?:[ -]?long)?,?(?: (?:by )?{_WIDTH})? line"
    rf"|(?:line (?:of \w+ )?(?:that is )?|{_WIDTH} and )(\d{{1,3}}){FEET} long",
    "cube": rf"\b(\d?\d?[05]){FEET}[ -]cube",
    "circle": rf"(\d{{1,3}}){FEET}[ -](?:radius(?:,? \d+{FEET}[ -](?:high|tall))?(?: sphere| cylinder)?"
    rf"|emanation|sphere)(?: originating from {SELF}(?=[.,]))?",
}
_MANY = r"\b(?:each(?! of which)|every|all|any|creatures|one or more)\b"
_WITHIN = (
    rf"within (\d{{1,4}}){FEET}(?: of (?:{SELF}|her|him|itself)(?= must| that| and| can| makes?|[,.:]|$))?"
)
_POINT = rf"\b(?:centered on |originating from )?a point[\w' -]{{0,50}}? {_WITHIN}"
_SEES = rf"(?:that )?{SELF} can see\b"
_BREATHES = rf"^{SELF} (?:exhales|spits|breathes|sprays|beats its wings)\b[a-z ,-]{{0,40}}"
_NEEDS = (
    r"\b(?:grappl|charmed|frightened|prone|restrained|incapacitated|willing|sleeping|unconscious|swallowed|cursed"
    r"|if (?!the target can see)|while|when|provided|space|(?:starts|ends) its turn|enters)"
)
# After a list, a paragraph break, an attack or many sentences, a save is one of several or is for a later moment.
_NOT_THE_FIRST_THING = r"\n|following|below|\b\d\. |makes (?:one|an?) \w+ attack|(?:(?<!ft)\. [^.]*){4}"
_PARRY = rf"{SELF} adds \+?(\d) to (?:its|his|her|their) AC against (?:one|that|the|an?) (melee )?attack"


def read_usage(name: str) -> tuple[str, dict[str, Any]]:
    """The name without the brackets that have been understood, and the fields of an act for those."""
    fields: dict[str, Any] = {}
    kept = []
    for part in [each for inside in re.findall(r"\(([^()]*)\)", name) for each in re.split(r"[,;] ", inside)]:
        found = {kind: match for kind, each in _USAGES.items() if (match := re.fullmatch(each, part, re.I))}
        if "recharge" in found:
            least = found["recharge"][1]
            fields |= {"uses": 1, "recharge": least if least == "6" else f"{least}-6"}
        elif "cost" in found:
            fields["legendary_cost"] = int(found["cost"][1])
        elif "concentration" in found:
            fields["concentration"] = True
        elif found:
            fields["uses"] = int(found["daily"][1]) if "daily" in found else 1
        else:
            kept.append(part)
    bare = " ".join(re.sub(r"\([^()]*\)", " ", name).split()).rstrip(".")
    return f"{bare} ({', '.join(kept)})" if kept else bare, fields


def read_act(text: str, cost: str) -> tuple[dict[str, Any], bool]:
    """The fields of the act, and whether it can be used on any foe at any time."""
    passage = Passage(text)
    fields = _parry(passage) if cost == REACTION else {}
    save = None if fields else find_save(passage)
    if save and not passage.find(_NOT_THE_FIRST_THING, 0, save.start()):
        failure = passage.find(r"\bfailure\b", save.end()) if save["dc_last"] else None
        end = failure.start() if failure else save.start()
        fields = _aim(passage, end)
        is_free = bool(fields) and not passage.find(_NEEDS, 0, end)
        effect = read_save(passage, save)
        fields |= effect.fields
        if fields.keys() & {"condition", "push"} and (sized := passage.find(SIZED_TARGET, 0, end)):
            fields.setdefault("largest", sized[1].casefold())
        if effect.damage:
            keys = ("amount", "damage_type", "extra_damage", "extra_type")
            fields |= {"effect": "harm", **dict(zip(keys, chain(*effect.damage), strict=False))}
        elif "condition" in fields:
            fields["effect"] = "condition"
        notes = [f"Also {each.dice} {each.type} damage." for each in effect.damage[2:]]
        if effect.escape_dc and "grappl" in text.casefold():
            fields["until"] = "the giver falls"
        if effect.escape_dc not in (None, fields["difficulty"]):
            notes.append(f"The DC to escape is {effect.escape_dc}.")
        return fields | {"text": " ".join([*notes, passage.rest()]).strip()}, is_free
    fields = fields or _healing(passage)
    return (fields | {"text": passage.rest()} if fields else {"on_self": True, "text": text}), False


def _aim(passage: Passage, end: int) -> dict[str, Any]:
    """Whom it reaches, by the words before `end`. Nothing if they do not say."""
    shapes = [
        (shape, found) for shape, pattern in _SHAPES.items() if (found := passage.find(pattern, 0, end))
    ]
    point = passage.take(_POINT, 0, end)
    within = passage.find(_WITHIN, point.end() if point else 0, end)
    many = passage.find(_MANY, 0, end)
    passage.take(_SEES, 0, end)
    if passage.take(_BREATHES, 0, end) and shapes:
        passage.take_at(r" of [a-z]+(?: [a-z]+)?(?=\.)", shapes[0][1].end())
    fields: dict[str, Any] = {"range": int(point[1])} if point else {}
    if shapes:
        shape, found = shapes[0]
        passage.tick(found)
        wide = shape == "line" and passage.take(rf"(?:that is |and )?(?=(\d+)){_WIDTH}", 0, end)
        if wide and int(wide[1]) > 5:
            fields["width"] = int(wide[1])
        fields |= {"area": shape, "size": int(next(filter(None, found.groups())))}
    elif within and many and many.start() < within.start():
        passage.tick(within)
        fields |= {"area": "circle", "size": int(within[1])}
    elif within:
        passage.tick(within)
        number = passage.take(
            rf"(?:up to )?({COUNT}) (?:\w+ )?(?:creatures|targets|bolts)", 0, within.start()
        )
        return {"range": int(within[1]), "max_targets": count_of(number[1]) if number else 1}
    elif passage.find(r"\bone [\w ]{1,40} in (?:its|the [\w -]{1,40}'s) space", 0, end):
        return {"range": 5, "max_targets": 1}
    else:
        return fields
    passage.take(
        r"\b(?:each|every|all) (?:other )?creatures?(?: (?:with)?in (?:that|the|this) (?:area|line|cone))?",
        0,
        end,
    )
    if passage.take(
        r"\b(?:each )?(?:enem(?:y|ies)|hostile creatures?)\b|of (?:its|[\w' -]{1,30}'s) choice(?: that is)?",
        0,
        end,
    ):
        fields["spares_friends"] = True
    if fields["area"] == "circle" and not point:
        if shapes and within:
            return fields | {"range": int(within[1])}
        fields["on_self"] = True
    return fields


def _parry(passage: Passage) -> dict[str, Any]:
    found = passage.take(_PARRY + r"(?: that would hit (?:it|him|her|them)|, possibly causing it to miss)?")
    if not found:
        return {}
    trigger = passage.take(
        r"trigger: [\w' -]{1,40} is hit by an? (melee )?attack roll(?: while holding a weapon)?"
    )
    passage.take(r"response:")
    passage.take(r"to do so,? [\w' -]{1,40} must see the attacker and be wielding a melee weapon")
    return {
        "ac_bonus": int(found[1]),
        "melee_only": bool(found[2] or (trigger and trigger[1])),
        "on_self": True,
    }


def _healing(passage: Passage) -> dict[str, Any]:
    touch = passage.find(rf"^{SELF} touches (?:another|a|one) creature(?: with its \w+)?\. the target ")
    opening = touch or passage.find(rf"^{SELF} (?=(?:magically )?regains)")
    healed = opening and passage.take_at(
        rf"(?:magically )?regains (?:\d+ \(({DICE})\)|({DICE}|\d{{1,3}})) hit points", opening.end()
    )
    if not healed:
        return {}
    passage.tick(opening)
    aim = {"range": 5, "max_targets": 1} if touch else {"on_self": True}
    return {"effect": "heal", "amount": notation(healed[1] or healed[2]), **aim}
