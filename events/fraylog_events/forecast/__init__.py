"""How a fight is likely to end, from playing it out many times on default feats and random dice."""

from .playing import MAX_FIGHTS, MAX_ROUNDS, chunk_size, play_fights
from .tally import Figure, Forecast, Tally, summarise

__all__ = [
    "MAX_FIGHTS",
    "MAX_ROUNDS",
    "Figure",
    "Forecast",
    "Tally",
    "chunk_size",
    "play_fights",
    "summarise",
]
