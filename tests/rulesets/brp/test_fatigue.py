from tests.rulesets.brp.yard import alone, play_round


def conditions(fight, id):
    return [each.name for each in fight[id].conditions]


def rounds_with_a_roll(fight, id, rounds):
    return [
        number
        for number in rounds
        if any(
            check.name == "fatigue" for each in play_round(fight) if each.actor == id for check in each.checks
        )
    ]


def test_failing_con_times_five_fatigues_and_then_exhausts():
    fight, id = alone(con=12)
    seen = []
    for face in (60, 61, 5, 61):
        fight.perform(id, "fatigue", {id: [face]})
        seen.append(conditions(fight, id))
    assert seen == [[], ["Fatigued"], ["Fatigued"], ["Exhausted"]]
    assert fight.perform(id, "fatigue")[0].checks == ()


def test_the_roll_comes_after_thirty_rounds():
    fight, id = alone()
    assert rounds_with_a_roll(fight, id, range(1, 32)) == [30]


def test_a_latecomer_counts_from_joining():
    fight, _ = alone({"exertion_rounds": 3})
    play_round(fight)
    late = fight.add("Late", "b")
    assert rounds_with_a_roll(fight, late, range(2, 8)) == [4, 7]


def test_a_breather_starts_the_count_afresh():
    fight, id = alone({"exertion_rounds": 3})
    play_round(fight)
    fight.perform(id, "rest", hours=0)
    assert rounds_with_a_roll(fight, id, range(2, 6)) == [4]


def test_one_hour_clears_fatigue_and_eight_clear_exhaustion():
    fight, id = alone()
    for condition, hours in (("Fatigued", 1), ("Exhausted", 8)):
        fight.do("add_condition", combatant=id, condition={"name": condition})
        fight.perform(id, "rest", hours=hours - 1)
        assert conditions(fight, id) == [condition]
        fight.perform(id, "rest", hours=hours)
        assert conditions(fight, id) == []
