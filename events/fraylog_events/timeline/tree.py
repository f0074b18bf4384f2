"""The shape of the fight's tree. Its size follows the number of forks, not of entries."""

import struct
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise, starmap
from operator import itemgetter
from typing import Literal, TypeAlias

from msgspec.structs import astuple

from ..model.events import Jump
from ..model.values import Value

# The first and last seq of a stretch of the log.
Span: TypeAlias = tuple[int, int]

_RUN = struct.Struct("<5I")
# Only this many leaps are remembered, so that a snapshot of the tree does not grow with them.
_KEPT_LEAPS = 256


class Run(Value, frozen=True, array_like=True):
    """A stretch of the log in which each fight entry follows on from the one before."""

    first: int
    last: int
    parent: int
    first_round: int
    last_round: int


class Leap(Value, frozen=True, array_like=True):
    """The amend or rewind at `seq`, which moved the head from `source` to `target`. One undo takes it back."""

    seq: int
    how: Literal["amend", "rewind"]
    source: int
    target: int


class Tree(Value, frozen=True):
    # All runs but the newest, which alone can grow. Playing on after an undo starts a run, so a long fight has
    # thousands, and they are packed to save memory.
    older: bytes = b""
    newest: Run = Run(1, 0, 0, 0, 0)
    # Which way redo goes from a fork. By default it takes the newest run that starts there. This maps a fork to the
    # first entry of another run, or to 0 if redo stays in the fork's own run.
    turns: dict[int, int] = {}
    # Those that undo can take back, and those that it has taken back, each with the latest last.
    leaps: tuple[Leap, ...] = ()
    withdrawn: tuple[Leap, ...] = ()
    # The way back from each undo since the last action, latest last.
    redos: tuple[tuple[Jump, int], ...] = ()

    @classmethod
    def of(cls, runs: Sequence[Run]) -> "Tree":
        return cls(b"".join([_RUN.pack(*astuple(run)) for run in runs[:-1]]), runs[-1])

    @property
    def runs(self) -> list[Run]:
        return self._runs_from(0)

    def run_of(self, seq: int) -> Run:
        if seq >= self.newest.first:
            return self.newest
        return Run(*_RUN.unpack_from(self.older, self._offset_of(seq)))

    def turn_at(self, fork: int) -> int:
        """The first entry of the run last visited from `fork`, or 0 if the way leads on along its own."""
        if fork in self.turns:
            return self.turns[fork]
        return max([run.first for run in self._runs_from(fork) if run.parent == fork], default=0)

    def climb(self, tip: int) -> Iterator[Span]:
        """The spans whose fight entries are `tip` and its ancestors, latest first."""
        first, parent, offset = self.newest.first, self.newest.parent, len(self.older)
        while tip:
            if tip < first:
                # After an undo, the parent lies in the run just before.
                offset -= _RUN.size
                first, _, parent, _, _ = _RUN.unpack_from(self.older, offset)
                if tip < first:
                    offset = self._offset_of(tip)
                    first, _, parent, _, _ = _RUN.unpack_from(self.older, offset)
            yield first, tip
            tip = parent

    def leads_to(self, seq: int, tip: int) -> bool:
        """Whether the fight entry `seq` is `tip` or an ancestor of it."""
        return next((seq <= last for first, last in self.climb(tip) if first <= seq), False)

    def fork_of(self, one: int, other: int) -> int:
        """The last fight entry that leads to both."""
        line = Line.to(self, one)
        return next(shared for first, last in self.climb(other) if (shared := line.up_to(last)) >= first)

    def grown(self, seq: int, parent: int, round: int, *, is_head: bool) -> "Tree":
        newest, turns = self.newest, self.turns
        redos = () if is_head else self.redos
        if parent == newest.last:
            run = Run(newest.first, seq, newest.parent, newest.first_round, round)
            return Tree(self.older, run, turns, self.leaps, self.withdrawn, redos)
        if parent in turns:
            turns = {fork: run for fork, run in turns.items() if fork != parent}
        older = self.older + _RUN.pack(*astuple(newest))
        return Tree(older, Run(seq, seq, parent, round, round), turns, self.leaps, self.withdrawn, redos)

    def leap_to(self, *heads: int) -> Leap | None:
        """The latest leap, if it led to one of `heads`. An undo there takes it back."""
        return self.leaps[-1] if self.leaps and self.leaps[-1].target in heads else None

    def jumped(self, seq: int, how: Jump, source: int, target: int) -> "Tree":
        leaps, withdrawn, redos = self.leaps, self.withdrawn, self.redos
        match how:
            case "undo":
                redos = (*redos, ("redo", source))
            case "redo":
                redos = redos[:-1]
            case "amend" | "rewind":
                leaps, redos = (*leaps, Leap(seq, how, source, target)), ()
            case "unamend" | "unrewind":
                again: Jump = "reamend" if how == "unamend" else "rerewind"
                leaps, withdrawn, redos = leaps[:-1], withdrawn + leaps[-1:], (*redos, (again, source))
            case "reamend" | "rerewind":
                leaps, withdrawn, redos = leaps + withdrawn[-1:], withdrawn[:-1], redos[:-1]
        turns = self._turned(source, target)
        return Tree(self.older, self.newest, turns, leaps[-_KEPT_LEAPS:], withdrawn[-_KEPT_LEAPS:], redos)

    def _turned(self, source: int, target: int) -> dict[int, int]:
        """Marks the way to `target`. Up to where it parts from the way to `source`, it is marked already."""
        way: list[Span] = []
        tip = target
        while (new := self.run_of(tip)).first != (old := self.run_of(source)).first:
            if old.first > new.first:
                source = old.parent
            else:
                way.append((new.first, tip))
                tip = new.parent
        parting = min(source, tip)
        if parting == target:
            return self.turns
        line = Line([(parting, tip), *reversed(way)])
        taken = {last: first for (_, last), (first, _) in pairwise(line.spans)}
        newest = {run.parent: run.first for run in self._runs_from(parting) if run.parent != target}
        turns = dict(self.turns)
        for fork in filter(line.__contains__, newest):
            turns[fork] = taken.get(fork, 0)
            if turns[fork] == newest[fork]:
                del turns[fork]
        return turns

    def _offset_of(self, seq: int) -> int:
        offsets = range(0, len(self.older), _RUN.size)
        found = bisect_right(offsets, seq, key=lambda offset: _RUN.unpack_from(self.older, offset)[0])
        return max(0, found - 1) * _RUN.size

    def _runs_from(self, seq: int) -> list[Run]:
        """At least the run of `seq`, and all after it."""
        return [*starmap(Run, _RUN.iter_unpack(self.older[self._offset_of(seq) :])), self.newest]


class Line:
    """A tip and its ancestors, for many quick tests of whether a fight entry is among them."""

    def __init__(self, spans: list[Span]) -> None:
        self.spans = spans

    @classmethod
    def to(cls, tree: Tree, tip: int) -> "Line":
        return cls(list(tree.climb(tip))[::-1])

    def __contains__(self, seq: int) -> bool:
        return self.up_to(seq) == seq

    def up_to(self, seq: int) -> int:
        """`seq` if it lies in a span; else the end of the last span before it, or 0."""
        index = bisect_right(self.spans, seq, key=itemgetter(0))
        return min(seq, self.spans[index - 1][1]) if index else 0

    def between(self, first: int, last: int) -> list[Span]:
        """What is left of the spans from `first` to `last`."""
        return [(start, min(end, last)) for start, end in self.beyond(first - 1) if start <= last]

    def beyond(self, seq: int) -> list[Span]:
        """What is left of the spans after `seq`."""
        return [(max(first, seq + 1), last) for first, last in self.spans if last > seq]
