"""Array types, and the few idioms that stand in for nested loops."""

from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]
N = TypeVar("N", np.int64, np.float64)


def expand(starts: Ints, counts: Ints) -> tuple[Ints, Ints]:
    """Every `i`, with every number in `range(starts[i], starts[i] + counts[i])`, as two parallel arrays."""
    owners = np.arange(len(counts)).repeat(counts)
    return owners, np.arange(len(owners)) + (starts + counts - counts.cumsum())[owners]


def ranked(values: NDArray[N]) -> tuple[NDArray[N], Ints]:
    """The distinct values in order, and each value's place among them. `np.unique` is slower on short arrays."""
    order = values.argsort()
    in_order = values[order]
    first = distinct(in_order)
    places = np.empty_like(order)
    places[order] = first.cumsum() - 1
    return in_order[first], places


def clipped(values: Ints, low: Ints | int, high: Ints | int) -> Ints:
    """`np.clip` is slower on short arrays."""
    return np.minimum(np.maximum(values, low), high)


def distinct(values: NDArray[np.generic]) -> Flags:
    """Marks the first of each run of equal values."""
    first = np.empty(len(values), bool)
    first[:1] = True
    np.not_equal(values[1:], values[:-1], out=first[1:])
    return first
