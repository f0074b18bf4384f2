"""Basic Roleplaying, with the Pandaria rules for armour, encumbrance, fatigue and movement."""

from .ruleset import BasicRoleplaying

RULESET = BasicRoleplaying()
