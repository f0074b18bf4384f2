"""What a party takes along to its next table, and where it stands there."""

from math import dist

import pytest

from fraylog_events.errors import Rejected
from fraylog_events.knowledge import PUBLIC
from fraylog_events.rules.rulebook import open_rulebook
from fraylog_events.timeline.staging import stage_next
from fraylog_events.views import view
from tests.support.fights import Fray


def party(ruleset, **sheet):
    fight = Fray(ruleset)
    hero = fight.add("Hero", "party", **sheet)
    fight.join("Ann", hero)
    fight.start()
    return fight, hero


def carried(fight, id, rest=False):
    return stage_next(fight.encounter.table, fight.fight, "", rest=rest)[1].combatants[id]


@pytest.mark.parametrize(("failures", "dodge"), [(1, 30), (2, 6)])
def test_fatigue_and_exhaustion_last_until_a_rest(failures, dodge):
    fight, hero = party("brp", dodge=60)
    for _ in range(failures):
        fight.perform(hero, "fatigue", {hero: [99]})
    assert [carried(fight, hero, rest).vitals.stats["dodge"] for rest in (False, True)] == [dodge, 60]


@pytest.mark.parametrize(("ruleset", "kept"), [("totte", []), ("low-armour", []), ("fudge", ["unconscious"])])
def test_conditions_of_place_and_footing_stay_behind(ruleset, kept):
    fight, hero = party(ruleset)
    for name in ("poisoned", *open_rulebook(ruleset).ruleset.conditions):
        fight.do("add_condition", combatant=hero, condition={"name": name})
    assert [each.name for each in carried(fight, hero).conditions] == ["poisoned", *kept]


def test_a_wound_still_hampers_but_a_grip_does_not():
    fight, hero = party("totte")
    fight.do("harm", combatant=hero, amount=3)
    fight.perform(fight.add("Ogre", "foes"), "set_grip", target=hero, penalty=8, hold="choking")
    later = carried(fight, hero)
    assert (later.out, later.vitals.stats["penalty"]) == ("", 4)


def prepared(ruleset="totte"):
    crypt = Fray(ruleset)
    crypt.do("configure", name="The crypt")
    return crypt, crypt.add("Ghoul", "undead", at=[9, 9], hidden=True)


def moved_into(fight, crypt):
    return stage_next(
        fight.encounter.table, fight.fight, "", rest=False, into=(crypt.encounter.table, crypt.fight)
    )


def test_the_party_takes_the_places_kept_for_it_at_a_prepared_table():
    fight, hero = party("totte")
    friend = fight.do("add_combatant", name="Friend", side="party", playable=True).minted[0]
    fight.do("harm", combatant=hero, amount=2)
    crypt, ghoul = prepared()
    crypt.do("add_combatant", name="hero", side="party", at=[5, 5], playable=True)
    table, staged = moved_into(fight, crypt)
    assert (table.name, table.control) == ("The crypt", fight.encounter.table.control)
    assert list(staged.combatants) == [hero, friend, ghoul]
    assert (staged.combatants[hero].at, staged.combatants[hero].wounds) == ((5, 5), fight[hero].wounds)
    assert dist(staged.combatants[friend].at, (5, 5)) == 1
    assert staged.combatants[ghoul] == crypt[ghoul]


def test_with_no_place_kept_on_a_covered_board_the_party_waits_off_it():
    fight, hero = party("totte")
    crypt, _ = prepared()
    assert moved_into(fight, crypt)[1].combatants[hero].at
    crypt.do("paint_fog", rectangles=[[0, 0, 9, 9]], cover=True)
    assert moved_into(fight, crypt)[1].combatants[hero].at is None


def test_a_table_with_another_ruleset_or_a_fight_under_way_is_refused():
    fight, _ = party("totte")
    with pytest.raises(Rejected, match="another ruleset"):
        moved_into(fight, prepared("brp")[0])
    crypt, _ = prepared()
    crypt.start()
    with pytest.raises(Rejected, match="under way"):
        moved_into(fight, crypt)
    crypt.do("end")
    assert not moved_into(fight, crypt)[1].has_begun


def test_in_a_dungeon_the_party_sees_only_the_room_that_it_comes_to():
    fight, hero = party("low-armour")
    dungeon = Fray("low-armour", example="dungeon")
    table, staged = moved_into(fight, dungeon)
    seen = view(table, staged, PUBLIC)["combatants"]
    assert staged.combatants[hero].at and hero in staged.board.seen["party"].eyes
    assert {each["name"] for each in seen.values() if each["side"] == "monsters"} == {
        "Tomb rat",
        "Tomb rat 2",
    }
