"""Load, decide, append, retry. This state machine does no I/O: `committer.py` carries out its steps.

A request stays in the queue until it is answered, so after any failure the next step simply tries again.
"""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from itertools import filterfalse, islice, takewhile
from typing import Any

from msgspec import Struct

from fraylog_events.errors import Rejected

from ..protocol.refusals import store_is_away
from ..store.appender import Ack
from .requests import Reply, Request, Submit, explained, is_servers_sync, known_outcome, outlasts_outage

MAX_BATCH = 256


class Load(Struct, gc=False):
    """Read what other nodes have stored, and then call `loaded`. These replies need nothing more than that."""

    replies: list[Reply]


class Decide(Struct, gc=False):
    """Decide the first of these or more, append them, and then call `stored`, `conflicted` or `recognised`."""

    requests: list[Request]


class CommandQueue:
    def __init__(self) -> None:
        self._waiting: deque[Request] = deque()
        self._behind = False
        # A step is under way, and has not been reported on.
        self._busy = False

    def next_step(self) -> Load | Decide | None:
        if self._busy or not (self._waiting or self._behind):
            return None
        self._busy = True
        if not self._behind:
            return Decide([*islice(self._waiting, MAX_BATCH)])
        self._behind = False
        # On a busy log, an append that merely confirms these might never get through.
        simple = takewhile(lambda request: not isinstance(request, Submit), self._waiting)
        return Load([(each, known_outcome(each)) for each in simple])

    def loaded(self, step: Load) -> None:
        self.stored(len(step.replies))
        # The next append shows whether the room is behind again. A busy peer must not keep it reading for ever.
        self._behind = self._behind and not self._waiting

    def stored(self, count: int) -> None:
        self._busy = False
        for _ in range(count):
            self._waiting.popleft()

    def conflicted(self) -> None:
        self._busy, self._behind = False, True

    def recognised(self, count: int, verdicts: Iterable[Ack | Rejected | None]) -> None:
        """Nothing was stored. There is a verdict for each command among the first `count` requests."""
        verdicts = iter(verdicts)
        self._busy, batch = False, self._take(count)
        self._put_back(
            [explained(each, next(verdicts)) if isinstance(each, Submit) else each for each in batch]
        )

    def lost(self, step: Load | Decide, *, is_full: bool = False) -> list[Reply]:
        """Redis gave no result. If it did store the append, it will recognise the ids at the next try.

        A Redis that `is_full` can still be read, so the server's own syncs go first, and a `Load` answers them.
        """
        self._busy, waiting = False, self._take(len(self._waiting))
        syncs = [*filter(is_servers_sync, waiting)] if is_full and isinstance(step, Decide) else []
        others = [*filterfalse(is_servers_sync, waiting)] if syncs else waiting
        self._behind |= isinstance(step, Load) or bool(syncs)
        self._put_back([*syncs, *filter(outlasts_outage, others)])
        why = store_is_away()
        return [(each, why) for each in others if not outlasts_outage(each)]

    def __len__(self) -> int:
        return len(self._waiting)

    @property
    def has_step(self) -> bool:
        return not self._busy and (self._behind or bool(self._waiting))

    @property
    def size_bytes(self) -> int:
        return sum([each.size_bytes for each in self._waiting if isinstance(each, Submit)])

    def add(self, request: Request) -> bool:
        """Returns whether there is a step to take now."""
        self._waiting.append(request)
        return not self._busy

    def mark_behind(self) -> None:
        self._behind = True

    def refuse(self, reasons: Mapping[Any, Rejected]) -> None:
        """Refuses the commands of these senders. It may be called only during a `Load`."""
        waiting = self._take(len(self._waiting))
        self._put_back(
            [
                explained(each, reasons.get(each.sender)) if isinstance(each, Submit) else each
                for each in waiting
            ]
        )

    def close(self) -> list[Request]:
        """Gives up all that waits. No step follows."""
        self._busy = True
        return self._take(len(self._waiting))

    def _take(self, count: int) -> list[Request]:
        return [self._waiting.popleft() for _ in range(count)]

    def _put_back(self, requests: Sequence[Request]) -> None:
        self._waiting.extendleft(reversed(requests))
