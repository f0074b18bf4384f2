"""Hit points, temporary ones, and death saves."""

import pytest

from tests.support.turns import HIT, MISS, Skirmish, duel


@pytest.fixture
def down():
    """It is the orc's turn, and Ann is dying."""
    fray = Skirmish()
    orc, ann, bo = fray.add("Orc", "b"), fray.add("Ann", "a", hp=12), fray.add("Bo", "a")
    fray.join("Ann", ann)
    fray.begin()
    fray.do("harm", combatant=ann, amount=20)
    return fray, orc, ann, bo


def test_a_monster_dies_at_0_and_a_hero_only_from_massive_damage(down):
    fray, orc, ann, _ = down
    assert (fray[ann].out, fray.hp(ann)) == ("dying", 0)
    fray.do("undo")
    fray.do("harm", combatant=ann, amount=24)
    fray.do("harm", combatant=orc, amount=30)
    assert fray[ann].out == fray[orc].out == "dead"


@pytest.mark.parametrize(
    ("faces", "state"),
    [([10, 9, 15, 2, 19], "stable"), ([9, 10, 2, 5], "dead"), ([1, 9], "dead"), ([9, 20], "")],
)
def test_death_saves_come_at_the_start_of_the_turn(down, faces, state):
    fray, orc, ann, _ = down
    for face in faces:
        assert fray[ann].out == "dying"
        while fray.holder != orc:
            fray.end_turn()
        fray.end_turn({ann: [face]})
    assert (fray[ann].out, fray.hp(ann), fray.holder == ann) == (state, not state, not state)


def test_a_player_with_real_dice_is_asked_for_the_death_save(down):
    fray, orc, ann, bo = down
    fray.do("configure", players_enter_dice=True)
    seat = fray.encounter.table.control[ann]
    fray.do("end_turn", combatant=orc, real_dice="table")
    assert [(each["name"], each["notation"]) for each in fray.requests(seat)] == [("death save", "d20")]
    fray.roll(ann, 12, by=seat)
    assert (
        fray.view()["combatants"][ann]["remarks"] == ["Death saves: 1 made, 0 failed"] and fray.holder == bo
    )


def test_a_newcomer_who_comes_before_the_death_save_gets_the_turn_at_once(down):
    fray, orc, ann, _ = down
    fray.do("configure", players_enter_dice=True)
    fray.do("set_initiative", combatant=orc, value=90)
    fray.do("set_initiative", combatant=ann, value=-9)
    for id in fray.fight.combatants.keys() - {orc, ann}:
        fray.do("set_initiative", combatant=id, value=-20)
    fray.do("end_turn", combatant=orc, real_dice="table")
    assert fray.requests()
    wolf = fray.add("Wolf", "b")
    assert (fray.holder, fray.requests()) == (wolf, [])


def test_a_blow_on_the_dying_is_critical_and_costs_two_saves(down):
    fray, orc, ann, _ = down
    fray.strike(orc, ann, MISS, HIT, 1, 1)
    assert fray[ann].out == "dying"
    fray.do("harm", combatant=ann, amount=1)
    assert fray[ann].out == "dead"


def test_healing_counts_from_0_and_does_nothing_for_the_dead(down):
    fray, orc, ann, bo = down
    fray.perform(bo, "act", effect="heal", amount="3", targets=[ann])
    assert (fray.hp(ann), fray[ann].out, fray.marks(ann)) == (3, "", ["Prone"])
    fray.do("harm", combatant=orc, amount=35)
    fray.perform(bo, "act", effect="heal", amount="3", targets=[orc])
    assert fray[orc].out == "dead"


def test_medicine_stabilises_and_that_outlasts_the_fight(down):
    fray, _, ann, bo = down
    fray.perform(bo, "stabilise", {bo: [10]}, target=ann)
    fray.do("end")
    assert fray[ann].out == "stable"
    fray.do("rest")
    assert (fray[ann].out, fray.hp(ann)) == ("", 12)


def test_temporary_hit_points_go_first_do_not_add_up_and_outlast_the_fight():
    fray, ann, _ = duel()
    for amount in ("8", "5"):
        fray.perform(ann, "act", effect="heal", temporary=True, amount=amount)
    fray.do("harm", combatant=ann, amount=3)
    fray.do("end")
    assert (fray.stats(ann)["temporary_hp"], fray.hp(ann)) == (5, 30)
    fray.do("harm", combatant=ann, amount=7)
    assert fray.stats(ann) == {"hp": 28, "ac": 15}


@pytest.mark.parametrize(("kind", "left"), [("slashing", 25), ("fire", 20)])
def test_regeneration_comes_with_the_turn_unless_its_bane_has_struck_since_the_last(kind, left):
    blade = {"name": "Blade", "bonus": 5, "damage": "10", "damage_type": kind}
    fray, ann, troll = duel({"attacks": [blade]}, {"regeneration": 5, "regeneration_stopped_by": ["fire"]})
    fray.strike(ann, troll, HIT)
    fray.end_turn()
    assert fray.hp(troll) == left
    fray.holders(2)
    assert fray.hp(troll) == left + 5


@pytest.mark.parametrize(
    ("kind", "attack", "save", "left"),
    [
        ("slashing", HIT, [15], 1),
        ("slashing", HIT, [14], 0),
        ("radiant", HIT, [], 0),
        ("slashing", 20, [], 0),
    ],
)
def test_undead_fortitude_is_a_save_against_5_and_the_damage(kind, attack, save, left):
    blade = {"name": "Blade", "bonus": 5, "damage": "10", "damage_type": kind}
    fray, ann, zombie = duel({"attacks": [blade]}, {"hp": 4, "features": ["undead fortitude"]})
    fray.take(ann, "attack", {ann: [attack], zombie: save}, target=zombie)
    assert fray.hp(zombie) == left
