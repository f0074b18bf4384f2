import pytest

from fraylog_events.errors import Rejected
from tests.rulesets.totte.cast import (
    FLAT,
    FUMBLE,
    duel,
    play_round,
    score,
    sums,
)

FRANCOIS = {"dexterity": 4, "melee": 3, "weapon": "dagger"}
WITH_DAGGER = {"terms": ["dexterity", "melee", "weapon melee"], "randomness": "high"}
HAT_TRICK = {
    "name": "the hat trick",
    "against": ["dexterity"],
    "then": [{**WITH_DAGGER, "difficulty": 10}],
    **WITH_DAGGER,
}


def test_the_hat_trick():
    fight, francois, merchant = duel(FRANCOIS, {"melee": 1})
    fight.declare(francois, "improvise", target=merchant, **HAT_TRICK)
    trick = play_round(fight, {francois: [2, 4, 8, 3]})[francois]
    assert [(*sums(check), check.total) for check in trick.checks] == [(9, 3, "5"), (9, 10, "0")]
    assert (trick.result, fight[merchant].wounds) == ("success", ())


def test_a_chain_stops_at_its_first_failure():
    fight, francois, merchant = duel(FRANCOIS, {})
    (trick,) = fight.perform(francois, "improvise", {francois: FUMBLE}, target=merchant, **HAT_TRICK)
    assert (trick.result, len(trick.checks)) == ("failure", 1)


def test_damage_and_a_condition_can_follow():
    fight, francois, ogre = duel(FRANCOIS, {})
    follow = {"damage": "wound", "condition": "trousers down", "rounds": 2}
    fight.perform(francois, "improvise", {francois: FLAT + FLAT}, target=ogre, **follow)
    assert [wound.amount for wound in fight[ogre].wounds] == [2]
    assert [(each.name, each.rounds) for each in fight[ogre].conditions] == [("trousers down", 2)]


@pytest.mark.parametrize(("physical", "ability"), [(True, 3 - 4 - 1), (False, 3 - 4)])
def test_armor_can_be_a_term_and_wounds_hamper_only_physical_feats(physical, ability):
    fight, one, _ = duel({"armor": ["half plate"]}, {})
    fight.do("harm", combatant=one, amount=1)
    (leap,) = fight.perform(one, "improvise", terms=["dexterity", "acrobatics"], physical=physical)
    assert score(leap.checks[0]) == ability


def test_damage_needs_a_target():
    fight, one, _ = duel({}, {})
    with pytest.raises(Rejected, match="target: choose a target"):
        fight.declare(one, "improvise", damage="wound")
