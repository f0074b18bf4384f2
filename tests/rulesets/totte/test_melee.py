import pytest

from tests.rulesets.totte.cast import (
    BERT,
    FLAT,
    FUMBLE,
    HANS,
    blow,
    duel,
    play_round,
    stats,
    sums,
)


def test_bert_against_hans_is_11_to_10():
    fight, bert, hans = duel(BERT, HANS)
    assert sums(blow(fight, bert, hans, FUMBLE).checks[0]) == (11, 10)
    assert sums(blow(fight, hans, bert, FUMBLE).checks[0]) == (10, 11)


@pytest.mark.parametrize(("faces", "result"), [(FLAT, "miss"), ([6, 4], "hit")])
def test_hans_needs_one_lucky_die(faces, result):
    fight, bert, hans = duel(BERT, HANS)
    assert blow(fight, hans, bert, faces).result == result


def test_a_shield_counts_once_twice_or_three_times():
    shielded = stats(weapon="short spear", shield="medium")
    assert (shielded["melee_attack"], shielded["formation_attack"]) == (5, 5)
    assert [shielded[f"{style}_defense"] for style in ("melee", "formation", "missile")] == [7, 9, 9]


def test_a_shield_is_no_use_with_a_weapon_in_both_hands():
    assert stats(weapon="battle axe", shield="body")["melee_defense"] == 5
    assert stats(weapon="battle axe", shield="body")["missile_defense"] == 3


def test_encumbrance_counts_against_hand_fighting_and_grappling_alone():
    light, laden = stats(missile_weapon="sling"), stats(missile_weapon="sling", encumbrance=2)
    assert {key: laden[key] - light[key] for key in light if laden[key] != light[key]} == dict.fromkeys(
        ["melee_attack", "melee_defense", "formation_attack", "formation_defense", "grapple_ability"], -2
    )


def test_the_weapon_in_hand_is_the_one_last_declared_with():
    fight, bert, archer = duel(
        BERT, {"weapon": "medium sword", "missile_weapon": "longbow", "shield": "medium"}
    )
    assert sums(blow(fight, bert, archer, FUMBLE).checks[0])[1] == 3 + 4 + 2
    fight.attack(bert, archer)
    fight.attack(archer, bert, mode="missile")
    assert sums(play_round(fight, {bert: FUMBLE, archer: FUMBLE})[bert].checks[0])[1] == 3
    play_round(fight)
    assert sums(blow(fight, bert, archer, FUMBLE).checks[0])[1] == fight.stats(archer)["melee_defense"] == 3
    fight.perform(archer, "set_weapon", in_hand="weapon")
    assert fight.stats(archer)["melee_defense"] == 9


def test_the_gms_modifiers_count_once():
    fight, bert, hans = duel(HANS, BERT)
    for id, check, value in ((bert, "attack", 3), (hans, "defense", 1), (bert, "damage", -1)):
        fight.do("modify", combatant=id, check=check, value=value)
    assert [sums(check) for check in blow(fight, bert, hans, FLAT + FLAT).checks] == [(13, 12), (2, 2)]
    assert sums(blow(fight, bert, hans, FLAT).checks[0]) == (10, 11)


def test_without_reach_tokens_far_apart_can_still_fight_hand_to_hand():
    fight, bert, hans = duel({**BERT, "at": [0, 0]}, {**HANS, "at": [20, 10]})
    fight.do("set_board", reach=False)
    assert blow(fight, bert, hans, FLAT).result == "hit"
