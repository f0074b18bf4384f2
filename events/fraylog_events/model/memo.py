"""Remembers what has been worked out from values that never change."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
T = TypeVar("T")


def by_identity(work_out: Callable[[K], T], most: int) -> Callable[[K], T]:
    """Like `functools.cache`, for a list, dict or record of the state, whose identity stands for its content.

    It is a plain dict that is emptied when full, which threads can share. With cachetools' LRU and a lock,
    a forecast takes over 5% longer.
    """
    # Each key is kept with its answer, so that its id is not given to another.
    known: dict[int, tuple[K, T]] = {}

    def recall(key: K) -> T:
        found = known.get(id(key))
        if found is None:
            if len(known) >= most:
                # Freeing them all in one call would hold up every other thread.
                for each in list(known):
                    known.pop(each, None)
            found = known[id(key)] = key, work_out(key)
        return found[1]

    return recall
