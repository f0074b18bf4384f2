"""Scores, counters, roll buttons, saves and initiative."""

import json

import pytest
from pytest import approx

from fraylog.files.setups import read_setup
from fraylog_events.errors import Rejected
from fraylog_events.model.values import plain
from tests.files.samples import roster_of
from tests.rulesets.any.table import OLD_SCHOOL, PERCENTILE, RULEBOOK, begin, buttons, odds, pair, sword
from tests.support.fights import Fray
from tests.support.refusals import refused

ADDED = {"scores": [{"name": "Will", "roll": "d20", "method": "add it to the roll"}]}


def performed(fray, id, type, by="gm", **feat):
    return fray.do("perform", by, combatant=id, feat={"type": type, **feat})


@pytest.mark.parametrize(
    ("options", "sheet", "save", "chance"),
    [
        (OLD_SCHOOL, {}, {"save": "breath"}, 6 / 20),
        (OLD_SCHOOL, {"scores": {"breath": 9}}, {"save": "Breath", "difficulty": 2}, 10 / 20),
        (OLD_SCHOOL, {}, {"save": "Morale"}, 21 / 36),
        (PERCENTILE, {"counters": {"Sanity": 70}}, {"save": "Sanity", "difficulty": 20}, 0.5),
        (ADDED, {"scores": {"Will": 3}}, {"save": "Will", "difficulty": 15}, 9 / 20),
        ({}, {}, {}, 0.5),
    ],
)
def test_the_chance_to_save(options, sheet, save, chance):
    fray, ann, _ = pair(options, sheet)
    assert odds(fray, ann, "call_for_save", **save).hit == approx(chance)


def test_a_save_must_be_one_of_the_tables():
    biting = {"attacks": sword(rider={"save": "poison", "condition": "Poisoned"})}
    fray, ann, _ = pair(OLD_SCHOOL, biting)
    assert fray[ann].sheet["attacks"][0]["rider"]["save"] == "Poison"
    fray.do("add_condition", combatant=ann, condition={"name": "Held", "save": "paralysis"})
    with refused(fray, "invalid"):
        fray.do("set_options", options={"scores": []})
    with pytest.raises(Rejected, match=r"attacks\[0\].rider.save"):
        pair(PERCENTILE, biting)


@pytest.mark.parametrize(("morale", "chance"), [(5, 10 / 36), (9, 30 / 36)])
def test_a_formula_compares_its_total_with_a_score(morale, chance):
    fray, ann, _ = pair(
        {}, {"scores": {"Morale": morale}, "rolls": [{"name": "Hold", "roll": "2d6<=morale"}]}
    )
    assert odds(fray, ann, "roll", name="Hold").hit == approx(chance)


def test_a_player_rolls_and_counts_in_anothers_turn_and_spends_nothing():
    fray, ann, orc = pair(PERCENTILE, {"scores": {"Notice": 60}})
    seat = fray.join("Ann", ann)
    with refused(fray, "wrong_phase"):
        performed(fray, ann, "roll", seat, name="Notice")
    begin(fray, orc)
    turns = fray.fight.turns
    fray.do("perform", seat, combatant=ann, feat={"type": "count", "name": "sanity", "by": "-12"})
    performed(fray, ann, "roll", seat, name="Notice")
    assert fray.fight.turns == turns and buttons(fray, ann, seat)["Sanity"].value == "38"
    assert odds(fray, ann, "roll", name="Sanity").hit == approx(0.38)
    assert odds(fray, ann, "roll", name="Notice").hit == approx(0.6)
    for id, feat in ((ann, {"type": "attack", "target": orc}), (orc, {"type": "roll", "name": "DEX"})):
        with refused(fray, "forbidden"):
            fray.do("perform", seat, combatant=id, feat=feat)
    with pytest.raises(Rejected, match="not your combatant"):
        buttons(fray, orc, seat)


def test_counters_outlast_a_fight_and_a_rest_puts_back_only_those_that_say_so():
    fray, ann, _ = pair(PERCENTILE)
    begin(fray, ann)
    for name in ("Sanity", "Magic"):
        fray.perform(ann, "count", {ann: [4]}, name=name, by="-(3*d6)")
    fray.do("end")
    assert fray.stats(ann)["counters"] == {"Sanity": 38, "Magic": 0}
    fray.do("rest", combatants=[ann])
    assert fray.stats(ann)["counters"] == {"Sanity": 38, "Magic": 10}


def test_the_buttons_of_a_secret_sheet_tell_the_players_nothing_of_it():
    secret = {
        "scores": {"Guile": 77},
        "rolls": [{"name": "Venom", "roll": "d4+Guile"}, {"name": "Sting", "roll": "77"}],
    }
    fray, ann, orc = pair(PERCENTILE, {}, secret)
    seat = fray.join("Ann", ann)
    begin(fray, ann)
    before = len(fray.cards(seat))
    for name in ("Venom", "Sting"):
        fray.perform(orc, "roll", name=name)
    fray.perform(orc, "roll", {orc: [5]}, name="Guile")
    fray.perform(orc, "count", name="Magic")
    cards = fray.cards(seat)[before:]
    assert [each["text"] for each in cards] == ["Orc rolls.", "Orc rolls.", "Orc rolls and succeeds."]
    shown = json.dumps([each.get("checks") for each in cards])
    assert not any(word in shown for word in ("77", "Guile", "Venom"))


def test_initiative_is_a_d20_unless_a_formula_says_otherwise():
    fray, ann, orc = pair({}, {"initiative": 2})
    fray.start()
    fray.roll_initiative({ann: [19], orc: [20]})
    assert fray.order() == [[ann], [orc]]

    options = PERCENTILE | {"initiative": "d10 + DEX/10", "first": "lowest"}
    fray, ann, orc = pair(options, {"scores": {"DEX": 80}})
    fray.start()
    fray.roll_initiative({ann: [2], orc: [4]})
    assert fray.order() == [[orc], [ann]] and fray[ann].initiative.value == 10


def test_sides_roll_again_each_round():
    fray, ann, orc = pair(OLD_SCHOOL)
    friend = fray.add("Bo", "a")
    fray.start()
    fray.roll_initiative({ann: [6], orc: [1]})
    fray.end_turn()
    fray.end_turn()
    fray.end_turn({ann: [2], orc: [5]})
    assert fray.order() == [[orc], [ann], [friend]]


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"initiative": "d6+DEX"}, "initiative"),
        ({"attack_roll": "twenty"}, "attack_roll"),
        ({"defence": "Parry"}, "defence"),
        ({"scores": [{"name": "d6"}]}, r"scores\[0\].name"),
        ({"scores": [{"name": "Luck"}], "counters": [{"name": "luck"}]}, r"counters\[0\].name"),
        ({"rolls": [{"name": "Big", "roll": "900d6"}]}, r"rolls\[0\].roll"),
    ],
)
def test_a_bad_option_is_refused_with_its_name(options, field):
    with pytest.raises(Rejected, match=field):
        Fray("any", options)


@pytest.mark.parametrize("setup", RULEBOOK.ruleset.setups, ids=lambda each: each.name)
def test_a_set_up_comes_back_from_its_file_and_takes_every_preset(setup):
    read = read_setup(json.dumps({"ruleset": "any", **plain(setup)}).encode())
    assert read_setup(json.dumps(plain(read)).encode()) == read
    assert len(read["conditions"]) == len(setup.conditions)
    for preset in RULEBOOK.ruleset.presets:
        assert RULEBOOK.assess_sheet(
            RULEBOOK.read_sheet(preset.sheet, read["options"]), read["options"]
        ).vigour


def test_a_roster_has_columns_for_the_tables_scores_and_counters():
    text = """name,hp,attacks,routine,DEX,Sanity,scores,Swim
Ghoul,13,claw 45% 1d6+1; bite +30 (1d4),"2 claws, bite",65%,0,"Guile 3, dodge=40%",20
"""
    roster = roster_of(text, "any", Fray("any", PERCENTILE).fight)
    sheet = roster.combatants[0]["sheet"]
    assert (sheet["scores"], sheet["counters"]) == ({"Guile": 3, "Dodge": 40, "DEX": 65}, {"Sanity": 0})
    assert [(each["name"], each["bonus"]) for each in sheet["attacks"]] == [("claw", 45), ("bite", 30)]
    assert list(roster.skipped) == ["Swim"]
