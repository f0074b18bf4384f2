"""The game's names for abilities, kinds of action and kinds of damage, and the shape of an attack."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, Self, TypeAlias, get_args

from msgspec import Meta
from msgspec.structs import replace

from ...dice.notation import parse
from ...rules import (
    Fighter,
    Impact,
    Invalid,
    Moment,
    NamedAttack,
    Notation,
    Play,
    Rider,
    Ruleset,
    about,
    shown_with,
)
from ...rules.fields import FEW_DICE, check_notation

if TYPE_CHECKING:
    from .sheet import D20Options, D20Sheet

D20Fighter: TypeAlias = "Fighter[D20Sheet]"
D20Play: TypeAlias = "Play[D20Sheet, D20Options]"

FOOT = 0.3048
BONUS_ACTION, REACTION, LEGENDARY_ACTION = "bonus action", "reaction", "legendary action"
# The blows that are left of an action that has several.
ATTACK = "attack"

ABILITIES = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}
# In cells.
TOKEN_SIZES = {"tiny": 0.5, "small": 1, "medium": 1, "large": 2, "huge": 3, "gargantuan": 4}
Ability: TypeAlias = Literal["str", "dex", "con", "int", "wis", "cha"]
DamageType: TypeAlias = Literal[
    "acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic", "piercing", "poison", "psychic",
    "radiant", "slashing", "thunder",
]  # fmt: skip
Weapon: TypeAlias = Literal["ordinary", "magical", "silvered", "adamantine"]
Edge: TypeAlias = Literal["none", "advantage", "disadvantage"]
Bonus: TypeAlias = Annotated[int, Meta(ge=-20, le=50)]
Feet: TypeAlias = Annotated[int, Meta(ge=0, le=5280)]
Prose: TypeAlias = Annotated[str, Meta(max_length=4000, extra_json_schema={"x-multiline": True})]
Text: TypeAlias = Annotated[Prose, about("Whatever is not automatic.", title="Left to the GM", advanced=True)]
Typed: TypeAlias = Annotated[DamageType | Literal[""], about(title="Damage type")]
CountedAt: TypeAlias = Annotated[
    Moment,
    shown_with("rounds"),
    about("Left empty, at the end of the target's turn.", title="Rounds count at the", advanced=True),
]
# Small is not among them, since its token is as large as that of a Medium creature.
Largest: TypeAlias = Annotated[
    Literal["", "tiny", "medium", "large", "huge"],
    shown_with("condition", "push"),
    about("A larger token is spared the condition and the push.", title="Largest target", advanced=True),
]


class D20Rider(Rider, frozen=True, kw_only=True):
    """What follows a hit, such as poison or a grapple."""

    damage_type: Annotated[Typed, shown_with("harm")] = ""
    counted_at: CountedAt = ""
    largest: Largest = ""
    escape_dc: Annotated[
        Annotated[int, Meta(ge=1, le=50)] | None,
        shown_with("condition"),
        about("For a grapple: an action and a check end the condition.", title="Escape DC"),
    ] = None
    unit: Annotated[Literal["m", "ft", "cells"], shown_with("push"), about(advanced=True)] = "ft"
    on_touch: Annotated[bool, about("It also follows a hit that does no harm.", advanced=True)] = True

    def impact(self, play: Play[Any, Any], actor: Fighter[Any]) -> Impact:
        impact = super().impact(play, actor)
        condition = impact.condition and replace(impact.condition, counted_at=self.counted_at)
        if condition and self.escape_dc and not condition.save:
            condition = replace(condition, difficulty=self.escape_dc, ends_with_giver=True)
        return replace(
            impact, condition=condition, kind=self.damage_type, largest=TOKEN_SIZES.get(self.largest, 0)
        )


class D20Attack(NamedAttack, frozen=True, kw_only=True):
    """A weapon, or a claw or a bite."""

    bonus: Annotated[int, Meta(ge=-500, le=500), about("All that is added to the d20.", title="To hit")] = 0
    damage: Annotated[Notation, about("Such as 1d8+3.")] = ""
    damage_type: Typed = ""
    range: Annotated[Feet, about("In feet, if it is shot or thrown.")] = 0
    long_range: Annotated[
        Feet, shown_with("range"), about("Beyond its range and up to this, with disadvantage.")
    ] = 0
    thrown: Annotated[bool, shown_with("range"), about(title="It is also used by hand")] = False
    reach: Annotated[Feet, about("In feet.", advanced=True)] = 5
    extra_damage: Annotated[Notation, about("Of a second type.", advanced=True)] = ""
    extra_type: Annotated[DamageType | Literal[""], shown_with("extra_damage"), about(advanced=True)] = ""
    weapon: Annotated[Weapon, about("Some creatures resist only ordinary weapons.", advanced=True)] = (
        "ordinary"
    )
    rider: Annotated[D20Rider | None, about("What follows a hit, such as poison.", advanced=True)] = None
    text: Text = ""

    @property
    def is_melee(self) -> bool:
        return self.thrown or not self.range

    def fitted(self, ruleset: Ruleset[Any, Any], prefix: str) -> Self:
        if self.extra_damage:
            check_notation(self.extra_damage, f"{prefix}extra_damage", most_dice=FEW_DICE)
        if self.long_range and not 0 < self.range <= self.long_range:
            raise Invalid(f"{prefix}long_range", "give a range too, and one that is no longer than this.")
        attack = super().fitted(ruleset, prefix)
        damage, kind = typed_damage(attack.damage, attack.damage_type)
        extra, extra_kind = typed_damage(attack.extra_damage, attack.extra_type)
        return replace(attack, damage=damage, damage_type=kind, extra_damage=extra, extra_type=extra_kind)


def typed_damage(text: str, kind: str) -> tuple[str, str]:
    """Reads the type out of well-formed dice such as "1d6+2 fire", as people copy them from their sheets."""
    dice = parse(text) if text else None
    label = dice.label.casefold().removesuffix(" damage") if dice else ""
    is_type = label in get_args(DamageType) and kind in ("", label)
    return (dice.notation, label) if dice and is_type else (text, kind)
