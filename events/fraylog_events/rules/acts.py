"""Potions, spells, breath weapons and all other named actions."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Self, TypeVar

from msgspec import Meta
from msgspec.structs import replace

from ..errors import Invalid
from ..geometry import Area, Way
from ..model.conditions import Impact, Notation, pool_of
from ..model.text import one_line
from ..model.values import Label, Name, Point, Score
from . import areas, uses
from .aiming import friends_of
from .areas import LengthUnit, in_cells, in_metres
from .feat import Feat
from .fields import FEW_DICE, CombatantId, about, check_notation, shown_with, unasked
from .fighter import Fighter
from .impact import (
    ConditionName,
    OnSave,
    Push,
    Rounds,
    SaveDifficulty,
    SaveOn,
    Until,
    apply_impact,
    checked_save,
    impact_of,
    reach,
    roll_for,
)
from .play import private
from .reach import Shot, has_line, way_into_reach
from .saves import meets
from .uses import Recharge

if TYPE_CHECKING:
    from .play import Play
    from .ruleset import Ruleset

A = TypeVar("A", bound="Act")
_Length = Annotated[float, Meta(ge=0, le=1000)]


class Act(Feat, frozen=True, kw_only=True):
    """Use a potion, cast a spell or take any other named action."""

    peaceful = True
    # The fields that are chosen with each use, and those that only the sheet can set, as they count its uses.
    aiming: ClassVar[frozenset[str]] = frozenset({"targets", "at"})
    counting: ClassVar[frozenset[str]] = frozenset({"name", "uses", "pool", "recharge"})

    name: Name = "action"
    targets: Annotated[
        tuple[CombatantId, ...], Meta(max_length=100), about("With nobody chosen, yourself.")
    ] = ()
    effect: Literal["heal", "harm", "condition", "label", "none"] = "none"
    amount: Annotated[
        Notation, shown_with("effect"), about("How much it heals or harms: a number, or dice such as 2d6+1.")
    ] = "1"
    area: Annotated[
        Literal["none", "circle", "cone", "line", "cube"], about("A cone or a line starts at the actor.")
    ] = "none"
    size: Annotated[_Length, shown_with("area"), about("A circle's radius; otherwise the length.")] = 0.0
    unit: Annotated[LengthUnit, shown_with("area", "range", "push"), about("Of size, range and push.")] = "m"
    save: SaveOn = ""
    difficulty: SaveDifficulty = None
    on_save: OnSave = "half"
    condition: ConditionName = ""
    rounds: Rounds = 0
    until: Until = "removed"
    uses: Annotated[int, Meta(ge=0, le=1000), about("0 is without limit.")] = 0
    recharge: Annotated[
        Recharge, shown_with("uses"), about("Uses come back with a rest, or on a d6 rolled each round.")
    ] = "rest"
    roll: Annotated[
        Notation, about("Dice that decide whether it works. Leave empty if it always does.", advanced=True)
    ] = ""
    need: Annotated[
        Score, shown_with("roll"), about("The least that the roll must come to.", advanced=True)
    ] = 0
    range: Annotated[_Length, about("How far off it can be aimed; 0 is any distance.", advanced=True)] = 0.0
    push: Push = 0.0
    stays: Annotated[
        int,
        Meta(ge=0, le=10_000),
        shown_with("area"),
        about("Rounds for which the area stays, working on those who enter or remain.", advanced=True),
    ] = 0
    pool: Annotated[
        Label, shown_with("uses"), about("Actions with the same pool share their uses.", advanced=True)
    ] = ""
    by_default: Annotated[
        bool, about("Left to itself, the combatant uses it on foes whenever it can.", advanced=True)
    ] = False
    at: Annotated[
        Point | None,
        unasked(),
        about("The point on the board, in cells, at which the area is aimed."),
    ] = None

    @property
    def is_hostile(self) -> bool:
        return self.effect == "harm" or bool(self.effect != "heal" and (self.condition or self.push))

    def is_against_others(self, play: "Play[Any, Any]", actor: Fighter[Any]) -> bool:
        """A condition for the actor's own side, such as a blessing, is not."""
        sides = {each.side for each in map(play.find, self.targets) if each} - {actor.side}
        return self.is_hostile and bool(sides or self.effect == "harm" or self.area != "none")

    @property
    def needs_a_fight(self) -> bool:
        """Whether it is of no use between fights, whoever its targets are."""
        return self.is_hostile and bool(
            self.effect == "harm" or self.area != "none" or self.save or self.push
        )

    def validate(self, prefix: str = "") -> None:
        check_notation(self.amount, f"{prefix}amount", most_dice=FEW_DICE if self.stays else None)
        if self.roll:
            check_notation(self.roll, f"{prefix}roll")
        if self.effect in ("condition", "label") and not one_line(self.condition):
            raise Invalid(f"{prefix}condition", "name the condition that this action gives.")
        if self.area != "none" and not self.size:
            raise Invalid(f"{prefix}size", f"give the size of the {self.area}.")
        if self.area == "none" and (self.stays or self.at):
            raise Invalid(f"{prefix}area", "choose a shape for an action that stays or is aimed at a point.")

    def fitted(self, ruleset: "Ruleset[Any, Any]", prefix: str = "") -> Self:
        self.validate(prefix)
        count = self.uses or int(self.recharge not in ("rest", "never"))
        return replace(self, save=checked_save(self, ruleset, prefix), uses=count)

    def check_uses(self, actor: Fighter[Any]) -> None:
        if uses.is_spent(actor, self):
            raise Invalid("", f"{self.name} has no uses left.")

    def checked(self, actor: Fighter[Any], options: Any) -> Self:
        self.check_uses(actor)
        if self.area in ("cone", "line") and not (self.at or self.targets):
            raise Invalid("at", f"aim the {self.area} at a point or at someone.")
        return self

    def aimed_at(self, target: Fighter[Any]) -> Self:
        return replace(self, targets=(target.id,))

    def unaimed(self) -> Self:
        return replace(self, targets=(), at=None)

    def match_on(self, kept: Sequence["Act"]) -> "Act | None":
        """The sheet's act of this name. Of several, the one that is the same in all else."""
        namesakes = [each for each in kept if pool_of(each.name, "") == pool_of(self.name, "")]
        bare = self.unaimed()
        return bare if bare in namesakes else next(iter(namesakes), None)

    def needs_leave(self, actor: Fighter[Any]) -> bool:
        return self.unaimed() not in actor.sheet.acts

    def meant_for(self, play: "Play[Any, Any]", actor: Fighter[Any]) -> list[Fighter[Any]]:
        if self.effect == "heal":
            return friends_of(play, actor)
        if self.is_hostile and (
            self.effect == "harm" or self.save or self.push or self._hinders(play, actor)
        ):
            return play.foes(actor)
        return [*friends_of(play, actor), *play.foes(actor)]

    def _hinders(self, play: "Play[Any, Any]", actor: Fighter[Any]) -> bool:
        """Whether the condition is anything but a boon. A label does not say, and most are meant for foes."""
        given = self.impact(play, actor).condition
        return not (given and (given.heal or any(each.value > 0 for each in given.modifiers)))

    def placed(self, play: "Play[Any, Any]", actor: Fighter[Any]) -> Area | None:
        """Where the area lies now. None without one, and where its targets are chosen by hand."""
        if self.area == "none" or (self.at is None and len(self.targets) > 1):
            return None
        aimed = play.find(self.targets[0]) if self.targets else actor
        point = self.at or (aimed.centre if aimed else None)
        size, limit = in_cells(play, self.size, self.unit), in_cells(play, self.range, self.unit)
        return areas.place(play, actor, self.area, size, point, limit) if point else None

    def reached(self, play: "Play[Any, Any]", actor: Fighter[Any]) -> list[Fighter[Any]]:
        """Those whom it would work on now."""
        named = list(filter(None, map(play.find, dict.fromkeys(self.targets))))
        placement = self.placed(play, actor)
        if placement is None:
            limit = in_cells(play, self.range, self.unit)
            chosen = named if self.targets or self.at else [actor]
            return [
                each
                for each in chosen
                if areas.is_within(play, actor, each, limit) and has_line(play, actor, each)
            ]
        # An area that spreads from the actor leaves the actor out, unless it heals.
        spreads = self.area in ("cone", "line") or not (self.at or self.targets)
        spared = actor.id if spreads and self.effect != "heal" else ""
        caught = [*areas.caught(play, placement), *[each for each in named if each.centre is None]]
        return [
            each
            for each in caught
            if each.id != spared and (self.effect == "heal" or play.ruleset.can_be_harmed(each))
        ]

    def way_first(self, play: "Play[Any, Any]", actor: Fighter[Any]) -> Way | None:
        target = play.find(self.targets[0]) if self.targets and self.area == "none" else None
        if target is None or not self.range:
            return None
        metres = in_metres(play, self.range, self.unit)
        return way_into_reach(play, actor, target, Shot(metres, advance=True, by_cells=True))

    @property
    def tied_to(self) -> str:
        """The condition of the actor's without which the act's area does not stay."""
        return ""

    def pay(self, play: "Play[Any, Any]", actor: Fighter[Any]) -> None:
        if self.uses:
            uses.set_left(play, actor, self, uses.left(actor, self) - 1)

    def resolve(self, play: "Play[Any, Any]", actor: Fighter[Any]) -> None:
        name = private(self.name, actor, otherwise="an action")
        targets, placement = self.reached(play, actor), self.placed(play, actor)
        if uses.is_spent(actor, self):
            play.report(actor, " has used up ", name, ".", result="aborted")
            return
        if not targets and not placement:
            whom = "nobody in range" if any(map(play.find, self.targets)) else "nobody left"
            play.report(actor, f" has {whom} to use ", name, " on.", result="aborted")
            return
        self.pay(play, actor)
        if self.roll and not passes(play, actor, self.roll, 0, self.need):
            play.report(actor, " tries ", name, " and fails.", result="failure")
            return
        impact = self.impact(play, actor)
        amount = roll_for(play, actor, impact)
        if self.area == "none" and not self.save:
            for target in play.of_interest(targets):
                words = apply_impact(play, target, impact, amount, actor.centre)
                whom_on = (" on ", target) if target.id != actor.id or self.is_hostile else ()
                play.report(actor, " uses ", name, *whom_on, *words, ".", result="success", target=target)
            return
        lasting = None
        if placement and self.stays:
            lasting = areas.leave_on_board(
                play, actor, placement, self.name, impact, self.stays, self.tied_to
            )
        # This card names nobody, so that it reads the same whoever is caught unseen.
        play.report(actor, " uses ", name, ".", result="success")
        for target in play.of_interest(targets):
            if lasting:
                areas.meets_first(play, target, lasting)
            reach(play, actor, target, impact, amount, placement.source if placement else None)

    def impact(self, play: "Play[Any, Any]", actor: Fighter[Any]) -> Impact:
        if self.effect == "condition" or self.effect == "label":
            return impact_of(self, play, actor, "none", self.amount, as_label=self.effect == "label")
        return impact_of(self, play, actor, self.effect, self.amount)


def passes(play: "Play[Any, Any]", actor: Fighter[Any], dice: str, ability: int, need: int) -> bool:
    terms = [actor.term("ability", ability), *play.modifiers(actor, "attack")]
    return meets(play, actor, dice, terms, actor.term("difficulty", need), secret=True)


def default_act(play: "Play[Any, Any]", actor: Fighter[Any]) -> Act | None:
    """The first act marked `by_default` that would reach one of the nearest foes and no friend."""
    acts: tuple[Act, ...] = actor.sheet.acts
    for act in acts:
        if (
            act.by_default
            and act.is_hostile
            and not uses.is_spent(actor, act)
            and (aimed := aimed_at_foes(play, actor, act, play.foes(actor)))
        ):
            return aimed
    return None


def aimed_at_foes(
    play: "Play[Any, Any]", actor: Fighter[Any], act: A, foes: Sequence[Fighter[Any]]
) -> A | None:
    """The act, aimed so that it would do something to one of the first foes and reach no friend."""
    for foe in foes[:3]:
        aimed = act.aimed_at(foe)
        # Whom it is aimed at must not give away anyone unseen.
        reached = [each for each in aimed.reached(play, actor) if not each.concealed]
        gains = [each for each in reached if act.effect == "harm" or not each.has(act.condition)]
        if gains and all(each.side != actor.side for each in reached):
            return aimed
    return None
