import pytest

from fraylog_events.errors import Rejected
from tests.rulesets.totte.cast import (
    BERT,
    FLAT,
    FUMBLE,
    HANS,
    blow,
    duel,
    mark,
    play_round,
    sums,
    up,
)
from tests.support.fights import Fray


def barn_door(bert_at=None, hans_at=None, johan_at=None, **farmer):
    fight, bert, hans = duel({**BERT, "at": bert_at}, {**HANS, "at": hans_at, **farmer})
    johan = fight.add("Johan", "right", at=johan_at, **HANS, **farmer)
    return fight, bert, hans, johan


def test_in_formation_bert_against_hans_is_7_to_9():
    fight, bert, hans, johan = barn_door()
    fight.declare(hans, "form_up")
    fight.declare(johan, "form_up")
    play_round(fight)
    assert sums(blow(fight, bert, hans, FUMBLE).checks[0]) == (7, 9)
    assert sums(blow(fight, johan, bert, FUMBLE).checks[0]) == (9, 7)
    fight.perform(johan, "form_up", leave=True)
    assert sums(blow(fight, bert, hans, FUMBLE).checks[0]) == (11, 10)


@pytest.mark.parametrize(("narrow", "expected"), [(False, (11, 10)), (True, (7, 9))])
def test_a_formation_ends_with_fewer_than_two_unless_the_place_is_narrow(narrow, expected):
    fight, bert, hans, johan = barn_door()
    for farmer in (hans, johan):
        mark(fight, farmer, "in formation")
    if narrow:
        mark(fight, hans, "narrow place")
    blow(fight, bert, johan, up(2) + FLAT)
    assert sums(blow(fight, bert, hans, FUMBLE).checks[0]) == expected
    assert any(each.name == "in formation" for each in fight[hans].conditions) == narrow


@pytest.mark.parametrize(
    ("bert_at", "johan_at", "facing", "feat", "attack"),
    [
        ([6, 5], [5, 6], None, {}, 7),
        ([6, 4], [5, 6], None, {}, 7),
        ([6, 5], [5, 8], None, {}, 11),
        ([5, 4], [5, 6], None, {}, 11),
        ([6, 4], [5, 6], 90, {}, 7),
        ([4, 5], [5, 6], 90, {}, 11),
        ([4, 5], [5, 6], 90, {"approach": "front"}, 7),
        ([6, 5], [5, 6], 90, {"approach": "rear"}, 11),
        ([6, 5], [5, 6], 90, {"style": "melee"}, 11),
        ([6, 5], [5, 8], None, {"style": "formation"}, 7),
        (None, None, None, {}, 7),
        (None, None, None, {"approach": "flank"}, 11),
    ],
)
def test_the_board_suggests_formations_and_flanks_and_the_feat_overrides(
    bert_at, johan_at, facing, feat, attack
):
    fight, bert, hans, _ = barn_door(bert_at, [5, 5], johan_at, keeps_formation=True)
    if facing:
        fight.do("face", combatant=hans, facing=facing)
    assert sums(blow(fight, bert, hans, FUMBLE, **feat).checks[0])[0] == attack


def test_a_formation_fights_an_enemy_at_its_back_in_melee():
    fight, bert, hans, _ = barn_door([4, 5], [5, 5], [5, 6], keeps_formation=True)
    fight.do("face", combatant=hans, facing=90)
    assert sums(blow(fight, hans, bert, FUMBLE).checks[0]) == (10, 11)


def test_only_the_first_attack_of_a_lance_charge_is_a_formation_attack():
    fight, knight, bert = duel({"weapon": "heavy lance", "formation": 3, "melee": 1}, BERT)
    assert sums(blow(fight, knight, bert, FUMBLE, charge=True).checks[0]) == (12, 7)
    assert sums(blow(fight, knight, bert, FUMBLE, charge=True).checks[0]) == (4, 11)
    with pytest.raises(Rejected, match="charge: a charge needs a lance"):
        fight.attack(bert, knight, charge=True)


def test_a_pikeman_strikes_back_at_his_rear_with_melee_scores():
    pikeman = {"weapon": "pike", "melee": 1, "formation": 3, "keeps_formation": True}
    fight, raider, first = duel({"weapon": "short sword", "melee": 2}, pikeman)
    fight.add("Second", "right", **pikeman)
    assert sums(blow(fight, first, raider, FUMBLE).checks[0]) == (12, 3)
    fight.attack(raider, first, approach="rear")
    fight.attack(first, raider)
    assert sums(play_round(fight, {raider: FUMBLE, first: FUMBLE})[first].checks[0]) == (4, 8)
    assert sums(blow(fight, first, raider, FUMBLE).checks[0]) == (4, 8)
    blow(fight, raider, first, FUMBLE)
    assert sums(blow(fight, first, raider, FUMBLE).checks[0]) == (12, 3)


@pytest.mark.parametrize(("opposite", "reach"), [(5, [6, 5, 4]), (4, [5, 4]), (7, [7, 6])])
def test_only_the_one_opposite_and_the_two_beside_reach(opposite, reach):
    fight = Fray("totte")
    line = {
        x: fight.add(f"At {x}", "line", at=[x, 5], dexterity=20, keeps_formation=True) for x in (7, 6, 5, 4)
    }
    robin = fight.add("Robin", "outlaws", at=[opposite, 6], dexterity=50)
    fight.start()
    for id in line.values():
        fight.attack(id, robin)
    outcomes = play_round(fight)
    assert [x for x, id in line.items() if outcomes[id].result != "aborted"] == reach
    assert [fight[id].at for id in line.values()] == [(x, 5) for x in line]
    # With reach on, Robin would walk along the line to get at the others.
    fight.do("set_board", reach=False)
    assert [
        x
        for x, id in line.items()
        if fight.perform(robin, "attack", {robin: FUMBLE} if x in reach else {}, target=id)[0].checks
    ] == reach


@pytest.mark.parametrize(("foe_at", "style"), [([5, 9], "auto"), ([3, 5], "auto"), ([4, 6], "melee")])
def test_a_line_closes_in_on_an_enemy_who_is_far_or_on_its_flank_or_when_told_to(foe_at, style):
    fight = Fray("totte")
    *_, last = [fight.add(f"At {x}", "line", at=[x, 5], keeps_formation=True) for x in (4, 5, 6, 7)]
    robin = fight.add("Robin", "outlaws", at=foe_at)
    fight.start()
    assert fight.perform(last, "attack", target=robin, style=style)[0].checks
