"""A combatant's sheet, and the options of an encounter."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from ...rules import ATTACK_LIST, Fighter, NamedAttack, Notation, Play, Record, Sheet, about, formerly, house
from .tables import Armour, ArmourName, HideName, Scale


class LowArmourAttack(NamedAttack, frozen=True, kw_only=True):
    """One of a sheet's attacks, such as a claw."""

    damage: Annotated[Notation, about("Dice such as 1d6. Left empty, the margin of the hit.")] = ""


class LowArmourSheet(Sheet, frozen=True, kw_only=True):
    kind: Annotated[
        Literal["other", "fighter", "monster"], about("Fighters and monsters roll 4d6 and drop the lowest.")
    ] = "other"
    hp: Annotated[int, Meta(ge=1, le=10_000), about(title="Hit points")] = 6
    morale: Annotated[
        int,
        Meta(ge=0, le=12),
        about("It flees when its side rolls above this on 2d6. With 0 it never checks."),
    ] = 0
    ac: Annotated[
        Annotated[int, Meta(ge=1, le=30)] | None,
        about(
            "In place of all that armour and hide give. Leave empty to work it out.",
            title="AC",
            group="Protection",
        ),
    ] = None
    armour: Annotated[
        tuple[ArmourName | Armour, ...],
        Meta(max_length=8),
        about("From the encounter's scale. Only some can be stacked.", group="Protection"),
    ] = ()
    helmet: Annotated[bool, about("Saves against a crit on 1 in 6.", group="Protection")] = False
    hide: Annotated[HideName, about("A monster's natural armour.", group="Protection")] = "none"
    buckler: Annotated[
        bool,
        about(
            "+1 AC if the GM allows it.",
            title="Buckler or parrying dagger",
            group="Protection",
            advanced=True,
        ),
    ] = False
    attacks: Annotated[tuple[LowArmourAttack, ...], ATTACK_LIST] = ()


class LowArmourOptions(Record, frozen=True, kw_only=True):
    scale: Annotated[
        Scale, about("The list that armour comes from.", title="Armour scale", group="Armour")
    ] = "common"
    base_ac: Annotated[int, Meta(ge=9, le=12), about(title="Base AC", group="Armour")] = 9
    ac_cap: Annotated[
        int, Meta(ge=12, le=30), about("No armour gives more.", title="AC cap", group="Armour")
    ] = 15
    buckler: Annotated[bool, about(title="+1 AC for a buckler or parrying dagger", group="Armour")] = False
    mail_with_jack: Annotated[
        bool, about(title="A Mail Shirt stacks with a Leather Jack", group="Armour")
    ] = False
    helmet: Annotated[
        Literal["save", "ac"], about("A helmet gives a save against crits, or +1 AC instead.", group="Armour")
    ] = "save"
    stack_encumbrance: Annotated[
        Literal["heaviest", "summed"],
        house(),
        about("A stack encumbers as its heaviest part, or as its parts added up.", group="Armour"),
    ] = "heaviest"
    roll_saves_twice: Annotated[
        bool, about("With armour and helmet, roll twice for a 1 rather than once for 1-2.", group="Blows")
    ] = False
    least_damage: Annotated[
        int, Meta(ge=0, le=10), house(), about("What a hit deals when its margin is less.", group="Blows")
    ] = 1
    crits_always_hit: Annotated[
        bool,
        house(),
        formerly(True),
        about("Otherwise triples are a crit only if they also meet the AC.", group="Blows"),
    ] = False
    crit_multiplier: Annotated[int, Meta(ge=1, le=10), house(), about(group="Blows")] = 2
    parry: Annotated[bool, house(), about(title="Allow parrying", group="Blows")] = True
    dodge: Annotated[bool, house(), about(title="Allow dodging", group="Blows")] = True


LowArmourFighter: TypeAlias = Fighter[LowArmourSheet]
LowArmourPlay: TypeAlias = Play[LowArmourSheet, LowArmourOptions]
