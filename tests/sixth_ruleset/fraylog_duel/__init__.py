from .ruleset import Duel

RULESET = Duel()
