"""A variant of Fudge, by White Crow."""

from .ruleset import Fudge

RULESET = Fudge()
