import pytest

from fraylog_events.errors import Rejected
from tests.rulesets.totte.cast import (
    FLAT,
    duel,
    stats,
    sums,
)

KEYS = ("armor_weight", "protection", "perception", "acrobatics", "stealth", "armor_price")


def worn(*armor):
    found = stats(armor=armor)
    return tuple(found.get(key) for key in KEYS)


@pytest.mark.parametrize(
    ("armor", "expected"),
    [
        (["large gambeson"], (7, 1, 0, 0, 0, 15)),
        (["large gambeson", "small gambeson", "open helm"], (13, 2, -1, -1, 0, 41)),
        (["hauberk", "open helm"], (16, 3, -1, -1, -4, 88)),
        (["byrnie", "hauberk", "open helm"], (23.5, 4, -1, -2, -4, 123)),
        (["half plate", "half open helm"], (21, 4, -2, -4, -7, 202)),
        (["plated mail suit", "half open helm"], (25, 5, -2, -3, -10, 197)),
        (["Full Plate", "CLOSED HELM"], (27.5, 6, -3, -6, -12, 265)),
    ],
)
def test_the_seven_sets(armor, expected):
    assert worn(*armor) == expected


def test_a_set_has_no_price_if_one_piece_has_none():
    assert worn("lamellar cuirass", "hauberk") == (24.5, 4, 0, -3, -4, None)


@pytest.mark.parametrize(
    ("armor", "reason"),
    [
        (["hauberk", "full plate"], "must be a cuirass"),
        (["haubergeon", "large gambeson"], "must be a cuirass"),
        (["byrnie", "brigandine", "small gambeson"], "a cuirass and one other piece"),
        (["skullcap", "open helm"], "only one helmet"),
        (["hauberg"], r"armor\[0\].*Did you mean hauberk"),
        ([{"name": "hauberg", "size": 50}], r"Did you mean hauberk.*needs a protection"),
    ],
)
def test_what_cannot_be_worn_is_refused_with_the_reason(armor, reason):
    with pytest.raises(Rejected, match=reason):
        worn(*armor)


@pytest.mark.parametrize(
    ("scale", "expected"),
    [
        ({"size": 50}, (7, 2, 0, -1, -4, 35)),
        ({"thickness": 125}, (17.5, 3, 0, -1, -4, 87.5)),
        ({"quality": 125, "price": 200}, (14, 3, 0, -1, -4, 200)),
    ],
)
def test_a_piece_from_the_table_can_be_scaled(scale, expected):
    assert worn({"name": "Hauberk", **scale}) == expected


def test_custom_extras_stay_out_of_the_stack_and_add_up_in_exact_tenths():
    greaves = {"name": "greaves", "cover": "extra", "protection": 0.3, "weight": 1.5, "stealth": -5}
    assert worn("byrnie", "hauberk", greaves) == (23, 4, 0, -2, -5, None)


@pytest.mark.parametrize(
    ("piece", "difficulty"), [("lamellar coat", 3), ("large gambeson", 6), ("hauberk", 9), ("half plate", 12)]
)
def test_repair_difficulty_follows_construction(piece, difficulty):
    fight, smith, _ = duel({"armor": [piece]}, {})
    (repair,) = fight.perform(smith, "repair", {smith: FLAT}, ability=6)
    assert fight.stats(smith)["repair_difficulty"] == difficulty
    assert repair.result == ("success" if difficulty <= 6 else "failure")


def test_protection_is_added_before_it_is_rounded():
    thick = [{"name": name, "thickness": 125} for name in ("scale cuirass", "open helm")]
    assert stats(armor=thick)["protection"] == 2


def test_hiking_takes_half_the_acrobatics_penalty():
    assert [stats(armor=[name])["hiking"] for name in ("full plate", "brigandine coat", "hauberk")] == [
        -3,
        -1,
        0,
    ]


@pytest.mark.parametrize(("piece", "difficulty"), [("", 3), ("Lamellar cuirass", 3), ("skullcap", 12)])
def test_a_repair_meets_the_difficulty_of_its_piece(piece, difficulty):
    fight, one, _ = duel({"armor": ["skullcap", "lamellar cuirass"]}, {})
    assert sums(fight.perform(one, "repair", piece=piece)[0].checks[0])[1] == difficulty
    assert fight.stats(one)["repair_difficulty"] == 3


def test_a_pavise_leaves_no_hand_for_a_weapon():
    assert [stats(weapon=name, shield="pavise")["melee_defense"] for name in ("battle sword", "unarmed")] == [
        7,
        7,
    ]
    assert stats(weapon="battle sword", shield="pavise")["missile_defense"] == 3
