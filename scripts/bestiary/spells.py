"""Makes an act of each spell in spells.toml, from the figures that 5e-database has for it."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from fraylog_events.rules import Listing
from fraylog_events.rules.attacks import dice_and_adds
from fraylog_events.rulesets.d20.published.compendiums import CANTRIP_LEVELS, cantrip_name

_SHAPES = {"sphere": "circle", "cylinder": "circle", "cone": "cone", "line": "line", "cube": "cube"}
_ROUNDS_IN = {"round": 1, "minute": 10, "hour": 600}
# Fields that mean nothing without another.
_DEPENDENT = {
    "effect": ("amount", "per_level", "damage_type", "adds_modifier"),
    "save": ("on_save",),
    "area": ("size",),
}


def spell_listings(source: list[dict[str, Any]]) -> list[Listing]:
    by_name = {each["name"]: each for each in source}
    ours = tomllib.loads(Path(__file__).with_name("spells.toml").read_text("utf-8"))
    return [listing for name, own in ours.items() for listing in _listings(by_name[name], own)]


def _listings(spell: dict[str, Any], own: dict[str, Any]) -> Iterator[Listing]:
    has_beams = own.pop("beams", False)
    act = _act(spell, own)
    yield _listing(spell["name"], act, spell)
    if growth := _damage(spell).get("damage_at_character_level"):
        for count, level in enumerate(CANTRIP_LEVELS, 2):
            more = {"blows": count, "max_targets": count} if has_beams else {"amount": growth[str(level)]}
            yield _listing(cantrip_name(spell["name"], level), act | more, spell)


def _damage(spell: dict[str, Any]) -> dict[str, Any]:
    damage = spell.get("damage", {})
    first: dict[str, Any] = damage[0] if isinstance(damage, list) else damage
    return first


def _act(spell: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    act: dict[str, Any] = {"level": spell["level"], "cost": spell["casting_time"].removeprefix("1 ")}
    act["range"] = 5 if spell["range"] == "Touch" else int(re.sub(r"\D", "", spell["range"]) or 0)
    act |= {"concentration": spell["concentration"], "attack_roll": spell.get("attack_type")}
    if save := spell.get("dc"):
        act["save"] = save["dc_type"]["index"].title()
        act["on_save"] = "half" if save["dc_success"] == "half" else "nothing"
    if area := spell.get("area_of_effect"):
        act |= {"area": _SHAPES[area["type"]], "size": area["size"]}
    act |= _amounts(spell)
    lasts = re.search(rf"(\d+) ({'|'.join(_ROUNDS_IN)})", spell["duration"])
    rounds = int(lasts[1]) * _ROUNDS_IN[lasts[2]] if lasts else 0
    act["rounds"] = rounds if "condition" in own or own.get("concentration", act["concentration"]) else 0
    act["stays"] = rounds if own.pop("lasts", False) else 0
    act |= own
    if act.get("condition") and not act.get("effect"):
        act |= dict.fromkeys(_DEPENDENT["effect"]) | {"effect": "condition"}
    if not (act.get("area") or act.get("on_self")):
        act.setdefault("max_targets", 1)
    if act.get("on_self") or act.get("area") in ("cone", "line"):
        act["range"] = 0
    unused = {each for field, fields in _DEPENDENT.items() if not act.get(field) for each in fields}
    return {field: value for field, value in act.items() if value and field not in unused} | {
        "level": spell["level"]
    }


def _amounts(spell: dict[str, Any]) -> dict[str, Any]:
    damage, healing = _damage(spell), spell.get("heal_at_slot_level")
    table = healing or damage.get("damage_at_slot_level") or damage.get("damage_at_character_level")
    if not table:
        return {}
    first, *higher = [each.replace(" ", "").removesuffix("+MOD") for each in table.values()]
    fields = {
        "effect": "heal" if healing else "harm",
        "amount": first,
        "adds_modifier": "MOD" in next(iter(table.values())),
        "damage_type": damage.get("damage_type", {}).get("index"),
    }
    if higher and str(spell["level"] + 1) in table and spell["level"] and first.count("d") <= 1:
        low, high = dice_and_adds(first), dice_and_adds(higher[0])
        dice, adds = high.dice - low.dice, high.adds - low.adds
        fields["per_level"] = "+".join([f"{dice}d{high.sides}"] * bool(dice) + [str(adds)] * bool(adds))
    return fields


def _listing(name: str, act: dict[str, Any], spell: dict[str, Any]) -> Listing:
    kind = "healing" if act.get("effect") == "heal" else act.get("damage_type", "")
    blows = f"{act['blows']} \N{MULTIPLICATION SIGN} " if "blows" in act else ""
    parts = [
        act["cost"] != "action" and act["cost"],
        "amount" in act and f"{blows}{act['amount']} {kind}",
        "extra_damage" in act and f"{act['extra_damage']} {act['extra_type']}",
        act.get("condition"),
        "attack_roll" in act and f"{act['attack_roll']} attack",
        "save" in act and f"{act['save'].upper()} save",
        "area" in act and f"{act['size']} ft {act['area']}",
        "range" in act and f"range {act['range']} ft",
        act.get("concentration") and "concentration",
        "effect" not in act and "push" not in act and "left to the GM",
        ", ".join([each["index"] for each in spell["classes"]]),
    ]
    return Listing(name, act, str(act["level"]), act["level"], " \N{MIDDLE DOT} ".join(filter(None, parts)))
