"""Totte, by Richard Lemmens."""

from .ruleset import Totte

RULESET = Totte()
