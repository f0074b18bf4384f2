"""Where tokens may stand. The middles of hexes are one cell apart, and "flat_hex" is "hex" with x and y swapped."""

from functools import lru_cache
from math import ceil, dist, floor, sqrt

from ..model.board import Board, Grid
from .measure import Place

HEX_ROW = sqrt(3) / 2
# With no grid, places are tried this far apart.
_FREE_SPACING = 0.5


def places_near(board: Board, point: Place, size: float, radius: float) -> tuple[Place, ...]:
    """The middles at which a token of this size stands on the board within `radius` of `point`, nearest first."""
    return _places_near(board.grid, board.columns, board.rows, point, size, radius)


@lru_cache(maxsize=4096)
def _places_near(
    grid: Grid, columns: int, rows: int, point: Place, size: float, radius: float
) -> tuple[Place, ...]:
    """A forecast asks for the same places in fight after fight."""
    x, y = point
    if grid == "flat_hex":
        return tuple([(b, a) for a, b in _places_near("hex", rows, columns, (y, x), size, radius)])
    if grid == "square":
        across, down, first_x, first_y = 1.0, 1.0, ceil(size) / 2, ceil(size) / 2
    elif grid == "hex":
        across, down, first_x, first_y = 1.0, HEX_ROW, 0.5, 0.5
    else:
        across, down, first_x, first_y = _FREE_SPACING, _FREE_SPACING, x, y
    half, found = size / 2 - 1e-9, []
    for row in range(ceil((y - radius - first_y) / down), floor((y + radius - first_y) / down) + 1):
        start, at_y = first_x + (row % 2 / 2 if grid == "hex" else 0), first_y + row * down
        for column in range(ceil((x - radius - start) / across), floor((x + radius - start) / across) + 1):
            place = start + column * across, at_y
            if half <= place[0] <= columns - half and half <= at_y <= rows - half:
                found.append((round(dist(place, point), 6), place))
    return tuple([place for apart, place in sorted(found) if apart <= radius])
