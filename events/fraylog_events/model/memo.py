"""Remembers what has been worked out from values that never change."""

from collections.abc import Callable
from typing import Generic, TypeVar

K = TypeVar("K")
T = TypeVar("T")


class ByIdentity(Generic[K, T]):
    """Like `functools.cache`, for a list, dict or record of the state, whose identity stands for its content.

    It is a plain dict that is emptied when full, which threads can share. With cachetools' LRU and a lock,
    a forecast takes over 5% longer.
    """

    def __init__(self, work_out: Callable[[K], T], most: int) -> None:
        self._work_out, self._most = work_out, most
        # Each key is kept with its answer, so that its id is not given to another.
        self._known: dict[int, tuple[K, T]] = {}

    def __call__(self, key: K) -> T:
        found = self._known.get(id(key))
        if found is None:
            if len(self._known) >= self._most:
                # Freeing them all in one call would hold up every other thread.
                for each in list(self._known):
                    self._known.pop(each, None)
            found = self._known[id(key)] = key, self._work_out(key)
        return found[1]
