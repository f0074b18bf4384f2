"""All that a room holds of a log, and how one more entry changes it."""

from typing import Literal

from ..evolve import evolve_table
from ..model import events as e
from ..model.entry import Entry
from ..model.state import Fight, Table
from ..model.values import Value
from .tree import Tree

# Caches are kept for each block of this many seqs, so reading any moment reads at most two blocks.
BLOCK = 256

_TURNING = frozenset({e.RoundOpened, e.InitiativeRolled, e.StepClosed, e.FightEnded})
_NOTABLE = _TURNING | {e.Fell, e.StepPaused, e.TableOpened}


class Milestone(Value, frozen=True, array_like=True):
    """A moment for the timeline strip."""

    seq: int
    round: int
    kind: Literal["round", "fall", "end"]
    combatant: str = ""
    concealed: bool = False


class Encounter(Value, frozen=True):
    # The tail: its seq, id and time.
    seq: int = 0
    tail: str = ""
    time_ms: int = 0
    head: int = 0
    # The turn token: the seq of the latest step or head move.
    turn: int = 0
    table: Table = Table()
    tree: Tree = Tree()
    # Those of the tail's block.
    milestones: tuple[Milestone, ...] = ()
    # The state at the head.
    fight: Fight = Fight()

    def after(self, entry: Entry, fight: Fight) -> "Encounter":
        """The encounter with `entry` as its tail. `fight` is the state at the entry's head."""
        seq, table, tree, turn = entry.seq, self.table, self.tree, self.turn
        milestones = self.milestones if seq % BLOCK else ()
        if entry.kind == "fight":
            round = entry.position.round
            for event in entry.events:
                if type(event) not in _NOTABLE:
                    continue
                table = evolve_table(table, event)
                round = event.round if isinstance(event, e.RoundOpened) else round
                milestones += _milestones(seq, round, event)
                # One chooser's answer must not make another's stale, but a second click on Resolve is.
                pausing = isinstance(event, e.StepPaused) and not event.pause.answers
                if entry.head == seq and (type(event) in _TURNING or pausing):
                    turn = seq
            tree = tree.grown(seq, entry.parent, round, is_head=entry.head == seq)
        else:
            for event in entry.events:
                table = evolve_table(table, event)
                if isinstance(event, e.HeadMoved):
                    tree, turn = tree.jumped(event.how, self.head, entry.head), seq
        return Encounter(seq, entry.id, entry.time_ms, entry.head, turn, table, tree, milestones, fight)


def _milestones(seq: int, round: int, event: e.Event) -> tuple[Milestone, ...]:
    match event:
        case e.RoundOpened():
            return (Milestone(seq, round, "round"),)
        case e.Fell():
            return (Milestone(seq, round, "fall", event.combatant, event.concealed),)
        case e.FightEnded():
            return (Milestone(seq, round, "end"),)
    return ()
