"""Fifth-edition combat, after the System Reference Document 5.1."""

from .ruleset import D20

RULESET = D20()
