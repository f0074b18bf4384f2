import pytest

from fraylog_events.errors import Rejected
from tests.rulesets.totte.cast import (
    FLAT,
    FUMBLE,
    blow,
    duel,
    play_round,
    score,
    stats,
    sums,
    term,
    up,
)
from tests.support.fights import Fray

HAREFOOT = {"dexterity": 4, "missile": 4, "missile_weapon": "hunting bow"}
CLUBFOOT = {"weapon": "light club", "shield": "cavalry"}


def shots(fight, actor, target, rounds):
    """For each of some rounds of attacking, whether the actor got to shoot."""
    return [blow(fight, actor, target, [], mode="missile").result != "done" for _ in range(rounds)]


def test_harefoot_shoots_at_9_against_6():
    fight, harefoot, clubfoot = duel(HAREFOOT, CLUBFOOT)
    assert sums(blow(fight, harefoot, clubfoot, FUMBLE, mode="missile").checks[0]) == (9, 6)


@pytest.mark.parametrize(
    ("metres", "attack", "damage"),
    [(66, -1, 0), (67, -2, -1), (120, -2, -1), (133, -2, -1), (180, -3, -2), (200, -3, -2), (300, -4, -3)],
)
def test_range_bands(metres, attack, damage):
    fight, harefoot, clubfoot = duel(HAREFOOT, CLUBFOOT)
    shot = blow(fight, harefoot, clubfoot, up(1) + FLAT, mode="missile", distance=metres)
    assert [score(check) for check in shot.checks] == [3 + attack, 1 + damage]


def test_past_extreme_range_nothing_is_rolled():
    fight, harefoot, clubfoot = duel(HAREFOOT, CLUBFOOT)
    shot = blow(fight, harefoot, clubfoot, [], mode="missile", distance=301)
    assert (shot.result, shot.checks) == ("aborted", ())


def test_the_board_gives_the_distance_unless_the_feat_does():
    fight, harefoot, clubfoot = duel({**HAREFOOT, "at": [0, 0]}, {**CLUBFOOT, "at": [18, 0]})
    fight.do("set_board", scale=10)
    assert term(blow(fight, harefoot, clubfoot, FUMBLE, mode="missile").checks[0], "long range") == -3
    assert (
        term(blow(fight, harefoot, clubfoot, FUMBLE, mode="missile", distance=5).checks[0], "short range")
        == -1
    )


def test_the_bands_are_house_values():
    options = {"short_range": "1/2", "medium_range": "0.75", "short_attack_penalty": 0}
    fight, harefoot, clubfoot = duel(HAREFOOT, CLUBFOOT, options)
    assert fight[harefoot].vitals.ranges == (100, 150, 200, 300)
    assert score(blow(fight, harefoot, clubfoot, FUMBLE, mode="missile", distance=100).checks[0]) == 3


@pytest.mark.parametrize("share", ["1/0", "3/2", "half", "", "9/10"])
def test_a_band_ends_at_a_fraction_of_the_range_and_before_the_next(share):
    with pytest.raises(Rejected, match="short_range: must"):
        Fray("totte", {"short_range": share})


def test_a_large_target_is_easier_to_shoot():
    assert stats(size=2)["missile_defense"] == 1


def test_a_crossbow_puts_twice_the_body_size_in_place_of_strength():
    fight, one, other = duel({"strength": 9, "size": 1, "missile_weapon": "siege crossbow"}, {})
    assert sums(blow(fight, one, other, FLAT + FLAT, mode="missile").checks[1]) == (2 - 3 + 5, 0)


def test_a_javelin_has_other_scores_thrown_than_held():
    fight, one, other = duel({"weapon": "javelin"}, {})
    assert [sums(c)[0] for c in blow(fight, one, other, FLAT + FUMBLE).checks] == [5, 2]
    assert [sums(c)[0] for c in blow(fight, one, other, FLAT + FUMBLE, mode="missile").checks] == [6, 3]


def test_a_sword_cannot_be_shot():
    fight, one, other = duel({"weapon": "short sword"}, {})
    with pytest.raises(Rejected, match="mode: must be hand"):
        fight.attack(one, other, mode="missile")


@pytest.mark.parametrize(
    ("sheet", "options", "loading"),
    [
        ({"missile_weapon": "longbow"}, {}, 0),
        ({"missile_weapon": "quarter crossbow"}, {}, 1),
        ({"missile_weapon": "infantry crossbow"}, {}, 2),
        ({"missile_weapon": "heavy ballista"}, {}, 3),
        ({"missile_weapon": "light ballista", "crew": 2}, {}, 5),
        ({"missile_weapon": "light ballista", "crew": 40}, {}, 2),
        ({"missile_weapon": "heavy catapult"}, {"slow_rate": 5}, 4),
    ],
)
def test_one_shot_in_n_rounds_leaves_the_others_for_loading(sheet, options, loading):
    fight, one, other = duel(sheet, {"dexterity": 50}, options)
    assert shots(fight, one, other, loading + 2) == [True, *[False] * loading, True]


def test_only_loading_loads_and_the_gm_can_set_what_is_left():
    fight, one, other = duel({"missile_weapon": "siege crossbow"}, {"dexterity": 50})
    shots(fight, one, other, 1)
    play_round(fight)
    fight.declare(one, "load")
    play_round(fight)
    assert "Loading: 1 round left" in fight[one].vitals.notes
    assert "load" in fight.usable(one)
    fight.perform(one, "set_weapon", in_hand="missile weapon", loading=0)
    assert "load" not in fight.usable(one)
    assert shots(fight, one, other, 1) == [True]


@pytest.mark.parametrize(
    ("sheet", "options", "damage"), [({"artillery_damage": 12}, {}, 12), ({}, {"artillery_damage": 5}, 5)]
)
def test_artillery_shoots_with_its_attack_score_and_the_gms_damage(sheet, options, damage):
    fight, crew, other = duel({"missile": 2, "missile_weapon": "Medium Ballista", **sheet}, {}, options)
    assert [sums(c)[0] for c in blow(fight, crew, other, FLAT + FLAT, mode="missile").checks] == [8, damage]


@pytest.mark.parametrize(
    ("shot", "band", "added"),
    [("half", "short range", -1), ("usual", "medium range", 0), ("triple", "long range", 2)],
)
def test_heavier_shot_hits_harder_and_falls_shorter(shot, band, added):
    fight, crew, foe = duel({"missile_weapon": "light ballista", "missile": 9}, {})
    attack, damage = blow(fight, crew, foe, FLAT * 2, mode="missile", shot=shot, distance=140).checks
    assert term(attack, band) < 0
    assert term(damage, f"{shot} shot") == added
