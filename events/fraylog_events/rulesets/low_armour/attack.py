"""Attacks, crits and saves; parrying and dodging; improvised Hit Rolls."""

from typing import Annotated, Literal, NamedTuple, Self

from msgspec import Meta

from ...dice import Sum
from ...rules import (
    Blow,
    Feat,
    Harm,
    Invalid,
    Save,
    Strike,
    Term,
    Wound,
    about,
    private,
    roll_amount,
    total,
    with_article,
)
from .armour import is_statue, protection_of
from .hit_roll import Adjustment, Dice, Edge, Hit, dice_of, hit_roll
from .sheet import LowArmourFighter, LowArmourOptions, LowArmourPlay, LowArmourSheet
from .tables import Name

_D6 = Sum(1, 6)
_BEST_PARRY = 18
# The slot that counts the melee attacks on someone who parries.
_MELEE_ATTACKS = "melee attacks"


class Parry(Feat, frozen=True, kw_only=True):
    """Give up your attack. Against the first melee attack on you, your Hit Roll is your AC if it is higher."""

    def checked(self, actor: LowArmourFighter, options: LowArmourOptions) -> Self:
        if not options.parry:
            raise Invalid("type", "the GM does not allow parrying in this fight.")
        return self

    def resolve(self, play: LowArmourPlay, actor: LowArmourFighter) -> None:
        play.report(actor, " spends the round on guard, ready to parry.")


class Dodge(Feat, frozen=True, kw_only=True):
    """Give up your attack. All attacks on you this round have disadvantage."""

    def checked(self, actor: LowArmourFighter, options: LowArmourOptions) -> Self:
        if not options.dodge:
            raise Invalid("type", "the GM does not allow dodging in this fight.")
        return self

    def resolve(self, play: LowArmourPlay, actor: LowArmourFighter) -> None:
        play.report(actor, " ducks and weaves.")


class _Damage(NamedTuple):
    """The damage as an ordinary roll and as a crit; None where it is a miss, or no crit."""

    ordinary: int | None
    crit: int | None


class Attack(Strike, frozen=True, kw_only=True):
    """Make a Hit Roll against AC. The margin is the damage, and triples are a crit."""

    mode: Annotated[Literal["hand", "missile"], about("A missile cannot be parried.")] = "hand"
    roll: Dice = "usual"
    edge: Edge = "none"
    adjustment: Adjustment = 0

    def sets_routine_aside(self) -> bool:
        return self.mode == "missile"

    def shoots_own_weapon(self, sheet: LowArmourSheet) -> bool:
        return self.mode == "missile"

    def strike(self, play: LowArmourPlay, actor: LowArmourFighter, blow: Blow) -> None:
        options, target, attack = play.options, blow.target, blow.attack
        terms = _adjustments(play, actor, self.adjustment) + blow.bonus(actor)
        against = [target.term(*part) for part in protection_of(target.sheet, options).parts]
        against += play.modifiers(target, "ac")
        bonus, ac = total(terms), total(against)
        shot = attack.range if attack else self.mode == "missile"
        parries = not shot and _parries(play, target)
        dice = attack.damage if attack and not is_statue(target.sheet) else ""

        def damage(hit: Hit, ac: int) -> _Damage:
            return _damage(hit.total + bonus - ac, hit.triples, target, options, rolled=bool(dice))

        dodges = options.dodge and target.can_act and isinstance(target.feat, Dodge)
        hit = hit_roll(
            play,
            actor,
            "attack",
            target,
            lambda hit: hit if parries and hit.total + bonus >= ac else damage(hit, ac),
            self.roll,
            self.edge,
            hindered=dodges,
        )
        landed = damage(hit, ac)
        verdict = "crit" if landed.crit is not None else "miss" if landed.ordinary is None else "hit"
        play.check("Hit Roll", terms, against, total=hit.total + bonus, verdict=verdict)

        miss = " cannot catch " if dodges else " misses "
        if parries and damage(hit, max(ac, _BEST_PARRY)) != landed:
            parry = hit_roll(play, target, "parry", actor, lambda parry: damage(hit, max(ac, parry.total)))
            landed, miss = damage(hit, max(ac, parry.total)), " is parried by "
            turned = "parried" if landed == (None, None) else "not stopped"
            play.check(
                "parry", (), [actor.term("Hit Roll", hit.total + bonus)], total=parry.total, verdict=turned
            )
        if landed.crit is not None and _saves(play, target, actor, landed):
            landed, miss = _Damage(landed.ordinary, None), " lands a wicked blow that glances off "
        dealt = landed.ordinary if landed.crit is None else landed.crit
        if dice and dealt:
            dealt *= max(options.least_damage, roll_amount(play, actor, dice, "damage", attack.name))
        _report(play, actor, blow, dealt, miss, crit=landed.crit is not None)


class Improvise(Feat, frozen=True, kw_only=True):
    """Try something that the rules do not list, with a Hit Roll against the GM's number."""

    name: Annotated[Name, about('Such as "to kick the door in".', title="What is tried")] = (
        "something unusual"
    )
    difficulty: Annotated[int, Meta(ge=1, le=30), about("The least that the roll must come to.")] = 11
    roll: Dice = "usual"
    edge: Edge = "none"
    adjustment: Adjustment = 0

    def resolve(self, play: LowArmourPlay, actor: LowArmourFighter) -> None:
        terms = _adjustments(play, actor, self.adjustment)
        least = self.difficulty - total(terms)
        totals = [hit.total for hit in dice_of(actor, self.roll, self.edge).chances()]
        rolled, shown = min(totals), ""
        if rolled < least <= max(totals):
            rolled = hit_roll(
                play, actor, "check", None, lambda hit: hit.total >= least, self.roll, self.edge
            ).total
            shown = str(rolled + total(terms))
        result: Literal["success", "failure"] = "success" if rolled >= least else "failure"
        play.check(
            "Hit Roll", terms, [actor.term("difficulty", self.difficulty)], total=shown, verdict=result
        )
        name = private(self.name, actor, otherwise="something")
        play.report(
            actor, " tries ", name, " and succeeds." if rolled >= least else " and fails.", result=result
        )


def makes_save(play: LowArmourPlay, fighter: LowArmourFighter, save: Save) -> bool:
    terms, need = play.modifiers(fighter, "save"), save.term("difficulty", save.difficulty_or(11))
    least = need.value - total(terms)
    rolled = hit_roll(play, fighter, save.purpose, None, lambda hit: hit.total >= least).total
    verdict = "success" if rolled >= least else "failure"
    play.check(save.purpose, terms, [need], total=rolled + total(terms), verdict=verdict)
    return rolled >= least


def _adjustments(play: LowArmourPlay, actor: LowArmourFighter, adjustment: int) -> list[Term]:
    return [actor.term("adjustment", adjustment), *play.modifiers(actor, "attack")]


def _parries(play: LowArmourPlay, target: LowArmourFighter) -> bool:
    """Counts a melee attack on the target, of which only the round's first can be parried."""
    on_guard = play.options.parry and target.can_act and isinstance(target.feat, Parry)
    return on_guard and play.tally(target, _MELEE_ATTACKS) == 1


def _damage(
    margin: int, triples: bool, target: LowArmourFighter, options: LowArmourOptions, *, rolled: bool
) -> _Damage:
    """Where damage is `rolled`, this is what the dice are multiplied by."""
    if is_statue(target.sheet):
        ordinary = crit = 1
    elif rolled:
        ordinary, crit = 1, options.crit_multiplier
    else:
        ordinary, crit = max(options.least_damage, margin), options.crit_multiplier * max(1, margin)
    is_crit = triples and (margin >= 0 or options.crits_always_hit)
    return _Damage(ordinary if margin >= 0 else None, max(crit, ordinary) if is_crit else None)


def _saves(play: LowArmourPlay, target: LowArmourFighter, attacker: LowArmourFighter, blow: _Damage) -> bool:
    """Every crit gets one check, dice or no dice: its absence would tell what a secret target wears."""
    protection = protection_of(target.sheet, play.options)
    most = protection.crit_save
    saved = any(
        play.roll(_D6, target, "save", attacker, secret=True, matters=lambda face: face <= most) <= most
        for _ in range(0 if blow.crit == blow.ordinary else protection.save_rolls)
    )
    verdict = "saved" if saved else "the crit stands"
    play.check("save against the crit", [target.term("chance in 6", most)], verdict=verdict)
    return saved


def _report(
    play: LowArmourPlay, actor: LowArmourFighter, blow: Blow, damage: int | None, miss: str, *, crit: bool
) -> None:
    target = blow.target
    means = private(f" with {with_article(blow.attack.name)}" if blow.attack else "", actor)
    if damage is None:
        play.report(actor, miss, target, means, ".", result="miss", target=target)
        return
    if damage:
        play.apply(Harm(target.id, Wound(min(damage, 100_000))))
    jarred = ", and the weapon may break on the stone" if is_statue(target.sheet) else ""
    verb = " lands a critical hit on " if crit else " hits "
    play.report(
        actor,
        verb,
        target,
        means,
        private(f" for {damage} damage{jarred}", target),
        ".",
        result="hit",
        target=target,
    )
