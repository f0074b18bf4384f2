import pytest

from tests.rulesets.brp.yard import alone, stats_of

NIMBLE = {"dodge": 60, "dex": 13}


def agility(stats):
    return stats["dodge"], stats["initiative"], stats["move"]


def test_an_ordinary_human():
    stats = stats_of()
    assert (stats["hp"], stats["ap"], stats["attack"], stats["parry"], *agility(stats)) == (
        12,
        0,
        25,
        25,
        20,
        10,
        10,
    )


def test_more_than_half_the_capacity_encumbers_and_armour_counts():
    assert stats_of(siz=13, str=10)["capacity"] == 182
    assert [stats_of(load=load)["encumbered"] for load in (91, 92)] == [False, True]
    assert [stats_of(load=load, suit="Chainmail")["encumbered"] for load in (61, 62)] == [False, True]


def test_armour_heavier_than_trained_for_encumbers():
    assert [stats_of(suit="Chainmail", trained=each)["encumbered"] for each in ("light", "moderate")] == [
        True,
        False,
    ]


def test_more_than_the_capacity_cannot_be_moved():
    assert [stats_of(load=load)["move"] for load in (182, 183)] == [5, 0]
    assert stats_of({"overload_stops": False}, load=183)["move"] == 5


def test_a_move_action_is_half_the_movement():
    assert [stats_of(mov=mov)["move_action"] for mov in (10, 9, 8, 7, 6)] == [5, 4, 4, 3, 3]


@pytest.mark.parametrize(
    ("sheet", "left"),
    [
        ({"load": 100}, (30, 7, 5)),
        ({"suit": "Leather"}, (60, 13, 9)),
        ({"suit": "Chainmail"}, (30, 13, 8)),
        ({"suit": "Full Plate"}, (6, 13, 7)),
        ({"suit": "Full Plate", "load": 40}, (3, 7, 3)),
    ],
)
def test_burden_and_load_compound_and_spare_attack_and_parry(sheet, left):
    stats = stats_of(**NIMBLE, **sheet)
    assert (agility(stats), stats["attack"], stats["parry"]) == (left, 25, 25)


@pytest.mark.parametrize(
    ("condition", "left", "skill"), [("Fatigued", (15, 7, 4), 13), ("Exhausted", (3, 2, 0), 3)]
)
def test_fatigue_multiplies_everything_and_the_board_shows_the_movement(condition, left, skill):
    fight, id = alone(**NIMBLE, suit="Chainmail")
    fight.do("add_condition", combatant=id, condition={"name": condition})
    stats = fight.stats(id)
    assert (agility(stats), stats["attack"], stats["parry"]) == (left, skill, skill)
    assert fight.view()["combatants"][id]["speed"] == left[2]


def test_the_order_is_by_dex_after_multipliers_and_ties_act_at_once():
    fight, porter = alone(dex=13, load=100)
    slow, quick = fight.add("Slow", "b", dex=7), fight.add("Quick", "b", dex=8)
    fight.roll_initiative()
    assert fight.order() == [[quick], [porter, slow]]


def test_a_load_can_hold_part_of_a_pound():
    sheet = {"pieces": ["Splinted Cuirass"]}
    assert [stats_of(**sheet, load=load)["encumbered"] for load in (83.8, 83.9)] == [False, True]
