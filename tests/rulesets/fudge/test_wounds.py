import pytest

from tests.rulesets.fudge.cast import (
    BEST_TEST,
    EVEN,
    TOUGH,
    armed,
    duel,
    strike,
    totals,
    wound,
)


@pytest.mark.parametrize(
    ("damage", "name", "penalty", "points"),
    [
        (0, "Scratch", 0, 0),
        (1, "Scratch", 0, 0),
        (2, "Hurt", 1, 1),
        (3, "Very Hurt", 2, 2),
        (4, "Critical", 3, 3),
        (5, "Critical", 3, 3),
    ],
)
def test_the_wound_table(damage, name, penalty, points):
    fight, one, _ = duel({}, {})
    fight.do("harm", combatant=one, amount=damage, dice={one: BEST_TEST * (damage > 1)})
    assert fight[one].vitals.wound_names == (name,)
    assert (fight.stats(one)["penalty"], fight.stats(one)["wound_points"], fight[one].out) == (
        penalty,
        points,
        "",
    )


@pytest.mark.parametrize(("options", "out"), [({}, "mortally wounded"), ({"mortal_takes_out": False}, "")])
def test_damage_6_is_mortal_with_no_test(options, out):
    fight, one, other = duel(armed("Legendary"), TOUGH, options)
    assert "Death Test" not in totals(strike(fight, one, other))
    assert (fight[other].vitals.wound_names, fight[other].out) == (("Mortal",), out)


@pytest.mark.parametrize(
    ("skill", "name", "least", "one_less"),
    [
        ("Fair", "Hurt", [-1, -1, 0, 0], [-1, -1, -1, 0]),
        ("Good", "Very Hurt", [0, 0, 0, 0], [-1, 0, 0, 0]),
        ("Great", "Critical", [1, 1, 0, 0], [1, 0, 0, 0]),
    ],
)
def test_a_death_test_must_meet_its_level_or_the_wound_is_mortal(skill, name, least, one_less):
    for faces, expected in ((least, name), (one_less, "Mortal")):
        fight, one, other = duel(armed(skill), {"damage_capacity": "Good"})
        strike(fight, one, other, defence=EVEN + faces)
        assert fight[other].vitals.wound_names == (expected,)


def test_a_death_test_that_cannot_fail_takes_no_dice():
    fight, one, other = duel(armed("Fair"), TOUGH)
    test = strike(fight, one, other).checks[-1]
    assert (test.name, test.verdict, test.rolls) == ("Death Test", "passed", ())


@pytest.mark.parametrize(
    ("options", "result"),
    [({}, "Good"), ({"very_hurt_penalty": 3}, "Fair"), ({"worst_penalty_only": False}, "Mediocre")],
)
def test_the_worst_wound_hampers_attack_and_defence(options, result):
    fight, one, other = duel(armed("Superb"), {"dodge": "Superb"}, options)
    for id in (one, other):
        wound(fight, id, 2, 3, 2)
    assert totals(strike(fight, one, other)) == {"attack": result, "defence": result}
