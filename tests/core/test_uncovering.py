"""A head move asks first if the view or the history that it leads to shows a secret."""

import pytest

from tests.support.fights import Fray
from tests.support.refusals import refused

SECRETS = pytest.mark.parametrize("secret", [{"hidden": True}, {"alias": "A stranger"}, {"open": False}])


def staged():
    fray = Fray("totte")
    added = fray.do("add_combatant", name="Marker", side="foes", at=[1, 1], open=True)
    return fray, added.minted[0], added.seq


def asks(fray, type, **fields):
    if type == "amend":
        assert fray.preview(**fields)["reveals"]
    with refused(fray, "would_reveal"):
        fray.do(type, **fields)
    fray.do(type, **fields, confirm=True)


@SECRETS
def test_starting_before_a_secret_was_made_asks(secret):
    fray, marker, added = staged()
    fray.do("update_combatant", combatant=marker, **secret)
    fray.start()
    asks(fray, "amend", after=added, insert={"type": "start"})


@SECRETS
def test_uncovering_someone_who_has_since_left_asks(secret):
    for move in ("amend", "rewind"):
        fray, marker, added = staged()
        made = fray.do("update_combatant", combatant=marker, **secret)
        fray.start()
        fray.do("remove_combatant", combatant=marker)
        asks(fray, move, **({"to": added} if move == "rewind" else {"seq": made.seq, "drop": True}))


@SECRETS
def test_going_back_to_a_line_whose_history_shows_the_secret_asks(secret):
    fray, marker, added = staged()
    fray.start()
    fray.do("update_combatant", combatant=marker, **secret)
    fray.do("amend", after=added, insert={"type": "update_combatant", "combatant": marker, **secret})
    asks(fray, "undo")


def test_uncovering_a_stretch_of_the_past_asks():
    fray, marker, _ = staged()
    fray.start()
    hid = fray.do("update_combatant", combatant=marker, hidden=True)
    fray.do("move", combatant=marker, to=[9, 9])
    fray.do("move", combatant=marker, to=[1, 1])
    fray.do("update_combatant", combatant=marker, hidden=False)
    asks(fray, "amend", seq=hid.seq, drop=True)


@pytest.mark.parametrize("early_start", [False, True])
def test_a_map_left_bare_for_a_while_asks(early_start):
    fray = Fray("totte")
    image = {"image": "ab" * 16, "width_px": 100, "height_px": 100, "cell_px": 10}
    mapped = fray.do("set_board", map=image)
    fogged = fray.do("paint_fog", rectangles=[[0, 0, 9, 9]], cover=True)
    fray.start()
    fray.do("paint_fog", rectangles=[[0, 0, 9, 9]], cover=True)
    early, bare = {"after": mapped.seq, "insert": {"type": "start"}}, {"seq": fogged.seq, "drop": True}
    asks(fray, "amend", **(early if early_start else bare))


@pytest.mark.parametrize("started", [False, True])
def test_moves_that_show_nothing_new_do_not_ask(started):
    fray, marker, added = staged()
    lurker = fray.add("Lurker", "foes", hidden=True)
    if started:
        fray.start()
    for id in (marker, lurker):
        before = fray.fight
        fray.do("remove_combatant", combatant=id)
        fray.do("undo")
        assert fray.fight == before
    fray.do("update_combatant", combatant=marker, hidden=True)
    fray.do("amend", after=added, insert={"type": "harm", "combatant": marker, "amount": 1})
    fray.do("undo")
    fray.do("redo")
    assert fray[marker].wounds


def test_a_corrected_past_is_seen_as_by_those_who_ran_its_combatants_then(barn):
    fray = barn.fray
    spy = fray.add("Marker", "spies", hidden=True)
    fray.do("harm", combatant=spy, amount=1)
    fray.do("undo")
    fray.do("harm", combatant=spy, amount=2)
    fray.do("assign", combatant=spy, seat=barn.ann)
    fray.do("move", combatant=spy, to=[3, 3])
    for row in range(2):
        first = fray.encounter.seq + 1
        fray.do("amend", after=barn.started, insert={"type": "move", "combatant": barn.bert, "to": [0, row]})
        *earlier, last = range(first, fray.encounter.head + 1)
        for seq in earlier:
            assert "Marker" not in str([fray.ask(each, barn.ann, seq) for each in ("view_at", "moment")])
        assert spy in fray.ask("view_at", barn.ann, last)["combatants"]
        assert "Marker" not in str(fray.cards(barn.ann))


def test_where_a_copy_lands_tells_nothing_of_a_hidden_neighbour(barn):
    fray = barn.fray
    alone = fray[fray.do("duplicate", combatant=barn.bert).minted[0]].at
    fray.do("undo")
    fray.add("Lurker", "raiders", at=alone, hidden=True)
    assert fray[fray.do("duplicate", combatant=barn.bert).minted[0]].at == alone


@pytest.mark.parametrize("change", [{"type": "remove_seat"}, {"type": "set_role", "role": "gm"}])
def test_a_corrected_past_keeps_the_players_that_it_had(barn, change):
    fray = barn.fray
    fray.do("harm", combatant=barn.hans, amount=1)
    fray.send({**change, "seat": barn.ann})
    fray.do("amend", after=barn.started, insert={"type": "move", "combatant": barn.bert, "to": [0, 0]})
    assert "sheet" in fray.ask("view_at", None, fray.encounter.head)["combatants"][barn.hans]
    assert "sheet" not in fray.view(None)["combatants"][barn.hans]
