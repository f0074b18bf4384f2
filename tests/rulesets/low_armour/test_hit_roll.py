from fractions import Fraction
from math import floor

import pytest

from fraylog_events.rulesets.low_armour.hit_roll import HIT_ROLLS
from tests.rulesets.low_armour.road import damage, duel

# Percentages to reach AC 9 to 18, by dice, edge and adjustment. Figures from the Shuttered Room blog.
TABLE = {
    ("3d6", 0, 0): "74 63 50 38 26 16 9 5 2 *",
    ("3d6", 0, -1): "63 50 38 26 16 9 5 2 * -",
    ("3d6", 0, -2): "50 38 26 16 9 5 2 * - -",
    ("3d6", 0, -3): "38 26 16 9 5 2 * - - -",
    ("3d6", 0, 1): "84 74 63 50 38 26 16 9 5 2",
    ("3d6", 0, 2): "91 84 74 63 50 38 26 16 9 5",
    ("3d6", 0, 3): "95 91 84 74 63 50 38 26 16 9",
    ("4d6 drop lowest", 0, 0): "90 82 73 62 49 35 23 13 6 2",
    ("4d6 drop highest", 0, 0): "51 38 27 18 10 6 3 1 * *",
    ("3d6", 1, 0): "93 86 75 61 45 30 18 9 4 1",
    ("3d6", -1, 0): "55 39 25 14 7 3 1 * * *",
    ("4d6", 0, 0): "95 90 84 76 66 56 44 34 24 16",
}


def mean(dice, edge, of):
    return sum(of(hit) * chance for hit, chance in HIT_ROLLS[dice][edge].chances().items())


@pytest.mark.parametrize(("dice", "edge", "adjustment"), TABLE)
def test_the_table_of_chances(dice, edge, adjustment):
    chances = [mean(dice, edge, lambda hit, ac=ac: hit.total + adjustment >= ac) for ac in range(9, 19)]
    cells = [str(floor(100 * chance + Fraction(1, 2)) or "*") if chance else "-" for chance in chances]
    assert " ".join(cells) == TABLE[dice, edge, adjustment]


def test_the_means_of_advantage_and_disadvantage():
    means = [round(float(mean("3d6", edge, lambda hit: hit.total)), 2) for edge in (1, -1)]
    assert means == [12.18, 8.82]


def test_the_chances_of_triples():
    assert mean("3d6", 0, lambda hit: hit.triples) == Fraction(1, 36)
    assert mean("4d6 drop lowest", 0, lambda hit: hit.triples) == Fraction(11, 216)


@pytest.mark.parametrize(("faces", "dealt"), [([1, 3, 4], 0), ([2, 3, 4], 1), ([2, 3, 5], 1), ([6, 5, 3], 5)])
def test_damage_is_the_margin_and_at_least_1(faces, dealt):
    assert damage(faces) == dealt


def test_the_gm_can_change_the_least_damage():
    assert damage([2, 3, 4], options={"least_damage": 0}) == 0
    assert damage([2, 3, 4], options={"least_damage": 3}) == 3


@pytest.mark.parametrize("kind", ["fighter", "monster"])
def test_fighters_and_monsters_drop_the_lowest_of_four(kind):
    assert damage([5, 1, 4, 3], attacker={"kind": kind}) == 3


@pytest.mark.parametrize(
    ("feat", "faces", "dealt"),
    [
        ({"adjustment": 3}, [2, 3, 4], 3),
        ({"adjustment": -3}, [6, 3, 2], 0),
        ({"roll": "4d6 drop highest"}, [6, 5, 4, 3], 3),
        ({"roll": "4d6"}, [6, 5, 4, 3], 9),
        ({"edge": "advantage"}, [1, 2, 6, 5, 5, 4], 5),
        ({"edge": "disadvantage"}, [6, 6, 5, 1, 6, 4], 2),
    ],
)
def test_every_roll_of_the_table_can_be_called_for(feat, faces, dealt):
    assert damage(faces, **feat) == dealt


def test_the_gm_gives_advantage_by_a_condition_and_modifies_either_side():
    fight, one, other = duel()
    fight.do("add_condition", combatant=one, condition={"name": "advantage"})
    fight.do("modify", combatant=one, value=2)
    fight.do("modify", combatant=other, check="ac", value=1)
    fight.resolve({one: [1, 1, 2, 5, 5, 4]})
    assert fight.stats(other)["hp"] == 30 - 6


def test_an_improvised_feat_is_a_hit_roll():
    fight, one, _ = duel({"kind": "fighter"})
    results = [
        fight.perform(one, "improvise", {one: [1, 4, 4, 5]}, difficulty=need)[0].result for need in (13, 14)
    ]
    assert results == ["success", "failure"]
