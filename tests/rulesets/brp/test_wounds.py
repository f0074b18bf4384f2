from tests.rulesets.brp.yard import SUCCESS, alone, duel, play_round


def hurt(amount):
    """Someone of 12 HP, with a friend to keep the rounds turning."""
    fight, id = alone()
    fight.add("Friend", "a")
    fight.do("harm", combatant=id, amount=amount)
    return fight, id


def test_unconscious_at_2_and_dying_at_0():
    assert [fight[id].out for fight, id in map(hurt, (9, 10, 11, 12))] == [
        "",
        "unconscious",
        "unconscious",
        "dying",
    ]


def test_death_comes_at_the_end_of_the_next_round():
    fight, id = hurt(12)
    play_round(fight)
    assert fight[id].out == "dying"
    play_round(fight)
    assert fight[id].out == "dead"


def test_healing_above_0_in_time_saves_a_life():
    fight, id = hurt(13)
    play_round(fight)
    fight.do("heal", combatant=id, amount=2)
    play_round(fight)
    play_round(fight)
    assert fight[id].out == "unconscious"


def test_being_struck_down_again_starts_the_count_afresh():
    fight, id = hurt(12)
    play_round(fight)
    fight.do("heal", combatant=id, amount=5)
    fight.do("harm", combatant=id, amount=5)
    play_round(fight)
    assert fight[id].out == "dying"


def test_one_blow_of_half_the_hp_is_a_major_wound():
    assert [fight[id].wounds[0].kind for fight, id in map(hurt, (5, 6))] == ["wound", "major wound"]


def test_a_wound_is_marked_with_its_location():
    fight, one, other = duel(defender={"con": 3}, options={"hit_locations": True})
    fight.resolve({one: [SUCCESS, 19, 3]})
    assert fight.view()["combatants"][other]["wounds"][0]["name"] == "major wound of 4, head"
