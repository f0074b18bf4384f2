"""Conditions that act."""

import pytest

from fraylog_events.errors import Rejected
from fraylog_events.timeline.staging import stage_next
from tests.rulesets.shared.arena import arena, conditions, every_ruleset, play_round, texts
from tests.support.chances import odds
from tests.support.refusals import refused

HOLD = {"effect": "condition", "condition": "Paralysed"}


def give(fight, id, name, **more):
    fight.do("add_condition", combatant=id, condition={"name": name, **more})


@every_ruleset
@pytest.mark.parametrize("name", ["Paralysed", "paralyzed", "Stunned", "Asleep"])
def test_the_helpless_neither_act_nor_move(ruleset, name):
    fight, one, other = arena(ruleset)
    seat = fight.join("Ann", one)
    fight.attack(one, other)
    give(fight, one, name)
    with pytest.raises(Rejected, match=f"cannot move while {name}"):
        fight.do("move", seat, combatant=one, to=[5, 5])
    assert "move" not in fight.view(seat)["combatants"][one]["may"]
    assert [each.result for each in play_round(fight) if each.actor == one] == ["aborted"]
    fight.do("remove_condition", combatant=one, name=name.upper().replace("Z", "S"))
    fight.do("move", seat, combatant=one, to=[5, 5])


@every_ruleset
@pytest.mark.parametrize("name", ["Prone", "Blinded", "Poisoned"])
def test_a_hampered_attack_shows_the_condition_as_a_term(ruleset, name):
    fight, one, other = arena(ruleset)
    give(fight, one, name)
    check = fight.perform(one, "attack", target=other)[0].checks[0]
    assert [term.value < 0 for term in (*check.terms, *check.against) if term.label == name] == [True]


@pytest.mark.parametrize("ruleset", ["brp", "fudge", "low-armour", "tnt", "totte"])
def test_the_paralysed_are_easier_to_hit(ruleset):
    fight, one, other = arena(ruleset)
    before = odds(fight, one, "attack", target=other).hit
    give(fight, other, "Paralysed")
    assert odds(fight, one, "attack", target=other).hit > before


@every_ruleset
def test_burning_harms_at_the_end_of_the_round_and_wakes_a_sleeper(ruleset):
    fight, _, other = arena(ruleset)
    give(fight, other, "Burning", rounds=1)
    give(fight, other, "Asleep")
    play_round(fight)
    assert len(fight[other].wounds) == 1
    assert not {"Burning", "Asleep"} & {*conditions(fight, other)}


@pytest.mark.parametrize("caster_first", [True, False])
def test_a_condition_of_one_round_costs_exactly_one_turn(caster_first):
    fight, caster, victim = arena()
    fight.declare(caster, "act", targets=[victim], rounds=1, **HOLD)
    order = (caster, victim) if caster_first else (victim, caster)
    results = [each.result for _ in range(3) for each in play_round(fight, *order) if each.actor == victim]
    assert results == (["aborted", "done", "done"] if caster_first else ["done", "aborted", "done"])


def test_a_save_each_round_ends_it():
    fight, _, victim = arena()
    give(fight, victim, "Paralysed", save="Paralysis", difficulty=12)
    for faces, held in (([3, 4, 4], ["Paralysed"]), ([3, 4, 5], [])):
        fight.roll_initiative()
        fight.resolve({victim: faces}, all=True)
        assert conditions(fight, victim) == held


@pytest.mark.parametrize("fall", [{"type": "harm", "amount": 50}, {"type": "remove_combatant"}])
def test_the_givers_fall_ends_it(fall):
    fight, caster, victim = arena()
    fight.perform(caster, "act", targets=[victim], until="the giver falls", **HOLD)
    fight.send({**fall, "combatant": caster})
    assert conditions(fight, victim) == []
    fight.do("undo")
    assert conditions(fight, victim) == ["Paralysed"]


def test_the_gm_keeps_a_condition_that_then_acts_by_name_in_this_fight_and_the_next():
    fight, one, other = arena()
    seat = fight.join("Ann", other)
    fight.do(
        "keep_condition",
        condition={"name": "Regrowing", "heal": "2", "modifiers": [{"check": "AC", "value": 1}]},
    )
    fight.do("harm", combatant=other, amount=3)
    fight.perform(one, "act", targets=[other], effect="condition", condition="regrowing", rounds=5)
    play_round(fight)
    play_round(fight)
    assert [text[-9:] for text in texts(fight) if "mends" in text] == ["2 healed.", "1 healed."]
    seen = fight.view(seat)
    assert seen["combatants"][other]["conditions"][0]["does"] == ["+1 to ac", "heals 2 each round"]
    assert (seen["kept_conditions"], len(fight.view()["kept_conditions"])) == ([], 1)
    later = stage_next(fight.encounter.table, fight.fight, "", rest=False)[1]
    assert (later.combatants[other].conditions[0].rounds, len(later.kept_conditions)) == (3, 1)
    fight.do("keep_condition", condition={"name": "REGROWING"}, forget=True)
    assert fight.view()["kept_conditions"] == []


@pytest.mark.parametrize(
    ("more", "field"),
    [
        ({"harm": "2x"}, "harm"),
        ({"save": "luck"}, "save"),
        ({"modifiers": [{"check": "luck", "value": 1}]}, "check"),
    ],
)
def test_a_bad_condition_is_refused_with_its_field(more, field):
    fight, one, _ = arena()
    with pytest.raises(Rejected, match=f"{field}: "):
        give(fight, one, "Cursed", **more)


@pytest.mark.parametrize("ruleset", ["low-armour", "d20", "any"])
def test_between_fights_the_gm_lets_conditions_work_and_run_out(ruleset):
    fight, one, _ = arena(ruleset, hp=30)
    fight.join("Ann", one)
    fight.do("add_condition", combatant=one, condition={"name": "Paralysed", "rounds": 2})
    fight.do("add_condition", combatant=one, condition={"name": "Bleeding", "rounds": 3, "harm": "2"})
    fight.do("add_condition", combatant=one, condition={"name": "Warded", "rounds": 60})
    with refused(fight, "wrong_phase"):
        fight.do("pass_time")
    fight.do("end")
    assert "pass_time" in fight.view()["next"]["commands"]
    fight.do("pass_time", rounds=10)
    assert [(each.name, each.rounds) for each in fight[one].conditions] == [("Warded", 50)]
    assert fight.stats(one)["hp"] == 24 and "One is no longer Paralysed." in texts(fight)
