"""An attack against a defence, and the damage of a hit."""

from collections.abc import Callable, Hashable

from ...rules import Blow, Term, dice_and_adds, private, total, with_article
from . import defence, wounds
from .dice import OPPOSED
from .ladder import POOR, rung, word
from .sheet import FudgeFighter, FudgePlay, Weapon, trait
from .weapons import UNARMED, Armed


class Attack(Armed, frozen=True, kw_only=True):
    """Beat an opponent's defence with a result of at least Poor. The margin adds to the damage."""

    def strike(self, play: FudgePlay, actor: FudgeFighter, blow: Blow) -> None:
        target, weapon = blow.target, self.weapon_on(actor.sheet, blow.attack)
        means = private(f" with {with_article(weapon.name) if weapon else 'bare hands'}", actor)
        skill = (
            trait(actor, weapon.name, weapon.skill) if weapon else trait(actor, UNARMED, actor.sheet.unarmed)
        )
        attack = _roll(
            play, actor, target, "attack", [skill, *blow.bonus(actor)], lambda result: max(result, POOR - 1)
        )
        if attack < POOR:
            play.report(actor, " swings wide of ", target, means, ".", result="miss", target=target)
            return
        defended = _defend(play, target, actor, attack)
        if defended is not None and attack <= defended:
            play.report(
                actor, " attacks ", target, means, " but is fended off.", result="miss", target=target
            )
            return
        damage = _damage(play, actor, blow, weapon, attack, POOR if defended is None else max(defended, POOR))
        effect = private(f": {wounds.inflict(play, target, damage)}", target)
        play.report(actor, " hits ", target, means, effect, ".", result="hit", target=target)


def _roll(
    play: FudgePlay,
    fighter: FudgeFighter,
    opponent: FudgeFighter,
    check: str,
    skill: list[Term],
    stakes: Callable[[int], Hashable],
) -> int:
    """`stakes` maps a result to all that follows from it. If that is the same for any dice, none are rolled."""
    terms = skill.copy()
    if penalty := wounds.penalty(fighter, play.options):
        terms.append(fighter.term("wounds", -penalty))
    terms += play.modifiers(fighter, check)
    result = total(terms)
    if stakes(result - OPPOSED.count) == stakes(result + OPPOSED.count):
        play.check(check, terms)
        return result
    result += play.roll(OPPOSED, fighter, check, opponent)
    play.check(check, terms, total=word(result))
    return result


def _defend(play: FudgePlay, target: FudgeFighter, attacker: FudgeFighter, attack: int) -> int | None:
    skill = defence.skill(play, target)
    if skill is None:
        return None
    defence.set_spent(play, target, True)
    return _roll(
        play,
        target,
        attacker,
        "defence",
        [skill],
        lambda result: None if result >= attack else max(result, POOR),
    )


def _damage(
    play: FudgePlay,
    actor: FudgeFighter,
    blow: Blow,
    weapon: Weapon | None,
    attack: int,
    beaten: int,
) -> int:
    """The margin shows as its two ends, since each is as secret as its own fighter's sheet."""
    terms = [actor.term(f"{word(attack)} attack", attack), trait(actor, "Strength", actor.sheet.strength)]
    if weapon is None:
        terms.append(actor.term(UNARMED, -1))
    elif weapon.sharp:
        terms.append(actor.term("sharp", 1))
    if blow.attack and blow.attack.damage:
        terms.append(actor.term(blow.attack.name, dice_and_adds(blow.attack.damage).adds))
    terms += play.modifiers(actor, "damage")
    target = blow.target
    against = [target.term(f"{word(beaten)} to beat", beaten)]
    armor = target.sheet.worn
    if armor.modifier and attack <= rung(armor.dl):
        against.append(target.term(armor.name, -armor.modifier))
    against.append(target.term("natural armor", target.sheet.natural_armour))
    damage = total(terms) - total(against)
    play.check("damage", terms, against, total=damage)
    return damage
