"""Applies the rules: turns a fight command into events, or refuses it."""

from collections.abc import Callable
from functools import partial
from typing import Any, cast

from .. import sight
from ..draft import Draft
from ..errors import Invalid, Rejected
from ..knowledge import has_cover
from ..model import commands as c
from ..model.state import Fight
from ..turns import turn_model
from . import answers, board, chapters, involvement, moving, overrides, roster, walls
from .concealing import keep_out_of_sight

# Finding a way, or a room, or changing walls can each take many milliseconds.
MAX_GEOMETRY_IN_A_BATCH = 32


def only_places(fight: Fight, command: c.Move) -> bool:
    """Whether `decide` is sure to give one `Moved` and nothing else: no wall, cover, area, pause or turn is there."""
    is_bare = not (fight.board.bars_the_way or has_cover(fight) or fight.areas or fight.pause or fight.turns)
    return is_bare and command.to is not None and command.combatant in fight.combatants


def decide(draft: Draft, command: c.FightCommand | c.Look) -> None:
    """Adds the command's events to `draft`. Raises Rejected, after which the draft is to be thrown away."""
    before = draft.fight
    answers.decide_or_wait(draft, command, _decide_one)
    # Most commands are moves, and on a board where nothing is covered a move changes nothing else.
    if type(command) is c.Move and not (has_cover(draft.fight) or draft.fight.areas):
        return
    if sight.update_sight(draft):
        keep_out_of_sight(draft, before)
    if draft.fight.has_begun:
        involvement.note_those_seen(draft)
    if draft.fight.is_under_way:
        ranks = draft.fight.ranks
        turn_model(draft.fight).carry_on(draft)
        # A newcomer's place can change whose turn a waiting command leads to.
        if draft.fight.pause and draft.fight.ranks is not ranks:
            answers.review_wait(draft, _decide_one)
            turn_model(draft.fight).carry_on(draft)
        if sight.update_sight(draft):
            involvement.note_those_seen(draft)
            turn_model(draft.fight).carry_on(draft)


def _decide_one(draft: Draft, command: c.FightCommand | c.Look) -> None:
    decider = DECIDERS.get(type(command)) or turn_model(draft.fight).deciders.get(cast(Any, type(command)))
    if decider is None:
        raise Invalid("type", "the rounds of this ruleset have no such command.")
    decider(draft, command)


def _batch(draft: Draft, command: c.Batch) -> None:
    costly = 0
    for each in command.commands:
        walks = each.needs_a_way() and draft.fight.board.bars_the_way
        costly += walks or isinstance(each, c.SetBoard | c.EditWalls | c.LiftRoom | c.Forget)
        if costly > MAX_GEOMETRY_IN_A_BATCH:
            raise Rejected(
                "too_large",
                f"A batch can hold at most {MAX_GEOMETRY_IN_A_BATCH} changes of the board or moves among walls.",
            )
        _decide_one(draft, each)


# The commands that mean the same under every turn model.
DECIDERS: dict[type[c.Base], Callable[[Draft, Any], None]] = {
    c.AddCombatant: roster.add,
    c.UpdateCombatant: roster.update,
    c.Duplicate: roster.duplicate,
    c.RemoveCombatant: roster.remove,
    c.SetOptions: roster.set_options,
    c.Move: moving.move,
    c.Face: moving.face,
    c.SetBoard: board.set_board,
    c.EditWalls: walls.edit_walls,
    c.SetDoor: walls.set_door,
    c.Forget: sight.forget,
    c.Look: sight.look,
    c.LiftRoom: board.lift_room,
    c.PaintFog: board.paint_fog,
    c.Draw: board.draw,
    c.MoveDrawing: board.move_drawing,
    c.Erase: board.erase,
    c.Explore: chapters.explore,
    c.Start: chapters.start,
    c.End: chapters.end,
    c.Rest: chapters.rest,
    c.PassTime: chapters.pass_time,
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
    c.Choose: partial(answers.choose, decider=_decide_one),
    c.Roll: partial(answers.roll, decider=_decide_one),
    c.Batch: _batch,
}
