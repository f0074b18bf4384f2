"""Large states are encoded and decoded in pieces. The bytes and the checks stay those of the whole."""

import pickle

import pytest
from msgspec import ValidationError, msgpack

from fraylog_events.model.entry import decode_entry, encode_entry
from fraylog_events.model.pieces import encode, encode_fight
from fraylog_events.model.walls import Walls
from fraylog_events.timeline.caches import read_fight
from fraylog_events.views.pieces import with_view_in_pieces
from tests.support.dungeons import cave
from tests.support.fights import Fray


@pytest.fixture(scope="module")
def fray():
    fray = Fray("totte")
    fray.do("set_board", columns=100, rows=100, walls=cave(100, 1000))
    lines = [{"type": "draw", "drawing": {"shape": "line", "points": [[0, n], [1, n]]}} for n in range(70)]
    crowd = [{"type": "add_combatant", "name": "A", "side": "a"}] * 70
    fray.do("batch", commands=lines + crowd)
    return fray


def test_a_fight_in_pieces_has_the_same_bytes(fray):
    assert encode_fight(fray.fight) == msgpack.encode(fray.fight)


def test_entries_in_pieces_have_the_same_bytes(fray):
    records = fray.archive.records
    assert [encode_entry(decode_entry(each)) for each in records] == records


def test_a_view_in_pieces_has_the_same_bytes(fray):
    moment = {"seq": 1, "view": fray.view()}
    assert encode(with_view_in_pieces(moment)) == msgpack.encode(moment)


def test_large_states_that_are_read_share_their_sheets(fray):
    one, other = (read_fight(encode_fight(fray.fight)).combatants for _ in range(2))
    assert len(one) == 70 and all(one[id].sheet is other[id].sheet for id in one)


def test_a_state_that_is_read_shares_its_walls_with_the_live_one(fray):
    read, live = read_fight(encode_fight(fray.fight)), fray.fight.board.walls.blocks
    assert read == fray.fight == pickle.loads(pickle.dumps(read))
    assert len(live) > 64 and all(read.board.walls.blocks[name] is block for name, block in live.items())


@pytest.mark.parametrize("block", [[0, 0, 1, 9999], [0, 0, 1, "1"], [0, 0, 1, float("nan")], None])
def test_a_stored_block_of_walls_is_checked(block):
    with pytest.raises(ValidationError):
        msgpack.decode(msgpack.encode({"blocks": {"0,0": block}}), type=Walls)
