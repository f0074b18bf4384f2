"""Exact odds of a feat, from running its own rule over every way in which the dice can fall."""

from .feat import Odds, feat_odds

__all__ = ["Odds", "feat_odds"]
