"""Sheets, and a round that is ready to resolve."""

from tests.support.fights import Fray

SWORDSMAN = {"weapon": "broadsword", "attack": 60}
# Faces of the d100 against a skill of 60.
CRITICAL, SPECIAL, SUCCESS, FAILURE = 3, 12, 60, 61


def stats_of(options=None, **sheet):
    fight = Fray("brp", options)
    return fight.stats(fight.add("Someone", "a", **sheet))


def alone(options=None, **sheet):
    fight = Fray("brp", options)
    id = fight.add("Someone", "a", **sheet)
    fight.start()
    return fight, id


def duel(attacker=None, defender=None, options=None, **feat):
    """The attacker acts first. The defender has 40 HP, and by default neither parries nor dodges."""
    fight = Fray("brp", options)
    one = fight.add("One", "a", **SWORDSMAN | {"dex": 18} | (attacker or {}))
    other = fight.add("Other", "b", **{"con": 67, "defence": "neither"} | (defender or {}))
    fight.start()
    fight.attack(one, other, **feat)
    fight.roll_initiative()
    return fight, one, other


def damage(faces, answer=(), **setting):
    """What one attack deals, given the attacker's faces and the defender's."""
    fight, one, other = duel(**setting)
    blow = fight.resolve({one: faces, other: answer})[0]
    assert sum(len(roll.faces) for check in blow.checks for roll in check.rolls) == len(faces) + len(answer)
    return 40 - fight.stats(other)["hp"]


def skill_in(check):
    return sum(term.value for term in check.against)


def play_round(fight, dice=None):
    fight.roll_initiative()
    return fight.resolve(dice, all=True)
