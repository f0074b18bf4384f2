"""Finds stat blocks in the JSON of 5e-database and of Open5e, versions 1 and 2."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec

from ....rules import Invalid
from ..figures import ABILITIES
from .compendiums import spell_named
from .entries import split_entries
from .stat_block import SECTIONS, TRAIT, Entry, StatBlock, tidied, unmarked

_Object = dict[str, Any]

# Addresses, indexes and the like, and figures that follow from others.
_BOOKKEEPING = re.compile(
    r"index|slug|key|url|_id|image|img_main|illustration|updated_at|document.*|page_no|v2_converted_path|forms|route"
    r"|group|environments|spell_list|xp|xp_in_lair|experience_points|modifiers|.*_all|category|subcategory|creaturesets"
    r"|normal_sight_range|crossreferences"
)
_SKILLS = ("acrobatics", "athletics", "medicine", "perception", "stealth")
_DEFENCES = {
    "vulnerabilities": "damage_vulnerabilities",
    "resistances": "damage_resistances",
    "immunities": "damage_immunities",
    "condition_immunities": "condition_immunities",
}
_DEEPEST = 4


def database_blocks(text: str) -> list[Any] | None:
    """A StatBlock for each creature, and anything else in the list as it is. None for any other text.

    Raises Invalid.
    """
    if '"hit_points"' not in text and '"casting_time"' not in text:
        return None
    try:
        found = msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError):
        # The reader of JSON rosters says where the fault is.
        return None
    if isinstance(found, dict) and not _is_published(found):
        lists = [each for each in found.values() if isinstance(each, list) and any(map(_is_published, each))]
        found = lists[0] if len(lists) == 1 else None
    listed = list(map(_unpacked, found)) if isinstance(found, list) else [found]
    if listed and all(map(_is_spell, listed)):
        raise Invalid(
            "", "This file holds spells, and no creatures. To add a spell, press Spells on a sheet."
        )
    if not any(map(_is_creature, listed)):
        return None
    return [_block(dict(each)) if _is_creature(each) else each for each in listed]


def _unpacked(value: Any) -> Any:
    """Open5e's own data files wrap each creature, and hold its lists as strings of JSON. Raises Invalid."""
    if not (isinstance(value, dict) and isinstance(value.get("fields"), dict) and "model" in value):
        return value
    if value["model"] == "api_v2.creature":
        raise Invalid(
            "", "This file of Open5e's lacks the creatures' actions. Save an answer of its API instead."
        )
    fields = dict(value["fields"])
    for key in [each for each in fields if each.endswith("_json")]:
        with suppress(msgspec.DecodeError, RecursionError):
            fields[key.removesuffix("_json")] = msgspec.json.decode(str(fields[key] or "null"))
            del fields[key]
    # These are addresses. The traits name the spells.
    fields.pop("spells", None)
    return fields


def _is_published(value: Any) -> bool:
    return _is_creature(value) or _is_spell(value)


def _is_spell(value: Any) -> bool:
    return isinstance(value, dict) and value.keys() >= {"casting_time", "school"}


def _is_creature(value: Any) -> bool:
    return (
        isinstance(value, dict)
        and "hit_points" in value
        and "sheet" not in value
        and any(key in value for key in ("challenge_rating", "challenge_rating_text", "actions", "cr"))
    )


def _block(fields: _Object) -> StatBlock:
    """Takes each field out of `fields` as it is read, so that the rest can be named as left out."""

    def take(*keys: str) -> str:
        return next(filter(None, [_text(fields.pop(key, None)) for key in keys]), "")

    for nested in ("ability_scores", "resistances_and_immunities"):
        if isinstance(fields.get(nested), dict):
            fields |= fields.pop(nested)
    subtype = take("subtype")
    kind = " ".join(filter(None, [take("size"), take("type"), subtype and f"({subtype})"]))
    block = StatBlock(take("name"), ", ".join(filter(None, [kind, take("alignment")])))
    saves, skills = _bonuses(fields)
    ranges = [
        f"{sense} {feet} ft."
        for sense in ("darkvision", "blindsight", "tremorsense", "truesight")
        if (feet := take(f"{sense}_range"))
    ]
    passive, armour = take("passive_perception"), take("armor_desc", "armor_detail")
    figures = {
        "ac": _armour(fields.pop("armor_class", None)) + (f" ({armour})" if armour else ""),
        "hp": take("hit_points"),
        "hit_dice": take("hit_points_roll", "hit_dice"),
        "speed": _speed(fields.pop("speed", None)),
        "initiative": take("initiative_bonus"),
        "saves": saves,
        "skills": skills,
        "senses": ", ".join(
            filter(None, [take("senses"), *ranges, passive and f"passive Perception {passive}"])
        ),
        "gear": take("gear"),
        "languages": take("languages"),
        "challenge": take("challenge_rating_text", "challenge_rating", "cr", "challenge_rating_decimal"),
        "proficiency": take("proficiency_bonus"),
        **{short: take(name.casefold()) for short, name in ABILITIES.items()},
        **{figure: take(f"{key}_display", key) for figure, key in _DEFENCES.items()},
    }
    block.figures = {figure: text for figure, text in figures.items() if text}
    for heading, section in SECTIONS.items():
        block.entries += entries_of(fields.pop(heading.replace(" ", "_"), None), section)
    block.entries += entries_of(fields.pop("legendary_desc", None), SECTIONS["legendary actions"])
    if lore := take("desc"):
        block.entries.append(Entry(SECTIONS["description"], "", lore))
    block.others = {
        key: value
        for key, value in fields.items()
        if value not in (None, "", [], {}) and not _BOOKKEEPING.fullmatch(key)
    }
    return block


def _text(value: Any, depth: int = 0) -> str:
    """A value in words, whether it is a number, a list or a reference to something named."""
    if value is None or value is False or depth > _DEEPEST:
        return ""
    if isinstance(value, list):
        return "; ".join(filter(None, [_text(each, depth + 1) for each in value]))
    if not isinstance(value, dict):
        return unmarked(tidied(f"{value:g}" if isinstance(value, float) else str(value)))
    if named := next((key for key in ("name", "as_string") if key in value), None):
        return _text(value[named], depth + 1)
    pairs = [(key.replace("_", " "), _text(each, depth + 1)) for key, each in value.items()]
    return ", ".join([key if text == "True" else f"{key} {text}" for key, text in pairs if text])


def _objects(value: Any) -> list[_Object]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _armour(value: Any) -> str:
    """Of several figures, the one with armour on is the usual one, and those with a spell or a condition are not."""
    listed = sorted(_objects(value), key=lambda each: each.get("type") != "armor")
    if not listed:
        return _text(value)
    others = [
        f"{_text(each.get('value'))} with {_text(each.get('spell') or each.get('condition') or each.get('type'))}"
        for each in listed[1:]
        if each.get("type") != "natural"
    ]
    return _text(listed[0].get("value")) + (f" ({', '.join(others)})" if others else "")


def _speed(value: Any) -> str:
    if not isinstance(value, dict):
        return _text(value)
    ways = sorted([each for each in value.items() if each[0] != "unit"], key=lambda each: each[0] != "walk")
    texts = [(way, _text(feet)) for way, feet in ways]
    return ", ".join(
        [
            way if text == "True" else f"{way} {text}{' ft.' * text.isdigit()}".removeprefix("walk ")
            for way, text in texts
            if text and (text != "0" or way == "walk")
        ]
    )


def _bonuses(fields: _Object) -> tuple[str, str]:
    """The saving throws and the skills."""
    saves = [_text(fields.pop("saving_throws", None))]
    saves += [_text({name: fields.pop(f"{name.casefold()}_save", None)}) for name in ABILITIES.values()]
    skills = [_text(fields.pop(key, None)) for key in ("skills", "skill_bonuses")]
    beside = {name: fields.pop(name, None) for name in _SKILLS}
    skills += [
        _text({name: bonus}) for name, bonus in beside.items() if name not in "".join(skills).casefold()
    ]
    for each in _objects(fields.pop("proficiencies", None)):
        kind, _, name = _text(each.get("proficiency") or each.get("name")).rpartition(": ")
        (saves if kind == "Saving Throw" else skills).append(f"{name} {_text(each.get('value'))}")
    return ", ".join(filter(None, saves)), ", ".join(filter(None, skills))


def entries_of(value: Any, section: str) -> Iterator[Entry]:
    for each in sorted(value, key=_place) if isinstance(value, list) else [value]:
        if not isinstance(each, dict):
            text = each if isinstance(each, str) else _text(each)
            yield from split_entries(tidied(text).splitlines(), section)
            continue
        name, text = _text(each.get("name")).rstrip("."), _text(each.get("desc") or each.get("description"))
        remarks = [_usage(each.get("usage") or each.get("usage_limits")), _text(each.get("limited_to_form"))]
        if (cost := _text(each.get("legendary_action_cost") or each.get("legendary_cost"))) not in ("", "1"):
            remarks.append(f"Costs {cost} Actions")
        name += "".join([f" ({remark})" for remark in remarks if remark and remark not in name])
        own = SECTIONS.get(_text(each.get("action_type")).replace("_", " ").casefold() + "s", section)
        if text.endswith(":"):
            text += _spell_lists(each.get("spellcasting"))
        if not text:
            text = _text({key: part for key, part in each.items() if key != "name"})
        opening, *options = text.splitlines() or [""]
        if "one of the following" in opening and own != TRAIT and "spell" not in opening:
            yield Entry(own, name, opening)
            yield from split_entries(options, own)
        else:
            yield Entry(own, name, text, _blows(each))


def _place(entry: Any) -> int:
    """Open5e lists actions by the alphabet, and a creature's usual attack is the first in its stat block."""
    place = entry.get("order_in_statblock") if isinstance(entry, dict) else None
    return place if isinstance(place, int) else 0


def _usage(usage: Any) -> str:
    """As a stat block prints it after a name."""
    if not isinstance(usage, dict):
        return _text(usage)
    kind = _text(usage.get("type")).replace("_", " ").casefold()
    number = _text(usage.get("min_value") or usage.get("times") or usage.get("param"))
    if "rest" in kind:
        return "Recharges after a Rest"
    if "recharge" in kind:
        return f"Recharge {number}" + "-6" * (number != "6")
    in_lair = f", or {times}/Day in Lair" if (times := _text(usage.get("times_in_lair"))) else ""
    return f"{number}/Day{in_lair}" if "day" in kind else f"{kind} {number}".strip()


def _spell_lists(casting: Any) -> str:
    """The lines that a stat block prints after "casts one of the following spells:"."""
    lists: dict[str, list[str]] = {}
    for spell in _objects(casting.get("spells")) if isinstance(casting, dict) else ():
        name, notes = _text(spell.get("name")), _text(spell.get("notes")).strip("()")
        known, level = spell_named(name, 1), spell.get("level")
        if known and not notes and isinstance(level, int) and 0 < known["level"] < level:
            notes = f"level {level} version"
        lists.setdefault(_usage(spell.get("usage")) or "at will", []).append(
            name + f" ({notes})" * bool(notes)
        )
    return "".join([f"\n{how}: {', '.join(names)}" for how, names in lists.items()])


def _blows(action: _Object) -> tuple[str, ...]:
    counts = [
        (_text(each.get("action_name")), _text(each.get("count"))) for each in _objects(action.get("actions"))
    ]
    return tuple([name for name, count in counts if re.fullmatch("[1-9]", count) for _ in range(int(count))])
