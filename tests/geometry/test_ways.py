import math
import subprocess
import sys
from itertools import pairwise

import pytest
from msgspec.structs import replace

from fraylog_events.geometry import Body, clear_line, find_way, length_of, places_near
from fraylog_events.model.board import Board
from fraylog_events.model.ground import WHOLE_BLOCK, KnownGround
from fraylog_events.model.walls import Door
from tests.support.dungeons import board_of, box, cave, cave_floor, rooms

ALL_KNOWN = KnownGround(None, {}, {})


def parted(gap_from, gap_to, *doors):
    return board_of([[(10, 0), (10, gap_from)], [(10, gap_to), (10, 20)]], doors)


def passes_no_wall(board, way):
    return all(clear_line(board, Body(a), Body(b), by_hand=True) for a, b in pairwise(way))


def test_a_clear_way_is_straight():
    assert find_way(parted(4, 5), (1.5, 1.5), (8.5, 17.5)) == ((1.5, 1.5), (8.5, 17.5))
    assert find_way(parted(4, 5), (9.5, 4.5), (10.5, 4.5)) == ((9.5, 4.5), (10.5, 4.5))


def test_a_way_bends_through_a_doorway_and_is_nearly_the_shortest():
    board = parted(4, 5)
    way = find_way(board, (5.5, 15.5), (14.5, 15.5))
    assert passes_no_wall(board, way) and len(way) <= 5
    assert 0 < length_of(way) - 2 * math.dist((5.5, 15.5), (10, 5)) < 1


@pytest.mark.parametrize(
    ("door", "for_gm", "for_player"),
    [
        ({}, False, False),
        ({"window": True}, False, False),
        ({"open": True}, True, True),
        ({"open": True, "secret": True}, True, False),
    ],
)
def test_only_an_open_door_is_a_way(door, for_gm, for_player):
    board = parted(4, 5, Door(((10, 4), (10, 5)), **door))
    assert (find_way(board, (5.5, 9.5), (14.5, 9.5)) is not None) == for_gm
    assert (find_way(board, (5.5, 9.5), (14.5, 9.5), known=ALL_KNOWN) is not None) == for_player


@pytest.mark.parametrize("offset", [0, 0.13, 0.49])
@pytest.mark.parametrize(
    ("size", "gap", "fits"),
    [(1, 0.7, True), (1, 0.1, False), (2, 1, False), (2, 2, True), (3, 2, False), (3, 3, True)],
)
def test_a_token_needs_a_gap_of_about_its_own_width(size, gap, fits, offset):
    board = parted(8 + offset, 8 + offset + gap)
    assert (find_way(board, (5, 8 + offset + gap / 2), (15, 8 + offset + gap / 2), size) is not None) == fits
    assert (find_way(board, (5, 3), (15, 3), size) is not None) == fits


def test_nobody_slips_between_walls_that_meet_at_a_corner():
    board = board_of([[(0, 10), (5, 5)], [(5, 5), (10, 0)]])
    assert find_way(board, (4.5, 4.5), (5.5, 5.5)) is None


def test_nobody_stops_on_a_wall_and_a_large_token_not_astride_one():
    assert find_way(parted(4, 5), (5, 9), (10, 9)) is None
    assert find_way(parted(4, 5), (5.5, 9.5), (9.5, 9.5), 3) is None
    assert find_way(parted(4, 5), (5.5, 9.5), (9.5, 9.5), 3, must_fit=False) is not None


def test_a_way_that_was_just_found_is_not_given_to_one_who_knows_less_or_once_a_door_has_shut():
    door, ends = Door(((10, 9), (10, 10)), open=True), ((8.5, 4.5), (12.5, 4.5))
    board = parted(9, 10, door)
    assert find_way(board, *ends, known=ALL_KNOWN)
    assert find_way(board, *ends, known=KnownGround(None, {9: (0, 30)}, {})) is None
    shut = replace(board, doors=dict.fromkeys(board.doors, replace(door, open=False)))
    assert find_way(shut, *ends, known=ALL_KNOWN) is None


def test_a_players_way_keeps_to_known_ground():
    board = board_of([[(10, 3), (10, 17)]])
    top_fogged = KnownGround(None, dict.fromkeys(range(3), (0, 30)), {})
    assert min(y for _, y in find_way(board, (8.5, 4.5), (12.5, 4.5))) < 3
    assert max(y for _, y in find_way(board, (8.5, 4.5), (12.5, 4.5), known=top_fogged)) > 17
    two_blocks = KnownGround({"0,0": WHOLE_BLOCK, "1,0": WHOLE_BLOCK}, top_fogged.fog, {})
    assert find_way(board, (8.5, 4.5), (12.5, 4.5), known=two_blocks) is None


def test_ways_through_a_cave_and_a_warren_pass_no_wall():
    board, floor = board_of(cave(60, 1600), columns=60, rows=60), cave_floor(60, 1600, 20)
    for start, goal in pairwise(floor):
        way = find_way(board, start, goal)
        assert passes_no_wall(board, way) and length_of(way) <= 1.3 * math.dist(start, goal) + 1
    board = board_of(rooms(12, 12)[0], columns=72, rows=72)
    assert passes_no_wall(board, find_way(board, (0.5, 0.5), (71.5, 71.5)))


def test_a_long_winding_way_is_found_and_an_endless_one_is_given_up():
    def winding(side):
        walls = [[(x, x // 2 % 2 * 2), (x, side - 2 + x // 2 % 2 * 2)] for x in range(2, side, 2)]
        return find_way(board_of(walls, columns=side, rows=side), (0.5, 0.5), (side - 0.5, 0.5))

    assert length_of(winding(28)) > 300
    assert winding(100) is None


def test_a_shut_room_on_the_largest_board_has_no_way_in():
    assert (
        find_way(board_of([box(900, 900, 905, 905)], columns=2000, rows=2000), (880, 880), (902, 902)) is None
    )


def test_places_follow_the_grid():
    assert places_near(Board(), (0.4, 0.4), 1, 1.2) == ((0.5, 0.5), (0.5, 1.5), (1.5, 0.5))
    assert places_near(Board(), (3.1, 3.1), 2, 0.5) == ((3, 3),)
    assert len(places_near(Board(grid="hex"), (4.5, 0.5 + math.sqrt(3)), 1, 1.01)) == 7
    assert places_near(Board(grid="flat_hex"), (1.4, 1.1), 1, 0.5) == ((0.5 + math.sqrt(3) / 2, 1.0),)


def test_a_board_without_walls_needs_no_numpy():
    script = """
import sys
from fraylog_events.geometry import *
from fraylog_events.model.board import Board
from tests.support.fights import Fray
assert find_way(Board(), (1, 1), (5, 5)) and outline(Board(), Area("circle", (1, 1), (5, 5), 2))
fray = Fray()
fray.do("move", combatant=fray.add("Bert", "raiders", at=[1, 1]), to=[2, 2])
assert "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
