from fraylog_events.dice import Sum
from fraylog_events.rules import Aimed, Fighter, Harm, Play, Term, Wound, private, total

from .sheet import WEAPONS, Duellist, Options


class Attack(Aimed, frozen=True, kw_only=True):
    """Strike at one opponent."""

    def resolve(self, play: Play[Duellist, Options], actor: Fighter[Duellist]) -> None:
        target = play.fighter(self.target)
        attack = [actor.term("skill", actor.sheet.skill), *play.modifiers(actor, "attack")]
        defence = [Term("base", play.options.base_defence), target.term("skill", target.sheet.skill)]
        need = total(defence) - total(attack)
        rolled = play.roll(Sum(2, 6), actor, "attack", target, matters=lambda roll: roll >= need)
        verdict = "hit" if rolled >= need else "miss"
        play.check("attack", attack, defence, total=rolled + total(attack), verdict=verdict)
        if rolled < need:
            play.report(actor, " misses ", target, ".", result="miss", target=target)
            return
        # The size of the die would give the weapon away.
        damage = play.roll(Sum(1, WEAPONS[actor.sheet.weapon]), actor, "damage", target, secret=True)
        play.check("damage", total=damage)
        play.apply(Harm(target.id, Wound(damage)))
        weapon = private(f" with {actor.sheet.weapon}", actor)
        play.report(actor, " hits ", target, weapon, ".", result="hit", target=target)
