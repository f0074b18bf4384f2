import pytest

from fraylog_events.errors import Rejected
from tests.rulesets.brp.yard import FAILURE, SUCCESS, damage, duel, play_round, skill_in

LONGBOW, CROSSBOW = {"weapon": "longbow"}, {"weapon": "heavy crossbow"}


@pytest.mark.parametrize(
    ("metres", "skill"), [(None, 60), (90, 60), (91, 30), (180, 30), (181, 15), (270, 15)]
)
def test_skill_is_halved_to_twice_the_range_and_quartered_to_three_times(metres, skill):
    fight, *_ = duel(LONGBOW, distance=metres)
    assert skill_in(fight.resolve()[0].checks[0]) == skill


def test_nothing_carries_further():
    fight, *_ = duel(LONGBOW, distance=271)
    assert fight.resolve()[0].result == "aborted"


@pytest.mark.parametrize(
    ("attacker", "feat", "skill"), [(LONGBOW, {}, 30), (LONGBOW, {"distance": 5}, 60), ({}, {}, 60)]
)
def test_the_board_gives_a_missiles_distance_unless_the_feat_does(attacker, feat, skill):
    fight, one, other = duel(attacker, **feat)
    fight.do("set_board", scale=10)
    fight.do("move", combatant=one, to=[0, 0])
    fight.do("move", combatant=other, to=[10, 0])
    assert skill_in(fight.resolve()[0].checks[0]) == skill


def test_a_longbow_gets_half_the_bonus_and_a_crossbow_none():
    assert damage([SUCCESS, 4, 3], attacker=LONGBOW | {"str": 15}) == 5 + 2
    assert damage([SUCCESS, 4, 3], attacker=CROSSBOW | {"str": 15}) == 9


def test_a_heavy_crossbow_shoots_every_other_round():
    fight, one, other = duel(CROSSBOW)
    shots = [fight.resolve({one: [FAILURE]}, all=True)[0]]
    for _ in range(3):
        fight.attack(one, other)
        shots.append(play_round(fight)[0])
    assert [shot.result == "aborted" for shot in shots] == [False, True, False, True]


def test_the_gm_can_have_it_loaded():
    fight, one, other = duel(CROSSBOW)
    fight.resolve({one: [FAILURE]}, all=True)
    fight.perform(one, "ready")
    assert fight.perform(one, "attack", {one: [FAILURE]}, target=other)[0].result == "miss"


def test_gauntlets_forbid_a_bow_but_not_a_fist():
    with pytest.raises(Rejected, match="gauntlets"):
        duel(LONGBOW | {"suit": "Splinted"})
    assert damage([SUCCESS, 3], attacker=LONGBOW | {"suit": "Splinted"}, unarmed=True) == 3


@pytest.mark.parametrize(
    ("shield", "rule", "skill"),
    [(False, "with a shield", 20), (True, "with a shield", 70), (False, "always", 70)],
)
def test_a_missile_is_parried_with_a_shield_or_else_dodged(shield, rule, skill):
    fight, one, _ = duel(
        LONGBOW, {"defence": "best", "parry": 70, "shield": shield}, {"parry_missiles": rule}
    )
    assert skill_in(fight.resolve({one: [SUCCESS]})[0].checks[1]) == skill
