import pytest

from tests.rulesets.fudge.cast import (
    armed,
    duel,
    stats,
    strike,
    totals,
)


@pytest.mark.parametrize(
    ("armor", "dl", "modifier"),
    [
        ("none", -2, 0),
        ("soft leather", -1, -1),
        ("padded", -1, -1),
        ("hardened leather", 0, -1),
        ("Light Chain", 0, -1),
        ("heavy chain", 1, -2),
        ("scale", 1, -2),
        ("plate", 2, -2),
        ("combination", 2, -2),
        ({"name": "dragon hide", "dl": "superb", "modifier": -3}, 3, -3),
    ],
)
def test_each_armor_has_a_level_and_a_modifier(armor, dl, modifier):
    worn = stats(armor=armor)
    assert (worn["armor_dl"], worn["armor_modifier"]) == (dl, modifier)


@pytest.mark.parametrize(("attack", "damage"), [("Fair", 2 - 2), ("Good", 3 - 2), ("Great", 4)])
def test_only_a_result_above_the_armors_level_does_full_damage(attack, damage):
    fight, one, other = duel(armed(attack), {"armor": "scale"})
    assert totals(strike(fight, one, other))["damage"] == str(damage)
