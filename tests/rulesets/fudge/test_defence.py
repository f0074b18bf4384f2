import pytest

from tests.rulesets.fudge.cast import (
    EVEN,
    armed,
    duel,
    play_round,
    strike,
    totals,
)

SWORD = {"name": "sword", "skill": "Superb"}
DAGGER = {"name": "dagger", "skill": "Good"}


@pytest.mark.parametrize(
    ("sheet", "attacks_with", "result"),
    [
        ({"dodge": "Terrible"}, None, "Terrible"),
        ({"dodge": "Fair", "shield": "Great", "acrobatics": "Good"}, None, "Great"),
        ({"dodge": "Fair", "shield": "Great", "defence": "dodge"}, None, "Fair"),
        ({"weapons": [SWORD, DAGGER]}, None, "Superb"),
        ({"weapons": [SWORD, DAGGER]}, "sword", "Good"),
        ({"weapons": [SWORD, SWORD]}, "sword", "Superb"),
        ({"weapons": [SWORD], "defence": "parry", "dodge": "Fair"}, "sword", "Fair"),
        ({"weapons": [SWORD], "defence": "unarmed", "unarmed": "Good"}, "sword", "Good"),
        ({"defence": "unarmed", "unarmed": "Good"}, "unarmed", "Poor"),
    ],
)
def test_the_standing_choice_picks_a_defence_that_the_attack_leaves_free(sheet, attacks_with, result):
    fight, one, other = duel(armed("Superb"), sheet)
    if attacks_with:
        fight.attack(other, one, weapon=attacks_with)
    assert totals(strike(fight, one, other))["defence"] == result


def test_a_round_gives_one_defence():
    fight, first, dodger = duel(armed("Mediocre", agility="Great"), {"dodge": "Legendary"})
    second = fight.add("Second", "left", **armed("Mediocre", agility="Good"))
    for _ in range(2):
        fight.attack(first, dodger)
        fight.attack(second, dodger)
        outcomes = play_round(fight, {first: EVEN, second: EVEN})
        assert [each.result for each in outcomes] == ["miss", "hit", "done"]


def test_the_gm_can_give_a_defence_back_or_take_it_away():
    fight, one, other = duel(armed("Fair"), {"dodge": "Good"})
    strike(fight, one, other)
    fight.perform(other, "set_defence", spent=False)
    assert strike(fight, one, other).result == "miss"
    fight.perform(other, "set_defence", spent=False)
    fight.do("add_condition", combatant=other, condition={"name": "defenceless"})
    assert strike(fight, one, other, defence=[]).result == "hit"
