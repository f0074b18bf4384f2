"""Attack rolls, and what they deal."""

import pytest

from tests.support.refusals import refused
from tests.support.turns import BOW, HIT, MISS, SWORD, Skirmish, duel


def dice_of(outcome):
    return outcome.checks[0].rolls[0].notation


def test_the_public_fields_are_enough():
    fray = Skirmish()
    claw = {"name": "Claw", "bonus": 4, "damage": "1d4+2"}
    ghoul = fray.add(
        "Ghoul", "a", str=13, attacks=[claw, {**claw, "name": "Bite"}], multiattack=["Claw", "Claw", "Bite"]
    )
    ann = fray.add("Ann", "b", ac=12, hp=20)
    fray.begin()
    blows = fray.strike(ghoul, ann, 8, 1, 7, 19, 4)
    assert [each.result for each in blows] == ["hit", "miss", "hit"] and fray.hp(ann) == 11
    assert fray[ghoul].sheet["multiattack"] == ["Claw", "Claw", "Bite"]


def test_a_20_always_hits_and_doubles_the_dice_and_a_1_always_misses():
    fray, ann, orc = duel({"extra_attacks": 1}, {"ac": 40})
    assert fray.strike(ann, orc, 20, 8, 7, name="Sword")[0].checks[0].verdict == "critical hit"
    fray.do("modify", combatant=ann, value=100)
    assert fray.strike(ann, orc, 1, name="Sword")[0].result == "miss" and fray.hp(orc) == 12


@pytest.mark.parametrize(
    ("own", "foes", "apart", "dice"),
    [
        ("Poisoned", "", 1, "2d20kl1"),
        ("Invisible", "", 1, "2d20kh1"),
        ("", "Restrained", 1, "2d20kh1"),
        ("", "Dodging", 1, "2d20kl1"),
        ("Poisoned", "Stunned", 1, "d20"),
        ("", "Prone", 1, "2d20kh1"),
        ("", "Prone", 3, "2d20kl1"),
        ("", "", 4, "d20"),
        ("", "", 5, "2d20kl1"),
    ],
)
def test_advantage_and_disadvantage(own, foes, apart, dice):
    fray, ann, orc = duel({"attacks": [SWORD, BOW]}, apart=apart)
    for id, name in ((ann, own), (orc, foes)):
        if name:
            fray.mark(id, name)
    assert dice_of(fray.strike(ann, orc, name="Sword" if apart == 1 else "Bow")[0]) == dice


def test_a_shot_from_beside_a_foe_has_disadvantage_and_none_goes_past_long_range():
    fray, ann, orc = duel({"attacks": [BOW]})
    assert dice_of(fray.perform(ann, "attack", target=orc)[0]) == "2d20kl1"
    fray.go(orc, 15, 2)
    assert fray.strike(ann, orc)[0].result == "aborted" and fray.left(ann)["action"] == 1


def test_a_hit_from_beside_the_paralysed_is_critical_in_either_spelling():
    fray, ann, orc = duel()
    fray.mark(orc, "paralyzed")
    fray.strike(ann, orc, 2, HIT, 1, 1)
    assert fray.hp(orc) == 25


def test_a_long_reach_closes_in_only_as_far_as_it_must():
    fray, ann, orc = duel({"attacks": [{**SWORD, "reach": 10}]}, apart=5)
    fray.strike(ann, orc)
    assert (fray[ann].at, fray.left(ann)["move"]) == ((5, 2), 3)


def test_a_diagonal_step_is_five_feet():
    fray, ann, orc = duel()
    fray.go(orc, 9, 9)
    assert fray.strike(ann, orc)[0].result != "aborted" and fray[ann].at == (8, 8)


@pytest.mark.parametrize(("wall_to", "cover"), [(1, []), (2.4, [2]), (9, None)])
def test_walls_give_cover(wall_to, cover):
    fray, ann, orc = duel({"attacks": [BOW]}, apart=4)
    fray.do("set_board", walls=[[[6, 0], [6, wall_to]]])
    (shot,) = fray.strike(ann, orc, MISS) if cover is not None else fray.strike(ann, orc)
    assert ([each.value for each in shot.checks[0].against[1:]] if shot.checks else None) == cover


@pytest.mark.parametrize(
    ("defences", "weapon", "dealt"),
    [
        ({}, "ordinary", 11),
        ({"resistances": ["slashing"]}, "ordinary", 7),
        ({"immunities": ["fire"]}, "ordinary", 7),
        ({"vulnerabilities": ["fire"], "resistances": ["fire", "slashing"]}, "ordinary", 7),
        ({"vulnerabilities": ["slashing"]}, "ordinary", 18),
        ({"immunities": ["nonmagical weapons"]}, "silvered", 4),
        ({"immunities": ["nonmagical weapons, unless silvered"]}, "silvered", 11),
        ({"immunities": ["nonmagical weapons"]}, "magical", 11),
    ],
)
def test_each_type_of_damage_meets_its_own_defences(defences, weapon, dealt):
    flaming = {**SWORD, "extra_damage": "1d6", "extra_type": "fire", "weapon": weapon}
    fray, ann, orc = duel({"attacks": [flaming]}, defences)
    fray.strike(ann, orc, HIT, 4, 4)
    assert 30 - fray.hp(orc) == dealt


def test_blows_that_are_left_can_follow_a_move_to_another_foe():
    fray = Skirmish()
    ann = fray.add("Ann", "a", at=[2, 2], extra_attacks=1)
    rat, orc = fray.add("Rat", "b", at=[3, 2], hp=1), fray.add("Orc", "b", at=[6, 2])
    fray.begin()
    fray.strike(ann, rat, HIT, 1)
    assert fray.left(ann)["attack"] == 1
    assert len(fray.strike(ann, orc, MISS)) == 1
    with refused(fray, "wrong_phase"):
        fray.strike(ann, orc)


def test_pack_tactics_need_a_friend_in_sight_beside_the_target():
    fray, wolf, ann = duel({"features": ["pack tactics"]})
    friend = fray.add("Wolf 2", "a", at=[4, 2], hidden=True)
    assert fray.odds(wolf, "attack", target=ann).hit == pytest.approx(0.55)
    fray.do("update_combatant", combatant=friend, hidden=False)
    assert fray.odds(wolf, "attack", target=ann).hit == pytest.approx(1 - 0.45**2)


@pytest.mark.parametrize(("edge", "power"), [("none", 0), ("advantage", 1), ("disadvantage", -1)])
@pytest.mark.parametrize("ac", [2, 15, 24, 30])
def test_odds_agree_with_the_closed_forms(edge, power, ac):
    def chance(single):
        return {0: single, 1: 1 - (1 - single) ** 2, -1: single**2}[power]

    hit, critical = chance(min(19, max(1, 26 - ac)) / 20), chance(1 / 20)
    fray, ann, orc = duel({"multiattack": "Sword, Sword"}, {"ac": ac, "hp": 500})
    one, both = [fray.odds(ann, "attack", target=orc, edge=edge, name=name) for name in ("Sword", "")]
    assert (one.hit, both.hit) == pytest.approx((hit, 1 - (1 - hit) ** 2))
    for odds, blows in ((one, 1), (both, 2)):
        assert sum(amount * p for amount, p in odds.damage) == pytest.approx(
            blows * (hit * 7.5 + critical * 4.5)
        )


def test_the_odds_of_a_fall_and_of_a_save_agree_with_the_closed_forms():
    fray, ann, orc = duel({}, {"hp": 10, "dex": 14})
    assert fray.odds(ann, "attack", target=orc).out == pytest.approx(0.5 * 2 / 8 + 0.05 * 49 / 64)
    blast = fray.odds(ann, "act", targets=[orc], effect="harm", amount="8d6", save="dexterity", difficulty=15)
    assert blast.hit == pytest.approx(0.6)
    assert sum(amount * p for amount, p in blast.damage) == pytest.approx(0.6 * 28 + 0.4 * 13.75)


def test_each_blow_of_a_multiattack_is_struck_once_in_any_order():
    claws = [{"name": name, "damage": "1"} for name in ("Claw", "Bite")]
    fray, ann, orc = duel({"attacks": claws, "multiattack": "claw, claw, bite"})
    fray.strike(ann, orc, MISS, name="Bite")
    assert fray.left(ann)["Claw attack"] == 2
    with refused(fray, "wrong_phase"):
        fray.strike(ann, orc, name="Bite")
    fray.strike(ann, orc, MISS, MISS)
    assert [each.split()[-1] for each in fray.told()] == ["Bite.", "Claw.", "Claw."]
    with refused(fray, "wrong_phase"):
        fray.strike(ann, orc)


@pytest.mark.parametrize("typed", ["1d6 + 2 bludgeoning", "1d6+2 Bludgeoning damage", "1d6+2[bludgeoning]"])
def test_a_type_that_is_typed_with_the_dice_counts(typed):
    mace = {"name": "Mace", "bonus": 5, "damage": typed}
    fray, ann, orc = duel({"attacks": [mace]}, {"vulnerabilities": ["bludgeoning"]})
    fray.strike(ann, orc, HIT, 3)
    assert fray.hp(orc) == 20


def test_a_player_reads_the_damage_that_they_rolled_and_not_what_a_secret_sheet_made_of_it():
    fray, ann, orc = duel(defender={"resistances": ["slashing"]})
    seat = fray.join("Ann", ann)
    fray.strike(ann, orc, HIT, 7)
    assert fray.told(seat) == ["Ann hits Orc with Sword: 10 damage rolled."]
    assert fray.told() == ["Ann hits Orc with Sword: 5 slashing (resisted)."]


def test_an_action_that_begins_outside_the_routine_goes_on_with_any_weapon():
    fray, ann, orc = duel({"attacks": [SWORD, BOW], "multiattack": "2 swords", "extra_attacks": 1})
    fray.strike(ann, orc, name="Bow")
    fray.strike(ann, orc)
    assert len(fray.told()) == 2 and "Sword" in fray.told()[1] and not fray.left(ann)["attack"]
