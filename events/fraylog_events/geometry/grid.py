"""Where tokens may stand. Hexes have a point at the top, and their middles are one cell apart."""

from math import ceil, dist, floor, sqrt

from ..model.board import Board
from .measure import Place

HEX_ROW = sqrt(3) / 2
# With no grid, places are tried this far apart.
_FREE_SPACING = 0.5


def places_near(board: Board, point: Place, size: float, radius: float) -> list[Place]:
    """The middles at which a token of this size stands on the board within `radius` of `point`, nearest first."""
    x, y = point
    if board.grid == "square":
        across, down, first_x, first_y = 1.0, 1.0, ceil(size) / 2, ceil(size) / 2
    elif board.grid == "hex":
        across, down, first_x, first_y = 1.0, HEX_ROW, 0.5, 0.5
    else:
        across, down, first_x, first_y = _FREE_SPACING, _FREE_SPACING, x, y
    half, found = size / 2 - 1e-9, []
    for row in range(ceil((y - radius - first_y) / down), floor((y + radius - first_y) / down) + 1):
        start, at_y = first_x + (row % 2 / 2 if board.grid == "hex" else 0), first_y + row * down
        for column in range(ceil((x - radius - start) / across), floor((x + radius - start) / across) + 1):
            place = start + column * across, at_y
            if half <= place[0] <= board.columns - half and half <= at_y <= board.rows - half:
                found.append((round(dist(place, point), 6), place))
    return [place for apart, place in sorted(found) if apart <= radius]
