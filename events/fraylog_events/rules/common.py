"""The feats that every ruleset has, and the base of every sheet."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from msgspec import Meta

from ..dice.notation import parse
from ..errors import Invalid
from ..model.outcomes import Afflict, Condition, Heal
from ..model.text import one_line
from ..model.values import Label, Name, Score
from .aiming import friends_of
from .feat import Feat
from .fields import CombatantId, Record, about
from .fighter import Fighter
from .play import private, total

if TYPE_CHECKING:
    from .play import Play

Notation = Annotated[str, Meta(max_length=100)]


def _check_notation(text: str, field: str) -> None:
    try:
        parse(text)
    except Invalid as error:
        raise Invalid(field, error.problem) from None


class Wait(Feat, frozen=True, kw_only=True):
    """Hold back and see what happens."""

    def resolve(self, play: "Play[Any, Any]", actor: Fighter[Any]) -> None:
        play.report(actor, " waits.")


class Act(Feat, frozen=True, kw_only=True):
    """Use a potion, cast a spell or take any other named action."""

    name: Name = "action"
    targets: Annotated[
        tuple[CombatantId, ...], Meta(max_length=100), about("With nobody chosen, yourself.")
    ] = ()
    effect: Literal["heal", "harm", "condition", "none"] = "none"
    amount: Annotated[Notation, about("How much it heals or harms: a number, or dice such as 2d6+1.")] = "1"
    condition: Annotated[Label, about("The condition that it gives.")] = ""
    rounds: Annotated[
        int, Meta(ge=0, le=10_000), about("How long the condition lasts; 0 is until removed.")
    ] = 0
    roll: Annotated[Notation, about("Dice that decide whether it works. Leave empty if it always does.")] = ""
    need: Annotated[Score, about("The least that the roll must come to.")] = 0

    def validate(self, prefix: str = "") -> None:
        _check_notation(self.amount, f"{prefix}amount")
        if self.roll:
            _check_notation(self.roll, f"{prefix}roll")
        if self.effect == "condition" and not one_line(self.condition):
            raise Invalid(f"{prefix}condition", "name the condition that this action gives.")

    def checked(self, actor: Fighter[Any], options: Any) -> Self:
        self.validate()
        return self

    def meant_for(self, play: "Play[Any, Any]", actor: Fighter[Any]) -> list[Fighter[Any]]:
        return play.foes(actor) if self.effect in ("harm", "condition") else friends_of(play, actor)

    def resolve(self, play: "Play[Any, Any]", actor: Fighter[Any]) -> None:
        name = private(self.name, actor, otherwise="an action")
        targets = [found for id in dict.fromkeys(self.targets or (actor.id,)) if (found := play.find(id))]
        if not targets:
            play.report(actor, " has nobody left to use ", name, " on.", result="aborted")
            return
        if self.roll and not _passes(play, actor, self.roll, 0, self.need):
            play.report(actor, " tries ", name, " and fails.", result="failure")
            return
        amount = 0
        if self.effect in ("heal", "harm"):
            rolled = play.roll(parse(self.amount), actor, "amount", secret=True)
            amount = min(max(0, rolled), 100_000)
            play.check("amount", [actor.term(self.effect, amount)])
        for target in targets:
            self._affect(play, target, amount)
            whom = () if target.id == actor.id else (" on ", target)
            healing_or_harm = f": {amount} {'healed' if self.effect == 'heal' else 'harm'}" if amount else ""
            told = private(healing_or_harm, target)
            play.report(actor, " uses ", name, *whom, told, ".", result="success", target=target)

    def _affect(self, play: "Play[Any, Any]", target: Fighter[Any], amount: int) -> None:
        if self.effect == "heal":
            # No more than the wounds before the step, or it would mend a blow that lands at the same moment.
            play.apply(Heal(target.id, min(amount, target.damage)))
        elif self.effect == "harm" and amount:
            play.ruleset.harm(play, target, amount)
        elif self.effect == "condition":
            play.apply(Afflict(target.id, Condition(one_line(self.condition), self.rounds or None)))


class Improvise(Feat, frozen=True, kw_only=True):
    """Try something that the rules do not list, with a check that the GM defines."""

    name: Annotated[Name, about('Such as "to kick the door in".', title="What is tried")] = (
        "something unusual"
    )
    roll: Annotated[Notation, about("The dice to roll.")] = "3d6"
    ability: Annotated[Score, about("Added to the roll.")] = 0
    difficulty: Annotated[Score, about("The least that roll and ability must come to.")] = 10

    def checked(self, actor: Fighter[Any], options: Any) -> Self:
        _check_notation(self.roll, "roll")
        return self

    def resolve(self, play: "Play[Any, Any]", actor: Fighter[Any]) -> None:
        name = private(self.name, actor, otherwise="something")
        if _passes(play, actor, self.roll, self.ability, self.difficulty):
            play.report(actor, " tries ", name, " and succeeds.", result="success")
        else:
            play.report(actor, " tries ", name, " and fails.", result="failure")


def _passes(play: "Play[Any, Any]", actor: Fighter[Any], dice: str, ability: int, need: int) -> bool:
    terms = [actor.term("ability", ability), *play.modifiers(actor, "attack")]
    short = need - total(terms)
    rolled = play.roll(parse(dice), actor, "check", secret=True, matters=lambda value: value >= short)
    verdict = "success" if rolled >= short else "failure"
    play.check("check", terms, [actor.term("difficulty", need)], total=rolled + total(terms), verdict=verdict)
    return rolled >= short


class Sheet(Record, frozen=True, kw_only=True):
    """Every field of a sheet has a default: that of an ordinary, unequipped human."""

    acts: Annotated[
        tuple[Act, ...],
        Meta(max_length=50),
        about("Potions, spells and other actions kept ready.", title="Actions", group="Actions"),
    ] = ()
