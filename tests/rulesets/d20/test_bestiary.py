"""The monsters and spells that ship with the ruleset."""

import json
from random import Random

import pytest

from fraylog.files.rosters.reading import read_for_library
from fraylog_events.errors import Rejected
from fraylog_events.forecast import play_fights
from fraylog_events.rules.rulebook import open_rulebook
from tests.files.samples import roster_of
from tests.support.fights import Fray
from tests.support.program import output
from tests.support.turns import SWORD, Skirmish, duel

RULEBOOK = open_rulebook("d20")
MONSTERS = {each.name: each for each in RULEBOOK.compendium("bestiary").load()}
SPELLS = {each.name: {"name": each.name, **each.value} for each in RULEBOOK.compendium("spells").load()}


def test_every_monster_fights_through_a_forecast():
    assert len(MONSTERS) == 334
    harmless = []
    for name, monster in MONSTERS.items():
        fray = Fray("d20")
        # The knight acts last and falls to any harm, so whatever can hurt him wins.
        lance = SWORD | {"bonus": 30, "damage": str(monster.value["sheet"]["hp"] // 2 + 1), "damage_type": ""}
        fray.add(
            "Knight", "heroes", at=[2, 2], ac=0, hp=1, attacks=[lance | {"weapon": "magical"}], initiative=-20
        )
        fray.do("add_combatant", name=name, side="foes", at=[4, 2], **monster.value)
        tally = play_fights(RULEBOOK, fray.fight, 2, Random(1))
        assert tally.fights == 2
        if not tally.wins.get("foes"):
            harmless.append(name)
    # The rug's damage comes after its attack, and is left to the GM. The others have no attacks.
    assert harmless == ["Frog", "Rug of Smothering", "Sea Horse", "Shrieker", "Vampire, Mist Form"]


def test_every_spell_can_be_cast():
    for name, spell in SPELLS.items():
        fray, ann, orc = duel({"acts": [spell], "slots": [1] * 9}, {"hp": 500})
        fray.cast(ann, name, orc)
        assert name in " ".join(fray.told()), name


def test_the_whole_bestiary_reads_as_a_roster_and_leaves_nothing_out():
    rows = [{"name": name, **each.value} for name, each in MONSTERS.items()]
    roster = read_for_library(json.dumps(rows).encode(), "d20", {}, 334)
    assert (len(roster.combatants), roster.skipped, roster.warnings) == (334, [], [])


def test_hit_points_are_rolled_for_each_goblin():
    goblin = MONSTERS["Goblin"]
    sheet = goblin.value["sheet"] | goblin.rolled
    goblins = roster_of(json.dumps([goblin.value | {"name": "Goblin", "sheet": sheet, "count": 60}]), "d20")
    rolled = {each["stats"]["hp"] for each in goblins.combatants}
    assert len(rolled) > 3 and rolled <= set(range(2, 13))


def test_a_wolf_pulls_its_prey_down():
    fray, wolf, prey = duel(MONSTERS["Wolf"].value["sheet"])
    fray.take(wolf, "attack", {wolf: [11, 3, 4], prey: [10]}, target=prey)
    assert (fray.hp(prey), fray.marks(prey)) == (30 - 9, ["Prone"])


@pytest.mark.parametrize(("size", "marks"), [(1, ["Grappled"]), (2, [])])
def test_a_grapple_holds_only_those_that_are_small_enough(size, marks):
    fray = Skirmish()
    demon = fray.add("Demon", "a", at=[2, 2], **MONSTERS["Glabrezu"].value["sheet"])
    (prey,) = fray.do("add_combatant", name="Prey", side="b", at=[3, 2], size=size, sheet={"hp": 30}).minted
    fray.begin()
    fray.strike(demon, prey, 15, 1, 1, name="Pincer")
    assert (fray.hp(prey), fray.marks(prey)) == (30 - 7, marks)
    assert "miss" not in [each.get("result") for each in fray.cards("gm")]


@pytest.mark.parametrize(("save", "lost"), [(1, 11), (20, 5)])
def test_each_type_of_an_ice_storm_meets_its_own_defence(save, lost):
    fray, mage, prey = duel({"acts": [SPELLS["Ice Storm"]]}, {"immunities": ["cold"]}, apart=8)
    fray.cast(mage, "Ice Storm", prey, dice={mage: [5, 6, 3, 3, 3, 3], prey: [save]})
    assert fray.hp(prey) == 30 - lost


def test_a_wide_breath_catches_those_beside_its_middle():
    (breath,) = [each for each in MONSTERS["Ancient Blue Dragon"].value["sheet"]["acts"] if "width" in each]
    fray = Skirmish()
    dragon = fray.add("Dragon", "a", at=[2, 2], acts=[breath])
    row = [fray.add(f"Knight {y}", "b", at=[8, y], hp=500) for y in (2, 3, 4)]
    fray.begin()
    fray.cast(dragon, breath["name"], row[0])
    assert [fray.hp(each) < 500 for each in row] == [True, True, False]


def test_a_shrieker_strikes_nobody():
    fray, shrieker, prey = duel({"attacks": [], **MONSTERS["Shrieker"].value["sheet"], "initiative": 0})
    assert "Attack" not in fray.offers(shrieker)
    with pytest.raises(Rejected, match="no attacks"):
        fray.strike(shrieker, prey)
    fray.end_turn()
    fray.go(prey, 7, 2)
    assert (list(fray[prey].at), fray.told()) == ([7, 2], [])


def test_a_glare_frightens_until_the_end_of_the_mummys_next_turn():
    fray, mummy, prey = duel(MONSTERS["Mummy"].value["sheet"])
    fray.cast(mummy, "Dreadful Glare", prey, dice={prey: [10]})
    fray.holders(2)
    assert fray.marks(prey) == ["Frightened"]
    fray.end_turn()
    assert fray.marks(prey) == []


def test_a_casters_cantrips_are_those_of_its_level():
    acts = {each["name"]: each for each in MONSTERS["Mage"].value["sheet"]["acts"]}
    assert (SPELLS["Fire Bolt"]["amount"], acts["Fire Bolt"]["amount"]) == ("1d10", "2d10")


def test_the_command_searches_by_name_and_challenge():
    found = json.loads(output("bestiary", "d20", "red", "dragon", "--challenge", "10", "--json"))
    assert [each["name"] for each in found] == ["Young Red Dragon"]
    assert "8d6 fire" in output("bestiary", "d20", "fireball", "--in", "spells")
