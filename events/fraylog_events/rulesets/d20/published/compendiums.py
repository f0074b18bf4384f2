"""The bestiary and the list of spells, whose files `scripts/bestiary` writes. Each is read when it is first wanted."""

import re
from functools import cache
from importlib.resources import files
from typing import Any

import msgspec

from ....rules import Compendium, Listing
from ....rules.attacks import dice_and_adds

# The levels from which a cantrip is stronger. It has a listing for each.
CANTRIP_LEVELS = (5, 11, 17)
_CREDIT = (
    "Figures from the System Reference Document 5.1 by Wizards of the Coast LLC, under CC BY 4.0. "
    "They are shortened, and the notes are our own."
)


def _listings(file: str) -> list[Listing]:
    return msgspec.json.decode(files(__package__).joinpath(file).read_bytes(), type=list[Listing])


@cache
def creatures() -> list[Listing]:
    return _listings("bestiary.json")


@cache
def spells() -> list[Listing]:
    return _listings("spells.json")


COMPENDIUMS = {
    "bestiary": Compendium("Bestiary", _CREDIT, "Challenge", creatures),
    "spells": Compendium("Spells", _CREDIT, "Level", spells, field="acts"),
}


def cantrip_name(name: str, level: int) -> str:
    return f"{name} (from level {level})"


def spell_named(printed: str, caster_level: int) -> dict[str, Any] | None:
    """The act for a spell as a stat block names it, such as "fireball (level 5 version)"."""
    name, _, remark = printed.casefold().partition("(")
    known = _spells_by_name()
    # Many spells also go by a name that starts with their inventor's.
    spell = known.get(name.strip()) or known.get(re.sub(r"^\w+'s ", "", name.strip()))
    if spell is None:
        return None
    stronger = [
        known.get(cantrip_name(spell.name.casefold(), each))
        for each in CANTRIP_LEVELS
        if each <= caster_level
    ]
    act = {"name": spell.name, **next(filter(None, reversed(stronger)), spell).value}
    remark = remark.strip(") ")
    higher = re.fullmatch(
        r"level ([1-9])(?: version)?|(?:as an? |cast at )?([1-9])\w\w[ -]level(?: spell| version)?", remark
    )
    if higher and 0 < act["level"] <= (level := int(higher[1] or higher[2])):
        return _cast_at(act, level)
    return act | {"text": f"{remark.capitalize()}. {act.get('text', '')}".strip()} if remark else act


@cache
def _spells_by_name() -> dict[str, Listing]:
    return {each.name.casefold(): each for each in spells()}


def _cast_at(act: dict[str, Any], level: int) -> dict[str, Any]:
    levels = level - act["level"]
    raised: dict[str, Any] = act | {"level": level}
    if levels and act.get("per_level"):
        dice, sides, adds = dice_and_adds(act["per_level"])
        raised["amount"] += f"+{dice * levels}d{sides}" * bool(dice) + f"+{adds * levels}" * bool(adds)
    if act.get("more_per_level"):
        counted = "blows" if "attack_roll" in act else "max_targets"
        raised[counted] = act.get(counted, 1) + levels
    return raised
