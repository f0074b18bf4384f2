import pytest

from fraylog_events.errors import Rejected
from tests.rulesets.low_armour.road import damage, duel
from tests.support.fights import Fray


@pytest.mark.parametrize(("parry", "dealt"), [([6, 5, 4], 0), ([6, 5, 3], 1), ([6, 3, 2], 3), ([1, 1, 2], 5)])
def test_a_parry_replaces_ac_if_it_is_higher(parry, dealt):
    assert damage([5, 5, 4], parry, defence="parry") == dealt


def test_no_parry_is_rolled_against_a_miss_or_a_missile():
    assert damage([1, 2, 3], defence="parry") == 0
    assert damage([5, 5, 4], defence="parry", mode="missile") == 5


def test_the_parry_is_rolled_before_the_save():
    assert damage([5, 5, 5], [6, 5, 1, 1], defence="parry", defender={"helmet": True}) == 3


def test_only_the_first_melee_attack_is_parried_even_within_one_step():
    fight = Fray("low-armour")
    archer, first, second = (fight.add(name, "a") for name in ("Archer", "First", "Second"))
    guard = fight.add("Guard", "b", hp=30)
    fight.start()
    fight.attack(archer, guard, mode="missile")
    fight.attack(first, guard)
    fight.attack(second, guard)
    fight.declare(guard, "parry")
    fight.roll_initiative({archer: [6], guard: [1]})
    blows = fight.resolve(dict.fromkeys((archer, first, second), (5, 5, 4)) | {guard: [6, 6, 5]})
    assert [blow.result for blow in blows] == ["hit", "miss", "hit"]


def test_a_dodge_gives_disadvantage_even_before_the_dodgers_turn():
    assert damage([6, 6, 5, 1, 6, 4], defence="dodge") == 2


def test_a_dodge_cancels_advantage():
    assert damage([6, 6, 5], defence="dodge", edge="advantage") == 8


@pytest.mark.parametrize("defence", ["parry", "dodge"])
def test_the_gm_can_rule_either_out(defence):
    with pytest.raises(Rejected, match="does not allow"):
        duel(options={defence: False}, defence=defence)
