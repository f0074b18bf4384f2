"""Attacks under each way of hitting, against closed forms."""

import pytest
from pytest import approx

from tests.rulesets.any.table import OLD_SCHOOL, PERCENTILE, begin, odds, pair, sword

UNDER = {"hits": "roll under", "attack_roll": "d100"}


@pytest.mark.parametrize(
    ("options", "ann", "orc", "chance"),
    [
        ({}, {"attacks": sword(5)}, {"ac": 15}, 11 / 20),
        ({}, {"attacks": sword(30)}, {"ac": 15}, 1),
        ({"sure": 1}, {"attacks": sword(30)}, {"ac": 15}, 19 / 20),
        ({"sure": 1}, {"attacks": sword(0)}, {"ac": 40}, 1 / 20),
        ({"attack_roll": "2d6"}, {"attacks": sword(1)}, {"ac": 8}, 21 / 36),
        (OLD_SCHOOL, {"thac0": 19, "attacks": sword(1)}, {"ac": 5}, 8 / 20),
        (OLD_SCHOOL, {"thac0": 12, "attacks": sword()}, {"ac": -3}, 6 / 20),
        (UNDER, {"attacks": sword(65)}, {"ac": 30}, 0.65),
        (UNDER | {"attack_roll": "3d6"}, {"attacks": sword(12)}, {}, 160 / 216),
        (PERCENTILE, {"attacks": sword(60)}, {"scores": {"Dodge": 30}}, 0.6 * 0.7),
        (PERCENTILE, {"attacks": sword(120)}, {}, 0.95 * 0.75),
        (PERCENTILE, {}, {}, 0.25 * 0.75),
        ({"hits": "always"}, {}, {"ac": 99}, 1),
    ],
)
def test_the_chance_to_hit(options, ann, orc, chance):
    fray, one, other = pair(options, ann, orc)
    assert odds(fray, one, "attack", target=other).hit == approx(chance)


@pytest.mark.parametrize(
    ("deals", "critical_mean"), [("double dice", 9), ("double damage", 11), ("most damage", 8)]
)
def test_a_critical_hit_and_armour(deals, critical_mean):
    options = {"criticals": 2, "critical_deals": deals}
    fray, one, other = pair(options, {"attacks": sword(0, "1d6+2")}, {"ac": 11, "armour": 1})
    mean = sum(amount * chance for amount, chance in odds(fray, one, "attack", target=other).damage)
    assert mean == approx(8 / 20 * (5.5 - 1) + 2 / 20 * (critical_mean - 1))


def test_a_routine_fells_with_the_chance_that_any_blow_hits():
    fray, one, other = pair({}, {"attacks": sword(), "routine": "3 swords"}, {"hp": 1, "ac": 16})
    assert odds(fray, one, "attack", target=other).out == approx(1 - 0.75**3)


@pytest.mark.parametrize("options", [{}, OLD_SCHOOL, UNDER | {"attack_roll": "d20"}])
def test_a_condition_hinders_its_bearer_whichever_way_the_dice_go(options):
    fray, one, other = pair(options, {"attacks": sword(5)}, {"ac": 9})
    usual = odds(fray, one, "attack", target=other).hit
    fray.do("add_condition", combatant=one, condition={"name": "Blinded"})
    assert odds(fray, one, "attack", target=other).hit == approx(usual - 4 / 20)
    fray.do("add_condition", combatant=other, condition={"name": "Prone"})
    assert odds(fray, one, "attack", target=other).hit == approx(usual - 2 / 20)


def test_the_helpless_do_not_dodge():
    fray, one, other = pair(PERCENTILE, {"attacks": sword(50)})
    fray.do("add_condition", combatant=other, condition={"name": "Bound", "defenceless": True})
    assert odds(fray, one, "attack", target=other).hit == approx(0.5)


@pytest.mark.parametrize(("lowest", "after"), [(0, [0, 3]), (-10, [-5, -2])])
def test_hit_points_stop_at_the_lowest_and_heal_from_there(lowest, after):
    fray, one, other = pair({"lowest_hp": lowest}, {"attacks": sword(0, "1d6+6")}, {"hp": 5})
    begin(fray, one)
    fray.take(one, "attack", {one: [10, 4]}, target=other, name="Sword")
    assert (fray.stats(other)["hp"], fray[other].out) == (after[0], "down")
    fray.do("heal", combatant=other, amount=3)
    assert fray.stats(other)["hp"] == after[1]


def test_a_turn_that_plays_itself_takes_all_its_actions():
    fray, one, other = pair({"actions": 3, "hits": "always"}, {"attacks": sword(0, "2")})
    begin(fray, one)
    fray.do("play_turn", combatant=one)
    assert fray.stats(other)["hp"] == 94
