"""Giving a map another grid."""

import random

import pytest

from fraylog_events.knowledge.concealment import is_covered
from tests.support.dungeons import CRYPT
from tests.support.fights import Fray

MAP = {"image": "a" * 16, "width_px": 1800, "height_px": 1200, "cell_px": 100}


def names(fray):
    return {each["name"] for each in fray.view(None)["combatants"].values()}


def test_all_on_the_board_keeps_its_place_on_the_picture():
    fray = Fray("totte")
    fray.do("set_board", **CRYPT, map=MAP, lights=[{"at": [3, 3], "range": 2}])
    fray.do("paint_fog", rectangles=[[8, 0, 10, 12]], cover=True)
    fray.do("draw", drawing={"shape": "line", "points": [[1, 1], [2, 3]]})
    ogre = fray.add("Ogre", "foes", at=[2, 2])
    fray.do("update_combatant", combatant=ogre, size=2)
    fray.do("set_board", map={**MAP, "cell_px": 50}, columns=36, rows=24)
    board = fray.view()["board"]
    assert [[12, 4], [12, 6]] in [door["ends"] for door in board["doors"].values()]
    assert list(board["lights"].values()) == [{"at": [6, 6], "range": 4}]
    assert board["fog"] == {str(row): (16, 36) for row in range(24)}
    assert [each["points"] for each in board["drawings"].values()] == [((2, 2), (4, 6))]
    assert fray[ogre].at == (5, 5)


def test_no_token_is_snapped_through_a_wall():
    fray = Fray("totte")
    fray.do("set_board", **CRYPT, map=MAP, sight=True)
    bert = fray.add("Bert", "heroes", at=[5.4, 4])
    fray.join("Ann", bert)
    fray.add("Ghoul", "undead", at=[9, 4])
    # The wall comes to lie at 6.3, and the middle of Bert's new cell behind it.
    fray.do("set_board", map={**MAP, "offset": [0.3, 0]}, columns=19)
    assert fray[bert].at == (5, 4)
    assert names(fray) == {"Bert"}


@pytest.mark.parametrize("seed", range(20))
def test_nothing_under_fog_is_uncovered(seed):
    rng, fray = random.Random(seed), Fray("totte")
    fray.do("set_board", map=MAP, columns=rng.choice([14, 18]), rows=12)
    patches = [[rng.randrange(16), rng.randrange(11), rng.randint(1, 6), rng.randint(1, 6)] for _ in range(5)]
    fray.do("paint_fog", rectangles=patches, cover=True)
    for number in range(12):
        fray.add(f"Imp {number}", "foes", at=[rng.randrange(14), rng.randrange(12)])
    old, seen = fray.fight.board, names(fray)
    cell_px, offset = rng.uniform(40, 250), [rng.random(), rng.random()]
    size = {"columns": int(1800 / cell_px) + 2, "rows": int(1200 / cell_px) + 2}
    grid = rng.choice(["square", "hex", "none"])
    fray.do("set_board", map={**MAP, "cell_px": cell_px, "offset": offset}, grid=grid, **size)

    assert names(fray) <= seen
    pixels = [
        (x, y) for x in range(1, 1800, 22) for y in range(1, 1200, 22) if is_covered(old, x / 100, y / 100)
    ]
    assert pixels
    assert all(
        is_covered(fray.fight.board, x / cell_px + offset[0], y / cell_px + offset[1]) for x, y in pixels
    )
