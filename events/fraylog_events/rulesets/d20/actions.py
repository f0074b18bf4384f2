"""The standard actions besides attacks and spells."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from msgspec import Meta

from ...rules import (
    FREE,
    MOVE,
    Aimed,
    Condition,
    Cost,
    Feat,
    Moment,
    Notation,
    Outcome,
    Relieve,
    Remember,
    Term,
    Way,
    about,
    common,
    friends_of,
    total,
)
from ...rules.areas import in_cells, is_within, push
from ...rules.conditions import defined, end, give
from . import conditions as marks
from .checks import Skill, check_edges, passes_check, skill_bonus, to_get_free
from .conditions import HELPLESS, held
from .costs import a_quick_action, an_action, an_attack, for_blows
from .damage import AT_ZERO
from .figures import Ability, D20Fighter, D20Play
from .ways import open_way


def _mark(play: D20Play, target: D20Fighter, giver: D20Fighter, name: str, until: Moment) -> None:
    give(play, target, defined(play, Condition(name, 1, giver=giver.id, counted_at=until)))


class _Action(Feat, frozen=True, kw_only=True):
    # The features that make it a bonus action.
    quick_with: ClassVar[tuple[str, ...]] = ()

    def cost_now(self, play: D20Play, actor: D20Fighter) -> Cost | None:
        return a_quick_action(play, actor, *self.quick_with)


class Dash(_Action, frozen=True, kw_only=True):
    """Gain as much movement again as your speed."""

    quick_with = ("cunning action",)

    def cost_now(self, play: D20Play, actor: D20Fighter) -> Cost | None:
        return super().cost_now(play, actor) if play.is_turn_of(actor) else None

    def spending(
        self, play: D20Play, actor: D20Fighter, cost: Cost, outcomes: Sequence[Outcome]
    ) -> Sequence[Cost]:
        return cost, Cost(MOVE, -play.speed(actor))

    def resolve(self, play: D20Play, actor: D20Fighter) -> None:
        play.report(actor, " dashes.")


class Disengage(_Action, frozen=True, kw_only=True):
    """Draw no opportunity attacks until your next turn."""

    quick_with = ("cunning action", "nimble escape")

    def resolve(self, play: D20Play, actor: D20Fighter) -> None:
        _mark(play, actor, actor, marks.DISENGAGED, "start of its turn")
        play.report(actor, " disengages.")


class Dodge(_Action, frozen=True, kw_only=True):
    """Until your next turn, attacks on you have disadvantage, and your DEX saves have advantage."""

    def resolve(self, play: D20Play, actor: D20Fighter) -> None:
        _mark(play, actor, actor, marks.DODGING, "start of its turn")
        play.report(actor, " dodges.")


class Ready(Feat, frozen=True, kw_only=True):
    """Say what you wait for. Until your next turn you can take one action as a reaction."""

    def resolve(self, play: D20Play, actor: D20Fighter) -> None:
        _mark(play, actor, actor, marks.READY, "start of its turn")
        play.report(actor, " readies an action.")


class Hide(_Action, frozen=True, kw_only=True):
    """Stealth against the foes' passive Perception, for advantage on your next attack."""

    quick_with = ("cunning action", "nimble escape")

    def resolve(self, play: D20Play, actor: D20Fighter) -> None:
        keenest = max(
            [skill_bonus(each, "perception") for each in play.foes(actor)],
            key=lambda each: each.value,
            default=Term("", 0),
        )
        need = Term("passive Perception", 10 + keenest.value, keenest.owner)
        if passes_check(play, actor, "Stealth", skill_bonus(actor, "stealth"), [need]):
            give(play, actor, defined(play, Condition(marks.HIDDEN)))
            play.report(actor, " hides.", result="success")
        else:
            play.report(actor, " tries to hide, and is seen.", result="failure")


class Help(_Action, Aimed, frozen=True, kw_only=True):
    """Give a friend advantage on their next attack, until your next turn."""

    def meant_for(self, play: D20Play, actor: D20Fighter) -> list[D20Fighter]:
        return [each for each in friends_of(play, actor)[1:] if not each.out]

    def resolve(self, play: D20Play, actor: D20Fighter) -> None:
        friend = play.fighter(self.target)
        _mark(play, friend, actor, marks.HELPED, "start of the giver's turn")
        play.report(actor, " helps ", friend, ".", target=friend)


class Stabilise(_Action, Aimed, frozen=True, kw_only=True):
    """A Medicine check against DC 10 ends the death saves of someone who is dying."""

    by_hand = peaceful = True

    @classmethod
    def is_of_use(cls, play: D20Play, actor: D20Fighter) -> bool:
        return any(each.out == marks.DYING for each in play.fighters)

    def meant_for(self, play: D20Play, actor: D20Fighter) -> list[D20Fighter]:
        return [each for each in friends_of(play, actor) if each.out == marks.DYING]

    def resolve(self, play: D20Play, actor: D20Fighter) -> None:
        patient = play.fighter(self.target)
        if patient.out != marks.DYING:
            play.report(actor, " finds that ", patient, " is not dying.", result="aborted")
        elif passes_check(play, actor, "Medicine", skill_bonus(actor, "medicine"), [Term("DC", 10)]):
            play.apply(Remember(patient.id, AT_ZERO, marks.STABLE))
            play.report(actor, " stabilises ", patient, ".", result="success", target=patient)
        else:
            play.report(actor, " fails to stabilise ", patient, ".", result="failure", target=patient)


class _Contest(Aimed, frozen=True, kw_only=True):
    """Athletics against the better of the target's Athletics and Acrobatics, in the place of one attack."""

    by_hand = True

    def cost_now(self, play: D20Play, actor: D20Fighter) -> Cost | None:
        return an_attack(play, actor, can_follow=bool(actor.sheet.extra_attacks))

    def spending(
        self, play: D20Play, actor: D20Fighter, cost: Cost, outcomes: Sequence[Outcome]
    ) -> Sequence[Cost]:
        return for_blows(cost, 1, 1 + actor.sheet.extra_attacks)

    def wins(self, play: D20Play, actor: D20Fighter, verb: str) -> bool:
        """Reports a loss. A tie goes to the target."""
        target = play.fighter(self.target)
        if max(target.size, 1) > max(actor.size, 1) + 1:
            play.report(actor, f" is too small to {verb} ", target, ".", result="aborted")
            return False
        if target.out or held(target, HELPLESS):
            return True
        terms, edges = [to_get_free(target), *play.modifiers(target, "check")], check_edges(target)
        resisting = play.roll(edges.dice, target, f"resisting a {verb}", actor) + total(terms)
        play.check("resists", terms, total=resisting, note=edges.note)
        if passes_check(
            play, actor, verb, skill_bonus(actor, "athletics"), [target.term("needed", resisting + 1)]
        ):
            return True
        play.report(actor, f" fails to {verb} ", target, ".", result="failure", target=target)
        return False

    def afflict(self, play: D20Play, actor: D20Fighter, condition: Condition, verb: str) -> None:
        target = play.fighter(self.target)
        if play.ruleset.is_immune(target, condition):
            play.report(
                actor,
                " finds that ",
                target,
                f" cannot be {condition.name}.",
                result="failure",
                target=target,
            )
        else:
            give(play, target, defined(play, condition))
            play.report(actor, f" {verb} ", target, ".", result="success", target=target)


class Grapple(_Contest, frozen=True, kw_only=True):
    """Take hold of a foe, so that it cannot move. This takes the place of one attack."""

    def resolve(self, play: D20Play, actor: D20Fighter) -> None:
        if self.wins(play, actor, "grapple"):
            grip = 10 + skill_bonus(actor, "athletics").value
            self.afflict(
                play,
                actor,
                Condition(marks.GRAPPLED, difficulty=grip, ends_with_giver=True, giver=actor.id),
                "grapples",
            )


class Shove(_Contest, frozen=True, kw_only=True):
    """Knock a foe prone, or push it a step away. This takes the place of one attack."""

    away: Annotated[bool, about(title="Push it away instead")] = False

    def resolve(self, play: D20Play, actor: D20Fighter) -> None:
        target = play.fighter(self.target)
        if not self.wins(play, actor, "shove"):
            return
        if not self.away:
            self.afflict(play, actor, Condition(marks.PRONE), "knocks down")
        else:
            moved = actor.centre and push(play, target, actor.centre, 1)
            play.report(
                actor,
                " shoves ",
                target,
                " back." if moved else ", who has nowhere to go.",
                result="success",
                target=target,
            )


def holds_on(fighter: D20Fighter) -> list[Condition]:
    """The conditions from which an action and a check can free the fighter."""
    return [each for each in fighter.conditions if each.cannot_move and not (each.cannot_act or each.save)]


def slip_loose(play: D20Play, fighter: D20Fighter) -> None:
    """Ends the holds of those who can no longer act, or are now out of reach."""
    for hold in holds_on(fighter):
        holder = play.find(hold.giver or "") if hold.ends_with_giver and not hold.tied_to else None
        if holder and not (
            holder.can_act and is_within(play, holder, fighter, _reach_in_cells(play, holder))
        ):
            end(play, fighter, hold)


def _reach_in_cells(play: D20Play, fighter: D20Fighter) -> float:
    """0, which is any distance, where the board has no say."""
    return max(1, in_cells(play, fighter.sheet.longest_reach, "ft")) if play.board.reach else 0


class Escape(_Action, frozen=True, kw_only=True):
    """Athletics or Acrobatics, to get out of a grapple, a net or a web."""

    def resolve(self, play: D20Play, actor: D20Fighter) -> None:
        hold = next(iter(holds_on(actor)), None)
        if hold is None:
            play.report(actor, " is not held.", result="aborted")
        elif passes_check(
            play, actor, "escape", to_get_free(actor), [Term("DC", hold.difficulty or 10, hold.giver)]
        ):
            play.apply(Relieve(actor.id, hold.name))
            play.report(actor, " breaks free.", result="success")
        else:
            play.report(actor, " struggles, and is still held.", result="failure")


class StandUp(Feat, frozen=True, kw_only=True):
    """It takes half of your speed."""

    peaceful = True

    @classmethod
    def is_of_use(cls, play: D20Play, actor: D20Fighter) -> bool:
        return actor.has(marks.PRONE)

    def cost_now(self, play: D20Play, actor: D20Fighter) -> Cost | None:
        # The speed of one who is prone is halved already.
        return Cost(MOVE, max(1, play.speed(actor))) if play.is_turn_of(actor) else None

    def resolve(self, play: D20Play, actor: D20Fighter) -> None:
        if not actor.has(marks.PRONE):
            play.report(actor, " is not lying down.", result="aborted")
            return
        play.apply(Relieve(actor.id, marks.PRONE))
        play.report(actor, " stands up.")


class Check(_Action, frozen=True, kw_only=True):
    """An ability check, as for a search."""

    peaceful = True

    on: Skill | Ability = "perception"
    difficulty: Annotated[int, Meta(ge=0, le=50), about(title="DC")] = 10

    def resolve(self, play: D20Play, actor: D20Fighter) -> None:
        name = f"{self.on.upper() if len(self.on) == 3 else self.on.capitalize()} check"
        passed = passes_check(play, actor, name, skill_bonus(actor, self.on), [Term("DC", self.difficulty)])
        play.report(
            actor,
            f" {'passes' if passed else 'fails'} the {name}.",
            result="success" if passed else "failure",
        )


class Improvise(common.Improvise, frozen=True, kw_only=True):
    """Use an object, or try something that the rules do not list."""

    roll: Annotated[Notation, about("The dice to roll.")] = "d20"

    def cost_now(self, play: D20Play, actor: D20Fighter) -> Cost | None:
        return an_action(play, actor)


class CloseIn(Aimed, frozen=True, kw_only=True):
    """The move of a turn that plays itself."""

    def cost_now(self, play: D20Play, actor: D20Fighter) -> Cost | None:
        return FREE

    def way_first(self, play: D20Play, actor: D20Fighter) -> Way | None:
        return open_way(play, actor, play.fighter(self.target), None)

    def resolve(self, play: D20Play, actor: D20Fighter) -> None:
        pass
