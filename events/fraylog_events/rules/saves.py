"""Saves, which each ruleset makes in its own way."""

from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple, Self

from msgspec import Meta
from msgspec.structs import replace

from ..dice.notation import parse
from ..errors import Invalid
from ..model.conditions import Impact, Notation
from ..model.outcomes import Term
from ..model.values import Label
from .feat import Feat
from .fields import Catalogue, CombatantId, about, check_notation, offering
from .fighter import Fighter
from .items import listed_name
from .play import total

if TYPE_CHECKING:
    from .play import Play
    from .ruleset import Ruleset

SAVE = "save"

# The rulebook gives it the ruleset's own words for help.
Difficulty = Annotated[
    Annotated[int, Meta(ge=-100, le=1000)] | None, Meta(extra_json_schema={"x-difficulty": True})
]


class Save(NamedTuple):
    # One of `Ruleset.saves`.
    on: str
    # None is the ruleset's usual one.
    difficulty: int | None = None
    # Whose sheet the difficulty comes from.
    source: str | None = None
    # What it is made against, if that is an act or a rider, and where that comes from.
    impact: Impact | None = None
    origin: tuple[float, float] | None = None

    @property
    def purpose(self) -> str:
        return f"{self.on} save"

    def difficulty_or(self, usual: int) -> int:
        return usual if self.difficulty is None else self.difficulty

    def term(self, label: str, value: int) -> Term:
        """A term that is as secret as the sheet that called for the save."""
        return Term(label, value, self.source)


def spelled_save(ruleset: "Ruleset[Any, Any]", typed: str, field: str) -> str:
    """The ruleset's spelling of what a save is made on; empty for none. Raises Invalid."""
    if typed.strip().casefold() in ("", "none"):
        return ""
    return listed_name(
        typed.replace("_", " "), Catalogue(dict.fromkeys(ruleset.saves)), field, ruleset.other_save_names
    )


def meets(
    play: "Play[Any, Any]",
    fighter: Fighter[Any],
    dice: str,
    terms: list[Term],
    need: Term,
    purpose: str = "check",
    *,
    secret: bool = False,
) -> bool:
    """Whether dice and terms come to `need` or more."""
    short = need.value - total(terms)
    rolled = play.roll(parse(dice), fighter, purpose, secret=secret, matters=lambda value: value >= short)
    verdict = "success" if rolled >= short else "failure"
    play.check(purpose, terms, [need], total=rolled + total(terms), verdict=verdict)
    return rolled >= short


class CallForSave(Feat, frozen=True, kw_only=True):
    """Ask for a save, or for a check with dice of your choice."""

    gm_only: ClassVar[bool] = True

    targets: Annotated[
        tuple[CombatantId, ...],
        Meta(max_length=100),
        about("With nobody chosen, this combatant.", title="Who rolls"),
    ] = ()
    save: Annotated[Label, offering("saves"), about("Left empty, the ruleset's first.")] = ""
    difficulty: Difficulty = None
    roll: Annotated[
        Notation,
        about("In place of a save: dice such as d20+2 that must meet the difficulty.", advanced=True),
    ] = ""

    def fitted(self, ruleset: "Ruleset[Any, Any]") -> Self:
        if self.roll:
            check_notation(self.roll, "roll")
            if self.difficulty is None:
                raise Invalid("difficulty", "give the least that the dice must come to.")
        return replace(self, save=spelled_save(ruleset, self.save, "save") or ruleset.saves[0])

    def resolve(self, play: "Play[Any, Any]", actor: Fighter[Any]) -> None:
        save = Save(self.save, self.difficulty)
        for each in play.of_interest(
            list(filter(None, map(play.find, dict.fromkeys(self.targets or (actor.id,)))))
        ):
            if self.roll:
                what, need = "check", save.term("difficulty", save.difficulty_or(0))
                passed = meets(play, each, self.roll, [], need)
            else:
                what, passed = save.purpose, play.ruleset.save(play, each, save)
            words = f" {'passes' if passed else 'fails'} the {what}."
            play.report(each, words, result="success" if passed else "failure", target=each)
