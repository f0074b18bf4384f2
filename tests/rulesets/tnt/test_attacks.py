from tests.rulesets.tnt.tunnel import ASTERUS, duel


def test_damage_is_hpt_less_armored_defense_plus_spite():
    fight, orc, asterus = duel({"mr": 32}, ASTERUS)
    (blow,) = fight.resolve({orc: [6, 6, 5, 4]})
    assert (blow.result, blow.checks[0].total, fight.stats(asterus)["health"]) == ("hit", "37", 15 - 13)


def test_asterus_cuts_the_orc():
    fight, asterus, orc = duel(ASTERUS, {"mr": 32})
    (blow,) = fight.resolve({asterus: [3, 5, 5]})
    assert (blow.checks[0].total, fight.stats(orc)["health"]) == ("25", 32 - 5)


def test_a_worn_down_monster_defends_and_answers_with_fewer_dice():
    fight, asterus, orc = duel(ASTERUS, {"mr": 32})
    fight.do("harm", combatant=orc, amount=7)
    fight.attack(orc, asterus)
    fight.resolve({asterus: [5, 2, 1]})
    fight.resolve({orc: [5, 4, 6]})
    assert (fight.stats(orc)["health"], fight.stats(asterus)["health"]) == (24, 15 - 6)


def test_spite_hurts_on_a_miss():
    fight, rat, asterus = duel({"mr": 12}, ASTERUS)
    (blow,) = fight.resolve({rat: [6, 6]})
    assert (blow.result, fight.stats(asterus)["health"]) == ("miss", 13)


def test_an_hpt_equal_to_the_defense_does_nothing():
    fight, asterus, orc = duel(ASTERUS, {"mr": 32})
    (blow,) = fight.resolve({asterus: [4, 2, 2]})
    assert (blow.result, fight[orc].wounds) == ("miss", ())


def test_a_power_is_announced_on_enough_spite():
    wyrm = {"mr": 20, "powers": [{"name": "Flame", "spite": 2}, {"name": "Doom", "spite": 3}]}
    fight, one, _ = duel(wyrm, ASTERUS)
    assert len(fight.resolve({one: [6, 5, 1]})) == 1
    fight, one, _ = duel(wyrm, ASTERUS)
    fight.resolve({one: [6, 6, 1]})
    assert fight.cards()[-1]["text"].startswith("One unleashes Flame!")
    assert fight.cards(None)[-1]["text"].startswith("One unleashes a power!")


def test_a_missile_rolls_the_missile_weapon():
    fight, archer, _ = duel(
        ASTERUS | {"missile_weapon": {"name": "bow", "dice": 2, "range": 40}}, {}, mode="missile"
    )
    (blow,) = fight.resolve({archer: [1, 1]})
    assert blow.checks[0].total == "10"
    assert fight[archer].vitals.ranges == (40,)


def test_the_gm_modifies_one_attack_and_one_defense():
    fight, asterus, orc = duel(ASTERUS, {"mr": 32})
    fight.do("modify", combatant=asterus, value=10)
    fight.do("modify", combatant=orc, check="defense", value=3)
    fight.resolve({asterus: [3, 5, 5]})
    assert fight.stats(orc)["health"] == 32 - 12
    assert fight[asterus].modifiers == fight[orc].modifiers == ()


def test_a_player_learns_the_damage_but_not_the_monsters_dice():
    fight, orc, asterus = duel({"mr": 32}, ASTERUS)
    seat = fight.join("Ann", asterus)
    fight.resolve({orc: [6, 6, 5, 4]})
    card = fight.cards(seat)[-1]
    assert "13 damage" in card["text"]
    assert [(check["rolls"], check["terms"], check["total"]) for check in card["checks"]] == [
        ([], [], "")
    ] * 2
