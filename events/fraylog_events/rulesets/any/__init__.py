"""A table for any game, with no rules but those that the GM types."""

from .ruleset import AnyGame

RULESET = AnyGame()
