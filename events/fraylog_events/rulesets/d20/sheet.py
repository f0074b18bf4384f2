"""A combatant's sheet, and the options of an encounter."""

import re
from functools import cached_property
from typing import Annotated, Any, Literal, Self, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from ...rules import (
    ATTACK_LIST,
    Catalogue,
    Grouping,
    Invalid,
    Notation,
    Record,
    Ruleset,
    Sheet,
    about,
    offering,
    shown_with,
    unasked,
)
from ...rules.attacks import MAX_BLOWS, checked_routine
from ...rules.fields import check_notation
from .acts import D20Act
from .damage import Defence
from .figures import Ability, Bonus, D20Attack, DamageType, Feet, Prose

_Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=80)]
_Label: TypeAlias = Annotated[str, Meta(max_length=80)]
_Score: TypeAlias = Annotated[int, Meta(ge=1, le=30)]
_Few: TypeAlias = Annotated[int, Meta(ge=0, le=10)]
_Names: TypeAlias = Annotated[tuple[_Name, ...], Meta(max_length=MAX_BLOWS)]
_Line: TypeAlias = Annotated[str, Meta(max_length=1000)]
_Defences: TypeAlias = Annotated[
    tuple[Defence, ...], Meta(max_length=20), about(group="Defences", advanced=True)
]
_Slots: TypeAlias = Annotated[int, Meta(ge=0, le=20)]
Feature: TypeAlias = Literal[
    "cunning action", "flyby", "magic resistance", "nimble escape", "pack tactics", "undead fortitude"
]


class Saves(Record, frozen=True, kw_only=True):
    """Left empty, the ability's modifier."""

    str: Annotated[Bonus | None, about(title="STR")] = None
    dex: Annotated[Bonus | None, about(title="DEX")] = None
    con: Annotated[Bonus | None, about(title="CON")] = None
    int: Annotated[Bonus | None, about(title="INT")] = None
    wis: Annotated[Bonus | None, about(title="WIS")] = None
    cha: Annotated[Bonus | None, about(title="CHA")] = None


class Skills(Record, frozen=True, kw_only=True):
    """Those that a fight calls for. Left empty, the ability's modifier."""

    acrobatics: Bonus | None = None
    athletics: Bonus | None = None
    medicine: Bonus | None = None
    perception: Bonus | None = None
    stealth: Bonus | None = None


class Trait(Record, frozen=True, kw_only=True):
    """Something that the GM applies by hand."""

    name: _Name = "Note"
    text: Prose = ""


class _Basics(Sheet, frozen=True, kw_only=True):
    """These stand apart, since two of the fields have the names of Python's types."""

    ac: Annotated[int, Meta(ge=0, le=50), about(title="Armour class")] = 10
    hp: Annotated[int, Meta(ge=1, le=10_000), about("The maximum.", title="Hit points")] = 8
    speed: Annotated[Feet, about("In feet.")] = 30
    str: Annotated[_Score, about(title="STR", group="Abilities")] = 10
    dex: Annotated[_Score, about(title="DEX", group="Abilities")] = 10
    con: Annotated[_Score, about(title="CON", group="Abilities")] = 10
    int: Annotated[_Score, about(title="INT", group="Abilities")] = 10
    wis: Annotated[_Score, about(title="WIS", group="Abilities")] = 10
    cha: Annotated[_Score, about(title="CHA", group="Abilities")] = 10


class D20Sheet(_Basics, frozen=True, kw_only=True):
    attacks: Annotated[tuple[D20Attack, ...], ATTACK_LIST] = ()
    extra_attacks: Annotated[
        _Few, shown_with("attacks"), about("Further attacks in one action, with any weapon.", group="Attacks")
    ] = 0
    multiattack: Annotated[
        _Line | _Names,
        shown_with("attacks"),
        about('A fixed routine, such as "claw, claw, bite".', group="Attacks"),
    ] = ()
    unarmed: Annotated[
        bool, about(title="With no attacks, it strikes unarmed", group="Attacks", advanced=True)
    ] = True
    acts: Annotated[
        tuple[D20Act, ...],
        Meta(max_length=60),
        about(
            "Spells, potions, breath weapons, reactions and legendary actions.",
            title="Spells and actions",
            group="Spells and actions",
        ),
    ] = ()
    spell_ability: Annotated[
        Literal["highest"] | Ability,
        shown_with("acts"),
        about(
            "For the save DC and the attack bonus. The highest is of INT, WIS and CHA.",
            group="Spells and actions",
        ),
    ] = "highest"
    slots: Annotated[
        _Label | Annotated[tuple[_Slots, ...], Meta(max_length=9)],
        shown_with("acts"),
        about(
            'How many of each level, such as "4, 3, 2". Left empty, none are counted.',
            title="Spell slots",
            group="Spells and actions",
        ),
    ] = ()
    spell_dc: Annotated[
        Bonus | None,
        shown_with("acts"),
        about(
            "Left empty, it is worked out.", title="Spell save DC", group="Spells and actions", advanced=True
        ),
    ] = None
    spell_attack: Annotated[
        Bonus | None,
        shown_with("acts"),
        about("Left empty, it is worked out.", group="Spells and actions", advanced=True),
    ] = None
    proficiency: Annotated[_Few, about("For spells and unarmed strikes.", title="Proficiency bonus")] = 2
    initiative: Annotated[Bonus | None, about("Left empty, the DEX modifier.", advanced=True)] = None
    saves: Annotated[Saves, about(title="Saving throws", advanced=True)] = Saves()
    skills: Annotated[Skills, about(advanced=True)] = Skills()
    resistances: _Defences = ()
    immunities: _Defences = ()
    vulnerabilities: _Defences = ()
    condition_immunities: Annotated[
        tuple[Annotated[_Name, offering("conditions")], ...],
        Meta(max_length=20),
        about(group="Defences", advanced=True),
    ] = ()
    features: Annotated[
        tuple[Feature, ...], Meta(max_length=10), about("These work by themselves.", advanced=True)
    ] = ()
    regeneration: Annotated[
        int,
        Meta(ge=0, le=1000),
        about("Hit points that come back as each of its turns begins.", advanced=True),
    ] = 0
    regeneration_stopped_by: Annotated[
        tuple[DamageType, ...],
        Meta(max_length=20),
        shown_with("regeneration"),
        about("Such damage stops it for one turn.", advanced=True),
    ] = ()
    legendary_actions: Annotated[_Few, about("How many it has each round.", advanced=True)] = 0
    legendary_resistance: Annotated[
        _Few, about("Failed saves that it can turn, between rests.", advanced=True)
    ] = 0
    at_zero: Annotated[
        Literal["usual", "death saves", "dies"],
        about(
            "As a rule, players' combatants make death saves and others die.",
            title="At 0 hit points",
            advanced=True,
        ),
    ] = "usual"
    challenge: Annotated[_Label, about("Such as 1/4.", advanced=True)] = ""
    hit_dice: Annotated[Notation, about("Such as 2d6+2.", advanced=True)] = ""
    traits: Annotated[
        tuple[Trait, ...],
        Meta(max_length=60),
        about("None of this is automatic.", title="Left to the GM", advanced=True),
    ] = ()
    # Every ruleset takes these two. Here the first is another name for `multiattack`, and the second adds to `ac`.
    routine: Annotated[_Line | _Names, unasked()] = ""
    natural_armour: Annotated[int, Meta(ge=0, le=1000), unasked()] = 0

    def modifier(self, ability: str) -> int:
        score: int = getattr(self, ability)
        return (score - 10) // 2

    @property
    def can_attack(self) -> bool:
        return self.unarmed or bool(self.attacks)

    @property
    def spell_modifier(self) -> int:
        abilities = ("int", "wis", "cha") if self.spell_ability == "highest" else (self.spell_ability,)
        return max(map(self.modifier, abilities))

    @property
    def spell_bonus(self) -> int:
        return self.proficiency + self.spell_modifier

    @property
    def slot_counts(self) -> tuple[int, ...]:
        """Raises Invalid for a sheet that has not been fitted."""
        if not isinstance(self.slots, str):
            return self.slots
        typed = re.findall(r"[^\s,;/]+", self.slots)
        if len(typed) > 9 or not all(re.fullmatch("1?[0-9]|20", each) for each in typed):
            raise Invalid(
                "slots", 'give a number from 0 to 20 for each level, from the first up, such as "4, 3, 2".'
            )
        return tuple(map(int, typed))

    @property
    def routine_names(self) -> tuple[str, ...]:
        typed = self.routine or self.multiattack
        return (
            checked_routine(typed, self.attacks, "routine" if self.routine else "multiattack")
            if typed
            else ()
        )

    @cached_property
    def longest_reach(self) -> int:
        """In feet."""
        return max([5, *[each.reach for each in self.attacks]])

    @cached_property
    def usual_attacks(self) -> tuple[Any, ...]:
        return (
            super().usual_attacks
            if self.multiattack
            else (self.attacks[:1] or (None,)) * (1 + self.extra_attacks)
        )

    def fitted(self, ruleset: Ruleset[Any, Any]) -> Self:
        sheet = super().fitted(ruleset)
        if sheet.hit_dice:
            check_notation(sheet.hit_dice, "hit_dice")
        names = Catalogue(dict.fromkeys([each.name for each in sheet.attacks]))
        acts = [
            replace(act, slot=0, attack=act.attack and names.name_of(act.attack, f"acts[{index}].attack"))
            for index, act in enumerate(sheet.acts)
        ]
        return replace(
            sheet, multiattack=sheet.routine_names, routine="", acts=tuple(acts), slots=sheet.slot_counts
        )


class D20Options(Record, frozen=True, kw_only=True):
    initiative: Annotated[
        Grouping,
        about("Those who roll together act one after another."),
    ] = "singly"
    opportunity_attacks: Annotated[bool, about("Leaving a foe's reach offers it an attack.")] = True
