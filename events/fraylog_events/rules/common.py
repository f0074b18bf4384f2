"""The feats that every ruleset has, and the base of every sheet."""

from functools import cache, cached_property
from inspect import get_annotations
from typing import TYPE_CHECKING, Annotated, Any, Self

from msgspec import Meta
from msgspec.structs import replace

from ..errors import Invalid
from ..model.conditions import Notation
from ..model.values import Name, Score
from .acts import Act, passes
from .attacks import ATTACK_LIST, MAX_BLOWS, NamedAttack, checked_attacks, checked_routine
from .feat import Feat
from .fields import Record, about, check_notation, shown_with
from .fighter import Fighter
from .play import private

if TYPE_CHECKING:
    from .play import Play
    from .ruleset import Ruleset


class Wait(Feat, frozen=True, kw_only=True):
    """Hold back and see what happens."""

    def resolve(self, play: "Play[Any, Any]", actor: Fighter[Any]) -> None:
        play.report(actor, " waits.")


class Improvise(Feat, frozen=True, kw_only=True):
    """Try something that the rules do not list, with a check that the GM defines."""

    name: Annotated[Name, about('Such as "to kick the door in".', title="What is tried")] = (
        "something unusual"
    )
    roll: Annotated[Notation, about("The dice to roll.")] = "3d6"
    ability: Annotated[Score, about("Added to the roll.")] = 0
    difficulty: Annotated[Score, about("The least that roll and ability must come to.")] = 10

    def checked(self, actor: Fighter[Any], options: Any) -> Self:
        check_notation(self.roll, "roll")
        return self

    def resolve(self, play: "Play[Any, Any]", actor: Fighter[Any]) -> None:
        name = private(self.name, actor, otherwise="something")
        if passes(play, actor, self.roll, self.ability, self.difficulty):
            play.report(actor, " tries ", name, " and succeeds.", result="success")
        else:
            play.report(actor, " tries ", name, " and fails.", result="failure")


class Sheet(Record, frozen=True, kw_only=True, dict=True):
    """Every field of a sheet has a default: that of an ordinary, unequipped human."""

    attacks: Annotated[tuple[NamedAttack, ...], ATTACK_LIST] = ()
    routine: Annotated[
        Annotated[str, Meta(max_length=1000)] | Annotated[tuple[Name, ...], Meta(max_length=MAX_BLOWS)],
        shown_with("attacks"),
        about('The blows of one attack, such as "claw, claw, bite".', group="Attacks"),
    ] = ""
    natural_armour: Annotated[
        int,
        Meta(ge=0, le=1000),
        about(
            "Hide or scales. It counts as armour and weighs nothing.",
            title="Natural armour",
            group="Natural armour",
        ),
    ] = 0
    acts: Annotated[
        tuple[Act, ...],
        Meta(max_length=50),
        about("Potions, spells and other actions kept ready.", title="Actions", group="Actions"),
    ] = ()

    @property
    def has_weapon(self) -> bool:
        """Whether the rest of the sheet gives a weapon, which then comes before the first named attack."""
        return False

    # A ruleset may have fields of its own under the shared names. The shared rules read them only through these.

    @cached_property
    def named_attacks(self) -> tuple[NamedAttack, ...]:
        attacks: object = self.attacks
        return (
            attacks if isinstance(attacks, tuple) and attacks and isinstance(attacks[0], NamedAttack) else ()
        )

    @property
    def routine_names(self) -> tuple[str, ...]:
        typed = self.routine if _inherits(type(self), "routine") else ""
        return checked_routine(typed, self.named_attacks, "routine") if typed else ()

    @property
    def shared_natural_armour(self) -> int:
        return self.natural_armour if _inherits(type(self), "natural_armour") else 0

    @cached_property
    def usual_attacks(self) -> tuple[NamedAttack | None, ...]:
        """The blows of an attack that names none. None stands for the sheet's own weapon."""
        if routine := self.routine_names:
            return tuple([self.attack_named(name) for name in routine])
        return (None,) if self.has_weapon else self.named_attacks[:1] or (None,)

    def attack_named(self, name: str) -> NamedAttack | None:
        for each in self.named_attacks:
            if each.name == name:
                return each
        return None

    def fitted(self, ruleset: "Ruleset[Any, Any]") -> Self:
        """The sheet with its shared fields checked, and spelled as the ruleset has them. Raises Invalid."""
        if any(act.targets or act.at for act in self.acts):
            raise Invalid("acts", "an action on a sheet has no targets; choose them when declaring it.")
        sheet = replace(
            self, acts=tuple([act.fitted(ruleset, f"acts[{i}].") for i, act in enumerate(self.acts)])
        )
        if self.named_attacks:
            sheet = replace(sheet, attacks=checked_attacks(ruleset, self.named_attacks))
        if _inherits(type(self), "routine"):
            sheet = replace(sheet, routine=", ".join(sheet.routine_names))
        return sheet


@cache
def _inherits(sheet_type: type, field: str) -> bool:
    return next(each for each in sheet_type.__mro__ if field in get_annotations(each)) is Sheet
