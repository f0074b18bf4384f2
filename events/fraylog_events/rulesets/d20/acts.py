"""Spells and all other named actions, with their slots and concentration."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, Literal, Self, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from ...dice.notation import parse
from ...rules import (
    ACTION,
    FREE,
    Act,
    Area,
    Blow,
    Condition,
    Cost,
    Expend,
    Impact,
    Invalid,
    Notation,
    Relieve,
    Way,
    about,
    condition_key,
    dice_and_adds,
    friends_of,
    in_reach,
    offering,
    shown_with,
)
from ...rules.areas import in_cells
from ...rules.attacks import Stage, routine_stages
from ...rules.conditions import defined, end_with_givers, give
from ...rules.fields import FEW_DICE, check_notation
from ...rules.impact import Rolled, reach
from ...rules.reach import Shot, way_into_reach
from ...rules.uses import Counter, is_spent
from . import blows
from .conditions import BOONS, CONCENTRATING
from .costs import A_REACTION, an_action
from .damage import SPELL, TEMPORARY
from .figures import (
    FOOT,
    LEGENDARY_ACTION,
    REACTION,
    TOKEN_SIZES,
    Bonus,
    CountedAt,
    D20Attack,
    D20Fighter,
    D20Play,
    DamageType,
    Largest,
    Text,
    Typed,
)

_Level: TypeAlias = Annotated[int, Meta(ge=0, le=9)]
_ANY_DISTANCE = 10**6


def slots_of(fighter: D20Fighter) -> Mapping[int, Counter]:
    """By level."""
    return _slots(fighter.sheet.slot_counts)


@lru_cache(maxsize=256)
def _slots(counts: tuple[int, ...]) -> Mapping[int, Counter]:
    return {level: Counter(f"level {level} slots", count) for level, count in enumerate(counts, 1) if count}


class D20Act(Act, frozen=True, kw_only=True, tag="act"):
    """Cast a spell, drink a potion or take any other named action."""

    aiming = Act.aiming | {"slot"}
    counting = Act.counting | {"level", "at_will"}

    unit: Annotated[
        Literal["m", "ft", "cells"],
        shown_with("area", "range", "push"),
        about("Of size, range and push.", advanced=True),
    ] = "ft"
    range: Annotated[float, Meta(ge=0, le=5280), about("In feet. Touch is 5, and 0 is any distance.")] = 0.0
    cost: Annotated[
        Literal["action", "bonus action", "reaction", "legendary action", "free"], about(title="Takes")
    ] = "action"
    level: Annotated[
        _Level | None, about("0 is a cantrip. Left empty, it is no spell.", title="Spell level")
    ] = None
    damage_type: Annotated[Typed, shown_with("effect")] = ""
    extra_damage: Annotated[Notation, shown_with("effect"), about("Of a second type.", advanced=True)] = ""
    extra_type: Annotated[DamageType | Literal[""], shown_with("extra_damage"), about(advanced=True)] = ""
    width: Annotated[
        float, Meta(ge=0, le=100), shown_with("area"), about("Of a line. 0 is one cell.", advanced=True)
    ] = 0.0
    largest: Largest = ""
    attack_roll: Annotated[Literal["none", "melee", "ranged"], about("Then its effect follows a hit.")] = (
        "none"
    )
    bonus: Annotated[
        Bonus | None,
        shown_with("attack_roll"),
        about("Left empty, the sheet's spell attack.", title="To hit", advanced=True),
    ] = None
    blows: Annotated[
        int,
        Meta(ge=1, le=12),
        shown_with("attack_roll", "attack"),
        about("Such as rays.", title="Attack rolls", advanced=True),
    ] = 1
    concentration: Annotated[bool, shown_with("condition", "stays", "level")] = False
    per_level: Annotated[
        str,
        Meta(max_length=12),
        shown_with("level"),
        about("Added to the amount for each level of a higher slot, such as 1d6.", advanced=True),
    ] = ""
    more_per_level: Annotated[
        bool,
        shown_with("level"),
        about(title="A higher slot adds a target or an attack roll for each level", advanced=True),
    ] = False
    at_will: Annotated[
        bool,
        shown_with("level"),
        about("Nor does a spell that has uses.", title="It takes no slot", advanced=True),
    ] = False
    adds_modifier: Annotated[
        bool,
        shown_with("effect"),
        about(title="Add the spell ability's modifier to the amount", advanced=True),
    ] = False
    temporary: Annotated[
        bool, shown_with("effect"), about(title="Its healing is temporary hit points", advanced=True)
    ] = False
    max_targets: Annotated[
        int, Meta(ge=0, le=100), about("0 is any number.", title="Most targets", advanced=True)
    ] = 0
    on_self: Annotated[
        bool, about("An area is then centred on the actor.", title="It is not aimed", advanced=True)
    ] = False
    spares_friends: Annotated[bool, shown_with("area"), about(advanced=True)] = False
    counted_at: CountedAt = ""
    attack: Annotated[
        str,
        Meta(max_length=80),
        offering("attacks"),
        about("It is a blow with one of the sheet's attacks.", advanced=True),
    ] = ""
    legendary_cost: Annotated[
        int,
        Meta(ge=1, le=10),
        shown_with("cost"),
        about("How many legendary actions it takes.", advanced=True),
    ] = 1
    ac_bonus: Annotated[
        int,
        Meta(ge=0, le=20),
        shown_with("cost"),
        about(
            "For a reaction: it is offered when this turns a hit into a miss.",
            title="Added to AC",
            advanced=True,
        ),
    ] = 0
    melee_only: Annotated[
        bool, shown_with("ac_bonus"), about(title="Only against attacks by hand", advanced=True)
    ] = False
    extra_action: Annotated[bool, about(title="It gives another action in this turn", advanced=True)] = False
    text: Text = ""
    slot: Annotated[
        _Level, shown_with("level"), about("0 is the lowest that is left.", title="Slot level", advanced=True)
    ] = 0

    @property
    def strikes(self) -> bool:
        return bool(self.attack) or self.attack_roll != "none"

    def takes_slot(self, actor: D20Fighter) -> bool:
        """A sheet that lists no slots at all leaves the counting to its player."""
        return bool(self.level and actor.sheet.slots) and not (self.uses or self.at_will)

    @property
    def is_hostile(self) -> bool:
        return self.strikes or (
            super().is_hostile and not (self.effect != "harm" and condition_key(self.condition) in BOONS)
        )

    @property
    def tied_to(self) -> str:
        return CONCENTRATING if self.concentration else ""

    def aimed_at(self, target: D20Fighter) -> Self:
        return self if self.on_self else super().aimed_at(target)

    def unaimed(self) -> Self:
        return replace(super().unaimed(), slot=0)

    @property
    def needs_a_fight(self) -> bool:
        return super().needs_a_fight or self.ac_bonus > 0

    def validate(self, prefix: str = "") -> None:
        super().validate(prefix)
        if self.strikes and self.area != "none":
            raise Invalid(f"{prefix}area", "an action with an attack roll has no area.")
        if self.ac_bonus and self.cost != REACTION:
            raise Invalid(f"{prefix}ac_bonus", "only a reaction can have this.")
        if self.on_self and (self.strikes or self.area in ("cone", "line")):
            raise Invalid(f"{prefix}on_self", "an attack, a cone or a line has to be aimed.")
        if self.extra_damage:
            check_notation(self.extra_damage, f"{prefix}extra_damage", most_dice=FEW_DICE)
        dice_and_adds(self.per_level, f"{prefix}per_level")
        if self.per_level or self.adds_modifier:
            Act.validate(replace(self, amount=self._amount(9 - (self.level or 9), -10)), prefix)

    def check_uses(self, actor: D20Fighter) -> None:
        super().check_uses(actor)
        if self.takes_slot(actor) and not self._slot_for(actor):
            level = f"{self.slot}" if self.slot > (self.level or 0) else f"{self.level} or higher"
            raise Invalid("", f"No spell slot of level {level} is left.")

    def is_ready(self, actor: D20Fighter) -> bool:
        return not is_spent(actor, self) and not (self.takes_slot(actor) and not self._slot_for(actor))

    def checked(self, actor: D20Fighter, options: Any) -> Self:
        act = replace(self, targets=(), at=None) if self.on_self else self
        if act.strikes and (not act.targets or actor.id in act.targets):
            raise Invalid("targets", "choose whom it attacks.")
        most = act.as_used_by(actor).max_targets
        if most and act.area == "none" and len(set(act.targets)) > most:
            raise Invalid("targets", f"choose at most {most}.")
        return Act.checked(act, actor, options)

    def as_used_by(self, actor: D20Fighter) -> Self:
        """With the slot that it takes, and with all that follows from that and from the sheet."""
        sheet, slot = actor.sheet, self._slot_for(actor) if self.takes_slot(actor) else 0
        higher = max(0, slot - (self.level or 0))
        more = higher * self.more_per_level
        usual_dc = 8 + sheet.spell_bonus if sheet.spell_dc is None else sheet.spell_dc
        return replace(
            self,
            slot=slot,
            amount=self._amount(higher, sheet.spell_modifier),
            blows=self.blows + more,
            max_targets=self.max_targets and self.max_targets + more,
            difficulty=usual_dc if self.difficulty is None else self.difficulty,
        )

    def cost_now(self, play: D20Play, actor: D20Fighter) -> Cost | None:
        if self.cost == ACTION:
            return an_action(play, actor)
        if self.cost == REACTION:
            return A_REACTION
        if self.cost == LEGENDARY_ACTION:
            return None if play.is_turn_of(actor) else Cost(LEGENDARY_ACTION, self.legendary_cost)
        return (FREE if self.cost == "free" else Cost(self.cost)) if play.is_turn_of(actor) else None

    def meant_for(self, play: D20Play, actor: D20Fighter) -> list[D20Fighter]:
        if self.on_self:
            return []
        if self.effect == "heal" or (self.condition and not self.is_hostile):
            return sorted(
                friends_of(play, actor), key=lambda each: not (each.out and play.ruleset.can_be_harmed(each))
            )
        return play.foes(actor) if self.strikes else super().meant_for(play, actor)

    def placed(self, play: D20Play, actor: D20Fighter) -> Area | None:
        """A circle round a large actor is measured from its edge."""
        area = super().placed(play, actor)
        if area and self.on_self and self.area == "circle" and actor.size > 1:
            return area._replace(size=area.size + actor.size / 2)
        if area and self.width and self.area == "line":
            return area._replace(width=in_cells(play, self.width, self.unit))
        return area

    def resolve(self, play: D20Play, actor: D20Fighter) -> None:
        earlier = len(play.reported)
        super().resolve(play, actor)
        if self.text and all(each.result != "aborted" for each in play.reported[earlier:]):
            play.report(actor, f", for the GM to apply: {self.text}", form="secret")

    def reached(self, play: D20Play, actor: D20Fighter) -> list[D20Fighter]:
        if self.strikes:
            shot = self._shot(play, actor, self._blow(actor))
            return [
                each for each in map(play.find, self.targets) if each and in_reach(play, actor, each, shot)
            ]
        found = super().reached(play, actor)
        return (
            [each for each in found if each.side != actor.side]
            if self.spares_friends and self.area != "none"
            else found
        )

    def way_first(self, play: D20Play, actor: D20Fighter) -> Way | None:
        if not self.strikes:
            return super().way_first(play, actor)
        return way_into_reach(
            play, actor, play.fighter(self.targets[0]), self._shot(play, actor, self._blow(actor))
        )

    def impact(self, play: D20Play, actor: D20Fighter) -> Impact:
        impact = super().impact(play, actor)
        condition = impact.condition and self._kept_up(replace(impact.condition, counted_at=self.counted_at))
        if condition and condition.cannot_move and not condition.save:
            # This is the DC for getting free of it.
            condition = replace(condition, difficulty=self.difficulty)
        kind = TEMPORARY if self.temporary and self.effect == "heal" else self.damage_type
        if self.extra_damage and self.effect == "harm":
            impact = replace(impact, extra_amount=self.extra_damage, extra_kind=self.extra_type)
        largest = TOKEN_SIZES.get(self.largest, 0)
        return replace(
            impact, condition=condition, kind=kind, is_spell=self.level is not None, largest=largest
        )

    def pay(self, play: D20Play, actor: D20Fighter) -> None:
        super().pay(play, actor)
        if self.slot:
            slots_of(actor)[self.slot].spend(play, actor)
        if self.extra_action:
            play.apply(Expend(actor.id, ACTION, -1))
        if self.concentration:
            mark = defined(
                play, Condition(CONCENTRATING, max(self.rounds, self.stays) or None, giver=actor.id)
            )
            give(play, actor, self._kept_up(mark))

    def stages(self, play: D20Play, actor: D20Fighter) -> list[Stage]:
        act = self.as_used_by(actor)
        if act.strikes:
            attacks = [act._blow(actor)] * act.blows
            stages = routine_stages(play, act._strike, act._shot, attacks, act.targets)
            if act.targets[0] not in [each.id for each in act.reached(play, actor)]:
                return stages[:1]
            stages.insert(0, Stage(act.pay, (actor.id,)))
        else:
            stages = [Stage(act.resolve)]
        if (
            act.concentration
            and actor.has(CONCENTRATING)
            and (act.reached(play, actor) or act.placed(play, actor))
        ):
            stages.insert(0, Stage(_stop_concentrating, (actor.id,)))
        return stages

    def _slot_for(self, actor: D20Fighter) -> int:
        least = self.level or 0
        left = [level for level, slots in slots_of(actor).items() if level >= least and slots.left(actor)]
        return (self.slot if self.slot in left else 0) if self.slot > least else min(left, default=0)

    def _amount(self, levels: int, modifier: int) -> str:
        if not (self.adds_modifier or (levels and self.per_level)):
            return self.amount
        dice, sides, adds = dice_and_adds(self.per_level)
        adds = adds * levels + modifier * self.adds_modifier
        more = f"+{dice * levels}d{sides}" if dice and levels else ""
        return f"({parse(self.amount).notation}){more}{f'{adds:+}' if adds else ''}"

    def _kept_up(self, condition: Condition) -> Condition:
        return (
            replace(condition, ends_with_giver=True, tied_to=CONCENTRATING)
            if self.concentration
            else condition
        )

    def _blow(self, actor: D20Fighter) -> D20Attack:
        sheet = actor.sheet
        if self.attack:
            named = next((each for each in sheet.attacks if each.name == self.attack), None)
            return blows.attack_or_fists(actor, named)
        usual = sheet.spell_bonus if sheet.spell_attack is None else sheet.spell_attack
        feet, is_ranged = (
            round(self.range * (1 if self.unit == "ft" else 5 if self.unit == "cells" else 1 / FOOT)),
            self.attack_roll == "ranged",
        )
        return D20Attack(
            name=self.name,
            bonus=usual if self.bonus is None else self.bonus,
            damage=self.amount if self.effect == "harm" else "0",
            damage_type=self.damage_type,
            extra_damage=self.extra_damage if self.effect == "harm" else "",
            extra_type=self.extra_type,
            range=(feet or _ANY_DISTANCE) if is_ranged else 0,
            reach=feet or 5,
            text=self.text,
        )

    def _shot(self, play: D20Play, actor: D20Fighter, attack: Any) -> Shot | None:
        return blows.shot_of(attack, advance=True)

    def _strike(self, play: D20Play, actor: D20Fighter, blow: Blow) -> None:
        source = SPELL if self.level is not None and not self.attack else ""
        hits = blows.strike(play, actor, blow.target, blow.attack, source=source)
        if hits and (self.condition or self.push) and not (target := play.current(blow.target)).out:
            reach(play, actor, target, replace(self.impact(play, actor), effect="none"), Rolled())


def _stop_concentrating(play: D20Play, actor: D20Fighter) -> None:
    play.apply(Relieve(actor.id, CONCENTRATING))
    play.report(actor, " lets go of the last spell.")
    play.catch_up()
    end_with_givers(play)
