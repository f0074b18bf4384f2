"""All that a room holds of a log, and how one more entry changes it."""

from collections.abc import Container, Iterable
from typing import Literal

from ..evolve import evolve_table
from ..knowledge import Viewer
from ..model import events as e
from ..model.commands import Choose, Roll
from ..model.entry import Entry
from ..model.state import Fight, Reroll, Table
from ..model.values import Value
from .tree import Line, Span, Tree

# Caches are kept for each block of this many seqs, so reading any moment reads at most two blocks.
BLOCK = 256
_MOST_LEFT = 256

_TURNING = frozenset(
    {
        e.RoundOpened,
        e.InitiativeRolled,
        e.StepClosed,
        e.FightEnded,
        e.ExploringBegun,
        e.TurnBegan,
        e.TurnEnded,
        e.FeatTaken,
    }
)
_OPENING = (e.RoundOpened, e.FightCleared, e.ExploringBegun)
_STEPPING = _TURNING | {e.StepPaused}
_NOTABLE = _STEPPING | {e.Fell, e.FightCleared, e.TableOpened}


class Milestone(Value, frozen=True, array_like=True):
    """A moment for the timeline strip."""

    seq: int
    round: int
    kind: Literal["explore", "round", "fall", "end"]
    combatant: str = ""
    concealed: bool = False


class UnseenAmend(Value, frozen=True, array_like=True):
    """An amend that changed nothing that spectators had seen. Its branch starts at the entry `first`."""

    first: int
    sources: tuple[int, ...]
    seen_by: tuple[str, ...]

    @property
    def last(self) -> int:
        return self.first + len(self.sources) - 1

    def source_on(self, line: Line) -> int:
        """The old entry that stands for as much of the branch as lies on the line; 0 if none of it does."""
        last = line.up_to(self.last)
        return self.sources[last - self.first] if last >= self.first else 0


class LeftLine(Value, frozen=True, array_like=True):
    """Where the head stood before a head move, and the rerolls that were in force there."""

    tip: int
    round: int
    rerolls: tuple[Reroll, ...]


class Encounter(Value, frozen=True):
    # The tail: its seq, id and time.
    seq: int = 0
    tail: str = ""
    time_ms: int = 0
    head: int = 0
    # The GM's turn token: the seq of the latest step or head move.
    turn: int = 0
    table: Table = Table()
    tree: Tree = Tree()
    # Those of the tail's block.
    milestones: tuple[Milestone, ...] = ()
    # The state at the head.
    fight: Fight = Fight()
    # After steps or head moves that spectators could not see: by seat, the turn tokens of the players who could,
    # and under "", that of everyone else.
    other_turns: dict[str, int] = {}
    unseen_amends: tuple[UnseenAmend, ...] = ()
    # The latest last; see `abandoned.py`.
    left: tuple[LeftLine, ...] = ()

    def turn_for(self, viewer: Viewer) -> int:
        """The seq of the latest step or head move that the viewer could see."""
        if viewer.gm or not self.other_turns:
            return self.turn
        return self.other_turns.get(viewer.seat or "", self.other_turns[""])

    def line_for(self, viewer: Viewer) -> Line:
        """The viewer's history. An amend that they could not see leaves them the entries that they were shown."""
        unseen = [each for each in self.unseen_amends if not viewer.is_among(each.seen_by)]
        spans: list[Span] = []
        climbing = self.tree.climb(self.head)
        while span := next(climbing, None):
            first, last = span
            if amend := next((each for each in reversed(unseen) if first <= each.first <= last), None):
                first, climbing = amend.last + 1, self.tree.climb(amend.source_on(Line([span])))
            if first <= last:
                spans.append((first, last))
        return Line(spans[::-1])

    def after(self, entry: Entry, fight: Fight) -> "Encounter":
        """The encounter with `entry` as its tail. `fight` is the state at the entry's head."""
        seq, table, tree, turn = entry.seq, self.table, self.tree, self.turn
        other_turns, unseen_amends = self.other_turns, self.unseen_amends
        milestones = self.milestones if seq % BLOCK else ()
        if entry.kind == "fight":
            round = entry.position.round
            for event in entry.events:
                if type(event) not in _NOTABLE:
                    continue
                if type(event) is e.TableOpened:
                    table = evolve_table(table, event)
                elif isinstance(event, _OPENING):
                    round = event.round
                milestones += _milestones(seq, round, event)
                if entry.head == seq and (_is_among(event, _TURNING) or _begins_a_wait(entry, event)):
                    turn = seq
            tree = tree.grown(seq, entry.parent, round, is_head=entry.head == seq)
        else:
            for event in entry.events:
                table = evolve_table(table, event)
                if isinstance(event, e.HeadMoved):
                    tree, turn = tree.jumped(seq, event.how, self.head, entry.head), seq
                    if event.sources and entry.seen_by is not None:
                        unseen_amends += (
                            UnseenAmend(seq - len(event.sources), event.sources, entry.seen_by),
                        )
        seen_by = () if turn == seq and _only_clears_the_way(entry) else entry.seen_by
        if turn == seq and seen_by is None:
            other_turns = {}
        elif turn == seq:
            other_turns = {"": self.turn} | other_turns | dict.fromkeys(seen_by or (), seq)
        return Encounter(
            seq,
            entry.id,
            entry.time_ms,
            entry.head,
            turn,
            table,
            tree,
            milestones,
            fight,
            other_turns,
            unseen_amends,
            self._leaving(entry) if entry.kind == "head" else self.left,
        )

    def _leaving(self, move: Entry) -> tuple[LeftLine, ...]:
        left, rerolls = self.left, self.table.rerolls
        # One undo after another stays on the line that the first of them left.
        if left and left[-1].rerolls == rerolls and self.tree.leads_to(self.head, left[-1].tip):
            return left
        return (*left[1 - _MOST_LEFT :], LeftLine(self.head, move.position.round, rerolls))


def is_step(events: Iterable[e.Event]) -> bool:
    """Whether the events move the round on, or pause it."""
    return any(_is_among(event, _STEPPING) for event in events)


def _is_among(event: e.Event, types: Container[object]) -> bool:
    return type(event) in types and not getattr(event, "aside", False)


def jump_of(entry: Entry) -> e.Jump | None:
    """How the entry moved the head, if it is a head move."""
    return next((event.how for event in entry.events if isinstance(event, e.HeadMoved)), None)


def _begins_a_wait(entry: Entry, event: e.Event) -> bool:
    """A second click on Resolve is stale, but one player's answer or roll must not make another's so."""
    if not (isinstance(event, e.StepPaused) and hasattr(entry.command, "real_dice")):
        return False
    return not event.pause.answers and not (getattr(entry.command, "through", None) and event.pause.requests)


def _only_clears_the_way(entry: Entry) -> bool:
    """Whether a player's roll or answer resolved the unseen steps ahead of its own, which still waits."""
    last, command = entry.events[-1], entry.command
    if not (isinstance(last, e.StepPaused) and last.pause.actors) or _begins_a_wait(entry, last):
        return False
    return isinstance(command, Roll | Choose) or bool(getattr(command, "through", None))


def _milestones(seq: int, round: int, event: e.Event) -> tuple[Milestone, ...]:
    match event:
        case e.RoundOpened():
            return (Milestone(seq, round, "round"),)
        case e.ExploringBegun():
            return (Milestone(seq, round, "explore"),)
        case e.Fell():
            return (Milestone(seq, round, "fall", event.combatant, event.concealed),)
        case e.FightEnded():
            return (Milestone(seq, round, "end"),)
    return ()
