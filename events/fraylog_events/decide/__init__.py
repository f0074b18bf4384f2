"""Applies the rules: turns a fight command into events, or refuses it.

A new command is a class in `model/commands.py`, a function in the module for its subject, and a row here.
Players may send it only once `authorise.py` says so.
"""

from collections.abc import Callable
from typing import Any

from ..draft import Dice, Draft, Mint
from ..model import commands as c
from ..turns.declared import declarations, rounds
from . import board, overrides, roster

__all__ = ["Dice", "Draft", "Mint", "decide"]


def decide(draft: Draft, command: c.FightCommand) -> None:
    """Adds the command's events to `draft`. Raises Rejected, after which the draft is to be thrown away."""
    _DECIDE[type(command)](draft, command)
    if draft.fight.phase == "resolve" and type(command) is not c.Move:
        rounds.settle(draft)


def _batch(draft: Draft, command: c.Batch) -> None:
    for each in command.commands:
        _DECIDE[type(each)](draft, each)


_DECIDE: dict[type[c.FightCommand], Callable[[Draft, Any], None]] = {
    c.AddCombatant: roster.add,
    c.UpdateCombatant: roster.update,
    c.Duplicate: roster.duplicate,
    c.RemoveCombatant: roster.remove,
    c.SetOptions: roster.set_options,
    c.Move: board.move,
    c.Face: board.face,
    c.SetBoard: board.set_board,
    c.PaintFog: board.paint_fog,
    c.Draw: board.draw,
    c.Erase: board.erase,
    c.Declare: declarations.declare,
    c.Withdraw: declarations.withdraw,
    c.DeclareDefaults: declarations.declare_defaults,
    c.RequestFeat: declarations.request,
    c.AnswerRequest: declarations.answer_request,
    c.Start: rounds.start,
    c.End: rounds.end,
    c.RollInitiative: rounds.roll_initiative,
    c.SetInitiative: rounds.set_initiative,
    c.Resolve: rounds.resolve,
    c.Choose: rounds.choose,
    c.Perform: overrides.perform,
    c.Harm: overrides.harm,
    c.Heal: overrides.heal,
    c.SetWounds: overrides.set_wounds,
    c.Modify: overrides.modify,
    c.SetStatus: overrides.set_status,
    c.AddCondition: overrides.add_condition,
    c.RemoveCondition: overrides.remove_condition,
    c.Batch: _batch,
}
