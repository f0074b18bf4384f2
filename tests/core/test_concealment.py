"""Nothing comes into sight as a side effect."""

import ast
from pathlib import Path

import pytest

import fraylog_events
from fraylog_events.timeline.staging import stage_copy, stage_next
from tests.support.fights import Fray
from tests.support.refusals import refused

MAP = {"image": "a" * 16, "width_px": 2400, "height_px": 1600, "cell_px": 100}


@pytest.fixture
def cave():
    """All is under fog but a room from (2, 2) to (8, 8)."""
    fray = Fray("totte")
    fray.do("paint_fog", rectangles=[[0, 0, 24, 16]], cover=True)
    fray.do("paint_fog", rectangles=[[2, 2, 6, 6]], cover=False)
    return fray


def names(fray, seat=None):
    return [each["name"] for each in fray.view(seat)["combatants"].values()]


def drawn(fray, shape, points, by="gm", **more):
    """What spectators get of a new drawing."""
    (id,) = fray.do("draw", by, drawing={"shape": shape, "points": points, **more}).minted
    return fray.view(None)["board"]["drawings"].get(id)


@pytest.mark.parametrize(
    ("at", "command"),
    [
        ([20, 12], {"type": "duplicate"}),
        ([20, 12], {"type": "duplicate", "at": [4, 4]}),
        ([20, 12], {"type": "move", "to": None}),
        ([20, 12], {"type": "move", "to": [90, -5]}),
        ([23, 12], {"type": "update_combatant", "size": 2}),
        ([1, 1], {"type": "update_combatant", "size": 4}),
        ([1, 1], {"type": "update_combatant", "size": 4, "hidden": False}),
    ],
)
def test_a_change_to_a_covered_token_leaves_it_unseen(cave, at, command):
    dragon = cave.add("Dragon", "foes", at=at)
    cave.send({**command, "combatant": dragon})
    assert names(cave) == []


def test_a_token_that_grows_stays_on_the_board(cave):
    dragon = cave.add("Dragon", "foes", at=[23, 15])
    cave.do("update_combatant", combatant=dragon, size=2)
    assert cave[dragon].at == (22, 14)


def test_a_newcomer_without_a_place_starts_hidden_unless_it_is_playable(cave):
    cave.add("Dragon", "foes")
    cave.add("Stray", "foes", at=[60, 40])
    cave.do("add_combatant", name="Hero", side="heroes", playable=True)
    assert names(cave) == ["Hero"]


@pytest.mark.parametrize(
    "change", [{"columns": 6, "rows": 6}, {"columns": 60, "rows": 60}, {"map": MAP, "columns": 7, "rows": 7}]
)
def test_a_change_of_board_uncovers_nothing(cave, change):
    cave.add("Dragon", "foes", at=[20, 12])
    cave.add("Stray", "foes", at=[40, 40])
    assert drawn(cave, "rectangle", [[18, 10], [22, 14]], label="Hoard") is None
    for fields in (change, {"columns": 50, "rows": 50}):
        cave.do("set_board", **fields)
        assert names(cave) == []
        assert cave.view(None)["board"]["drawings"] == {}


def test_fog_from_a_larger_map_goes_with_it(cave):
    cave.do("set_board", map=MAP, columns=10, rows=9)
    fog = cave.view()["board"]["fog"]
    assert len(fog) == 9
    assert max(edges[-1] for edges in fog.values()) == 10


def test_a_player_cannot_move_off_the_board(barn):
    with refused(barn.fray, "invalid"):
        barn.fray.do("move", barn.ann, combatant=barn.hans, to=[-50, 900])


def test_a_drawing_that_fills_a_patch_of_fog_is_unseen():
    fray = Fray("totte")
    fray.do("paint_fog", rectangles=[[5, 5, 2, 2]], cover=True)
    assert drawn(fray, "rectangle", [[5, 7], [7, 5]], label="Pit") is None
    assert drawn(fray, "line", [[5, 5], [7, 5], [7, 7], [5, 7]], label="Pit") is None
    assert drawn(fray, "circle", [[6, 6], [7, 6]], label="Pit") is None


def test_players_see_what_lies_in_the_room(cave):
    assert drawn(cave, "rectangle", [[4, 4], [8, 8]], label="Rug")["label"] == "Rug"
    assert drawn(cave, "line", [[4, 4], [8, 8]])["points"] == ((4, 4), (8, 8))
    assert drawn(cave, "cone", [[10, 5], [4, 5]])
    crossing = drawn(cave, "rectangle", [[6, 6], [20, 12]], label="Lair")
    assert (crossing["points"], crossing["label"]) == (((6, 6), (8, 8)), "")
    out_and_back = drawn(cave, "line", [[4, 3], [20, 3], [20, 6], [4, 6]])
    assert (out_and_back["points"], out_and_back["breaks"]) == (((4, 3), (8, 3), (8, 6), (4, 6)), [2])


def test_players_see_their_own_drawings_and_erase_only_those(cave):
    ann = cave.join("Ann")
    assert drawn(cave, "line", [[4, 4], [20, 4]], ann, hidden=True)["points"] == ((4, 4), (20, 4))
    assert drawn(cave, "line", [[15, 4], [20, 4]], by_player=True) is None
    drawn(cave, "line", [[4, 4], [5, 5]])
    own, covered, gms = cave.fight.board.drawings
    with refused(cave, "forbidden"):
        cave.do("erase", ann, drawing=gms)
    with refused(cave, "not_found"):
        cave.do("erase", ann, drawing=covered)
    cave.do("erase", ann, drawing=own)


def test_what_a_second_gm_holds_is_secret_through_changes_of_role(barn):
    fray = barn.fray
    fray.do("set_role", seat=barn.ann, role="gm")
    fray.do("assign", combatant=barn.bert, seat=barn.ann)
    assert not any("sheet" in each for each in fray.view(None)["combatants"].values())
    table = fray.encounter.table
    assert list(stage_next(table, fray.fight, "", rest=False)[1].combatants) == [barn.hans]
    assert not stage_copy(table, fray.fight, "")[1].combatants[barn.bert].playable
    fray.do("set_role", seat=barn.ann, role="player")
    assert fray.encounter.table.control == {barn.hans: barn.ann}


def test_sides_keep_their_colours_and_everyone_agrees(cave):
    def colours(seat):
        return {side["name"]: side["colour"] for side in cave.view(seat)["sides"]}

    cave.add("Dragon", "dragons", at=[20, 12])
    orc = cave.add("Orc", "orcs", at=[3, 3])
    cave.add("Elf", "elves", at=[4, 4])
    first = colours("gm")
    assert len(set(first.values())) == 3
    cave.start()
    cave.do("remove_combatant", combatant=orc)
    assert colours(None) == {"elves": first["elves"]}
    cave.do("undo")
    cave.do("paint_fog", rectangles=[[0, 0, 24, 16]], cover=False)
    assert colours(None) == colours("gm") == first


def test_a_hidden_side_does_not_lend_its_spelling():
    fray = Fray("totte")
    lurker, orc = fray.add("Lurker", "ORCS", hidden=True), fray.add("Orc", "Orcs")
    assert fray[lurker].side == fray[orc].side == "Orcs"


def test_only_the_knowledge_package_asks_what_the_fog_covers():
    root = Path(fraylog_events.__file__).parent
    asking = {
        path.relative_to(root).parts[0]
        for path in root.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Name) and node.id in ("is_fogged", "is_covered")
    }
    assert asking == {"knowledge", "model"}
