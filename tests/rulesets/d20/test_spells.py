"""Spells, slots, concentration, recharge, and reactions and legendary actions on a sheet."""

import pytest

from tests.support.refusals import refused
from tests.support.turns import HIT, MISS, SWORD, Skirmish, duel

FIREBALL = {
    "name": "Fireball",
    "level": 3,
    "effect": "harm",
    "amount": "2d6",
    "per_level": "1d6",
    "damage_type": "fire",
    "save": "Dex",
    "area": "circle",
    "size": 10,
}
HOLD = {
    "name": "Hold",
    "level": 1,
    "condition": "Paralysed",
    "rounds": 10,
    "save": "Wis",
    "until": "a save",
    "concentration": True,
}
WORD = {
    "name": "Word",
    "level": 1,
    "cost": "bonus action",
    "effect": "heal",
    "amount": "1d4",
    "adds_modifier": True,
}
RAYS = {
    "name": "Rays",
    "level": 1,
    "attack_roll": "ranged",
    "blows": 2,
    "more_per_level": True,
    "effect": "harm",
    "amount": "1d6",
    "range": 60,
}
SHIELD = {
    "name": "Shield",
    "level": 1,
    "cost": "reaction",
    "ac_bonus": 5,
    "on_self": True,
    "condition": "Shielded",
    "rounds": 1,
    "counted_at": "start of its turn",
}
FOG = {
    "name": "Fog",
    "level": 1,
    "effect": "harm",
    "area": "circle",
    "size": 5,
    "stays": 10,
    "concentration": True,
}
MAGE = {"int": 16, "slots": [2, 1, 1, 1], "acts": [FIREBALL, HOLD, WORD, RAYS, SHIELD, FOG]}


def test_a_spell_takes_the_lowest_slot_and_the_sheets_dc_and_a_higher_slot_adds_dice():
    fray, ann, orc = duel(MAGE, apart=6)
    fray.cast(ann, "Fireball", orc, dice={ann: [3, 4], orc: [13]})
    assert fray.hp(orc) == 27
    fray.holders(2)
    fray.cast(ann, "Fireball", orc, dice={ann: [3, 4, 5], orc: [12]})
    assert fray.hp(orc) == 15
    fray.holders(2)
    assert fray.offers(ann)["Fireball"]["why_not"] == "No spell slot of level 3 or higher is left."
    with refused(fray, "invalid"):
        fray.cast(ann, "Fireball", orc)


def test_a_player_chooses_the_slot_and_the_targets_and_nothing_else():
    fray, ann, orc = duel(MAGE, apart=6)
    seat = fray.join("Ann", ann)
    rays = fray.cast(ann, "Rays", orc, by=seat, slot=2, amount="100", cost="free")
    assert len(rays) == 3 and fray.hp(orc) > 0 and fray.left(ann)["action"] == 0
    assert "level 2: 0 of 1" in fray.view()["combatants"][ann]["remarks"][0]


def test_a_bonus_action_is_paid_for_apart():
    fray, ann, orc = duel(MAGE)
    fray.do("harm", combatant=ann, amount=10)
    fray.strike(ann, orc, MISS)
    fray.cast(ann, "Word", dice={ann: [2]})
    assert fray.hp(ann) == 25
    with refused(fray, "wrong_phase"):
        fray.cast(ann, "Word")


def test_a_touch_closes_in():
    fray, ann, friend = duel({"acts": [{"name": "Salve", "effect": "heal", "range": 5}]}, apart=4)
    assert fray.cast(ann, "Salve", friend)[0].result == "success" and fray[ann].at == (5, 2)


@pytest.fixture
def holding():
    fray, ann, orc = duel(MAGE, apart=6)
    fray.cast(ann, "Hold", orc, dice={orc: [12]})
    assert (fray.marks(ann), fray.marks(orc)) == (["Concentrating"], ["Paralysed"])
    return fray, ann, orc


@pytest.mark.parametrize(
    ("harm", "face", "holds"), [(5, 10, True), (5, 9, False), (24, 11, False), (24, 12, True)]
)
def test_damage_calls_for_a_save_to_keep_concentrating(holding, harm, face, holds):
    fray, ann, orc = holding
    fray.do_with_dice("harm", {ann: [face]}, combatant=ann, amount=harm)
    assert bool(fray.marks(ann)) == bool(fray.marks(orc)) == holds


@pytest.mark.parametrize(
    "way",
    [
        {"type": "add_condition", "condition": {"name": "Stunned"}},
        {"type": "remove_condition", "name": "Concentrating"},
        {"type": "harm", "amount": 30},
        {"type": "remove_combatant"},
        {"type": "perform", "feat": {"type": "act", "name": "Fog", "at": [20, 9]}},
    ],
)
def test_what_else_ends_concentration(holding, way):
    fray, ann, orc = holding
    fray.send({**way, "combatant": ann})
    assert fray.marks(orc) == []


def test_an_area_goes_with_the_concentration():
    fray, ann, _ = duel(MAGE)
    fray.cast(ann, "Fog", at=[20, 9])
    assert fray.fight.areas
    fray.mark(ann, "Incapacitated")
    assert not fray.fight.areas


def test_the_save_is_made_again_at_the_end_of_the_targets_turn(holding):
    fray, _, orc = holding
    fray.end_turn()
    assert fray.marks(orc)
    fray.end_turn({orc: [13]})
    assert fray.marks(orc) == []


def test_the_paralysed_fail_dex_saves_and_the_immune_take_no_condition():
    fray, ann, orc = duel(MAGE, {"condition_immunities": ["Paralyzed"]}, apart=6)
    fray.cast(ann, "Hold", orc, dice={orc: [1]})
    assert fray.marks(orc) == []
    fray.mark(orc, "Stunned")
    assert fray.odds(ann, "act", name="Fireball", targets=[orc]).hit == 1


def test_magic_resistance_is_against_spells_and_a_blessing_adds_a_d4():
    fray, ann, orc = duel(MAGE, {"features": ["magic resistance"]}, apart=6)
    assert fray.odds(ann, "act", name="Hold", targets=[orc]).hit == pytest.approx(0.6**2)
    fray.mark(orc, "Blessed")
    assert fray.odds(ann, "act", effect="harm", save="Con", targets=[orc]).hit == pytest.approx(
        (12 - 2.5) / 20
    )


def test_shield_is_offered_only_when_it_would_help_and_lasts_until_the_casters_turn():
    fray, orc, ann = duel({"extra_attacks": 2}, MAGE)
    seat = fray.join("Ann", ann)
    fray.strike(orc, ann, 15, 1, name="Sword")
    fray.strike(orc, ann, 14, name="Sword")
    assert fray.choose(ann, "0", by=seat)[0].result == "miss"
    assert fray.strike(orc, ann, 14, name="Sword")[0].result == "miss" and fray.left(ann)["reaction"] == 0
    fray.end_turn()
    assert fray.marks(ann) == [] and "level 1: 1 of 2" in fray.view()["combatants"][ann]["remarks"][0]


def test_a_breath_recharges_at_the_start_of_the_turn_and_is_used_by_default():
    breath = {
        "name": "Breath",
        "effect": "harm",
        "area": "cone",
        "size": 15,
        "recharge": "5-6",
        "by_default": True,
    }
    fray, dragon, _ = duel({"acts": [breath]})
    for face, uses in ((4, "0/1"), (5, "1/1")):
        fray.do("play_turn", combatant=dragon)
        fray.end_turn({dragon: [face]})
        assert fray.offers(dragon)["Breath"]["uses"] == uses
    assert sum("uses Breath" in each for each in fray.told()) == 1


def test_legendary_actions_follow_the_turns_of_others_and_come_back_with_its_own():
    tail = {"name": "Tail", "cost": "legendary action", "attack": "Sword", "legendary_cost": 2}
    fray = Skirmish()
    dragon = fray.add("Dragon", "b", legendary_actions=3, acts=[tail], attacks=[SWORD])
    ann, bo = fray.add("Ann", "a"), fray.add("Bo", "a")
    fray.begin()
    with refused(fray, "wrong_phase"):
        fray.cast(dragon, "Tail", ann)
    fray.holders(2)
    assert fray.holder == ann and list(fray.questions()) == [dragon]
    fray.choose(dragon, "Tail on", {dragon: [HIT, 1]})
    assert (fray.hp(ann), fray.holder, fray.left(dragon)["legendary action"]) == (26, bo, 1)
    fray.end_turn()
    assert (fray.holder, fray.left(dragon)["legendary action"]) == (dragon, 3)


def test_legendary_resistance_turns_a_failed_save():
    fray, ann, dragon = duel(MAGE, {"legendary_resistance": 1}, apart=6)
    fray.cast(ann, "Hold", dragon, dice={dragon: [1]})
    assert fray.questions()[dragon].prompt.startswith("A Wis save against Paralysed has failed.")
    fray.choose(dragon, "yes")
    assert fray.marks(dragon) == []
    fray.holders(2)
    fray.cast(ann, "Hold", dragon, dice={dragon: [1]})
    assert fray.marks(dragon) == ["Paralysed"]


def test_a_circle_round_a_giant_starts_at_its_edge_and_its_text_goes_to_the_gm_alone():
    wings = {"name": "Wings", "effect": "harm", "amount": "3", "area": "circle", "size": 10, "on_self": True}
    fray = Skirmish()
    dragon = fray.add("Dragon", "a", at=[2, 2], acts=[{**wings, "text": "It can then fly."}])
    fray.do("update_combatant", combatant=dragon, size=4)
    near, far = fray.add("Near", "b", at=[7, 3]), fray.add("Far", "b", at=[8, 4])
    fray.begin()
    fray.cast(dragon, "Wings")
    assert (fray.hp(near), fray.hp(far)) == (27, 30)
    assert "It can then fly." in fray.told()[-1] and "fly" not in str(fray.cards(None))


def test_a_caster_who_types_neither_slots_nor_an_ability_casts_with_the_best_one():
    cure = {"name": "Cure", "level": 1, "effect": "heal", "amount": "1d8", "adds_modifier": True}
    fray, ann, _ = duel({"wis": 16, "acts": [cure]})
    fray.do("harm", combatant=ann, amount=20)
    fray.cast(ann, "Cure", dice={ann: [4]})
    assert fray.hp(ann) == 17
