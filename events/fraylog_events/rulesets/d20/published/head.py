"""Reads the figures at the head of a stat block: armour, hit points, speed, abilities, saves and defences."""

import re
from collections.abc import Callable
from typing import Any

from ..figures import ABILITIES, TOKEN_SIZES
from ..sheet import Skills
from .draft import Draft
from .stat_block import ABILITY_OF, LABELS, StatBlock
from .wording import CONDITIONS, DAMAGE_TYPES, DICE, FEET, mean_of, notation

_FRACTIONS = {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2"}
_ORDINARY_WEAPONS = re.compile(
    r"(?:damage from )?(?:(?:bludgeoning|piercing|slashing|and|damage)[, ]+){3,6}"
    r"(?:from|that is|by) non-? ?magic(?:al)?(?: (?:attacks|weapons))?"
    r"(?: (?:that (?:aren't|are not|isn't)|not made with|not) (?P<unless>silver|adamantine)(?:ed)?(?: weapons)?)?$"
    r"|non-?magical (?:weapons|attacks|b/?p/?s)(?:, unless (?P<own>silver|adamantine)(?:ed)?)?$"
    r"|damage from non-?magical (?:weapons|attacks)$"
    r"|non-?magic(?:al)? (?:b/p/s|bludgeoning,? piercing,? and slashing)(?: attacks| damage)?$"
)
_NOTHING = re.compile(r"[-\u2014\u23e4 ]*|none|n/a", re.IGNORECASE)


def read_head(block: StatBlock, draft: Draft) -> None:
    if block.kind:
        draft.notes.append(block.kind[0].upper() + block.kind[1:])
        if size := next(
            (TOKEN_SIZES[each] for each in block.kind.casefold().split() if each in TOKEN_SIZES), 0
        ):
            draft.fields["size"] = size
    # The abilities come first, since saves and hit dice depend on them.
    for figure, text in sorted(block.figures.items(), key=lambda each: each[0] not in ABILITIES):
        if not _NOTHING.fullmatch(text) and not _READERS[figure](draft, figure, text):
            draft.leave(ABILITIES.get(figure) or LABELS[figure][0], text)


def _number(draft: Draft, figure: str, text: str) -> bool:
    """One that may be followed by another in brackets, which only restates it."""
    found = re.fullmatch(r"([+-]? ?\d{1,3})(?: ?\( ?[+-]? ?\d{1,2} ?\))?", text)
    return bool(found and draft.set(figure, int(found[1].replace(" ", ""))))


def _armour(draft: Draft, figure: str, text: str) -> bool:
    found = re.match(r"(\d{1,2})\b(.*)", text, re.DOTALL)
    if not found or not draft.set(figure, int(found[1])):
        return False
    if found[2] and not re.search(r"\d", found[2]):
        draft.notes.append(f"Armour: {found[2].strip(' ()')}")
    return not re.search(r"\d", found[2])


def _hit_points(draft: Draft, figure: str, text: str) -> bool:
    found = re.match(rf"(\d{{1,2}},\d{{3}}|\d{{1,5}})\b(?: ?\( ?({DICE}) ?\))?", text)
    if not found or not draft.set(figure, int(found[1].replace(",", ""))):
        return False
    return (not found[2] or _hit_dice(draft, "hit_dice", found[2])) and found.end() == len(text)


def _hit_dice(draft: Draft, figure: str, text: str) -> bool:
    if not re.fullmatch(DICE, text):
        return False
    dice = notation(text)
    # Some files leave out what Constitution adds.
    adds = int(dice.partition("d")[0]) * draft.modifier("con")
    if adds and re.fullmatch(r"\d+d\d+", dice) and int(mean_of(dice)) + adds == draft.sheet.get("hp"):
        dice += f"{adds:+}"
    return draft.set_dice(figure, dice)


def _speed(draft: Draft, figure: str, text: str) -> bool:
    """The sheet has one speed: that of walking or flying, or of swimming for one that hardly walks."""
    usual = re.sub(r"\([^()]*\)", "", text.casefold())
    ways = re.findall(rf"(?:\b(fly|swim|climb|burrow)\w*:? )?\b(\d{{1,3}})(?:{FEET}|(?= ?[,;]| ?$))", usual)
    feet = {way: int(number) for way, number in reversed(ways)}
    if not feet:
        return False
    speed = max(feet.get("", 0), feet.get("fly", 0))
    draft.set(figure, speed := speed or max(feet.values()))
    if speed != feet.get("") or len(re.findall(r"\d+", text)) > len(feet):
        draft.leave("Speed", f"{text.rstrip('.')}. On the board it moves {speed} ft.")
    elif len(feet) > 1 or not re.fullmatch(rf"(?:walk )?\d+{FEET}?", text):
        draft.notes.append(f"Speed: {text}")
    return True


def _bonuses(text: str) -> tuple[dict[str, int], bool]:
    """By their names in lower case, and whether the text holds nothing else."""
    pattern = r"([a-z][a-z ]{1,20}?):? ?([+-]? ?\d{1,2})\b"
    found = re.findall(pattern, re.sub(r"\([^()]*\)", "", text.casefold()))
    rest = re.sub(pattern, "", text.casefold()).strip(",;. ")
    return {name.strip(): int(bonus.replace(" ", "")) for name, bonus in found}, not rest


def _saves(draft: Draft, figure: str, text: str) -> bool:
    bonuses, is_all = _bonuses(text)
    saves = {ABILITY_OF[name]: bonus for name, bonus in bonuses.items() if name in ABILITY_OF}
    own = {ability: bonus for ability, bonus in saves.items() if bonus != draft.modifier(ability)}
    return (not own or draft.set(figure, own)) and is_all and len(saves) == len(bonuses)


def _skills(draft: Draft, figure: str, text: str) -> bool:
    bonuses, is_all = _bonuses(text)
    used = {name: bonus for name, bonus in bonuses.items() if name in Skills.__struct_fields__}
    if others := [f"{name.title()} {bonus:+}" for name, bonus in bonuses.items() if name not in used]:
        draft.notes.append(f"Other skills: {', '.join(others)}")
    return (not used or draft.set(figure, used)) and is_all


def _defences(draft: Draft, figure: str, text: str) -> bool:
    """The newer wording lists conditions among the immunities. One that holds only at times is left to the GM."""
    unread = []
    for group in re.split(r"; ?", text.rstrip(".")):
        listed, found = group.casefold(), []
        if weapons := _ORDINARY_WEAPONS.search(listed):
            metal = (weapons["unless"] or weapons["own"] or "").replace("silver", "silvered")
            listed, found = (
                listed[: weapons.start()],
                ["nonmagical weapons" + (metal and f", unless {metal}")],
            )
        words = [
            each.removesuffix(" damage")
            for each in re.split(r", and |, ?| and | ?/ ?", listed)
            if each.strip()
        ]
        words = ["spells" if each == "damage from spells" else each.strip() for each in words]
        words = ["exhaustion" if each == "exhausted" else each for each in words]
        strange = [
            each for each in words if each not in (*DAMAGE_TYPES, "spells") and not _is_immunity(figure, each)
        ]
        # Words such as "while in dim light" may govern the whole group.
        if any(" " in each for each in strange) and figure != "condition_immunities":
            unread.append(group)
            continue
        unread += strange
        for word in [each for each in words if each not in strange] + found:
            if word in CONDITIONS:
                draft.add_to("condition_immunities", CONDITIONS[word])
            elif figure == "condition_immunities" or not draft.add_to(figure, word):
                unread.append(word)
    if unread:
        draft.leave(LABELS[figure][0], "; ".join(unread))
    return True


def _is_immunity(figure: str, word: str) -> bool:
    return figure.endswith("immunities") and word in CONDITIONS


def _senses(draft: Draft, figure: str, text: str) -> bool:
    """On the board, all senses that need no light are darkvision."""
    ranges = re.findall(r"(?:darkvision|blindsight|truesight):? (\d{1,3})\b", text, re.IGNORECASE)
    if ranges:
        draft.fields["darkvision"] = max(map(int, ranges)) // 5
    return _note(draft, figure, text)


def _note(draft: Draft, figure: str, text: str) -> bool:
    draft.notes.append(f"{LABELS[figure][0]}: {text}")
    return True


def _challenge(draft: Draft, figure: str, text: str) -> bool:
    found = re.match(
        r"(1/[248]|0\.\d{1,3}|\d{1,2}(?:\.0)?)(?![\d/-])(?: ?\((?:[\d,.;+ ]|XP|PB|or|in lair)*\))?", text
    )
    if not found:
        return False
    rating = _FRACTIONS.get(found[1]) or found[1].removesuffix(".0")
    draft.set(figure, rating)
    if "proficiency" not in draft.sheet:
        printed = re.search(r"PB \+(\d)", text)
        usual = 2 + max(0, int(rating) - 1) // 4 if rating.isdigit() else 2
        draft.set("proficiency", int(printed[1]) if printed else usual)
    return found.end() == len(text)


_READERS: dict[str, Callable[[Draft, str, str], Any]] = {
    **dict.fromkeys([*ABILITIES, "initiative", "proficiency"], _number),
    **dict.fromkeys(["vulnerabilities", "resistances", "immunities", "condition_immunities"], _defences),
    "ac": _armour,
    "hp": _hit_points,
    "hit_dice": _hit_dice,
    "speed": _speed,
    "saves": _saves,
    "skills": _skills,
    "senses": _senses,
    "gear": _note,
    "languages": _note,
    "challenge": _challenge,
}
