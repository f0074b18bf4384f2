"""Feats that the GM makes up on the spot."""

from typing import Annotated, Literal, Self

from msgspec import Meta

from ...rules import CombatantId, Feat, Invalid, Record, Term, about, give_named, private
from . import damage as damage_feat
from .abilities import shield_score
from .chain import Randomness
from .checks import hampered, succeeds
from .hands import in_hand
from .options import TotteOptions
from .sheet import TotteFighter, TottePlay, kit

_Source = Literal[
    "strength",
    "dexterity",
    "size",
    "melee",
    "formation",
    "missile",
    "weapon melee",
    "weapon formation",
    "weapon missile",
    "shield",
    "bonus",
    "encumbrance",
    "perception",
    "acrobatics",
    "hiking",
    "stealth",
]
_Sources = Annotated[tuple[_Source, ...], Meta(max_length=8)]
_Terms = Annotated[_Sources, about("What counts from the actor's sheet.")]
_Against = Annotated[_Sources, about("What counts against it from the target's sheet.")]
_Ability = Annotated[int, Meta(ge=-100, le=100), about("A fixed addition to the ability.")]
_Difficulty = Annotated[int, Meta(ge=-100, le=100), about("The fixed part of the difficulty.")]
_Randomness = Annotated[Randomness, about("High is as random as an attack.")]


class FurtherCheck(Record, frozen=True, kw_only=True):
    """Made only if all the checks before it succeed."""

    terms: _Terms = ()
    ability: _Ability = 0
    against: _Against = ()
    difficulty: _Difficulty = 0
    randomness: _Randomness = "normal"


class Improvise(Feat, frozen=True, kw_only=True):
    """Try something that the rules do not list, with one check or a chain of them that the GM defines."""

    name: Annotated[
        str, Meta(min_length=1, max_length=80), about('Such as "to kick the door in".', title="What is tried")
    ] = "something unusual"
    target: Annotated[CombatantId | None, about("Whom it is tried on, if anyone.")] = None
    terms: _Terms = ()
    ability: _Ability = 0
    against: _Against = ()
    difficulty: _Difficulty = 0
    randomness: _Randomness = "normal"
    damage: Annotated[
        Literal["none", "wound", "pummel", "grapple"],
        about("A damage feat with the weapon in hand, on success."),
    ] = "none"
    then: Annotated[
        tuple[FurtherCheck, ...], Meta(max_length=5), about(title="Further checks", advanced=True)
    ] = ()
    physical: Annotated[bool, about("Penalties from wounds and grips count.", advanced=True)] = True
    condition: Annotated[
        str,
        Meta(max_length=80),
        about("Given on success to the target, or else to the actor.", advanced=True),
    ] = ""
    rounds: Annotated[
        int, Meta(ge=0, le=10_000), about("How long the condition lasts; 0 is until removed.", advanced=True)
    ] = 0

    def checked(self, actor: TotteFighter, options: TotteOptions) -> Self:
        if not self.target and (self.damage != "none" or any(check.against for check in self._checks())):
            raise Invalid("target", "choose a target for a feat that deals damage or counts against a sheet.")
        if self.target == actor.id and self.damage == "grapple":
            raise Invalid("target", "choose someone else to grapple.")
        return self

    def needs_leave(self, actor: TotteFighter) -> bool:
        return self.damage != "none" or bool(self.condition)

    def resolve(self, play: TottePlay, actor: TotteFighter) -> None:
        name = private(self.name, actor, otherwise="something")
        target = play.find(self.target) if self.target else None
        if self.target and target is None:
            play.report(actor, " has nobody left to try ", name, " on.", result="aborted")
            return
        whom = (" on ", target) if target else ()
        checks = enumerate(self._checks())
        if not all(self._passes(play, actor, target, check, first=index == 0) for index, check in checks):
            play.report(actor, " tries ", name, *whom, " and fails.", result="failure", target=target)
            return
        if self.condition.strip():
            give_named(play, target or actor, self.condition, self.rounds or None)
        effect = []
        if target and self.damage != "none":
            effect.append(
                private(f": {damage_feat.deal(play, actor, target, in_hand(actor), self.damage)}", target)
            )
        play.report(
            actor, " tries ", name, *whom, " and succeeds", *effect, ".", result="success", target=target
        )

    def _checks(self) -> tuple[FurtherCheck, ...]:
        first = FurtherCheck(
            terms=self.terms,
            ability=self.ability,
            against=self.against,
            difficulty=self.difficulty,
            randomness=self.randomness,
        )
        return (first, *self.then)

    def _passes(
        self,
        play: TottePlay,
        actor: TotteFighter,
        target: TotteFighter | None,
        check: FurtherCheck,
        *,
        first: bool,
    ) -> bool:
        ability = self._sum(play, actor, check.terms)
        if check.ability or not check.terms:
            ability.insert(0, actor.term("ability", check.ability))
        difficulty = (
            [actor.term("difficulty", check.difficulty)] if check.difficulty or not check.against else []
        )
        if target and check.against:
            difficulty += self._sum(play, target, check.against)
        if first:
            ability += play.modifiers(actor, "attack")
            difficulty += play.modifiers(target, "defense") if target and check.against else ()
        return succeeds(play, actor, target, "feat", ability, difficulty, check.randomness)

    def _sum(self, play: TottePlay, fighter: TotteFighter, sources: tuple[str, ...]) -> list[Term]:
        return [
            *[_term(fighter, each) for each in sources],
            *(hampered(play, fighter) if self.physical else ()),
        ]


def _term(fighter: TotteFighter, source: str) -> Term:
    sheet, weapon = fighter.sheet, in_hand(fighter)
    if source.startswith("weapon "):
        return fighter.term(weapon.name, getattr(weapon, source.removeprefix("weapon ")))
    if source in ("perception", "acrobatics", "hiking", "stealth"):
        return fighter.term(f"armor's {source}", getattr(kit(sheet).armor, source))
    if source == "shield":
        return fighter.term(source, shield_score(sheet, weapon))
    return fighter.term(source, -sheet.encumbrance if source == "encumbrance" else getattr(sheet, source))
