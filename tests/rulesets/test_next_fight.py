"""What a party that does not rest takes into its next fight."""

import pytest

from fraylog_events.rules.rulebook import open_rulebook
from fraylog_events.timeline.staging import stage_next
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
