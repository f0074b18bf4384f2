"""A simple attack: one roll to hit, perhaps a defence, and damage."""

from typing import Any, Literal

from ...dice.notation import parse, with_dice_doubled
from ...rules import Blow, Strike, Term, Wound, private, total
from ...rules.areas import in_metres
from ...rules.health import MAX_AMOUNT, wound_within
from ...rules.reach import Shot
from .checks import LOW, passes
from .options import Options
from .sheet import AnyFighter, AnyPlay, SimpleAttack

_Verdict = Literal["miss", "hit", "critical hit"]


class Attack(Strike, frozen=True, kw_only=True):
    """Strike or shoot."""

    def shot_of(self, play: AnyPlay, actor: AnyFighter, attack: Any) -> Shot | None:
        if not (attack and attack.range):
            return None
        return Shot(in_metres(play, attack.range, attack.unit), advance=self.advance)

    def strike(self, play: AnyPlay, actor: AnyFighter, blow: Blow) -> None:
        options, target, attack = play.options, blow.target, blow.attack or unarmed(play.options)
        weapon = private(f" with {attack.name}", actor)
        verdict = "hit" if options.hits == "always" else _roll_to_hit(play, actor, target, attack)
        if verdict == "miss":
            play.report(actor, " misses ", target, weapon, ".", result="miss", target=target)
        elif _defends(play, target):
            words = " is on target", weapon, ", but ", target, " avoids it."
            play.report(actor, *words, result="miss", target=target)
        else:
            amount = _roll_damage(play, actor, target, attack, is_critical=verdict == "critical hit")
            verb = " hits " if verdict == "hit" else " critically hits "
            told = private(f": {hurt(play, target, amount)}", target)
            play.report(actor, verb, target, weapon, told, ".", result="hit", target=target)


def unarmed(options: Options) -> SimpleAttack:
    return SimpleAttack(name="bare hands", bonus=options.unarmed_bonus, damage=options.unarmed_damage)


def hurt(play: AnyPlay, target: AnyFighter, amount: int) -> str:
    """Returns words for the harm."""
    target = play.current(target)
    left = target.sheet.hp - play.options.lowest_hp - target.damage
    if amount and left > 0:
        wound_within(play, target, Wound(amount), left)
    return f"{amount} damage"


def _roll_to_hit(play: AnyPlay, actor: AnyFighter, target: AnyFighter, attack: SimpleAttack) -> _Verdict:
    options, dice = play.options, parse(play.options.attack_roll)
    own = [actor.term(attack.name, attack.bonus), *play.modifiers(actor, "attack")]
    guard, is_under = play.modifiers(target, "defence"), options.hits == "roll under"
    if is_under:
        terms = []
        against = own + [Term(f"target {each.label}", -each.value, each.owner) for each in guard]
    elif options.hits == "ascending AC":
        terms, against = own, [target.term("AC", target.sheet.ac), *guard]
    else:
        terms = own
        against = [actor.term("THAC0", actor.sheet.thac0), target.term("AC", -target.sheet.ac), *guard]
    need, (least, most) = total(against) - total(terms), dice.span

    def meets_need(rolled: int) -> bool:
        return rolled <= need if is_under else rolled >= need

    def verdict_of(rolled: int) -> _Verdict:
        from_best, from_worst = (
            (rolled - least, most - rolled) if is_under else (most - rolled, rolled - least)
        )
        if from_best >= options.sure and (from_worst < options.sure or not meets_need(rolled)):
            return "miss"
        return "critical hit" if from_best < options.criticals else "hit"

    rolled = play.roll(dice, actor, LOW * is_under + "attack", target, matters=verdict_of, name="attack")
    verdict = verdict_of(rolled)
    play.check("attack", terms, against, total=rolled + total(terms), verdict=verdict)
    return verdict


def _defends(play: AnyPlay, target: AnyFighter) -> bool:
    name = play.options.defence
    return bool(name) and not target.defenceless and passes(play, target, name, name, [], None)


def _roll_damage(
    play: AnyPlay, actor: AnyFighter, target: AnyFighter, attack: SimpleAttack, *, is_critical: bool
) -> int:
    text, deals = attack.damage or "0", play.options.critical_deals if is_critical else ""
    dice = with_dice_doubled(text) if deals == "double dice" else parse(text)
    rolled = dice.span[1] if deals == "most damage" else play.roll(dice, actor, "damage", secret=True)
    terms = [
        actor.term("damage", rolled),
        *[actor.term("doubled", rolled)] * (deals == "double damage"),
        target.term("soaked", -target.sheet.armour - target.sheet.natural_armour),
    ]
    amount = min(max(0, total(terms)), MAX_AMOUNT)
    play.check("damage", terms, total=amount)
    return amount
