"""Walls, doors, sight and movement at a table."""

from types import SimpleNamespace

import pytest

from fraylog_events.knowledge import Knowledge
from fraylog_events.model.ground import includes
from fraylog_events.odds import show_way
from fraylog_events.timeline.amend import decide_again
from fraylog_events.timeline.reader import Reader
from fraylog_events.timeline.staging import stage_copy
from fraylog_events.views import view
from tests.support.dungeons import CRYPT, box, cave
from tests.support.fights import Fray, finish
from tests.support.refusals import refused

MAP = {"image": "a" * 32, "width_px": 1800, "height_px": 1200, "cell_px": 100}


@pytest.fixture
def crypt():
    """Ann's Bert stands in the hall. A ghoul waits behind the door, and a lich behind the secret one."""
    fray = Fray("totte")
    fray.do("set_board", **CRYPT, map=MAP, sight=True)
    bert = fray.add("Bert", "heroes", at=[1, 2])
    ghoul, lich = fray.add("Ghoul", "undead", at=[9, 2]), fray.add("Lich", "undead", at=[2, 9])
    door, secret = sorted(fray.fight.board.doors, key=lambda id: fray.fight.board.doors[id].secret)
    found = SimpleNamespace(fray=fray, bert=bert, ghoul=ghoul, lich=lich, door=door, secret=secret)
    found.ann = fray.join("Ann", bert)
    found.set_up = fray.start().parent
    yield found
    assert_the_log_holds(fray)


def assert_the_log_holds(fray):
    """It reads back to the same fight, and deciding each entry again gives its events."""

    async def check():
        async for entry, table, before, _ in Reader(fray.archive).passages([(2, fray.encounter.seq)]):
            if entry.kind == "fight":
                assert decide_again(table, before, entry).events == entry.events

    live = fray.fight
    fray.restart()
    assert fray.fight == live
    finish(check())


def ground(fray, seat, x, y):
    seen = fray.view(seat)["board"]["seen"].values()
    if any(includes(each["in_sight"], x, y) for each in seen):
        return "in sight"
    return "explored" if any(includes(each["explored"], x, y) for each in seen) else "unknown"


def names(fray, seat):
    return {each["name"] for each in fray.view(seat)["combatants"].values()}


def way(fray, seat, id, to):
    return show_way(Knowledge.of(fray.viewer(seat), fray.encounter.table, fray.fight), id, to)


def open_the_door(crypt):
    crypt.fray.do("move", crypt.ann, combatant=crypt.bert, to=[5, 2])
    return crypt.fray.do("set_door", crypt.ann, door=crypt.door, open=True)


def test_opening_a_door_shows_the_room_and_closing_it_leaves_it_explored(crypt):
    fray, ann = crypt.fray, crypt.ann
    assert names(fray, ann) == names(fray, None) == {"Bert"} and ground(fray, ann, 9, 2) == "unknown"
    assert fray[crypt.ghoul].involvement == "waiting"
    open_the_door(crypt)
    assert names(fray, ann) == names(fray, None) == {"Bert", "Ghoul"}
    assert fray[crypt.ghoul].involvement == "overt"
    fray.do("set_door", ann, door=crypt.door, open=False)
    assert names(fray, ann) == {"Bert"} and ground(fray, ann, 9, 2) == "explored"
    assert fray.view()["board"]["seen"] == fray.view(ann)["board"]["seen"]
    fray.do("undo")
    fray.do("undo")
    assert ground(fray, ann, 9, 2) == "unknown"


@pytest.mark.parametrize("ruleset", ["totte", "d20"])
def test_a_player_who_takes_a_move_back_forgets_what_it_explored(ruleset):
    fray = Fray(ruleset)
    fray.do("set_board", columns=18, rows=12, walls=[[[3, 0], [3, 4]], box(9, 0, 12, 2)], sight=True)
    ann = fray.join("Ann", bert := fray.add("Bert", "heroes", at=[1, 1]))
    fray.start()
    if ruleset == "d20":
        fray.do("roll_initiative")
    boards = []
    for to in ([1, 3], [3, 4]):
        boards.append(fray.view(ann)["board"])
        fray.do("move", ann, combatant=bert, to=to)
    assert ground(fray, ann, 8, 1) == "in sight"
    while boards:
        fray.do("undo", ann)
        assert fray.view(ann)["board"] == boards.pop()
    assert fray.ask("steps")["undo"] == "move Bert"
    assert_the_log_holds(fray)


def test_taking_a_move_back_keeps_what_a_friend_has_seen_since(crypt):
    fray, ann = crypt.fray, crypt.ann
    fray.do("set_door", door=crypt.door, open=True)
    bo = fray.join("Bo", cleo := fray.add("Cleo", "heroes", at=[1, 1]))
    fray.do("move", ann, combatant=crypt.bert, to=[7, 2])
    for to in ([5, 4], [1, 1]):
        fray.do("move", bo, combatant=cleo, to=to)
    fray.do("undo", ann)
    assert (ground(fray, ann, 6.5, 0.9), ground(fray, ann, 6.5, 5.5)) == ("explored", "unknown")


def test_a_secret_correction_before_a_walk_round_a_wall_stays_secret():
    fray = Fray("totte")
    fray.do("set_board", columns=18, rows=12, walls=[[[3, 0], [3, 2.5]]], reach=True)
    bert, orc = fray.add("Bert", "heroes", at=[2, 1]), fray.add("Orc", "orcs", at=[4, 0])
    lurker, started = fray.add("Lurker", "orcs", hidden=True), fray.start()
    fray.perform(bert, "attack", target=orc)
    assert any(number == round(number) for turn in fray[bert].via for number in turn)
    cards = fray.cards(None)
    fray.do("amend", after=started.seq, insert={"type": "face", "combatant": lurker, "facing": 90})
    assert fray.cards(None) == cards


def test_a_player_opens_only_a_known_unlocked_door_from_beside_it(crypt):
    fray, ann = crypt.fray, crypt.ann
    assert fray.view(ann)["board"]["doors"] == {
        crypt.door: {"ends": [[6, 2], [6, 3]], "open": False, "window": False}
    }
    fray.do("move", ann, combatant=crypt.bert, to=[4, 2])
    with refused(fray, "forbidden", "beside"):
        fray.send({"type": "set_door", "door": crypt.door, "open": True, "by": None}, ann)
    fray.do("move", ann, combatant=crypt.bert, to=[2, 5])
    with refused(fray, "not_found"):
        fray.do("set_door", ann, door=crypt.secret, open=True)
    fray.do("move", ann, combatant=crypt.bert, to=[5, 3])
    fray.do("set_door", door=crypt.door, locked=True)
    with refused(fray, "forbidden", "locked"):
        fray.do("set_door", ann, door=crypt.door, open=True)
    with refused(fray, "forbidden", "Only the GM"):
        fray.do("set_door", ann, door=crypt.door, open=True, locked=False)
    fray.do("set_door", door=crypt.door, locked=False)
    fray.do("set_door", ann, door=crypt.door, open=True)


def test_a_secret_door_is_found_when_the_gm_says_so_or_it_is_seen_open(crypt):
    fray, ann = crypt.fray, crypt.ann
    open_the_door(crypt)
    fray.do("move", combatant=crypt.bert, to=[7, 5])
    before = fray.view(ann)
    fray.do("set_door", door=crypt.secret, open=True)
    assert fray.view(ann) == before
    fray.do("move", ann, combatant=crypt.bert, to=[2, 3])
    assert fray.view(ann)["board"]["doors"][crypt.secret]["open"] and "Lich" in names(fray, ann)


def test_a_player_needs_a_way_and_every_refusal_is_the_same(crypt):
    fray, ann = crypt.fray, crypt.ann
    for to in ([9, 3], [2, 8], [16, 10]):
        with refused(fray, "invalid", "^to: you know of no way that leads there.$"):
            fray.do("move", ann, combatant=crypt.bert, to=to)
        assert way(fray, ann, crypt.bert, to) == {"way": None, "length": None}
    with refused(fray, "forbidden"):
        fray.do("move", ann, combatant=crypt.bert, to=None)
    open_the_door(crypt)
    fray.do("move", ann, combatant=crypt.bert, to=[5, 5])
    found = way(fray, ann, crypt.bert, [9, 4])
    assert found["way"][0] == [5, 5] and found["way"][-1] == [9, 4] and 6.5 < found["length"] < 8
    fray.do("move", ann, combatant=crypt.bert, to=[9, 4])
    assert fray.view(ann)["combatants"][crypt.bert]["via"] == found["way"][1:-1]
    fray.do("set_door", door=crypt.door, open=False)
    with refused(fray, "invalid"):
        fray.do("move", ann, combatant=crypt.bert, to=[1, 1])
    fray.do("move", combatant=crypt.bert, to=[2, 8])
    assert "Lich" in names(fray, ann)


@pytest.mark.parametrize("by_player", [True, False])
def test_only_a_players_move_explores_along_its_way(by_player):
    fray = Fray()
    alcove = [[0, 1], [9, 1], [9, 8], [10, 8], [10, 1], [20, 1]]
    fray.do("set_board", columns=20, walls=[alcove], sight=True)
    bert = fray.add("Bert", "heroes", at=[0, 0])
    ann = fray.join("Ann", bert)
    fray.start()
    fray.do("move", ann if by_player else "gm", combatant=bert, to=[19, 0])
    assert ground(fray, ann, 9.5, 7) == ("explored" if by_player else "unknown")


def test_nothing_is_remembered_in_the_set_up_or_after_forgetting(crypt):
    fray, ann = crypt.fray, crypt.ann
    fray.do("move", combatant=crypt.bert, to=[8, 3])
    assert ground(fray, ann, 1, 1) == "explored"
    walls = fray.view(ann)["board"]["walls"]
    fray.do("forget")
    assert ground(fray, ann, 1, 1) == "unknown" and fray.view(ann)["board"]["walls"] != walls
    with refused(fray, "would_reveal"):
        fray.do("undo")
    forgotten = fray.view(ann)["board"]
    fray.do("rewind", to=crypt.set_up, confirm=True)
    fray.do("move", combatant=crypt.bert, to=[8, 3])
    assert fray.view(ann)["board"] == forgotten


def test_in_the_dark_it_takes_a_light_a_torch_or_darkvision(crypt):
    fray, ann = crypt.fray, crypt.ann
    fray.do("set_board", dark=True)
    open_the_door(crypt)
    assert names(fray, ann) == {"Bert"} and ground(fray, ann, 6.5, 2.5) == "in sight"
    for command in (
        {"type": "edit_walls", "lights": [{"at": [10, 1], "range": 2}]},
        {"type": "update_combatant", "combatant": crypt.bert, "torch": 5},
        {"type": "update_combatant", "combatant": crypt.bert, "darkvision": 4},
        {"type": "update_combatant", "combatant": crypt.ghoul, "torch": 1},
    ):
        fray.send(command)
        assert names(fray, ann) == {"Bert", "Ghoul"}
        fray.do("undo")
    before = fray.view(ann)
    fray.do("edit_walls", lights=[{"at": [9, 8], "range": 20}])
    fray.do("update_combatant", combatant=crypt.ghoul, torch=5, hidden=True)
    assert fray.view(ann) == before


def test_sight_is_by_side_and_spectators_share_all_of_it(crypt):
    fray, ann = crypt.fray, crypt.ann
    bo = fray.join("Bo", crypt.lich)
    assert (
        names(fray, ann) == {"Bert"} and names(fray, bo) == {"Lich"} and names(fray, None) == {"Bert", "Lich"}
    )
    assert ground(fray, ann, 2, 9) == ground(fray, bo, 2, 2) == "unknown"
    fray.do("update_combatant", combatant=crypt.ghoul, side="rivals", playable=True)
    assert "Ghoul" in names(fray, ann) and ground(fray, ann, 9, 2) == "unknown"


def test_a_change_of_control_brings_its_sight_and_undo_passes_over_it(crypt):
    fray, ann = crypt.fray, crypt.ann
    fray.do("move", combatant=crypt.bert, to=[3, 3])
    fray.do("assign", combatant=crypt.ghoul, seat=ann)
    assert ground(fray, ann, 9, 2) == "in sight" and fray.ask("steps")["undo"] == "move Bert"
    fray.do("undo", seq=fray.ask("steps")["undo_seq"])
    assert fray[crypt.bert].at == (1, 2) and ground(fray, ann, 9, 2) == "in sight"
    fray.do("assign", combatant=crypt.ghoul, seat=None)
    assert ground(fray, None, 9, 2) == "explored" and names(fray, None) == {"Bert"}
    fray.do("redo")
    assert fray[crypt.bert].at == (3, 3) and names(fray, None) == {"Bert"}


def test_redo_and_the_undo_of_a_correction_pass_over_changes_of_sight(crypt):
    fray = crypt.fray
    first = fray.do("move", combatant=crypt.bert, to=[3, 3])
    fray.do("move", combatant=crypt.bert, to=[4, 4])
    fray.do("assign", combatant=crypt.ghoul, seat=crypt.ann)
    fray.do("rewind", to=first.parent, confirm=True)
    for at in ((3, 3), (4, 4)):
        fray.do("redo", confirm=True)
        assert fray[crypt.bert].at == at and ground(fray, crypt.ann, 9, 2) == "in sight"
    fray.do(
        "amend", after=first.seq, insert={"type": "harm", "combatant": crypt.bert, "amount": 1}, confirm=True
    )
    fray.do("assign", combatant=crypt.ghoul, seat=None)
    assert fray[crypt.bert].wounds
    fray.do("undo", confirm=True)
    assert not fray[crypt.bert].wounds and fray[crypt.bert].at == (4, 4) and names(fray, None) == {"Bert"}


def test_a_correction_that_locks_the_door_leaves_out_what_went_through_it(crypt):
    fray, base = crypt.fray, crypt.fray.encounter.head
    open_the_door(crypt)
    fray.do("move", crypt.ann, combatant=crypt.bert, to=[8, 2])
    lock = {"type": "set_door", "door": crypt.door, "locked": True}
    assert len(fray.preview(after=base, insert=lock)["dropped"]) == 2
    fray.do("amend", after=base, insert=lock)
    assert fray[crypt.bert].at == (5, 2) and ground(fray, crypt.ann, 9, 2) == "unknown"


def test_a_new_map_is_unexplored_and_shows_nobody(crypt):
    fray = crypt.fray
    open_the_door(crypt)
    fray.do("set_board", map={**MAP, "image": "b" * 32}, walls=[box(0, 0, 4, 11), box(5, 2, 6, 3)], doors=[])
    assert ground(fray, crypt.ann, 9, 2) == "unknown"
    fray.do("set_board", map={**MAP, "image": "c" * 32}, walls=[])
    assert names(fray, crypt.ann) == {"Bert"} and fray[crypt.lich].hidden


def test_a_renamed_side_and_a_copy_keep_what_was_explored(crypt):
    fray = crypt.fray
    fray.do("move", combatant=crypt.bert, to=[8, 3])
    fray.do("update_combatant", combatant=crypt.bert, side="party")
    assert ground(fray, crypt.ann, 1, 1) == "explored"
    table, copy = stage_copy(fray.encounter.table, fray.fight, "")
    assert (
        view(table, copy, Knowledge.of(fray.viewer(None), table, copy).audience)["board"]
        == fray.view(None)["board"]
    )


def test_a_drawing_shows_as_far_as_the_ground_is_explored(crypt):
    fray = crypt.fray
    (id,) = fray.do("draw", drawing={"shape": "line", "points": [[2, 2.5], [11, 2.5]]}).minted
    assert fray.view(crypt.ann)["board"]["drawings"][id]["points"] == ((2, 2.5), (6, 2.5))
    open_the_door(crypt)
    assert fray.view(crypt.ann)["board"]["drawings"][id]["points"] == ((2, 2.5), (11, 2.5))


def test_monsters_in_the_fight_get_default_feats_out_of_sight(crypt):
    fray = crypt.fray
    open_the_door(crypt)
    fray.do("set_door", door=crypt.door, open=False)
    fray.do("declare_defaults")
    assert fray[crypt.ghoul].feat["target"] == crypt.bert and fray[crypt.lich].feat is None


def test_lifting_a_room_follows_its_walls():
    fray = Fray()
    fray.do("set_board", walls=[box(0, 0, 8, 8), [[0, 7.3], [7.3, 0]]], doors=[{"ends": [[8, 5], [8, 6]]}])
    fray.do("paint_fog", rectangles=[[0, 0, 24, 16]], cover=True)
    fray.add("Near", "red", at=[2.7, 3.2])
    fray.add("Far", "red", at=[3.3, 3.3])
    assert fray.view(None)["board"]["walls"] == {}
    fray.do("lift_room", at=[1, 1])
    assert names(fray, None) == {"Near"} and not fray.view(None)["board"]["doors"]
    with refused(fray, "invalid", "no fog"):
        fray.do("lift_room", at=[1, 1])
    fray.do("lift_room", at=[7, 7])
    board = fray.view(None)["board"]
    assert names(fray, None) == {"Near", "Far"} and board["doors"] and not board["fine_fog"]
    assert board["fog"]["0"] == (8, 24)
    fray.do("undo")
    fray.do("set_board", columns=30)
    assert "Far" not in names(fray, None)
    fray.do("undo", confirm=True)
    fray.do("paint_fog", rectangles=[[0, 0, 24, 16]], cover=False)
    assert not fray.fight.board.fine_fog


def test_a_door_takes_the_place_of_the_wall_under_it_and_an_edit_stays_small():
    fray = Fray()
    fray.do("set_board", columns=80, rows=80, walls=cave(80, 3000))
    fray.do("edit_walls", walls=[[[0, 0], [4, 0]]])
    fray.do("edit_walls", doors=[{"ends": [[1, 0], [2, 0]]}], erase=[[[3, 0], [4, 0]]])
    assert fray.view()["board"]["walls"]["0,0"][-8:] == [0, 0, 1, 0, 2, 0, 3, 0]
    assert len(fray.archive.records[-1]) < len(fray.archive.records[1]) / 30
    fray.do("edit_walls", remove=list(fray.view(None)["board"]["doors"]))
    assert not fray.view()["board"]["doors"]


def test_past_the_limits_walls_are_refused():
    fray = Fray()
    with refused(fray, "too_large", "60,001 segments"):
        fray.do("set_board", walls=[[[n % 2, 0] for n in range(60_002)]])
    with refused(fray, "too_large", "length"):
        fray.do("edit_walls", walls=[[[n % 2 * 2000, n] for n in range(200)]])
    with refused(fray, "invalid", "ends of a door"):
        fray.do("set_board", doors=[{"ends": [[1, 1], [1, 1]]}])


def test_a_long_list_of_walls_is_stored_packed_and_can_be_corrected():
    walls = [[[n % 40 + 0.1234567, n // 40], [n % 40 + 0.5, n // 40]] for n in range(1200)]
    fray, drawn = Fray(), Fray()
    fray.do("set_board", walls=walls, columns=50)
    for start in range(0, len(walls), 100):
        drawn.do("edit_walls", walls=walls[start : start + 100])
    assert fray.fight.board.walls == drawn.fight.board.walls

    action = finish(fray.history.actions(fray.encounter))["actions"][-1]
    assert "walls" not in action["command"]
    fray.do("amend", seq=action["seq"], replace={**action["command"], "columns": 60})
    assert (fray.fight.board.columns, fray.fight.board.walls) == (60, drawn.fight.board.walls)
    with refused(fray, "invalid", "packed_walls"):
        fray.do("set_board", packed_walls=["[[[0, 0], [1e9, 0]]]"])


def test_the_fallen_do_not_scout_but_the_gm_can_carry_them(crypt):
    fray, bert = crypt.fray, crypt.bert
    fray.do("move", crypt.ann, combatant=bert, to=[5, 2])
    fray.do("harm", combatant=bert, amount=99)
    assert "move" not in fray.view(crypt.ann)["combatants"][bert]["may"]
    with refused(fray, "forbidden", "cannot move while dead"):
        fray.do("move", crypt.ann, combatant=bert, to=[4, 2])
    with refused(fray, "wrong_phase", "cannot use a door"):
        fray.do("set_door", crypt.ann, door=crypt.door, open=True)
    fray.do("move", combatant=bert, to=[4, 2])
