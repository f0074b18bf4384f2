import pytest

from fraylog_events.errors import Rejected
from tests.rulesets.tnt.tunnel import ASTERUS, duel, tunnel
from tests.support.fights import Fray

KNIGHT = {"mr": 32, "armor": 10}


@pytest.mark.parametrize(
    ("luck", "level", "faces", "result"),
    [
        (13, 1, [3, 4], "success"),
        (13, 1, [2, 4], "failure"),
        (13, 3, [5, 5, 3, 4], "success"),
        (50, 1, [2, 1], "failure"),
        (50, 1, [1, 1, 1, 2], "success"),
    ],
)
def test_a_save_needs_15_and_5_a_level_and_a_natural_1_and_2_fails(luck, level, faces, result):
    fight = tunnel()
    delver = fight.add("Delver", "a", lk=luck)
    fight.start()
    assert fight.perform(delver, "improvise", {delver: faces}, level=level)[0].result == result


@pytest.mark.parametrize(
    ("options", "save", "damage"),
    [
        ({}, [6, 6, 1, 2], 25 - 20),
        ({"bypass_deals_full_hpt": True}, [6, 6, 1, 2], 25),
        ({}, [6, 5], 0),
    ],
)
def test_bypassing_armored_defense_30_is_a_level_3_save(options, save, damage):
    fight, asterus, knight = duel(ASTERUS, KNIGHT, options, bypass="str")
    (blow,) = fight.resolve({asterus: [*save, 3, 5, 5]})
    assert blow.checks[0].against[0].value == 30
    assert fight.stats(knight)["health"] == 32 - damage


@pytest.mark.parametrize(("failed_bypass", "damage"), [("attack", 4), ("miss", 0)])
def test_a_failed_bypass_is_an_ordinary_attack_unless_the_gm_rules_otherwise(failed_bypass, damage):
    fight, asterus, orc = duel(
        ASTERUS, {"mr": 32, "armor": 1}, {"failed_bypass": failed_bypass}, bypass="dex"
    )
    fight.resolve({asterus: [1, 2, 3, 5, 5]}, ask=[asterus])
    assert fight.stats(orc)["health"] == 32 - damage


def test_bypassing_leaves_no_active_defense():
    with pytest.raises(Rejected, match="defend: must be 0"):
        duel(ASTERUS, KNIGHT, bypass="str", defend=5)


def test_the_last_exchange_of_the_sample_fight_fells_both():
    fight = Fray("tnt", {"bypass_deals_full_hpt": True})
    asterus, orc = fight.add("Asterus", "a", **ASTERUS), fight.add("Marcanos", "b", mr=32, spd=16)
    fight.do("harm", combatant=asterus, amount=14)
    fight.do("harm", combatant=orc, amount=8)
    fight.start()
    fight.attack(asterus, orc, bypass="str")
    fight.attack(orc, asterus)
    fight.roll_initiative({asterus: [6, 3], orc: [2, 4]})
    fight.resolve({asterus: [4, 3, 3, 4, 5], orc: [6, 6, 2]})
    assert fight[asterus].out and fight[orc].out


@pytest.mark.parametrize(("armor_stops", "damage"), [(False, 25), (True, 15)])
def test_a_stunt_that_works_deals_the_full_hpt(armor_stops, damage):
    fight, asterus, knight = duel(ASTERUS, KNIGHT, {"armor_stops_stunts": armor_stops}, "stunt")
    fight.resolve({asterus: [5, 3, 3, 5, 5]})
    assert fight.stats(knight)["health"] == 32 - damage


def test_a_stunt_that_fails_takes_the_foes_hpt():
    fight, asterus, knight = duel(ASTERUS | {"con": 40}, KNIGHT, type="stunt")
    fight.resolve({asterus: [4, 3], knight: [1, 2, 3, 4]})
    assert (fight.stats(asterus)["health"], fight[knight].wounds) == (40 - 26, ())
