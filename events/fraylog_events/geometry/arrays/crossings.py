"""Where segments pass between neighbouring subcells."""

from typing import NamedTuple

import numpy as np

from ...model.ground import SUBCELLS
from .ranges import Floats, Ints, expand
from .regions import SAMPLE, first_sampled


class Crossings(NamedTuple):
    """Each lies on a line of samples, a row for axis 0 and a column for axis 1, just before the sample `after`."""

    segment: Ints
    line: Ints
    after: Ints
    # Where on its line it lies, in cells, and how far that place shifts for each cell along the segment.
    place: Floats
    slope: Floats


def find_crossings(ends: Floats, axis: int) -> Crossings:
    (start, stop), (low, high) = ends[axis::2], ends[1 - axis :: 2]
    one, other = first_sampled(low, 1 - axis), first_sampled(high, 1 - axis)
    segment, line = expand(np.minimum(one, other), abs(other - one))
    slope = ((stop - start) / np.where(one == other, 1, high - low))[segment]
    place = start[segment] + ((line + SAMPLE[1 - axis]) / SUBCELLS - low[segment]) * slope
    return Crossings(segment, line, first_sampled(place, axis), place, slope)
