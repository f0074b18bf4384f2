import pytest

from tests.rulesets.brp.yard import (
    CRITICAL,
    FAILURE,
    SPECIAL,
    SUCCESS,
    SWORDSMAN,
    damage,
    duel,
    skill_in,
    stats_of,
)
from tests.support.fights import Fray, UnusedFaces

# A broadsword's dice, all twos, and the damage through Leather.
NONE, NORMAL, DOUBLED, MAXIMUM = ([], 0), ([2], 1), ([2, 2], 3), ([], 9)


@pytest.mark.parametrize(
    ("attack", "blows"),
    [
        (CRITICAL, [NONE, NORMAL, DOUBLED, MAXIMUM]),
        (SPECIAL, [NONE, NONE, NORMAL, DOUBLED]),
        (SUCCESS, [NONE, NONE, NONE, NORMAL]),
    ],
)
def test_the_matrix_of_attack_and_defence(attack, blows):
    defender = {"parry": 60, "defence": "best", "suit": "Leather"}
    for defence, (dice, dealt) in zip((CRITICAL, SPECIAL, SUCCESS, FAILURE), blows, strict=True):
        assert damage([attack, *dice], [defence], defender=defender) == dealt


def test_nobody_defends_against_a_miss():
    with pytest.raises(UnusedFaces):
        damage([FAILURE], [1], defender={"defence": "parry"})


def test_damage_is_at_least_0():
    assert damage([SUCCESS, 1], defender={"suit": "Full Plate"}) == 0


def test_the_bonus_is_rolled_after_the_weapon_and_once():
    strong, weak = {"str": 15}, {"str": 3}
    assert damage([SUCCESS, 8, 3], attacker=strong) == 12
    assert damage([SPECIAL, 8, 7, 3], attacker=strong) == 19
    assert damage([CRITICAL, 3], attacker=strong) == 12
    assert damage([SUCCESS, 8, 3], attacker=weak) == 6


def test_the_gm_can_change_what_a_special_deals():
    assert damage([SPECIAL], defender={"suit": "Leather"}, options={"special_damage": "maximum"}) == 7


def test_the_table_of_damage_bonuses():
    table = {12: "-1d6", 13: "-1d4", 16: "-1d4", 17: "none", 24: "none", 25: "+1d4", 32: "+1d4", 33: "+1d6"}
    table |= {40: "+1d6", 41: "+2d6", 56: "+2d6", 57: "+3d6", 72: "+3d6", 73: "+4d6"}
    assert {might: stats_of(str=might - 10, siz=10)["damage_bonus"] for might in table} == table


def test_stock_weapons():
    table = {
        "brawl": "1d3",
        "dagger": "1d4",
        "short sword": "1d6+1",
        "broadsword": "1d8+1",
        "battle axe": "1d8+2",
    }
    table |= {"greatsword": "2d8", "long spear": "1d10", "halberd": "3d6", "longbow": "1d8+1"}
    table |= {"heavy crossbow": "2d6+2"}
    assert {name: stats_of(weapon=name.title())["damage"] for name in table} == table


def test_a_custom_weapon():
    assert (
        damage([SUCCESS, 4, 4, 1], attacker={"weapon": {"name": "claws", "dice": 3, "sides": 4, "adds": -1}})
        == 8
    )


@pytest.mark.parametrize(
    ("sheet", "skill"),
    [
        ({"defence": "best"}, 40),
        ({"defence": "best", "suit": "Chainmail"}, 30),
        ({"defence": "parry"}, 30),
        ({"defence": "dodge", "suit": "Chainmail"}, 20),
    ],
)
def test_the_standing_choice_of_defence(sheet, skill):
    fight, one, _ = duel(defender={"parry": 30, "dodge": 40, **sheet})
    assert skill_in(fight.resolve({one: [SUCCESS]})[0].checks[1]) == skill


def test_each_further_defence_in_a_round_costs_30_even_within_one_step():
    fight = Fray("brp")
    attackers = [fight.add(f"Attacker {dex}", "a", dex=dex, **SWORDSMAN) for dex in (15, 14, 14, 14, 13)]
    guard = fight.add("Guard", "b", parry=85, con=200)
    fight.start()
    for _ in range(2):
        for each in attackers:
            fight.attack(each, guard)
        fight.roll_initiative()
        faces = {each: [FAILURE if each == attackers[1] else SUCCESS] for each in attackers}
        checks = [check for blow in fight.resolve(faces, all=True) for check in blow.checks]
        assert [skill_in(check) for check in checks if check.name == "defence"] == [85, 55, 25]


def test_the_gm_sets_the_defences_made_and_modifies_each_roll():
    fight, one, other = duel(defender={"defence": "parry", "parry": 70})
    fight.perform(other, "ready", defences=1)
    for id, kind in ((one, "attack"), (other, "defence"), (one, "damage")):
        fight.do("modify", combatant=id, check=kind, value=5)
    (blow,) = fight.resolve({one: [65, 1], other: [46]})
    assert [skill_in(check) for check in blow.checks[:2]] == [65, 45]
    assert fight.stats(other)["hp"] == 40 - 7


def test_a_player_learns_the_damage_but_not_the_foes_weapon_or_skill():
    fight, one, other = duel()
    seat = fight.join("Ann", other)
    fight.resolve({one: [SUCCESS, 4]})
    card = fight.cards(seat)[-1]
    assert card["text"] == "One hits Other for 5 damage."
    assert "broadsword" not in repr(card) and "d8" not in repr(card) and card["checks"][0]["against"] == []
