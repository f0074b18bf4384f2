import pytest

from fraylog_events.geometry import Area, Body, caught, clear_line, cover, distance, outline, slide
from fraylog_events.geometry.layout import outside
from fraylog_events.model.board import Board
from fraylog_events.model.walls import Door
from tests.support.dungeons import board_of, box

WALL = board_of([[(10, 0), (10, 10)]])


def test_elevation_counts_in_distance():
    assert distance(Body((0, 0)), Body((3, 0), elevation=4)) == 5


def test_a_window_stops_a_hand_but_not_a_shot():
    board, one, other = (
        board_of([], [Door(((10, 4), (10, 5)), window=True)]),
        Body((9.5, 4.5)),
        Body((10.5, 4.5)),
    )
    assert clear_line(board, one, other) and not clear_line(board, one, other, by_hand=True)


@pytest.mark.parametrize(("x", "y"), [(4, 4), (4, 6), (6, 4), (6, 6)])
def test_a_line_may_graze_any_corner(x, y):
    step = 0.5 if x == y else -0.5
    assert clear_line(board_of([box(4, 4, 6, 6)]), Body((x - 0.5, y + step)), Body((x + 0.5, y - step)))


def test_cover_grows_as_the_target_steps_behind_a_wall():
    archer = Body((2.5, 10.5))
    assert cover(WALL, archer, Body((10.5, 11.5))) == "none"
    assert cover(WALL, archer, Body((10.5, 10.2))) == "half"
    assert cover(WALL, archer, Body((10.5, 8.5))) == "total"
    assert cover(WALL, archer, Body((11.5, 9.5), size=3)) == "half"
    slit = board_of([[(10, 0), (10, 10.4)], [(10, 10.6), (10, 20)]])
    assert cover(slit, archer, Body((10.5, 10.5))) == "three-quarters"


def test_a_push_stops_before_a_wall():
    assert slide(WALL, (7.5, 4.5), (12.5, 4.5), 0.5) == pytest.approx((9.5, 4.5), abs=1e-4)
    assert slide(WALL, (7.5, 4.5), (9.5, 4.5), 0.5) == (9.5, 4.5)


@pytest.mark.parametrize(
    ("area", "expected"),
    [
        (Area("circle", (0.5, 4.5), (5.5, 4.5), 2), {(5, 4), (7, 4), (6, 5)}),
        (Area("cube", (0.5, 4.5), (6.5, 5.5), 3), {(5, 4), (7, 4), (6, 5), (7, 6)}),
        (Area("line", (0.5, 4.5), (1.5, 4.5), 7), {(2, 4), (5, 4), (7, 4)}),
        (Area("cone", (0.5, 4.5), (1.5, 4.5), 6.5), {(2, 4), (5, 4), (6, 5)}),
    ],
)
def test_each_shape_catches_those_in_it(area, expected):
    cells = [(0, 4), (2, 4), (2, 6), (5, 4), (7, 4), (6, 5), (7, 6), (8, 4)]
    bodies = {(x, y): Body((x + 0.5, y + 0.5)) for x, y in cells}
    assert set(caught(Board(), area, bodies)) == set(caught(WALL, area, bodies)) == expected


def test_a_blast_stops_at_a_wall_and_reaches_only_so_high():
    blast = Area("circle", (2.5, 4.5), (10, 4), 4)
    bodies = {"before": Body((8.5, 4.5)), "behind": Body((10.5, 4.5)), "above": Body((8.5, 4.5), elevation=5)}
    assert caught(WALL, blast, bodies | {"ogre": Body((5.5, 4.5), size=3)}) == ["before", "ogre"]
    assert max(x for x, _ in outline(WALL, blast)) == 10


def test_an_outline_tells_nothing_of_what_is_behind_a_wall():
    cube = Area("cube", (2, 4), (9, 4), 4)
    assert sorted(outline(WALL, cube)) == [(7, 2), (7, 6), (10, 2), (10, 6)]
    assert outline(board_of([[(10, 0), (10, 3), (10, 10)], box(10, 3, 10.5, 5)]), cube) == outline(WALL, cube)


def test_a_gap_takes_out_only_what_lies_along_it():
    wall = ((0, 0), (8, 4))
    assert outside(wall, ((4, 2), (2, 1))) == [((0, 0), (2, 1)), ((4, 2), (8, 4))]
    assert outside(wall, ((-2, -1), (10, 5))) == outside(wall, wall) == []
    assert outside(wall, ((2, 0), (2, 4))) == outside(wall, ((8, 4), (10, 5))) == [wall]
