import pytest

from tests.support.fights import Fray, UnusedFaces


def gang(*morales):
    fight = Fray("low-armour")
    hero = fight.add("Hero", "a")
    members = [fight.add(f"Footpad {index}", "b", morale=morale) for index, morale in enumerate(morales)]
    fight.start()
    return fight, hero, members


def fell(fight, victim, roller=None, faces=()):
    """Returns how many morale rolls follow."""
    before = morale_rolls(fight)
    fight.do("harm", combatant=victim, amount=6, dice={roller: faces} if roller else {})
    return morale_rolls(fight) - before


def morale_rolls(fight):
    return sum(check["name"] == "morale" for card in fight.cards() for check in card.get("checks", ()))


def test_each_side_rolls_a_d6_by_its_first_standing_member():
    fight, hero, (first, second, third) = gang(0, 0, 0)
    fell(fight, first)
    with pytest.raises(UnusedFaces):
        fight.roll_initiative({third: [5]})
    fight.roll_initiative({hero: [2], second: [5]})
    assert fight.order() == [[second, third], [hero]]


def test_tied_sides_act_at_once_and_a_newcomer_acts_with_their_side():
    fight, hero, (footpad,) = gang(0)
    fight.roll_initiative({hero: [3], footpad: [3]})
    newcomer = fight.add("Late", "b")
    assert fight.order() == [[hero, footpad, newcomer]]


def test_morale_is_checked_at_the_first_loss_and_at_half_strength_only():
    fight, _, members = gang(*[7] * 6)
    assert fell(fight, members[5], members[0], [3, 4]) == 1
    assert fell(fight, members[4]) == 0
    assert fell(fight, members[3], members[0], [3, 4]) == 1
    assert fell(fight, members[2]) == 0
    assert not fight[members[0]].out


def test_those_whose_score_is_below_the_roll_flee():
    fight, _, members = gang(7, 7, 8, 0, 9, 9, 9)
    fell(fight, members[0], members[1], [4, 4])
    assert [fight[each].out for each in members[:4]] == ["down", "fled", "", ""]


def test_clearing_the_fallen_away_changes_nothing():
    fight, _, members = gang(*[7] * 4)
    fell(fight, members[3], members[0], [1, 1])
    fight.do("remove_combatant", combatant=members[3])
    assert morale_rolls(fight) == 1
    assert fell(fight, members[2], members[0], [1, 1]) == 1


@pytest.mark.parametrize("morale", [0, 12])
def test_a_side_that_cannot_flee_does_not_roll(morale):
    fight, _, members = gang(morale, morale)
    assert fell(fight, members[0]) == 0


def test_the_gm_calls_for_a_check_with_a_modifier():
    fight, _, (footpad,) = gang(7)
    fight.do("modify", combatant=footpad, check="morale", value=-2)
    fight.perform(footpad, "morale", {footpad: [3, 3]})
    assert fight[footpad].out == "fled"


def test_the_gm_can_waive_the_checks():
    fight, _, members = gang(7, 7, 7)
    fight.perform(members[0], "rally", checked_for="half strength")
    assert fell(fight, members[1]) == fell(fight, members[2]) == 0
