"""Named attacks, routines, riders and natural armour."""

from collections import Counter
from random import Random

import pytest

from fraylog_events.decide import decide
from fraylog_events.draft import Draft, Mint
from fraylog_events.errors import Rejected
from fraylog_events.forecast.dice import RandomDice
from fraylog_events.model.commands import Perform
from fraylog_events.rules import Sheet
from fraylog_events.rules.rulebook import open_rulebook
from tests.rulesets.shared.arena import arena, conditions, every_ruleset, play_round, standing, texts
from tests.support.chances import aim, odds
from tests.support.fights import Fray

CLAWS = {"attacks": [{"name": "claw"}, {"name": "bite"}], "routine": "2 claws, Bite"}
GHOUL = {
    "attacks": [
        {"name": "claw", "damage": "1d3"},
        {
            "name": "bite",
            "damage": "1d6",
            "rider": {"save": "poison", "harm": "1d4", "condition": "Paralyzed"},
        },
    ],
    "routine": ["claw", "claw", "bite"],
}
HIT, MISS = [6, 6, 5], [1, 1, 2]


@every_ruleset
def test_the_default_feat_is_the_whole_routine(ruleset):
    fight, ghoul, _ = arena(ruleset, **CLAWS)
    assert fight[ghoul].sheet["routine"] == "claw, claw, bite"
    standing(fight, ghoul, "attack", -1000)
    fight.do("declare_defaults", combatants=[ghoul])
    assert len([each for each in play_round(fight) if each.actor == ghoul and each.checks]) == 3


def test_a_routine_spreads_over_its_targets_and_leaves_the_fallen():
    fight, ghoul, tough = arena(**GHOUL)
    frail = fight.add("Frail", "b", hp=1)
    blows = fight.perform(ghoul, "attack", {ghoul: [*HIT, 1, *MISS, *MISS]}, target=frail, targets=[tough])
    assert [each.target for each in blows] == [frail, tough, tough]
    other = fight.add("Frail too", "b", hp=1)
    assert len(fight.perform(ghoul, "attack", {ghoul: [*HIT, 1]}, target=other)) == 1
    assert len(fight.perform(ghoul, "attack", {ghoul: MISS}, target=tough, name="BITE")) == 1


@pytest.mark.parametrize(
    ("save", "poison", "hp", "held"), [(MISS, [4], 494, ["Paralyzed"]), (HIT, [], 498, [])]
)
def test_a_rider_follows_a_hit_unless_the_save_is_made(save, poison, hp, held):
    fight, ghoul, victim = arena(**GHOUL)
    fight.perform(ghoul, "attack", {ghoul: [*HIT, 2, *poison], victim: save}, target=victim, name="bite")
    assert (fight.stats(victim)["hp"], conditions(fight, victim)) == (hp, held)
    assert texts(fight)[-1] == ("Other fails the save: 4 harm, now Paralyzed." if held else "Other saves.")
    assert texts(fight, None)[-1] == ("Other fails the save: now Paralyzed." if held else "Other saves.")


def test_only_the_first_blow_is_parried_or_meets_the_rounds_one_defence():
    fight, ghoul, victim = arena(**CLAWS)
    fight.attack(ghoul, victim)
    fight.declare(victim, "parry")
    fight.roll_initiative({ghoul: [6], victim: [1]})
    assert [len(each.checks) for each in fight.resolve({ghoul: [4, 4, 3] * 3})] == [2, 1, 1]
    fight, ghoul, victim = arena("fudge", **CLAWS, unarmed="Fair", strength="Terrible")
    blows = fight.perform(ghoul, "attack", {ghoul: [0] * 6}, target=victim)
    assert ["defence" in [check.name for check in each.checks] for each in blows] == [True, False, False]


def test_natural_armour_weighs_nothing_and_a_plain_ac_is_a_number():
    def stats(ruleset, **sheet):
        fight, one, _ = arena(ruleset, **sheet)
        return fight.stats(one)

    gargoyle = stats("brp", natural_armour=6, dodge=25)
    assert (gargoyle["ap"], gargoyle["dodge"], gargoyle["armour_weight"]) == (6, 25, 0)
    assert stats("low-armour", ac=17, hide="tough")["ac"] == 17
    assert stats("low-armour", natural_armour=2)["ac"] == 11
    assert stats("totte", natural_armour=2)["protection"] == 2
    assert stats("tnt", natural_armour=2, warrior=True, armor=3)["armored_defense"] == 9


@every_ruleset
def test_natural_armour_lessens_harm(ruleset):
    def mean_harm(armour):
        fight, one, other = arena(ruleset)
        fight.do("update_combatant", combatant=other, sheet={"natural_armour": armour})
        standing(fight, one, "attack", 3)
        return sum(amount * chance for amount, chance in odds(fight, one, "attack", target=other).damage)

    assert mean_harm(2) < mean_harm(0)


@pytest.mark.parametrize("ruleset", ["brp", "fudge", "low-armour", "tnt", "totte"])
def test_the_odds_of_a_ghouls_routine_agree_with_play(ruleset):
    rulebook = open_rulebook(ruleset)
    fight = Fray(ruleset)
    ghoul = fight.add(
        "Ghoul", "a", **next(each.sheet for each in rulebook.ruleset.presets if each.name == "Ghoul")
    )
    victim = fight.add("Victim", "b")
    exact, dice, tally = odds(fight, ghoul, "attack", target=victim), RandomDice(Random(1)), Counter()
    for _ in range(600):
        draft = Draft(fight.fight, rulebook, dice, Mint(b"", ""))
        decide(draft, Perform(ghoul, {"type": "attack", "target": victim}))
        after = draft.fight.combatants[victim]
        tally.update(out=bool(after.out), harm=sum(each.amount for each in after.wounds))
    assert tally["out"] / 600 == pytest.approx(exact.out, abs=0.06)
    assert tally["harm"] / 600 == pytest.approx(
        sum(amount * chance for amount, chance in exact.damage), rel=0.12
    )


def test_a_distant_foe_gets_the_attack_that_carries():
    fight, manticore, near = arena(attacks=[{"name": "claw"}, {"name": "spike", "range": 30}])
    far = fight.add("Far", "b", at=[12, 2])
    assert [aim(fight, manticore, target=id)["feat"]["name"] for id in (near, far)] == ["", "spike"]


@pytest.mark.parametrize(
    ("ruleset", "sheet", "field"),
    [
        ("brp", {"attacks": [{"name": "claw"}], "routine": "claw, tail"}, "routine"),
        ("brp", {"attacks": [{"name": "claw"}], "routine": "13 claws"}, "routine"),
        ("brp", {"attacks": [{"name": "claw"}, {"name": "Claw"}]}, "attacks[1].name"),
        ("brp", {"attacks": [{"damage": "4d6dl1"}]}, "attacks[0].damage"),
        ("brp", {"attacks": [{"name": "2 claws"}]}, "attacks[0].name"),
        ("tnt", {"attacks": [{"damage": "2d8"}]}, "attacks[0].damage"),
        ("totte", {"attacks": [{"damage": "1d6"}]}, "attacks[0].damage"),
        ("fudge", {"attacks": [{"skill": "Grand"}]}, "attacks[0].skill"),
        ("low-armour", {"attacks": [{"rider": {"save": "luck"}}]}, "attacks[0].rider.save"),
        ("low-armour", {"attacks": [{"rider": {"harm": "lots"}}]}, "attacks[0].rider.harm"),
        ("low-armour", {"acts": [{"area": "cone"}]}, "acts[0].size"),
        ("low-armour", {"acts": [{"condition": "Prone", "until": "a save"}]}, "acts[0].save"),
        ("low-armour", {"acts": [{"uses": -1}]}, "acts[0].uses"),
    ],
)
def test_a_bad_value_is_refused_with_its_field(ruleset, sheet, field):
    with pytest.raises(Rejected) as refusal:
        arena(ruleset, **sheet)
    assert refusal.value.message.startswith(f"{field}: ")


def test_a_plug_ins_own_fields_of_the_shared_names_stay_its_own():
    class Own(Sheet, frozen=True, kw_only=True):
        attacks: int = 2
        routine: bool = True
        natural_armour: int = 3

    sheet = Own().fitted(open_rulebook("brp").ruleset)
    assert (sheet, sheet.usual_attacks, sheet.shared_natural_armour) == (Own(), (None,), 0)


@pytest.mark.parametrize("ruleset", ["brp", "totte"])
def test_the_longest_routine_has_odds(ruleset):
    fight = Fray(ruleset)
    claws = [{"name": "claw", "damage": "1d6+1" if ruleset == "brp" else "3"}]
    one = fight.add("One", "a", attacks=claws, routine="12 claws")
    other = fight.add("Other", "b", **open_rulebook(ruleset).ruleset.presets[0].sheet)
    whole, single = [odds(fight, one, "attack", target=other, name=name) for name in ("", "claw")]
    assert whole.hit > single.hit and whole.out > single.out
