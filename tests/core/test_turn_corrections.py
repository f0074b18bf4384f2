"""Corrections of a fight that goes turn by turn."""

import pytest

from tests.files.samples import export_of, verify_bytes
from tests.support.fights import finish
from tests.support.real_dice import faces, live_cards, rolls_on
from tests.support.refusals import refused
from tests.support.turns import HIT, MISS, SWORD, Skirmish, duel


@pytest.fixture
def played():
    """Ann fells the imp before its turn, the orc misses her, and she hits the orc."""
    fray = Skirmish()
    ann, imp, orc = fray.add("Ann", "a", hp=90), fray.add("Imp", "b", hp=5), fray.add("Orc", "b")
    fray.begin()
    fray.strike(ann, imp, HIT, 8)
    fray.end_turn()
    fray.strike(orc, ann, MISS)
    fray.end_turn()
    fray.strike(ann, orc, HIT, 2)
    yield fray, ann, imp, orc
    assert verify_bytes(export_of(fray.archive.records)).differs is None


def actors(fray):
    return [each.split()[0] for each in fray.told()]


def test_one_who_now_survives_plays_the_default_turn_and_the_rest_keep_their_dice(played):
    fray, ann, imp, orc = played
    roll = next(each for each in rolls_on(live_cards(fray)) if each["name"] == "attack")
    amend = {"seq": roll["seq"], "rolls": {roll["id"]: [MISS]}}
    assert fray.preview(**amend)["notes"] == [
        "Round 1: Imp has no recorded turn here, and plays the default one."
    ]
    fray.do("amend", **amend)
    assert actors(fray) == ["Ann", "Imp", "Orc", "Ann"]
    assert (fray.hp(imp), fray.hp(orc), fray.holder) == (5, 25, ann)


def test_the_turns_of_one_who_now_falls_are_left_out(played):
    fray, ann, _, orc = played
    amend = {
        "after": live_cards(fray)[-4]["seq"] - 1,
        "insert": {"type": "harm", "combatant": orc, "amount": 99},
    }
    assert "that turn no longer comes" in fray.preview(**amend)["dropped"][0]
    fray.do("amend", **amend)
    assert "Orc" not in actors(fray) and (fray.view()["round"], fray.holder) == (2, ann)


def test_another_order_plays_the_recorded_turns_in_it():
    fray, ann, orc = duel()
    rolled = fray.encounter.seq
    for _ in range(2):
        fray.strike(ann, orc, HIT, 1)
        fray.end_turn()
        fray.strike(orc, ann, HIT, 2)
        fray.end_turn()
    before = faces(fray, ann), faces(fray, orc)
    amend = {"after": rolled, "insert": {"type": "set_initiative", "combatant": orc, "value": 30}}
    assert fray.preview(**amend)["dropped"] == []
    fray.do("amend", **amend)
    assert actors(fray) == ["Orc", "Ann"] * 2 and (faces(fray, ann), faces(fray, orc)) == before
    assert (fray.view()["round"], fray.holder) == (3, orc)


def test_a_blow_that_now_hits_does_not_take_the_damage_die_of_the_next():
    fray, ann, orc = duel({"extra_attacks": 1})
    fray.strike(ann, orc, MISS, name="Sword")
    roll = rolls_on(live_cards(fray))[-1]
    fray.strike(ann, orc, HIT, 7, name="Sword")
    fray.do("amend", seq=roll["seq"], rolls={roll["id"]: [HIT]})
    assert faces(fray, ann)[-2:] == [("attack", [HIT], 1), ("damage", [7], 1)]
    assert len(fray[orc].wounds) == 2


def test_a_recorded_reaction_is_kept_and_one_that_no_longer_comes_up_is_named():
    fray, ann, orc = duel()
    begun = fray.encounter.seq
    fray.go(ann, 0, 2)
    fray.choose(orc, "-")
    fray.end_turn()
    fray.do("amend", after=begun, insert={"type": "harm", "combatant": orc, "amount": 1})
    assert (fray.told(), fray[ann].at, fray.holder) == ([], (0, 2), orc)
    leaving = {"type": "take", "combatant": ann, "feat": {"type": "disengage"}}
    assert "that choice no longer comes up" in fray.preview(after=begun, insert=leaving)["dropped"][0]


def test_a_reaction_that_only_the_new_line_offers_takes_its_default():
    fray, ann, orc = duel()
    fray.take(ann, "disengage")
    leaving = fray.encounter.seq
    fray.go(ann, 0, 2)
    fray.end_turn()
    fray.do("amend", seq=leaving, drop=True)
    assert (actors(fray), fray.fight.pause, fray.holder) == (["Orc"], None, orc)


def test_an_end_of_turn_that_is_dropped_stays_dropped_unless_later_turns_need_it():
    fray, ann, orc = duel()
    fray.end_turn()
    ended = fray.encounter.seq
    fray.do("harm", combatant=orc, amount=1)
    assert fray.preview(seq=ended, drop=True)["view"]["next"]["acting"] == [ann]
    fray.strike(orc, ann, MISS)
    fray.do("amend", seq=ended, drop=True)
    assert (actors(fray), fray.holder) == (["Orc"], orc)


def test_a_question_that_an_inserted_move_raises_takes_its_default():
    fray, ann, _ = duel()
    fray.do("amend", after=fray.encounter.seq, insert={"type": "move", "combatant": ann, "to": [0, 2]})
    assert (actors(fray), fray.fight.pause) == (["Orc"], None)


def test_a_choice_that_is_dropped_is_open_again_whatever_has_happened_since():
    fray, ann, orc = duel()
    fray.go(ann, 0, 2)
    fray.choose(orc, "-")
    chosen = fray.encounter.seq
    fray.do("harm", combatant=orc, amount=1)
    fray.do("amend", seq=chosen, drop=True)
    assert list(fray.questions()) == [orc]


@pytest.mark.parametrize("waits", [False, True])
def test_one_of_the_monsters_that_were_played_together_takes_another_feat_with_its_dice(waits):
    fray = Skirmish()
    imp, orc = fray.add("Imp", "b"), fray.add("Orc", "b", attacks=[{**SWORD, "bonus": 0}])
    shield = {"name": "Shield", "cost": "reaction", "ac_bonus": 5, "on_self": True}
    ann, bo = fray.add("Ann", "a", acts=[shield] * waits), fray.add("Bo", "a")
    fray.join("Ann", ann, bo)
    fray.begin()
    fray.do("play_turn", combatant=imp, all=True, dice={imp: [1], orc: [16]})
    if waits:
        fray.choose(ann, "-")
    action = finish(fray.history.actions(fray.encounter))["actions"][-1]
    assert action["feats_of"] == ([orc] if waits else [imp, orc])
    rolled = faces(fray)
    fray.do("amend", seq=action["seq"], combatant=orc, feat={"type": "attack", "target": bo})
    assert [each.split()[:3] for each in fray.told()] == [["Imp", "misses", "Ann"], ["Orc", "hits", "Bo"]]
    assert (faces(fray), fray.hp(ann), fray.holder) == (rolled, 30, ann)
    assert verify_bytes(export_of(fray.archive.records)).differs is None
    with refused(fray, "invalid"):
        fray.do("amend", seq=fray.encounter.head, combatant=bo, feat={"type": "dodge"})


def test_a_secret_correction_does_not_show_in_a_wait_that_the_gm_cut_short():
    ward = {"name": "Ward", "condition": "Warded", "rounds": 9, "concentration": True}
    fray, ann, orc = duel(defender={"acts": [ward]})
    fray.do("perform", combatant=orc, feat={"type": "act", "name": "Ward", "targets": [orc]})
    seat = fray.join("Bo", orc)
    begun = fray.do("modify", combatant=ann, value=20).seq
    # Ann is asked for her blow, and only then the orc for its concentration.
    fray.do("take", combatant=ann, feat={"type": "attack", "target": orc}, real_dice="everyone")
    fray.do("resolve")
    shown = fray.cards(seat), fray.encounter.turn_for(fray.viewer(seat))
    fray.do(
        "amend", after=begun, insert={"type": "add_combatant", "name": "Imp", "side": "b", "hidden": True}
    )
    assert (fray.cards(seat), fray.encounter.turn_for(fray.viewer(seat))) == shown


def test_an_inserted_roll_is_made_at_once_although_an_ambusher_waits_for_dice():
    fray, ann, orc = duel()
    imp, rat = [fray.add(name, name, hidden=True) for name in ("Imp", "Rat")]
    waiting = fray.do("take", combatant=imp, feat={"type": "attack", "target": rat}, real_dice="everyone")
    blow = {"type": "perform", "combatant": ann, "feat": {"type": "attack", "target": orc}}
    fray.do("amend", after=waiting.seq, insert={**blow, "real_dice": "everyone"})
    assert not fray.requests() and faces(fray, ann)[1:]
