"""How much one call to Redis may move."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from ..settings.limits import KB

T = TypeVar("T")

# Redis does one thing at a time, so the tables wait for any call that moves much more than this.
BYTES_AT_ONCE = 512 * KB
ITEMS_AT_ONCE = 500


def in_batches(items: Iterable[T], size_of: Callable[[T], int]) -> Iterator[list[T]]:
    """Groups items so that each group is small enough for one call."""
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if size >= BYTES_AT_ONCE or len(batch) == ITEMS_AT_ONCE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
