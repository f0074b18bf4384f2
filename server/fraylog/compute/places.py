"""A limit on how much of one kind of work is under way on a node."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from fraylog_events.errors import Rejected


class Places:
    def __init__(self, count: int, share: float, what: str) -> None:
        """No one sender can take more than this `share` of them. `what` names the work in the refusal."""
        self._count, self._each, self._what = count, math.ceil(count * share), what
        self._senders: list[str] = []

    @contextmanager
    def take(self, sender: str) -> Iterator[None]:
        """Raises Rejected if there is no place."""
        if len(self._senders) >= self._count or self._senders.count(sender) >= self._each:
            raise Rejected(
                "rate_limited", f"The server is busy with other {self._what}. Try again in a moment."
            )
        self._senders.append(sender)
        try:
            yield
        finally:
            self._senders.remove(sender)
