import pytest

from tests.rulesets.tnt.tunnel import tunnel
from tests.support.fights import Fray, UnusedFaces


def two(fight):
    pair = fight.add("Orc", "a", mr=32, spd=16), fight.add("Asterus", "b", spd=13)
    fight.start()
    return pair


def values(fight):
    return [each.initiative.value for each in fight.fight.combatants.values()]


def test_initiative_is_spd_and_two_dice_whose_doubles_roll_over_each_round():
    fight = Fray("tnt")
    orc, asterus = two(fight)
    fight.roll_initiative({orc: [4, 4, 1, 3], asterus: [2, 5]})
    assert (values(fight), fight.order()) == ([28, 20], [[orc], [asterus]])
    fight.resolve(all=True)
    fight.roll_initiative({orc: [3, 4], asterus: [6, 6, 4, 5]})
    assert (values(fight), fight.order()) == ([23, 34], [[asterus], [orc]])


def test_the_first_order_can_be_kept():
    fight = Fray("tnt", {"initiative": "keep"})
    orc, asterus = two(fight)
    fight.roll_initiative({orc: [1, 2], asterus: [6, 5]})
    fight.resolve(all=True)
    with pytest.raises(UnusedFaces):
        fight.roll_initiative({orc: [6, 5]})
    fight.roll_initiative()
    assert values(fight) == [19, 24]


@pytest.mark.parametrize(
    "feat", [{"type": "attack", "mode": "missile"}, {"type": "act", "name": "Witchfire"}]
)
def test_missiles_and_spells_come_before_a_faster_fighters_melee(feat):
    fight = tunnel()
    orc, asterus = two(fight)
    fight.do("update_combatant", combatant=asterus, sheet={"missile_weapon": "dagger"})
    fight.attack(orc, asterus)
    fight.declare(asterus, **feat, **({"target": orc} if "mode" in feat else {}))
    fight.roll_initiative()
    assert (values(fight), fight.order()) == ([16, 13], [[asterus], [orc]])


def test_the_gm_can_leave_actions_in_the_order_of_melee():
    fight = tunnel(acts_first=False)
    quick, slow = fight.add("Quick", "a", spd=12), fight.add("Slow", "b", spd=11)
    fight.start()
    fight.declare(slow, "act", name="Potion")
    fight.roll_initiative()
    assert fight.order() == [[quick], [slow]]
