"""The walls, doors and lights of a Universal VTT file."""

import msgspec
import pytest

from fraylog.files.images.maps import prepare_map
from fraylog_events.errors import Rejected
from tests.files.samples import plain_image, universal_vtt
from tests.support.fights import Fray


def line(*points):
    return [{"x": x, "y": y} for x, y in points]


@pytest.fixture
def read(tmp_path):
    def read(origin=(0, 0), **geometry):
        (tmp_path / "map").write_bytes(universal_vtt(plain_image((400, 200)), 8, 4, origin, **geometry))
        return msgspec.json.decode(
            msgspec.json.encode(prepare_map(tmp_path / "map", "", tmp_path / "tiles")[1])
        )

    return read


def test_a_cropped_export_is_moved_to_the_board_and_cut_to_it(read):
    placed = read(
        (46, 41),
        line_of_sight=[line((40, 42), (48, 42), (48, 50), (50, 50), (50, 43)), line((1, 1), (2, 2))],
        objects_line_of_sight=[line((47, 44), (47.5, 44.5))],
        portals=[{"bounds": line((52, 42), (52, 43))}, {"bounds": line((53, 42), (53, 43)), "closed": False}],
        lights=[{"position": {"x": 47, "y": 43.5}, "range": 900}, {"position": {"x": 0, "y": 0}, "range": 3}],
    )
    assert placed["walls"] == [[[0, 1], [2, 1], [2, 4]], [[4, 4], [4, 2]], [[1, 3], [1.5, 3.5]]]
    assert [(door["ends"][0], door["open"], door["window"]) for door in placed["doors"]] == [
        ([6, 1], False, False),
        ([7, 1], False, True),
    ]
    assert (placed["lights"], placed["left_out"]) == ([{"at": [1, 2.5], "range": 200}], 0)
    fray = Fray()
    fray.do("set_board", **placed)
    assert len(fray.view()["board"]["doors"]) == 2


def test_broken_geometry_is_left_out_and_counted(read):
    placed = read(
        line_of_sight=[
            line((0, 0), (1, 0), (1, 0), (None, 0), (2, 2), ("3", 2)),
            line((1, 1)),
            "a wall",
            line((1e300, 0), (1, float("nan")), (1, float("inf")), ("nan", 1)),
        ],
        objects_line_of_sight=None,
        portals=[{"bounds": line((1, 1))}, {"bounds": line((1, 1), (1, 1))}, None],
        lights={"range": 3},
    )
    assert placed["walls"] == [[[0, 0], [1, 0]], [[2, 2], [3, 2]]]
    assert (placed["doors"], placed["lights"], placed["left_out"]) == ([], [], 12)


def test_more_walls_than_a_board_holds_are_refused_with_their_number(read):
    with pytest.raises(Rejected, match="60,001 segments"):
        read(line_of_sight=[line(*[(n % 2, 1) for n in range(60_002)])])
