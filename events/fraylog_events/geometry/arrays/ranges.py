"""Array types, and the one idiom that stands in for nested loops."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]


def expand(starts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """Every `i`, with every number in `range(starts[i], starts[i] + counts[i])`, as two parallel arrays."""
    owners = np.arange(len(counts)).repeat(counts)
    return owners, np.arange(len(owners)) + (starts + counts - counts.cumsum())[owners]


def distinct(values: NDArray[np.generic]) -> Flags:
    """Marks the first of each run of equal values."""
    first = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=first[1:])
    return first
