"""The sequential round: initiative is rolled once, and each in turn moves and acts while others may react."""

from collections.abc import Sequence

from ...draft import Draft
from ...knowledge import Knowledge
from ...model import commands as c
from ...model import events as e
from ...model.entry import Entry
from ...model.state import Combatant, Fight, Table
from ...model.turns import MOVE
from ...model.values import Data
from ...prompts import Asked
from ..base import Matcher, Outlook, Replay, TurnModel
from . import actions, corrections, deciders, order, permissions


class SequentialRound(TurnModel):
    deciders = {
        c.RollInitiative: deciders.roll_initiative,
        c.SetInitiative: deciders.set_initiative,
        c.Take: deciders.take,
        c.AnswerRequest: deciders.answer_request,
        c.Walk: deciders.walk,
        c.EndTurn: deciders.end_turn,
        c.PlayTurn: deciders.play_turn,
        c.Delay: deciders.delay,
        c.Resolve: deciders.go_on,
    }
    why_no_move = "You can move only in your own turn."

    def open_round(self, draft: Draft) -> None:
        draft.emit(e.RoundOpened(draft.fight.round + 1, by_turns=True))

    def carry_on(self, draft: Draft) -> None:
        order.carry_on(draft)

    def resume(self, draft: Draft, asked: Asked) -> None:
        order.open_turns(draft, asked)

    def play_round(self, draft: Draft) -> None:
        actions.play_round(draft)

    def outlook(self, knowledge: Knowledge) -> Outlook:
        return permissions.outlook(knowledge)

    def steps(self, knowledge: Knowledge) -> list[list[Combatant]]:
        return [[each] for each in permissions.in_order(knowledge)]

    def lets_move_in_round(self, table: Table, fight: Fight, combatant: str) -> bool:
        return table.settings.free_movement or order.turns_of(fight).is_open(combatant)

    def authorise(self, knowledge: Knowledge, seat: str, command: c.Base) -> None:
        permissions.authorise(knowledge, command)

    def restated(self, table: Table, fight: Fight, seat: str, command: c.Base) -> c.Base:
        return permissions.as_walk(table, fight, seat, command)

    def as_stored(self, knowledge: Knowledge, seat: str, command: c.Base) -> c.Base:
        return permissions.as_stored(knowledge, command)

    def inverse(self, command: c.Base, before: Fight) -> c.Batchable:
        assert isinstance(command, c.Walk)
        was = before.combatants[command.combatant]
        used = order.turns_of(before).used_by(was.id, MOVE)
        return c.Walk(was.id, was.at or command.to, by_player=True, back_to=used)

    def feats_in(self, entry: Entry, before: Fight) -> list[str]:
        return corrections.feats_in(entry, before)

    def with_other_feat(self, entry: Entry, combatant: str, feat: Data) -> c.Amend | None:
        return corrections.with_other_feat(entry, combatant, feat)

    def matcher(self, replay: Replay, entries: Sequence[Entry]) -> Matcher:
        return corrections.TurnMatcher(replay, entries)
