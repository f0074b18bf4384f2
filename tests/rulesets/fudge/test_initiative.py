import pytest

from fraylog_events.errors import Rejected
from tests.rulesets.fudge.cast import (
    EVEN,
    armed,
    duel,
    stats,
)
from tests.support.fights import UnusedFaces

BOB = {"weapons": [{"name": "Broad Sword", "skill": "Great"}, {"name": "Dagger", "skill": "Fair"}]}


def test_bob_has_an_initiative_for_each_offensive_skill():
    bob = stats(**BOB, unarmed="Good")
    assert (bob["initiative"], bob["initiative_weapon_2"], bob["initiative_unarmed"]) == (1, 0, 1)


@pytest.mark.parametrize(("weapon", "word"), [("", "Good"), ("dagger", "Fair"), ("Unarmed", "Fair")])
def test_initiative_follows_the_declared_weapon(weapon, word):
    fight, bob, other = duel(BOB, {"agility": "Poor"})
    fight.attack(bob, other, weapon=weapon)
    fight.roll_initiative()
    assert fight[bob].initiative.label == word
    assert fight.order() == [[bob], [other]]


def test_only_a_weapon_on_the_sheet_can_be_declared():
    fight, bob, other = duel(BOB, {})
    with pytest.raises(Rejected, match=r"weapon: .*Did you mean Dagger"):
        fight.attack(bob, other, weapon="daggar")


@pytest.mark.parametrize(("declared", "expected"), [("pike", (0, 1)), ("knife", (1, 0))])
def test_the_longer_of_the_declared_weapons_adds_one(declared, expected):
    pike_and_knife = {"weapons": [{"name": "pike", "length": 4}, {"name": "knife", "length": 0.2}]}
    fight, one, other = duel(armed("Fair", length=1), pike_and_knife)
    fight.attack(one, other)
    fight.attack(other, one, weapon=declared)
    fight.roll_initiative()
    assert (fight[one].initiative.value, fight[other].initiative.value) == expected


def test_ties_are_rolled_off_until_none_is_left():
    fight, one, other = duel({}, {})
    third = fight.add("Third", "left")
    fight.roll_initiative({one: [0, 0, -1, 0], other: [1, -1, 1, 0], third: [1, 1]})
    assert fight.order() == [[third], [other], [one]]


def test_the_order_holds_with_no_new_roll_until_something_changes_it():
    fight, one, other = duel({}, {})
    fight.roll_initiative({one: EVEN, other: [1, 1]})
    fight.resolve(all=True)
    with pytest.raises(UnusedFaces):
        fight.roll_initiative({one: [1, 1]})
    fight.roll_initiative()
    assert fight.order() == [[other], [one]]
    fight.resolve(all=True)
    third = fight.add("Third", "left")
    fight.roll_initiative({one: [1, 1], other: [-1, -1], third: EVEN})
    assert fight.order() == [[one], [third], [other]]


@pytest.mark.parametrize(("bonus", "word"), [(True, "Great"), (False, "Good")])
def test_the_point_for_the_longer_weapon_is_an_option_and_is_recorded(bonus, word):
    fight, bob, other = duel(armed("Great", length=1), {}, {"longer_weapon_bonus": bonus})
    fight.attack(bob, other)
    check = fight.roll_initiative().events[0].outcomes[0].checks[0]
    assert (fight[bob].initiative.label, check.terms[-1].label, check.terms[-1].value) == (
        word,
        "longer weapon",
        bonus,
    )
