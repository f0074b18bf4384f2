import pytest

from tests.rulesets.totte.cast import (
    BERT,
    FLAT,
    FUMBLE,
    HANS,
    blow,
    duel,
    play_round,
    score,
    sums,
    up,
)


def test_bert_wounds_at_7_and_hans_at_1():
    fight, bert, hans = duel(BERT, HANS)
    assert sums(blow(fight, hans, bert, up(1) + FUMBLE).checks[1]) == (3, 2)
    assert not fight[bert].wounds
    assert sums(blow(fight, bert, hans, FLAT + FLAT).checks[1]) == (7, 0)
    assert fight[hans].out == "dead"


def test_four_hits_wear_hans_down():
    fight, bert, hans = duel({"melee": 9}, {})
    penalties = []
    for damage, faces in ((0, [4]), (2, [2, 4]), (1, [4]), (2, [4])):
        fight.do("update_combatant", combatant=bert, sheet={"strength": 3 + damage})
        blow(fight, bert, hans, FLAT + faces)
        penalties.append(fight.stats(hans)["penalty"])
    assert [wound.amount for wound in fight[hans].wounds] == [0, 1, 1, 3]
    assert penalties == [0, 1, 2, 6]
    assert fight.stats(bert)["penalty"] == 0
    assert score(blow(fight, bert, hans, FLAT + FUMBLE).checks[1]) == 2 + 3


def test_a_penalty_counts_in_full_in_an_attack_and_by_half_in_its_damage():
    fight, bert, hans = duel(BERT, HANS)
    fight.do("set_wounds", combatant=bert, wounds=[{"amount": 3}, {"amount": 1}])
    assert [sums(check) for check in blow(fight, bert, hans, up(4) + FLAT).checks] == [(6, 10), (5, 0)]
    assert fight.stats(bert)["melee_attack"] == 11


@pytest.mark.parametrize(
    ("options", "penalties"),
    [({}, [1, 2, 4, 8]), ({"moderate_penalty": 3, "critical_penalty": 6}, [1, 3, 4, 6])],
)
def test_what_each_severity_costs(options, penalties):
    for severity, penalty in enumerate(penalties, start=1):
        fight, one, _ = duel({}, {}, options)
        fight.do("harm", combatant=one, amount=severity)
        assert (fight.stats(one)["penalty"], fight[one].out) == (penalty, "")


@pytest.mark.parametrize(
    ("damage", "severity", "out", "tags"),
    [
        ("wound", 4, "", ("bleeding",)),
        ("wound", 5, "dying", ("bleeding",)),
        ("pummel", 5, "senseless", ()),
        ("pummel", 6, "dead", ()),
    ],
)
def test_open_wounds_bleed_and_closed_ones_knock_senseless(damage, severity, out, tags):
    fight, one, other = duel({}, {})
    blow(fight, one, other, FLAT + up(severity), damage=damage)
    assert (fight[other].out, fight[other].wounds[0].tags) == (out, tags)


def test_pummeling_uses_the_pummel_score_and_a_large_body_resists_twice():
    fight, bert, giant = duel(BERT, {"size": 2})
    assert sums(blow(fight, bert, giant, FLAT + FLAT, damage="pummel").checks[1]) == (5, 4)


def test_a_healing_potion_brings_back_the_senseless():
    fight, danny, adam = duel({}, {})
    blow(fight, danny, adam, FLAT + up(5), damage="pummel")
    fight.declare(danny, "act", name="a potion", targets=[adam], effect="heal", amount="2")
    play_round(fight)
    assert (fight[adam].out, fight.stats(adam)["penalty"]) == ("", 4)
