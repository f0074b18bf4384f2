"""A round that is ready to resolve."""

from tests.support.fights import Fray


def duel(attacker=None, defender=None, options=None, defence="wait", **feat):
    """The attacker's side acts first. The defender has 30 hp."""
    fight = Fray("low-armour", options)
    one, other = fight.add("One", "a", **attacker or {}), fight.add("Other", "b", hp=30, **defender or {})
    fight.start()
    fight.attack(one, other, **feat)
    fight.declare(other, defence)
    fight.roll_initiative({one: [6], other: [1]})
    return fight, one, other


def damage(faces, answer=(), **setting):
    """What one attack deals, given the attacker's faces and the defender's."""
    fight, one, other = duel(**setting)
    (blow,) = fight.resolve({one: faces, other: answer})
    assert sum(len(roll.faces) for check in blow.checks for roll in check.rolls) == len(faces) + len(answer)
    return 30 - fight.stats(other)["hp"]
