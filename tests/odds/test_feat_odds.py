from collections import Counter
from itertools import product

import pytest

from fraylog_events.errors import Rejected
from fraylog_events.odds import feat_odds
from fraylog_events.rules.rulebook import open_rulebook
from fraylog_events.views import Knowledge
from tests.support.fights import Fray


def odds(fray, actor, seat="gm", type="attack", **feat):
    table = fray.encounter.table
    knowledge = Knowledge.of(fray.viewer(seat), table, fray.fight)
    return feat_odds(open_rulebook(table.ruleset), knowledge, actor, {"type": type, **feat})


def refusal(*arguments, **feat):
    with pytest.raises(Rejected) as raised:
        odds(*arguments, **feat)
    return raised.value.code, raised.value.message


def skirmish(ruleset="totte", **sheet):
    """Ann's hero and an orc with an open sheet, in round 1."""
    fray = Fray(ruleset)
    hero, orc = fray.add("Hero", "heroes"), fray.add("Orc", "orcs", **sheet)
    fray.do("update_combatant", combatant=orc, open=True)
    ann = fray.join("Ann", hero)
    fray.start()
    return fray, ann, hero, orc


def test_odds_count_wounds_and_the_gms_modifier():
    fray, ann, hero, orc = skirmish("duel", stamina=3)
    assert odds(fray, hero, ann, target=orc).out == 0
    fray.do("harm", combatant=orc, amount=1)
    fray.do("modify", combatant=hero, value=-3)
    found = odds(fray, hero, ann, target=orc)
    assert (found.hit, found.out) == pytest.approx((1 / 6, 1 / 12))
    assert dict(found.damage) == pytest.approx({0: 5 / 6, 1: 1 / 12, 2: 1 / 12})


def test_one_whom_the_gm_keeps_standing_cannot_be_taken_out():
    fray, ann, hero, orc = skirmish("duel", stamina=1)
    fray.do("set_status", combatant=orc, status="standing")
    assert odds(fray, hero, ann, target=orc).out == 0


@pytest.mark.parametrize(
    ("ruleset", "attacker", "defender", "dice"),
    [("low-armour", {"kind": "fighter"}, {"hp": 4}, 4), ("tnt", {"mr": 24}, {"mr": 8, "armor": 12}, 3)],
)
def test_odds_are_those_of_entering_every_possible_roll(ruleset, attacker, defender, dice):
    fray = Fray(ruleset)
    one, other = fray.add("One", "a", **attacker), fray.add("Other", "b", **defender)
    expected = odds(fray, one, target=other)
    hits, falls, damage = 0, 0, Counter()
    for faces in product(range(1, 7), repeat=dice):
        hits += fray.perform(one, "attack", {one: faces}, target=other)[0].result == "hit"
        falls += bool(fray[other].out)
        damage[sum(wound.amount for wound in fray[other].wounds)] += 1 / 6**dice
        fray.do("undo")
    assert 0 < falls < hits < 6**dice
    assert (expected.hit, expected.out) == pytest.approx((hits / 6**dice, falls / 6**dice), abs=1e-12)
    assert dict(expected.damage) == pytest.approx(damage, abs=1e-12)


def test_an_open_ended_chain_has_exact_odds():
    fray, _, hero, orc = skirmish(dexterity=6)
    assert odds(fray, hero, target=orc).hit == pytest.approx((3 / 8) ** 3, abs=1e-15)


def test_a_pool_of_fifty_dice_has_odds():
    fray = Fray("tnt")
    dragon, rat = fray.add("Dragon", "a", mr=490), fray.add("Rat", "b", mr=2)
    damage = odds(fray, dragon, target=rat).damage
    # 50 dice and 245 adds, less a Defense of 2, with spite for each six.
    assert sum(amount * chance for amount, chance in damage) == pytest.approx(175 + 245 - 2 + 50 / 6)


@pytest.mark.parametrize("amount", ["1000d10000", "3d10000"])
def test_a_feat_with_too_many_outcomes_is_refused(amount):
    fray, ann, hero, orc = skirmish()
    assert refusal(fray, hero, ann, "act", effect="harm", amount=amount, targets=[orc])[0] == "too_large"


def test_a_secret_sheet_on_either_end_gives_nothing_not_even_an_error():
    fray, ann, hero, orc = skirmish()
    fray.do("update_combatant", combatant=orc, open=False)
    assert odds(fray, hero, ann, target=orc) is None
    assert odds(fray, hero, ann, "act", targets=[hero, orc]) is None
    assert odds(fray, orc, ann, target=hero, mode="missile") is None
    assert refusal(fray, orc, target=hero, mode="missile")[0] == "invalid"


def test_a_hidden_combatant_is_answered_like_one_who_does_not_exist():
    fray, ann, hero, orc = skirmish()
    fray.do("update_combatant", combatant=orc, hidden=True)
    nobody = refusal(fray, hero, ann, target="none")
    assert nobody[0] == "not_found"
    assert refusal(fray, hero, ann, target=orc) == refusal(fray, orc, ann, target=hero) == nobody


def test_a_dodge_counts_for_other_sides_only_once_initiative_is_rolled():
    fray, ann, hero, orc = skirmish("low-armour")
    undodged = odds(fray, hero, ann, target=orc)
    fray.declare(orc, "dodge")
    assert odds(fray, hero, ann, target=orc) == odds(fray, hero, None, target=orc) == undodged
    dodged = odds(fray, hero, target=orc)
    assert dodged.hit < undodged.hit
    fray.roll_initiative()
    assert odds(fray, hero, ann, target=orc) == dodged


@pytest.mark.parametrize("hidden", [False, True])
def test_ganging_up_counts_only_attackers_who_are_seen(hidden):
    fray, ann, hero, orc = skirmish()
    ally = fray.add("Ally", "heroes", hidden=hidden, strength=0, dexterity=0)
    alone = odds(fray, hero, ann, target=orc)
    fray.attack(ally, orc)
    fray.roll_initiative({hero: [9], orc: [8], ally: [1]})
    fray.resolve({ally: [4]})
    helped = odds(fray, hero, target=orc)
    assert helped.hit > alone.hit
    assert odds(fray, hero, ann, target=orc) == (alone if hidden else helped)


def test_what_a_secret_sheet_says_does_not_reach_odds_between_others():
    fray, ann, hero, orc = skirmish(keeps_formation=True, formation=4)
    comrade = fray.add("Comrade", "orcs")
    before = odds(fray, hero, ann, target=orc)
    fray.do("update_combatant", combatant=comrade, sheet={"keeps_formation": True})
    assert odds(fray, hero, target=orc) != before
    assert odds(fray, hero, ann, target=orc) == before


def test_a_feat_that_names_nobody_but_meets_a_secret_sheet_gives_nothing():
    fray, ann, hero, orc = skirmish()
    fray.do("update_combatant", combatant=orc, open=False)
    fray.perform(hero, "set_grip", target=orc, penalty=2)
    assert odds(fray, hero, type="release").hit == 1
    assert odds(fray, hero, ann, "release") is None
