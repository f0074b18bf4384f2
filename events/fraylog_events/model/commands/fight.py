"""All commands that make a fight entry, and the batch that holds several."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from . import board, overrides, roster, rounds, turns
from .base import MAX_COMBATANTS, Base, OnFight, Traits

Batchable: TypeAlias = (
    roster.AddCombatant
    | roster.UpdateCombatant
    | roster.Duplicate
    | roster.RemoveCombatant
    | roster.BringIn
    | roster.SetOptions
    | board.Move
    | turns.Walk
    | board.Face
    | board.SetBoard
    | board.EditWalls
    | board.SetDoor
    | board.LiftRoom
    | board.Forget
    | board.PaintFog
    | board.Draw
    | board.MoveDrawing
    | board.Erase
    | rounds.Declare
    | rounds.Withdraw
    | rounds.DeclareDefaults
    | rounds.SetInitiative
    | overrides.Harm
    | overrides.Heal
    | overrides.SetWounds
    | overrides.Modify
    | overrides.SetStatus
    | overrides.AddCondition
    | overrides.RemoveCondition
    | overrides.KeepCondition
)


class Batch(OnFight, frozen=True):
    """Several commands as one entry: all or nothing, and one undo. Its parts' traits count, not its own."""

    traits = Traits("do several things", "seat")

    commands: Annotated[tuple[Batchable, ...], Meta(min_length=1, max_length=MAX_COMBATANTS)]

    def parts(self) -> tuple[Base, ...]:
        return self.commands


FightCommand: TypeAlias = (
    Batchable
    | Batch
    | rounds.Explore
    | rounds.Start
    | rounds.End
    | rounds.Rest
    | rounds.PassTime
    | rounds.RequestFeat
    | rounds.AnswerRequest
    | rounds.RollInitiative
    | rounds.Resolve
    | rounds.Choose
    | rounds.Roll
    | turns.Take
    | turns.EndTurn
    | turns.PlayTurn
    | turns.Delay
    | overrides.Perform
)
