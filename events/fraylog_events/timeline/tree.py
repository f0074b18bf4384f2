"""The shape of the fight's tree. Its size follows the number of forks, not of entries."""

from bisect import bisect_right
from collections.abc import Iterator
from operator import attrgetter, itemgetter
from typing import TypeAlias

from msgspec.structs import replace

from ..model.events import Jump
from ..model.values import Value

# The first and last seq of a stretch of the log.
Span: TypeAlias = tuple[int, int]

_FIRST = attrgetter("first")


class Run(Value, frozen=True, array_like=True):
    """A stretch of the log in which each fight entry follows on from the one before."""

    first: int
    last: int
    parent: int
    first_round: int
    last_round: int


class Tree(Value, frozen=True):
    # Only the newest run can grow, so it is kept apart.
    older: tuple[Run, ...] = ()
    newest: Run = Run(1, 0, 0, 0, 0)
    # At each fork, the run last visited. With no key, the way leads on along the fork's own run.
    turns: dict[int, int] = {}
    # The old and new head of each amend that undo can take back.
    amends: tuple[Span, ...] = ()
    # The way back from each undo since the last action, latest last.
    undone: tuple[tuple[Jump, int], ...] = ()

    @property
    def runs(self) -> tuple[Run, ...]:
        return (*self.older, self.newest)

    def run_of(self, seq: int) -> Run:
        if seq >= self.newest.first:
            return self.newest
        return self.older[bisect_right(self.older, seq, key=_FIRST) - 1]

    def climb(self, tip: int) -> Iterator[Span]:
        """The spans whose fight entries are `tip` and its ancestors, latest first."""
        run, index = self.newest, len(self.older)
        while tip:
            if tip < run.first:
                # After an undo, the parent lies in the run just before.
                nearby = self.older[index - 1].first <= tip
                index = (index if nearby else bisect_right(self.older, tip, key=_FIRST)) - 1
                run = self.older[index]
            yield run.first, tip
            tip = run.parent

    def leads_to(self, seq: int, tip: int) -> bool:
        """Whether the fight entry `seq` is `tip` or an ancestor of it."""
        return next((seq <= last for first, last in self.climb(tip) if first <= seq), False)

    def grown(self, seq: int, parent: int, round: int, *, is_head: bool) -> "Tree":
        newest = self.newest
        undone = () if is_head else self.undone
        if parent == newest.last:
            run = Run(newest.first, seq, newest.parent, newest.first_round, round)
            return Tree(self.older, run, self.turns, self.amends, undone)
        turns = {**self.turns, parent: seq} if is_head else self.turns
        return Tree(self.runs, Run(seq, seq, parent, round, round), turns, self.amends, undone)

    def jumped(self, how: Jump, source: int, target: int) -> "Tree":
        amends, undone, turns = self.amends, self.undone, self.turns
        match how:
            case "undo":
                undone = (*undone, ("redo", source))
            case "redo":
                undone = undone[:-1]
                turns = {fork: run for fork, run in turns.items() if fork != source}
                if self.run_of(target).first == target:
                    turns[source] = target
            case "rewind":
                amends, undone = (), ()
            case "amend":
                amends, undone = (*amends, (source, target)), ()
            case "unamend":
                amends, undone = amends[:-1], (*undone, ("reamend", source))
            case "reamend":
                amends, undone = (*amends, (source, target)), undone[:-1]
        if how not in ("undo", "redo") and not self.leads_to(target, source):
            turns = self._turned_to(target)
        return replace(self, turns=turns, amends=amends, undone=undone)

    def _turned_to(self, tip: int) -> dict[int, int]:
        line = Line(self, tip)
        turns = {fork: run for fork, run in self.turns.items() if fork == tip or fork not in line}
        turns.update({self.run_of(first).parent: first for first, _ in line.spans[1:]})
        return turns


class Line:
    """A tip and its ancestors, for many quick tests of whether a fight entry is among them."""

    def __init__(self, tree: Tree, tip: int) -> None:
        self.spans = list(tree.climb(tip))[::-1]

    def __contains__(self, seq: int) -> bool:
        return self.up_to(seq) == seq

    def up_to(self, seq: int) -> int:
        """`seq` if it lies in a span; else the end of the last span before it, or 0."""
        index = bisect_right(self.spans, seq, key=itemgetter(0))
        return min(seq, self.spans[index - 1][1]) if index else 0

    def beyond(self, seq: int) -> list[Span]:
        """What is left of the spans after `seq`."""
        return [(max(first, seq + 1), last) for first, last in self.spans if last > seq]
