"""Tunnels & Trolls, fought one against one with Defense Scores."""

from .ruleset import TunnelsAndTrolls

RULESET = TunnelsAndTrolls()
