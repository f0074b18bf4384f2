"""The fighters of Totte's examples, and short ways to stage a blow."""

from fraylog_events.rules import total
from fraylog_events.rulesets.totte.chain import SHIFT
from tests.support.fights import Fray

PITCHFORK = {"name": "pitchfork", "melee": 3, "formation": 3, "wound": 2}
BERT = {
    "strength": 5,
    "dexterity": 5,
    "melee": 4,
    "formation": 2,
    "weapon": "battle axe",
    "armor": ["haubergeon", "open helm"],
}
HANS = {"strength": 4, "dexterity": 4, "melee": 2, "formation": 1, "weapon": PITCHFORK, "bonus": 1}

# One d8 that shifts nothing, and a chain that misses from any score in these tests.
FLAT = [4]
FUMBLE = [1] * 30 + [4]


def up(shift):
    return [8] * shift + [4]


def duel(one, other, options=None):
    fight = Fray("totte", options)
    ids = fight.add("One", "left", **one), fight.add("Other", "right", **other)
    fight.start()
    return fight, *ids


def stats(options=None, **sheet):
    fight = Fray("totte", options)
    return fight.stats(fight.add("One", "left", **sheet))


def play_round(fight, dice=None):
    """Resolves a round in order of joining, and returns each combatant's first outcome."""
    standing = [id for id, each in fight.fight.combatants.items() if not each.out]
    fight.roll_initiative({id: [place] for place, id in enumerate(standing, start=1)})
    return {outcome.actor: outcome for outcome in reversed(fight.resolve(dice, all=True))}


def blow(fight, actor, target, faces, **feat):
    """A round in which `actor` attacks."""
    fight.attack(actor, target, **feat)
    return play_round(fight, {actor: faces})[actor]


def sums(check):
    """Ability and difficulty, before the dice."""
    return total([term for term in check.terms if term.label != SHIFT]), total(check.against)


def score(check):
    ability, difficulty = sums(check)
    return ability - difficulty


def term(check, label):
    return sum(each.value for each in check.terms if each.label == label)


def mark(fight, id, condition):
    fight.do("add_condition", combatant=id, condition={"name": condition})
