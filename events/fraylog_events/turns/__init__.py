"""Turn models: the ways in which a round can run. A ruleset chooses one by name."""

from ..model.state import Fight
from .base import Outlook, Replay, TurnModel
from .declared import DeclaredRound
from .sequential import SequentialRound

__all__ = ["TURN_MODELS", "Outlook", "Replay", "TurnModel", "turn_model"]

TURN_MODELS: dict[str, TurnModel] = {"declared": DeclaredRound(), "sequential": SequentialRound()}


def turn_model(fight: Fight) -> TurnModel:
    return TURN_MODELS[fight.turn_model]
