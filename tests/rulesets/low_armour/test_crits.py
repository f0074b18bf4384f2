import pytest

from fraylog_events.rules.rulebook import open_rulebook
from tests.rulesets.low_armour.road import damage, duel
from tests.support.fights import UnusedFaces

HELMET = {"helmet": True}
BOTH = {"armour": ["Breastplate"], "helmet": True}


def test_triples_that_hit_double_the_margin():
    assert [damage([face] * 3) for face in (1, 3, 5)] == [0, 2, 12]
    assert damage([5, 5, 5], options={"crit_multiplier": 3}) == 18


def test_only_kept_dice_make_triples():
    assert damage([4, 4, 1, 4], attacker={"kind": "fighter"}) == 6
    assert damage([4, 4, 6, 4], attacker={"kind": "fighter"}) == 5
    assert damage([4, 4, 6, 4], roll="4d6") == 18


def test_a_save_makes_the_crit_an_ordinary_roll():
    assert damage([5, 5, 5], [1], defender=HELMET) == 6
    assert damage([5, 5, 5], [2], defender=HELMET) == 12
    assert damage([2, 2, 2], [1], defender=HELMET, options={"crits_always_hit": True}) == 0


def test_armour_with_a_helmet_saves_on_1_or_2():
    assert [damage([5, 5, 5], [face], defender=BOTH) for face in (2, 3)] == [4, 8]


@pytest.mark.parametrize(("saves", "dealt"), [([1], 4), ([2, 1], 4), ([2, 2], 8)])
def test_or_rolls_twice_as_an_option(saves, dealt):
    assert damage([5, 5, 5], saves, defender=BOTH, options={"roll_saves_twice": True}) == dealt


def test_there_is_no_save_against_an_ordinary_hit():
    with pytest.raises(UnusedFaces):
        damage([5, 5, 4], [1], defender=HELMET)


def test_a_living_statue_takes_1_from_any_hit():
    statue = {"hide": "living statue"}
    assert [damage(faces, defender=statue) for faces in ([6, 6, 5], [6, 6, 6], [1, 3, 4])] == [1, 1, 0]


@pytest.mark.parametrize(
    ("defender", "saves"), [(HELMET, [6]), (BOTH, [6, 6]), ({"hide": "living statue"}, [])]
)
def test_a_crit_that_stands_looks_the_same_whatever_a_secret_target_wears(defender, saves):
    def watched(defender, saves):
        fight, one, other = duel(defender=defender, options={"roll_saves_twice": True})
        fight.resolve({one: [5, 5, 5], other: saves})
        return fight.cards(None)[-1]

    assert watched(defender, saves) == watched({}, [])


def test_crits_always_hit_as_an_option_and_in_a_fight_stored_without_it():
    assert damage([1, 1, 1], adjustment=-3, defender={"hide": "stone"}) == 0
    assert damage([1, 1, 1], options={"crits_always_hit": True}) == 2
    rulebook, stored = open_rulebook("low-armour"), {"base_ac": 9}
    assert rulebook.options(stored).crits_always_hit
    assert rulebook.read_options({"base_ac": 10}, stored)["crits_always_hit"]


def test_a_piece_in_place_of_a_helmet_saves_beside_a_breastplate():
    worn = {"armour": ["Breastplate", {"name": "gorget", "ac": 0, "crit_save": True, "stacks": True}]}
    assert [damage([5, 5, 5], [face], defender=worn) for face in (2, 3)] == [4, 8]
    assert damage([5, 5, 5], [3], defender=worn | HELMET) == 8
