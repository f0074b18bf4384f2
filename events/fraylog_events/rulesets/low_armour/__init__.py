"""Low armour: 3d6 against ascending AC."""

from .ruleset import LowArmour

RULESET = LowArmour()
