"""Reads an attack roll, such as "Melee Weapon Attack: +4 to hit" or the newer "Melee Attack Roll: +4"."""

import re
from typing import Any

from .effects import SIZED_TARGET, Effect, read_damage, read_rider
from .wording import DAMAGE, FEET, Damage, Passage, damage_of

_OPENING = (
    r"(?:(?P<kind>melee(?: or ranged)?|ranged)(?: (?P<means>weapon|spell|magical))?(?: attack)?(?: roll)?[:.,]? ?"
    r"(?P<bonus>[+-] ?\d{1,2}|\d{1,2}(?= to hit))\b(?: to hit)?|(?:attack: )?(?P<bare>[+-] ?\d{1,2}) to hit)"
)
_RANGE = (
    rf"(?:\branged? (?P<near>\d{{1,4}})|(?P<also>\d{{1,4}})(?= ?(?:ft\.? ?)?/)){FEET}?"
    rf"(?: ?/ ?(?P<far>\d{{1,4}}){FEET}?)?"
)
_TWO_HANDS = (
    r" (?:if|when) (?:used|wielded) (?:with|in) (?:two|both) hands(?: to make a melee attack| in melee)?"
)
_AS_A_WHOLE = 300


def read_attack(name: str, text: str) -> list[dict[str, Any]]:
    """The attack, and then any other way of making it. Nothing if the text is no attack, or too strange a one."""
    passage = Passage(text)
    opening = passage.take_at(_OPENING, 0)
    hit = opening and (
        passage.take(r"\bhit[:.] ?|(?<=\. )hit (?=\d)", opening.end(), _AS_A_WHOLE)
        or passage.find(rf"(?={DAMAGE})", opening.end(), _AS_A_WHOLE)
    )
    if not opening or not hit:
        return []
    attack: dict[str, Any] = {
        "name": name,
        "bonus": int((opening["bonus"] or opening["bare"]).replace(" ", "")),
    }
    kind = (opening["kind"] or "").casefold()
    attack |= _distances(passage, kind, opening.end(), hit.start())
    if "ranged" in kind and "range" not in attack:
        return []
    if opening["means"] and opening["means"].casefold() != "weapon":
        attack["weapon"] = "magical"
    damage, end = read_damage(passage, hit.end())
    other_way, other_damage, end = _other_way(passage, attack, end) if damage else ("", [], end)
    added, end = read_damage(passage, end, is_added=True)
    damage, other_damage = damage + added, other_damage + added
    effect = read_rider(passage, end)
    if not damage and passage.find(DAMAGE, end, passage.sentence_at(end)[1]) and not effect.damage:
        return []
    limits = [f"{each[0].upper()}{each[1:]}. " for each in passage.unread_phrases(0, hit.start())]
    surplus = [f"Also {each.dice} {each.type} damage. " for each in (*damage[2:], *effect.damage[1:])]
    sized = passage.find(SIZED_TARGET, 0, hit.start())
    if sized and effect.fields.keys() & {"condition", "push"}:
        effect.fields.setdefault("largest", sized[1].casefold())
    attack |= _rider(effect) | {"text": "".join([*limits, *surplus, effect.limit, passage.rest(end)]).strip()}
    if not other_way:
        return [attack | _damage(damage)]
    by_hand = {key: value for key, value in attack.items() if key not in ("range", "long_range", "thrown")}
    other = {"name": f"{name} ({other_way})"} | _damage(other_damage)
    if other_way == "thrown":
        return [by_hand | _damage(damage), attack | other | {"thrown": False}]
    return [attack | _damage(damage), by_hand | other]


def _distances(passage: Passage, kind: str, start: int, end: int) -> dict[str, Any]:
    found: dict[str, Any] = {}
    shot = passage.take(_RANGE, start, end)
    reach = passage.take(rf"(?:\breach )?\b(\d{{1,3}}){FEET}", start, shot.start() if shot else end)
    if shot:
        found["range"] = int(shot["near"] or shot["also"])
        found |= {"long_range": int(shot["far"])} if shot["far"] else {}
        found |= {"thrown": True} if reach or "melee" in kind else {}
    if reach and kind == "ranged" and not shot:
        found["range"] = int(reach[1])
    elif reach:
        found["reach"] = int(reach[1])
    return found


def _other_way(passage: Passage, attack: dict[str, Any], start: int) -> tuple[str, list[Damage], int]:
    """Its name, its damage, and where the words for it end."""
    if found := passage.take_at(rf",? (?:or )?{DAMAGE}{_TWO_HANDS}", start):
        return "two hands", [damage_of(found)], found.end()
    if "range" in attack and (found := passage.take_at(rf" in melee,? or {DAMAGE} at range", start)):
        return "thrown", [damage_of(found)], found.end()
    return "", [], start


def _damage(amounts: list[Damage]) -> dict[str, str]:
    keys = ("damage", "damage_type", "extra_damage", "extra_type")
    return dict(zip(keys, [part for each in amounts or [Damage("0", "")] for part in each], strict=False))


def _rider(effect: Effect) -> dict[str, Any]:
    rider = dict(effect.fields)
    if effect.damage:
        rider |= {"harm": effect.damage[0].dice, "damage_type": effect.damage[0].type}
    if effect.escape_dc:
        rider["escape_dc"] = effect.escape_dc
    return {"rider": rider} if rider else {}


def attack_name(name: str) -> str:
    """Without the signs that part the blows of a routine."""
    return re.sub(r" ?[,;/] ?", " or ", name)


def named_in(words: str, names: list[str]) -> str | None:
    """The one of `names` that the words open with, in the singular or the plural, or else by a word of it."""
    said = [_stem(each) for each in re.findall(r"[\w'-]+", words)[:6]]
    stems = {name: [_stem(each) for each in re.findall(r"[\w'-]+", name.partition("(")[0])] for name in names}
    whole = [name for name, parts in stems.items() if parts and said[: len(parts)] == parts]
    if whole:
        return max(whole, key=lambda name: len(stems[name]))
    return next(
        (name for name, parts in stems.items() if said and len(said[0]) > 2 and said[0] in parts), None
    )


def _stem(word: str) -> str:
    return re.sub(r"(?:ves|fe?|ies|y|e?s|e)$", "", word.casefold())
