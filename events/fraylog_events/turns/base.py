"""What a turn model provides. Outside a model, no code knows the parts of a round."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Protocol

from ..draft import Draft
from ..knowledge import Knowledge
from ..model import commands as c
from ..model.entry import Entry
from ..model.state import Combatant, Fight, Rank, Table
from ..model.values import Data
from ..prompts import Asked


class Outlook(NamedTuple):
    """What can happen next in a round, as far as one audience can tell."""

    # A word or two for this part of the round, such as "Declaring".
    stage: str
    # The types of command with which the GM can move the round on, the usual one first.
    commands: Sequence[str] = ()
    # Whom the first of those commands is for, and whose declarations or choices the table waits for.
    acting: Sequence[str] = ()
    waiting: Sequence[str] = ()
    # By combatant, the types of the round's commands that the GM, or else its own player, may send for it.
    may: Mapping[str, Sequence[str]] = {}
    # Nothing is half done, so this is a good moment to end a fight that is decided.
    at_rest: bool = False


class Replay(Protocol):
    """A correction in the making, as a turn model drives it."""

    # The state on the old line just after the entry in hand, and that at the end of the new line.
    old: Fight
    new: Fight

    def repeat(self, entry: Entry, before: Fight) -> None:
        """Decides a recorded entry again on the new line, or leaves it out if the rules now refuse it."""

    def try_early(self, entry: Entry) -> bool:
        """Decides a later entry now, if the rules allow that. Returns whether they did."""

    def fill(self, command: c.FightCommand) -> None:
        """Adds a command that only the new line needs. Raises Rejected."""

    def leave_out(self, entry: Entry, before: Fight, reason: str) -> None: ...

    def note(self, when: Fight, text: str) -> None: ...


class Matcher(Protocol):
    """Fits the old line's entries to the new line's rounds. Each entry goes to exactly one of these calls."""

    def drop(self, entry: Entry, before: Fight) -> None:
        """The correction itself takes the entry out."""

    def add(self, replaced: Entry | None) -> None:
        """The correction itself has added a command, perhaps in the place of an entry."""

    def retell(self, entry: Entry, before: Fight) -> None:
        """An answer to a request for real dice has been retold already, and comes here only to keep the lines level."""


class TurnModel(ABC):
    """It holds no state. Only the methods that take a draft can reach the ruleset."""

    # How it decides each of its own commands.
    deciders: ClassVar[Mapping[type[c.FightCommand], Callable[[Draft, Any], None]]]
    # The refusal for a player who may not move now.
    why_no_move: ClassVar[str] = "You cannot move without the GM's leave at this point of the round."

    @abstractmethod
    def open_round(self, draft: Draft) -> None:
        """Opens the first round of a fight, which is the stored round after the present one."""

    @abstractmethod
    def carry_on(self, draft: Draft) -> None:
        """Runs after every command while rounds are played: it places newcomers, and ends a round that is over."""

    @abstractmethod
    def resume(self, draft: Draft, asked: Asked) -> None:
        """Runs an action again that the model itself paused with `run_or_pause`, now that an answer has come."""

    @abstractmethod
    def play_round(self, draft: Draft) -> None:
        """Plays the rest of the round on default feats and choices, as a forecast does."""

    @abstractmethod
    def outlook(self, knowledge: Knowledge) -> Outlook: ...

    def lets_player_move(self, table: Table, fight: Fight, combatant: str) -> bool:
        return not fight.is_under_way or self.lets_move_in_round(table, fight, combatant)

    @abstractmethod
    def lets_move_in_round(self, table: Table, fight: Fight, combatant: str) -> bool: ...

    @abstractmethod
    def authorise(self, knowledge: Knowledge, seat: str, command: c.Base) -> None:
        """Raises Rejected unless this is the time for a player to send one of the model's own commands."""

    def restated(self, table: Table, fight: Fight, seat: str, command: c.Base) -> c.Base:
        """Turns a common command into one of the model's own, where it means more here. Raises Rejected."""
        return command

    def steps(self, knowledge: Knowledge) -> list[list[Combatant]]:
        """The order of this round, as far as the audience sees it."""
        fight = knowledge.fight
        steps: dict[tuple[Rank, bool], list[Combatant]] = {}
        for each in knowledge.seen():
            if each.id in fight.ranks:
                steps.setdefault((fight.ranks[each.id], each.id not in fight.acted), []).append(each)
        return [steps[key] for key in sorted(steps)]

    @abstractmethod
    def as_stored(self, knowledge: Knowledge, seat: str, command: c.Base) -> c.Base:
        """Writes into one of the model's commands what it needs of the table and of its sender."""

    def inverse(self, command: c.Base, before: Fight) -> c.Batchable:
        """What puts back one of the model's own commands that a player can take back."""
        raise NotImplementedError

    @abstractmethod
    def feats_in(self, entry: Entry, before: Fight) -> list[str]:
        """Whose feats the entry resolves without naming them, so that a correction can ask for others."""

    @abstractmethod
    def with_other_feat(self, entry: Entry, combatant: str, feat: Data) -> c.Amend | None:
        """The correction that gives one of those another feat; None if that belongs at an earlier entry."""

    @abstractmethod
    def matcher(self, replay: Replay, entries: Sequence[Entry]) -> Matcher:
        """For one correction, whose old line is `entries`. It is handed only those from inside a fight."""
