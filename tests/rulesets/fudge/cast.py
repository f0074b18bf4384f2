"""Short ways to stage a Fudge blow."""

from tests.support.fights import Fray

EVEN = [0, 0]
BEST_TEST = [1, 1, 1, 1]
# No Death Test short of Critical can fail, and no Consciousness Test under five wound points.
TOUGH = {"damage_capacity": "Legendary", "stamina": "Legendary"}


def armed(skill, *, sharp=False, length=0, name="club", **sheet):
    return {"weapons": [{"name": name, "skill": skill, "sharp": sharp, "length": length}], **sheet}


def duel(one, other, options=None):
    fight = Fray("fudge", options)
    ids = fight.add("One", "left", **one), fight.add("Other", "right", **other)
    fight.start()
    return fight, *ids


def stats(**sheet):
    fight = Fray("fudge")
    return fight.stats(fight.add("One", "left", **sheet))


def strike(fight, actor, target, attack=EVEN, defence=EVEN, **feat):
    """One attack, outside the order. `defence` holds all the target's faces."""
    return fight.perform(actor, "attack", {actor: attack, target: defence}, target=target, **feat)[0]


def totals(outcome):
    return {check.name: check.total for check in outcome.checks}


def wound(fight, id, *amounts):
    fight.do("set_wounds", combatant=id, wounds=[{"amount": amount} for amount in amounts])


def play_round(fight, dice=None):
    fight.roll_initiative()
    return fight.resolve(dice, all=True)
