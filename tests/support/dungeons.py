"""Walls for tests and benchmarks."""

import math
import random

from fraylog_events.geometry.layout import filed, id_of, segments_of
from fraylog_events.model.board import Board
from fraylog_events.model.walls import Door, Walls


def box(left, top, right, bottom):
    return [[left, top], [right, top], [right, bottom], [left, bottom], [left, top]]


def board_of(walls, doors=(), columns=30, rows=20, **more):
    doors = [each if isinstance(each, Door) else Door(each) for each in doors]
    stored = Walls(filed(segments_of(walls)))
    return Board(
        columns=columns, rows=rows, walls=stored, doors={id_of(each): each for each in doors}, **more
    )


def cave(side, segments, seed=0):
    """Rough boulders of ten sides each, one to a patch of a square board, with room to walk between them."""
    rng, across = random.Random(seed), math.ceil(math.sqrt(segments / 10))
    patch, walls = side / across, []
    for number in range(segments // 10):
        x, y = ((each + rng.uniform(0.42, 0.58)) * patch for each in divmod(number, across))
        radii = [patch * rng.uniform(0.2, 0.36) for _ in range(10)]
        turns = [(n + rng.uniform(-0.3, 0.3)) * math.pi / 5 for n in range(10)]
        rock = [
            [round(x + r * math.cos(t), 4), round(y + r * math.sin(t), 4)]
            for r, t in zip(radii, turns, strict=True)
        ]
        walls.append([*rock, rock[0]])
    return walls


def cave_floor(side, segments, count, seed=0):
    """Middles of cells between the boulders of such a cave."""
    rng, across = random.Random(seed), math.ceil(math.sqrt(segments / 10))
    return [tuple(int(rng.randrange(1, across) * side / across) + 0.5 for _ in "xy") for _ in range(count)]


def rooms(across, down, side=6):
    """A grid of square rooms with a doorway in the middle of each inner wall: the walls, and the doors' ends."""
    walls, doors = [box(0, 0, across * side, down * side)], []
    for x in range(0, across * side, side):
        for y in range(0, down * side, side):
            for dx, dy in [(0, 1)] * (x > 0) + [(1, 0)] * (y > 0):
                a, b, c, d = ([x + dx * n, y + dy * n] for n in (0, side // 2, side // 2 + 1, side))
                walls += [[a, b], [c, d]]
                doors.append((tuple(b), tuple(c)))
    return walls, doors


# For `set_board`: a hall, with a door to a room on its right and a secret door to one below it.
CRYPT = {
    "columns": 18,
    "rows": 12,
    "walls": [box(0, 0, 12, 12), [[6, 0], [6, 2]], [[6, 3], [6, 12]], [[0, 6], [2, 6]], [[3, 6], [12, 6]]],
    "doors": [{"ends": [[6, 2], [6, 3]]}, {"ends": [[2, 6], [3, 6]], "secret": True}],
}
