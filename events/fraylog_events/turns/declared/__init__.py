"""The declared round: everyone declares in secret, initiative is rolled, and the steps resolve in order."""

from collections.abc import Sequence

from ...draft import Draft
from ...knowledge import Knowledge
from ...model import commands as c
from ...model import events as e
from ...model.entry import Entry
from ...model.state import Fight, Table
from ...model.values import Data
from ...prompts import Asked
from ..base import Matcher, Outlook, Replay, TurnModel
from ..initiative import set_initiative
from . import declarations, permissions, rounds
from .corrections import StepMatcher

_DECLARE, _ROLL, _RESOLVE = c.DeclareDefaults(), c.RollInitiative(), c.Resolve(all=True)


class DeclaredRound(TurnModel):
    deciders = {
        c.Declare: declarations.declare,
        c.Withdraw: declarations.withdraw,
        c.DeclareDefaults: declarations.declare_defaults,
        c.RequestFeat: declarations.request,
        c.AnswerRequest: declarations.answer_request,
        c.RollInitiative: rounds.roll_initiative,
        c.SetInitiative: set_initiative,
        c.Resolve: rounds.resolve,
    }

    def open_round(self, draft: Draft) -> None:
        draft.emit(e.RoundOpened(draft.fight.round + 1))

    def carry_on(self, draft: Draft) -> None:
        rounds.carry_on(draft)

    def resume(self, draft: Draft, asked: Asked) -> None:
        rounds.resume(draft, asked)

    def play_round(self, draft: Draft) -> None:
        if draft.fight.phase == "declare":
            declarations.declare_defaults(draft, _DECLARE)
            rounds.roll_initiative(draft, _ROLL)
        rounds.resolve(draft, _RESOLVE)
        rounds.carry_on(draft)

    def outlook(self, knowledge: Knowledge) -> Outlook:
        return permissions.outlook(knowledge)

    def lets_move_in_round(self, table: Table, fight: Fight, combatant: str) -> bool:
        return fight.phase != "resolve" or table.settings.free_movement

    def authorise(self, knowledge: Knowledge, seat: str, command: c.Base) -> None:
        permissions.authorise(knowledge, seat, command)

    def as_stored(self, knowledge: Knowledge, seat: str, command: c.Base) -> c.Base:
        return permissions.as_stored(knowledge, seat, command)

    def inverse(self, command: c.Base, before: Fight) -> c.Batchable:
        assert isinstance(command, c.Declare | c.Withdraw)
        was = before.combatants[command.combatant]
        return c.Withdraw(was.id) if was.feat is None else c.Declare(was.id, was.feat)

    def feats_in(self, entry: Entry, before: Fight) -> list[str]:
        return [each.combatant for each in entry.events if isinstance(each, e.FeatResolved)]

    def with_other_feat(self, entry: Entry, combatant: str, feat: Data) -> c.Amend | None:
        """It is declared before initiative, which can depend on it, unless the feat was changed after that."""
        declaration = c.Declare(combatant, feat)
        if isinstance(entry.command, c.RollInitiative):
            return c.Amend(after=entry.parent, insert=declaration)
        for part in entry.command.parts():
            if isinstance(part, c.Declare | c.AnswerRequest) and part.combatant == combatant:
                return c.Amend(after=entry.seq, insert=declaration)
        return None

    def matcher(self, replay: Replay, entries: Sequence[Entry]) -> Matcher:
        return StepMatcher(replay, entries)
