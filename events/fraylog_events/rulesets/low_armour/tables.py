"""The four armour scales, and hides."""

from collections import defaultdict
from typing import Annotated, Literal

from msgspec import Meta

from ...rules import Catalogue, Record, about, picker, read_table

Name = Annotated[str, Meta(min_length=1, max_length=80)]
Encumbrance = Literal["unarmoured", "light", "medium", "heavy"]
Scale = Literal["common", "classic", "layered", "dragon warriors"]

STATUE = "living statue"


class Armour(Record, frozen=True, kw_only=True):
    """An armour of your own."""

    name: Name = "armour"
    ac: Annotated[int, Meta(ge=0, le=12), about("What it adds to AC.", title="AC bonus")] = 1
    encumbrance: Encumbrance = "light"
    crit_save: Annotated[bool, about("It saves against a crit on 1 in 6.")] = False
    stacks: Annotated[bool, about("It can be worn with any other armour.")] = False


class _Tables(Record, frozen=True):
    stacks: tuple[tuple[str, str], ...]
    optional_stack: tuple[str, str]
    other_names: dict[str, str]
    other_hide_names: dict[str, str]
    scales: dict[Scale, tuple[Armour, ...]]
    hides: dict[str, int]


def _catalogue(armours: tuple[Armour, ...]) -> Catalogue[Armour]:
    named = {armour.name: armour for armour in armours}
    return Catalogue(
        named | {other: named[name] for other, name in _TABLES.other_names.items() if name in named}
    )


def _armour_hints() -> dict[str, str]:
    hints = defaultdict(list)
    for scale, armours in _TABLES.scales.items():
        for armour in armours:
            where = "" if scale == "common" else f" on the {scale} scale"
            save = ", saves against crits" if armour.crit_save else ""
            hints[armour.name].append(f"+{armour.ac} AC, {armour.encumbrance}{save}{where}")
    return {name: "; ".join(lines) for name, lines in hints.items()}


_TABLES = read_table(__package__, "armour.toml", _Tables)
STACKS = _TABLES.stacks
OPTIONAL_STACK = _TABLES.optional_stack
SCALES = {scale: _catalogue(armours) for scale, armours in _TABLES.scales.items()}
HIDES = Catalogue(_TABLES.hides)
OTHER_HIDE_NAMES = _TABLES.other_hide_names

_ARMOUR_HINTS = _armour_hints()
_HIDE_HINTS = {name: f"+{ac} AC" for name, ac in HIDES.items.items() if ac} | {
    STATUE: "no better AC, but only 1 damage a hit"
}
ArmourName = Annotated[str, Meta(max_length=80), picker(list(_ARMOUR_HINTS), _ARMOUR_HINTS)]
HideName = Annotated[str, Meta(max_length=80), picker(list(HIDES.items), _HIDE_HINTS)]
