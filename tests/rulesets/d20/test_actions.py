"""The standard actions, and opportunity attacks."""

import pytest

from tests.support.refusals import refused
from tests.support.turns import BOW, HIT, MISS, SWORD, Skirmish, duel


@pytest.mark.parametrize(
    ("guard", "to", "provokes"),
    [
        ({}, (1, 2), True),
        ({}, (3, 3), False),
        ({}, (4, 2), False),
        ({}, (5, 2), True),
        ({"attacks": [{**SWORD, "reach": 10}]}, (1, 2), False),
        ({"attacks": [{**SWORD, "reach": 10}]}, (0, 2), True),
        ({"attacks": [BOW]}, (0, 2), False),
    ],
)
def test_only_leaving_a_foes_reach_offers_an_attack(guard, to, provokes):
    fray, ann, _ = duel({}, guard)
    fray.go(ann, *to)
    assert bool(fray.questions()) == provokes


def test_neither_a_disengaged_move_nor_a_push_nor_the_gms_placing_offers_one():
    fray, ann, orc = duel({"features": ["nimble escape"]})
    fray.go(orc, 9, 9)
    fray.go(orc, 3, 2)
    fray.take(ann, "shove", {orc: [1], ann: [20]}, target=orc, away=True)
    assert fray[orc].at == (4, 2)
    fray.take(ann, "disengage")
    fray.go(ann, 8, 2)
    assert not fray.questions() and fray.left(ann)["bonus action"] == 0


def test_a_dash_doubles_the_movement_on_any_scale():
    fray, ann, _ = duel()
    fray.take(ann, "dash")
    assert fray.left(ann)["move"] == 12
    fray.holders(2)
    fray.do("set_board", scale=10)
    assert fray.left(ann)["move"] == 3


def test_dodging_lasts_until_the_next_turn_and_help_for_one_attack():
    fray, ann, orc = duel()
    friend = fray.add("Bo", "b", initiative=-20)
    fray.take(ann, "dodge")
    fray.end_turn()
    assert fray.odds(orc, "attack", target=ann).hit == pytest.approx(0.55**2)
    fray.take(orc, "help", target=friend)
    fray.end_turn()
    fray.strike(friend, ann, MISS)
    fray.end_turn()
    assert fray.marks(ann) == fray.marks(friend) == []


def test_a_readied_action_is_one_blow_in_anothers_turn():
    fray, ann, orc = duel({"extra_attacks": 1})
    seat = fray.join("Ann", ann)
    fray.take(ann, "ready", by=seat)
    fray.end_turn()
    assert fray.offers(ann, seat)["Attack"]["cost"] == "reaction"
    assert len(fray.strike(ann, orc, by=seat)) == 1
    with refused(fray, "wrong_phase"):
        fray.strike(ann, orc, by=seat)


def test_a_grapple_holds_until_an_escape():
    fray, ann, orc = duel({"skills": {"athletics": 4}})
    fray.take(ann, "grapple", {orc: [10], ann: [7]}, target=orc)
    fray.end_turn()
    assert fray.left(orc)["move"] == 0 and "Escape" in fray.offers(orc)
    assert fray.perform(orc, "escape", {orc: [13]})[0].result == "failure"
    fray.take(orc, "escape", {orc: [14]})
    assert fray.left(orc)["move"] == 6


def test_a_rider_knocks_prone_and_standing_up_takes_half_the_speed():
    fray, wolf, ann = duel(
        {"attacks": [{**SWORD, "rider": {"save": "Str", "difficulty": 11, "condition": "Prone"}}]}
    )
    fray.take(wolf, "attack", {wolf: [HIT, 1], ann: [10]}, target=ann)
    fray.end_turn()
    fray.take(ann, "stand_up")
    assert (fray.marks(ann), fray.left(ann)["move"], fray.left(ann)["action"]) == ([], 3, 1)


def test_hiding_gives_advantage_on_the_next_attack():
    fray, ann, orc = duel({"features": ["cunning action"], "skills": {"stealth": 5}}, {"wis": 14})
    fray.take(ann, "hide", {ann: [7]})
    fray.strike(ann, orc, 1, MISS)
    assert fray.marks(ann) == []


def test_left_to_itself_the_charmed_spares_the_charmer():
    fray, ann, orc = duel()
    imp = fray.add("Imp", "b", at=[6, 2])
    fray.do("set_initiative", combatant=imp, value=-5)
    fray.mark(ann, "Charmed", giver=orc)
    fray.do("play_turn", combatant=ann)
    assert "Imp" in fray.told()[-1] and fray.told()[-1].startswith("Ann")


@pytest.mark.parametrize("way", ["stays", "walks off", "is stunned"])
def test_a_grapple_ends_when_its_holder_has_left_or_cannot_act(way):
    fray, ann, orc = duel()
    fray.take(ann, "grapple", {ann: [20], orc: [1]}, target=orc)
    if way == "walks off":
        fray.take(orc, "opportunity_attack", {orc: [1]}, target=ann)
        fray.go(ann, 0, 2)
    elif way == "is stunned":
        fray.mark(ann, "Stunned")
    fray.end_turn()
    assert fray.marks(orc) == ["Grappled"] * (way == "stays")


@pytest.mark.parametrize(("attacks", "does"), [([SWORD], "dodges"), ([SWORD, BOW], "Bow")])
def test_left_to_itself_a_monster_does_not_walk_through_a_doorway_that_is_held(attacks, does):
    fray = Skirmish()
    fray.do("set_board", walls=[[[4, 0], [4, 2], [9, 2]], [[4, 16], [4, 3], [9, 3]]])
    orc = fray.add("Orc", "b", at=[7, 2], attacks=attacks)
    fray.add("Imp", "b", at=[4, 2])
    fray.add("Ann", "a", at=[3, 2])
    fray.begin()
    fray.do("play_turn", combatant=orc)
    assert fray[orc].at[0] > 4 and len(fray.told()) == 1 and does in fray.told()[0]


def test_in_a_room_a_monster_goes_round_a_foe_whose_near_side_is_crowded():
    fray = Skirmish()
    fray.do("set_board", walls=[[[0, 0], [12, 0], [12, 9], [0, 9], [0, 0]]])
    orc = fray.add("Orc", "b", at=[7, 4])
    for at in ([4, 3], [4, 4], [4, 5], [3, 3], [3, 5]):
        fray.add("Imp", "b", at=at)
    fray.add("Ann", "a", at=[3, 4])
    fray.begin()
    fray.do("play_turn", combatant=orc)
    assert fray[orc].at[0] == 2 and "Sword" in fray.told()[0]
