"""What the GM changes after initiative, and cards that explain their figures."""

from tests.rulesets.tnt.tunnel import ASTERUS, tunnel
from tests.support.fights import Fray


def archer_and_troll():
    fight = tunnel()
    archer = fight.add("Archer", "a", missile_weapon="dagger")
    troll = fight.add("Troll", "b", mr=60, spd=15)
    fight.start()
    fight.attack(archer, troll, mode="missile")
    fight.roll_initiative()
    assert fight.order() == [[archer], [troll]]
    return fight, archer, troll


def test_the_gms_initiative_outranks_missiles_and_is_told():
    for changes in ({0: 1}, {1: 99}, {0: 1, 1: 99}):
        fight, *ids = archer_and_troll()
        for place, value in changes.items():
            fight.do("set_initiative", combatant=ids[place], value=value)
        assert fight.order() == [[ids[1]], [ids[0]]]
    assert fight.cards()[-1]["text"] == "The GM changes the initiative of Troll to 99."


def test_a_changed_feat_takes_its_new_place():
    fight, archer, troll = archer_and_troll()
    fight.attack(archer, troll)
    assert fight.order() == [[troll], [archer]]
    fight.attack(archer, troll, mode="missile")
    assert fight.order() == [[archer], [troll]]


def test_a_share_is_asked_afresh_with_the_same_roll_when_the_foes_change():
    fight = tunnel()
    hero = fight.add("Asterus", "a", **ASTERUS)
    first, second = fight.add("Orc", "b", mr=30), fight.add("Orc 2", "b", mr=30)
    fight.join("Ann", hero)
    fight.start()
    fight.attack(hero, first)
    fight.roll_initiative()
    fight.resolve({hero: [3, 5, 5]})
    fight.do("remove_combatant", combatant=second)
    third = fight.add("Orc 3", "b", mr=30)
    question = fight.view()["order"][0][0]["question"]
    assert [each["key"] for each in question["options"]] == [first, third, "defense"]
    assert (question["total"], question["rolls"][0]["faces"]) == (25, [3, 5, 5])
    assert fight.choose(hero, {third: 25})[0].target == third


def test_cards_explain_initiative_and_a_natural_three():
    fight = Fray("tnt")
    hero = fight.add("Asterus", "a", **ASTERUS)
    fight.start()
    fight.roll_initiative({hero: [2, 5]})
    (check,) = fight.cards()[-1]["checks"]
    assert (check["name"], check["terms"], check["total"]) == (
        "Asterus",
        [{"label": "SPD", "value": 13}],
        "20",
    )
    fight.perform(hero, "improvise", {hero: [1, 2]}, attribute="str")
    (check,) = fight.cards()[-1]["checks"]
    assert (check["total"], check["verdict"], check["note"]) == (
        "21",
        "failure",
        "a natural 1 and 2 always fails",
    )


def test_the_hpt_stays_when_the_gm_kills_its_target():
    fight = tunnel()
    hero = fight.add("Asterus", "a", **ASTERUS)
    first, second = fight.add("Orc", "b", mr=30), fight.add("Orc 2", "b", mr=30)
    fight.join("Ann", hero)
    fight.start()
    fight.attack(hero, first)
    fight.roll_initiative()
    fight.resolve({hero: [3, 5, 5]})
    fight.do("harm", combatant=first, amount=99)
    fight.choose(hero, second)
    question = fight.view()["order"][0][0]["question"]
    assert (question["default"], question["rolls"][0]["faces"]) == ({second: 25}, [3, 5, 5])
