import pytest

from tests.rulesets.fudge.cast import (
    BEST_TEST,
    EVEN,
    TOUGH,
    armed,
    duel,
    strike,
    totals,
)


def test_a_terrible_result_misses_even_with_no_defence():
    fight, one, other = duel(armed("Terrible"), {"defence": "none"})
    assert strike(fight, one, other, defence=[]).result == "miss"


def test_a_terrible_result_calls_for_no_defence():
    fight, one, other = duel(armed("Terrible"), {})
    assert totals(strike(fight, one, other, defence=[])) == {"attack": "Terrible"}
    assert "defence" in totals(strike(fight, one, other, [1, 1]))


def test_a_poor_result_hits_the_undefended_with_a_margin_of_0():
    fight, one, other = duel(armed("Poor"), {"defence": "none"})
    blow = strike(fight, one, other, defence=[])
    assert (blow.result, totals(blow)["damage"]) == ("hit", "0")


@pytest.mark.parametrize(("defence", "result"), [([0, -1], "hit"), (EVEN, "miss"), ([1, 0], "miss")])
def test_an_attack_must_beat_the_defence(defence, result):
    fight, one, other = duel(armed("Good"), {"dodge": "Good"})
    assert strike(fight, one, other, defence=defence).result == result


@pytest.mark.parametrize("defence", [EVEN, [-1, -1]])
def test_superb_against_poor_or_worse_with_a_blunt_weapon_is_damage_5(defence):
    fight, one, other = duel(armed("Superb"), TOUGH)
    assert totals(strike(fight, one, other, defence=defence + BEST_TEST))["damage"] == "5"
    assert fight[other].vitals.wound_names == ("Critical",)


@pytest.mark.parametrize(
    ("sheet", "damage"),
    [
        (armed("Fair"), 2),
        (armed("Fair", sharp=True), 3),
        ({"unarmed": "Fair"}, 1),
        (armed("Fair", strength="Great"), 4),
    ],
)
def test_strength_an_edge_or_bare_hands_change_the_damage(sheet, damage):
    fight, one, other = duel(sheet, {})
    assert totals(strike(fight, one, other))["damage"] == str(damage)


def test_the_gms_modifiers_count():
    fight, one, other = duel(armed("Fair"), {})
    for id, check, value in ((one, "attack", 2), (other, "defence", 3), (one, "damage", -1)):
        fight.do("modify", combatant=id, check=check, value=value)
    assert totals(strike(fight, one, other)) == {"attack": "Great", "defence": "Good", "damage": "0"}


def test_a_blow_is_told_as_far_as_each_viewer_knows_the_sheets():
    fight, one, other = duel(armed("Fair", name="axe"), {})
    seat = fight.join("Olga", other)
    strike(fight, one, other, defence=EVEN + BEST_TEST)
    assert "One hits Other with an axe: Hurt." in str(fight.cards())
    assert "One hits Other: Hurt." in str(fight.cards(seat))
    assert "axe" not in str(fight.cards(seat))
