from collections import Counter
from fractions import Fraction
from itertools import product

from fraylog_events.rulesets.tnt.rolls import DARO, CombatDice


def test_a_pools_chances_are_those_of_listing_every_throw():
    ways = Counter((sum(faces), faces.count(6)) for faces in product(range(1, 7), repeat=5))
    assert CombatDice(5).chances() == {throw: Fraction(count, 6**5) for throw, count in ways.items()}


def test_fifty_dice_have_exact_chances():
    chances = CombatDice(50).chances()
    assert sum(chances.values()) == 1
    assert sum(throw.spite * chance for throw, chance in chances.items()) == Fraction(50, 6)


def test_doubles_that_roll_over_have_a_mean_of_seven_times_six_fifths():
    chances = DARO.chances()
    assert sum(chances.values()) == 1
    assert chances[5] == Fraction(4, 36) + Fraction(1, 36) * Fraction(2, 36)
    assert abs(sum(total * chance for total, chance in chances.items()) - Fraction(42, 5)) < Fraction(
        1, 10**6
    )
