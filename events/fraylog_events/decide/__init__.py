"""Applies the rules: turns a fight command into events, or refuses it."""

from collections.abc import Callable
from typing import Any

from ..draft import Draft
from ..errors import Invalid
from ..knowledge import has_cover
from ..model import commands as c
from ..model import events as e
from ..turns import turn_model
from . import board, involvement, overrides, roster


def decide(draft: Draft, command: c.FightCommand) -> None:
    """Adds the command's events to `draft`. Raises Rejected, after which the draft is to be thrown away."""
    _decide_one(draft, command)
    if draft.fight.areas:
        for moved in [each for each in draft.events if isinstance(each, e.Moved)]:
            draft.enter_areas(moved.combatant)
    # Most commands are moves, and on a board where nothing is covered a move changes nothing else.
    if type(command) is c.Move and not (has_cover(draft.fight) or draft.fight.areas):
        return
    if draft.fight.has_begun:
        involvement.note_those_seen(draft)
    if draft.fight.is_under_way:
        turn_model(draft.fight).carry_on(draft)


def _decide_one(draft: Draft, command: c.FightCommand) -> None:
    decider = DECIDERS.get(type(command)) or turn_model(draft.fight).deciders.get(type(command))
    if decider is None:
        raise Invalid("type", "the rounds of this ruleset have no such command.")
    decider(draft, command)


def _batch(draft: Draft, command: c.Batch) -> None:
    for each in command.commands:
        _decide_one(draft, each)


# The commands that mean the same under every turn model.
DECIDERS: dict[type[c.FightCommand], Callable[[Draft, Any], None]] = {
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
    c.Start: involvement.start,
    c.End: involvement.end,
    c.BringIn: involvement.bring_in,
    c.Perform: overrides.perform,
    c.Harm: overrides.harm,
    c.Heal: overrides.heal,
    c.SetWounds: overrides.set_wounds,
    c.Modify: overrides.modify,
    c.SetStatus: overrides.set_status,
    c.AddCondition: overrides.add_condition,
    c.KeepCondition: overrides.keep_condition,
    c.RemoveCondition: overrides.remove_condition,
    c.Batch: _batch,
}
