import pytest

from tests.rulesets.fudge.cast import (
    duel,
    play_round,
    totals,
    wound,
)


def times_tested(outcomes):
    return sum("Consciousness Test" in totals(each) for each in outcomes)


@pytest.mark.parametrize(("faces", "out"), [([0, 0, 0, 0], ""), ([-1, 0, 0, 0], "unconscious")])
def test_stamina_must_meet_wound_points_less_4(faces, out):
    fight, one, _ = duel({"stamina": "Good"}, {})
    wound(fight, one, 4, 3)
    assert times_tested(play_round(fight, {one: faces})) == 1
    assert fight[one].out == out


def test_scratches_call_for_no_test_and_nor_does_one_that_cannot_fail():
    fight, one, other = duel({"stamina": "Terrible"}, {"stamina": "Good"})
    wound(fight, one, 1, 1, 0)
    wound(fight, other, 2)
    assert times_tested(play_round(fight)) == 0


@pytest.mark.parametrize(("rounds", "expected"), [(0, [True, True, True]), (2, [True, True, False])])
def test_how_long_unconsciousness_lasts_is_a_house_value(rounds, expected):
    fight, one, _ = duel({"stamina": "Terrible"}, {}, {"unconscious_rounds": rounds})
    wound(fight, one, 4, 4, 4)
    out = []
    for _ in expected:
        play_round(fight)
        out.append(bool(fight[one].out))
    assert out == expected


def test_the_gm_can_call_for_a_test_and_wake_the_unconscious():
    fight, one, _ = duel({}, {})
    wound(fight, one, 4)
    fight.perform(one, "consciousness_test", {one: [-1, -1, 0, 0]})
    assert fight[one].out == "unconscious"
    fight.do("remove_condition", combatant=one, name="unconscious")
    assert not fight[one].out


@pytest.mark.parametrize(("damage", "after"), [(2, "Scratch"), (3, "Hurt"), (4, "Critical"), (5, "Critical")])
def test_first_aid_ends_the_tests_and_eases_all_but_a_critical_wound(damage, after):
    fight, healer, patient = duel({}, {})
    wound(fight, patient, damage)
    fight.declare(healer, "first_aid", target=patient)
    assert times_tested(play_round(fight)) == 0
    assert fight[patient].vitals.wound_names == (f"{after}, treated",)
    assert fight.perform(healer, "first_aid", target=patient)[0].result == "aborted"


def test_first_aid_takes_the_worst_wound_first_and_its_points_still_count():
    fight, one, _ = duel({}, {})
    wound(fight, one, 2, 4)
    fight.declare(one, "first_aid")
    play_round(fight, {one: [-1, 0, 0, 0]})
    assert fight[one].vitals.wound_names == ("Hurt", "Critical, treated")
    assert fight[one].out == "unconscious"
