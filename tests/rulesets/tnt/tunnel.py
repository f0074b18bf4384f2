"""The sample fight's warrior, and a round that is ready to resolve."""

from tests.support.fights import Fray

ASTERUS = {
    "str": 18,
    "dex": 12,
    "lk": 10,
    "spd": 13,
    "con": 15,
    "warrior": True,
    "weapons": ["broadsword"],
    "armor": 6,
}


def tunnel(**options):
    """A fight in order of plain SPD."""
    return Fray("tnt", {"initiative": "spd", **options})


def duel(attacker, defender, options=None, type="attack", **feat):
    """The attacker acts first, and the defender waits."""
    fight = Fray("tnt", options)
    one, other = fight.add("One", "a", **attacker), fight.add("Other", "b", **defender)
    fight.start()
    fight.declare(one, type, target=other, **feat)
    fight.roll_initiative({one: [6, 6, 6, 5], other: [1, 2]})
    return fight, one, other


def defense_met(outcome):
    return sum(term.value for term in outcome.checks[-1].against)
