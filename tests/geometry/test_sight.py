import random

import numpy as np
import pytest
from msgspec.structs import replace

from fraylog_events.geometry.arrays import regions, visibility
from fraylog_events.geometry.arrays.barriers import floorplan_of
from fraylog_events.geometry.arrays.rooms import find_room
from fraylog_events.geometry.arrays.sight import walls_known
from fraylog_events.geometry.layout import id_of, listed
from fraylog_events.geometry.measure import nudged
from fraylog_events.model.ground import KnownGround, includes
from fraylog_events.model.walls import Door
from tests.support.dungeons import board_of, box, cave, cave_floor, rooms


def look(board, eye, reach=200):
    return floorplan_of(board).look(board.doors, eye, reach)


def pixels(region, board):
    return region.pixels(0, 0, board.columns * 8, board.rows * 8)


def by_brute_force(board, eye, reach):
    """Tries the line to every subcell against every segment."""
    x, y = nudged(eye)
    dx = (np.arange(board.columns * 8) + regions.SAMPLE[0])[None, :] / 8 - x
    dy = (np.arange(board.rows * 8) + regions.SAMPLE[1])[:, None] / 8 - y
    seen = dx * dx + dy * dy < reach * reach
    for x1, y1, x2, y2 in (floorplan_of(board).index.ends.T - (x, y, x, y)).tolist():
        parts_ends = (dx * y1 > dy * x1) != (dx * y2 > dy * x2)
        seen &= ~(parts_ends & (((x2 - x1) * (dy - y1) > (y2 - y1) * (dx - x1)) != (x1 * y2 > y1 * x2)))
    return seen


def scribbles(rng, count, longest):
    starts = [(rng.uniform(0, 20), rng.uniform(0, 14)) for _ in range(count)]
    return [
        [(x, y), (x + rng.uniform(-longest, longest), y + rng.uniform(-longest, longest))] for x, y in starts
    ]


@pytest.mark.parametrize("seed", range(8))
def test_sight_is_exact_among_walls_on_the_grid(seed):
    rng = random.Random(seed)
    starts = [(rng.randrange(20), rng.randrange(14), rng.randint(1, 5)) for _ in range(25)]
    steps = [(1, 0), (0, 1), (1, 1), (1, -1)]
    walls = [[(x, y), (x + dx * n, y + dy * n)] for x, y, n in starts for dx, dy in [rng.choice(steps)]]
    board = board_of(walls, columns=20, rows=14)
    for _ in range(5):
        eye, reach = (rng.randrange(1, 40) / 2, rng.randrange(1, 28) / 2), rng.choice([4, 200])
        assert (pixels(look(board, eye, reach), board) == by_brute_force(board, eye, reach)).all()


@pytest.mark.parametrize(("count", "longest"), [(30, 9), (150, 2), (700, 0.3)])
def test_sight_never_passes_walls_that_cross_each_other_and_misses_next_to_nothing(count, longest):
    rng = random.Random(count)
    board = board_of(scribbles(rng, count, longest), columns=20, rows=14)
    for _ in range(4):
        eye = rng.uniform(0, 20), rng.uniform(0, 14)
        found, exact = pixels(look(board, eye), board), by_brute_force(board, eye, 200)
        assert not (found & ~exact).any()
        assert (exact & ~found).sum() <= 2


def test_taking_the_walls_in_rings_changes_nothing(monkeypatch):
    def looks(first_ring):
        monkeypatch.setattr(visibility, "_FIRST_RING", first_ring)
        board = board_of(cave(40, 1000) + scribbles(random.Random(0), 10, 3), columns=40, rows=40)
        return [regions.store(look(board, eye)) for eye in cave_floor(40, 1000, 60)]

    assert looks(20) == looks(300) == looks(2000)


@pytest.mark.parametrize(
    ("door", "sees"),
    [
        ({}, False),
        ({"open": True}, True),
        ({"window": True}, True),
        ({"window": True, "secret": True}, False),
    ],
)
def test_a_door_stops_sight_while_closed_and_a_window_never(door, sees):
    board = board_of([[(5, 0), (5, 4)], [(5, 5), (5, 20)]], [Door(((5, 4), (5, 5)), **door)])
    assert includes(regions.store(look(board, (3.5, 4.5))), 8.5, 4.5) == sees


def test_a_crack_at_a_junction_lets_nothing_through():
    board = board_of([[(5, 0), (5, 4.499)], [(5, 4.502), (5, 20)]])
    assert not pixels(look(board, (4.9, 4.5)), board)[:, 40:].any()


def test_walls_too_dense_to_work_through_shorten_sight_and_show_nothing_behind_them():
    rings = [box(10 - n / 500, 10 - n / 400, 14 + n / 300, 14 + n / 600) for n in range(3000)]
    board = board_of(rings)
    assert not pixels(look(board, (12, 12)), board)[:, 14 * 8 :].any()


def test_ground_reads_back_as_it_was_stored():
    board = board_of(cave(40, 200), columns=40, rows=40)
    region = look(board, (16.5, 16.5))
    ground, shown = regions.store(region), pixels(region, board)
    assert (pixels(regions.load(ground, ground), board) == shown).all()
    for row, column in np.random.default_rng(0).integers(0, 320, (500, 2)):
        assert includes(ground, column / 8, row / 8) == shown[row, column]
    assert regions.store(look(board_of([], columns=16, rows=8), (1, 1))) == {
        "0,0": "\u0000\u1000",
        "1,0": "\u0000\u1000",
    }


def test_regions_combine_as_sets_do():
    board = board_of(cave(24, 160), columns=24, rows=24)
    one, other = look(board, (6.5, 6.5)), look(board, (12.5, 18.5), 9)
    a, b = pixels(one, board), pixels(other, board)
    assert (pixels(regions.union([one, other]), board) == a | b).all()
    assert (pixels(one.within(other), board) == a & b).all()
    assert (pixels(one.without(other), board) == a & ~b).all()
    assert (one.pixels(6, 10, 50, 40, 2) == a[10:90:2, 6:106:2]).all()


def pieces_seen(board, eye):
    explored = regions.store(look(board, eye))
    return walls_known(replace(board, sight=True), KnownGround(explored, {}, {}), list(explored))


@pytest.mark.parametrize("fog", [{}, dict.fromkeys(range(28, 36), (20, 40))])
def test_borders_that_are_kept_give_the_same_walls_as_those_found_anew(fog):
    walls, doors = rooms(9, 9, side=8)
    doors = [Door(ends, open=number % 3 > 0, secret=number % 5 == 0) for number, ends in enumerate(doors)]
    board, ground = board_of([*walls, *cave(72, 500)], doors, 72, 72), regions.NOWHERE
    for eye in cave_floor(72, 500, 30):
        ground = regions.union([ground, look(board, eye)])
        known, blocks = KnownGround(regions.store(ground), fog, {}), list(regions.store(look(board, eye)))
        found = walls_known(board, known, blocks)
        assert walls_known(replace(board, sight=True), known, blocks) == found
    assert all(found)


def test_a_room_shows_its_own_walls_and_doors_and_no_others():
    walls = [[(5, 3), (5, 1), (1, 1), (1, 6), (5, 6), (5, 4)], box(5, 0, 7, 2), [(5, 5), (7, 5)]]
    pieces, doors = pieces_seen(board_of(walls, [((6, 5), (6, 6)), ((5, 3), (5, 4))]), (2.5, 2.5))
    assert sorted(listed(pieces["0,0"])) == [
        ((1, 1), (1, 6)),
        ((1, 1), (5, 1)),
        ((1, 6), (5, 6)),
        ((5, 1), (5, 3)),
        ((5, 4), (5, 6)),
    ]
    assert doors == {"0,0": [id_of(Door(((5, 3), (5, 4))))]}


@pytest.mark.parametrize("seed", range(20))
def test_a_secret_door_and_the_passage_behind_it_look_like_plain_wall(seed):
    rng = random.Random(seed)
    a, b = (rng.uniform(9, 16), 1), (rng.uniform(9, 16), 18)
    low = rng.uniform(0.2, 0.7)
    c, d = ((a[0] + (b[0] - a[0]) * share, 1 + 17 * share) for share in (low, low + 0.06))
    rest = [b, (1, 18), (1, 1), a]
    plain = board_of([rest, [a, b]])
    secret = board_of([rest, [a, c, (25, c[1]), (25, d[1]), d, b]], [Door((c, d), secret=True)])
    eye = rng.uniform(2, 8), rng.uniform(2, 17)
    assert regions.store(look(secret, eye)) == regions.store(look(plain, eye))
    assert pieces_seen(secret, eye) == pieces_seen(plain, eye)


def test_a_room_ends_at_walls_and_at_doors_even_open_ones():
    walls = [[(6, 3), (6, 1), (1, 1), (1, 9), (9, 9), (9, 6), (6, 6), (6, 4)], box(2, 2, 3, 3)]
    board = board_of(walls, [Door(((6, 3), (6, 4)), open=True)])
    room = pixels(find_room(floorplan_of(board).index, 4.2, 4.2, 30, 20), board)
    assert room.sum() == (5 * 8 + 3 * 3 - 1) * 64
    assert room[8 * 8, 8 * 8] and not room[3 * 8, 6 * 8] and not room[20, 20]
