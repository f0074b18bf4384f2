"""Amends that change the shape of a round."""

import pytest

from tests.support.fights import Fray
from tests.support.refusals import refused


@pytest.fixture
def chosen(barn):
    """Ann's Hans finds his target gone, and she turns him on the farther of two others."""
    fray = barn.fray
    fray.add("Near", "raiders", at=[6, 6])
    barn.far = fray.add("Far", "raiders", at=[9, 9])
    fray.attack(barn.hans, barn.bert, barn.ann)
    places = dict(zip(fray.fight.combatants, [[5], [3], [2], [6], [6]], strict=True))
    barn.rolled = fray.roll_initiative(places).seq
    barn.fled = fray.do("set_status", combatant=barn.bert, status="fled").seq
    barn.first_step = fray.do("resolve").seq
    fray.resolve()
    (blow, *_) = fray.choose(barn.hans, barn.far, by=barn.ann)
    assert blow.target == barn.far
    fray.resolve(all=True)
    return barn


def test_a_choice_is_kept_when_its_step_now_comes_sooner(chosen):
    fray = chosen.fray
    amend = {
        "after": chosen.rolled,
        "insert": {"type": "set_initiative", "combatant": chosen.hans, "value": 0},
    }
    preview = fray.preview(**amend)
    assert preview["changes"][1].endswith("(at another point of the round).") and not preview["dropped"]
    fray.do("amend", **amend)
    assert fray[chosen.hans].last_feat["target"] == chosen.far
    feats = [card for card in fray.cards(chosen.ann) if card["kind"] == "feat"]
    assert feats[0]["actor"] == chosen.hans


def test_a_choice_that_no_longer_comes_up_is_named(chosen):
    (dropped,) = chosen.fray.preview(seq=chosen.fled, drop=True)["dropped"]
    assert dropped == "Round 1: choose for Hans (that choice no longer comes up)."


def test_steps_after_an_earlier_end_are_named(chosen):
    dropped = chosen.fray.preview(after=chosen.first_step, insert={"type": "end"})["dropped"]
    assert len(dropped) == 3 and "resolve round 1" in dropped[-1]


@pytest.mark.parametrize("which", ["rolled", "first_step"])
def test_dropping_a_roll_that_later_ones_need_says_that_it_is_made_again(chosen, which):
    preview = chosen.fray.preview(seq=getattr(chosen, which), drop=True)
    assert preview["notes"] == [
        "Round 1: later actions need this roll, so it is made again with the same dice."
    ]
    assert preview["view"] == chosen.fray.view()


def test_dropping_the_start_leaves_the_set_up_and_one_undo_mends_it(chosen):
    fray, before = chosen.fray, chosen.fray.fight
    fray.do("amend", seq=chosen.started, drop=True)
    assert (fray.view()["round"], fray.view()["phase"]) == (0, "setup")
    assert fray.ask("timeline", chosen.ann)["spans"] == []
    fray.do("undo")
    assert fray.fight == before


def test_what_a_player_took_back_stays_taken_back(barn):
    fray = barn.fray
    fray.do("move", barn.ann, combatant=barn.hans, to=[1, 1])
    fray.do("move", barn.ann, combatant=barn.hans, to=[2, 2])
    fray.do("undo", barn.ann)
    for _ in range(2):
        fray.do("amend", after=barn.started, insert={"type": "harm", "combatant": barn.bert, "amount": 1})
    fray.do("undo", barn.ann)
    assert fray[barn.hans].at == (6, 5)
    with refused(fray, "forbidden"):
        fray.do("undo", barn.ann)


def test_an_amend_is_undone_by_the_seq_of_its_ack(barn):
    fray = barn.fray
    harmed = fray.do("harm", combatant=barn.bert, amount=1)
    fray.do("move", combatant=barn.bert, to=[0, 0])
    before = fray.fight
    amended = fray.do("amend", seq=harmed.seq, drop=True)
    fray.do("undo", seq=amended.seq)
    assert fray.fight == before
    with refused(fray, "stale"):
        fray.do("undo", seq=amended.seq)


def test_clearing_away_one_who_now_survives_is_pointed_out(barn):
    fray = barn.fray
    harmed = fray.do("harm", combatant=barn.johan, amount=20)
    fray.do("remove_combatant", combatant=barn.johan)
    notes = fray.preview(seq=harmed.seq, drop=True)["notes"]
    assert notes == ['Round 1: the later override "remove Johan" hides the correction.']


@pytest.mark.parametrize("healer_first", [True, False])
def test_a_simultaneous_heal_does_not_mend_the_blow_of_its_own_step(healer_first):
    fray = Fray("totte")
    healer, foe = [fray.add(name, name) for name in "AB"][:: 1 if healer_first else -1]
    fray.start()
    fray.declare(healer, "act", effect="heal", amount="5")
    fray.declare(foe, "act", effect="harm", amount="2", targets=[healer])
    fray.roll_initiative({healer: [3], foe: [3]})
    fray.resolve()
    assert [wound["amount"] for wound in fray.view()["combatants"][healer]["wounds"]] == [2]
