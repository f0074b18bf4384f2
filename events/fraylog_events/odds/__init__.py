"""What a feat would do, as far as an audience can tell: whom it aims at, and its exact odds."""

from .aim import Aim, aim_feat
from .feat import Odds, feat_odds
from .offers import OfferView, show_buttons, show_offers, show_usable
from .way import show_way

__all__ = [
    "Aim",
    "Odds",
    "OfferView",
    "aim_feat",
    "feat_odds",
    "show_buttons",
    "show_offers",
    "show_usable",
    "show_way",
]
