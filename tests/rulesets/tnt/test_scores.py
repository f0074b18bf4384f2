import pytest

from fraylog_events.errors import Rejected
from tests.rulesets.tnt.tunnel import ASTERUS, duel, tunnel


def scores(fight, id):
    stats = fight.stats(id)
    return stats["dice"], stats["adds"], stats["defense"], stats["armored_defense"]


def scores_of(options=None, **sheet):
    fight = tunnel(**options or {})
    return scores(fight, fight.add("Delver", "a", **sheet))


def test_a_warrior_doubles_armor_and_adds_level_to_the_attack_only():
    assert scores_of(**ASTERUS) == (3, 12, 14, 26)
    assert scores_of(**ASTERUS | {"level": 4}) == (3, 15, 14, 26)
    assert scores_of(**ASTERUS | {"level": 4, "warrior": False}) == (3, 11, 14, 20)


def test_personal_adds_count_points_over_12_and_under_9_in_four_attributes():
    assert scores_of(str=15, dex=12, lk=9, spd=7, con=30, int=30, cha=3)[1] == 3 - 2


def test_bare_hands_roll_the_house_number_of_dice():
    assert scores_of() == (1, 0, 1, 1)
    assert scores_of({"unarmed_dice": 2}) == (2, 0, 2, 2)


def test_a_monster_loses_dice_with_its_rating_but_keeps_its_adds():
    fight = tunnel()
    orc = fight.add("Orc", "b", mr=44)
    assert scores(fight, orc) == (5, 22, 27, 27)
    fight.do("harm", combatant=orc, amount=23)
    assert (fight.stats(orc)["health"], scores(fight, orc)) == (21, (3, 22, 25, 25))
    fight.do("harm", combatant=orc, amount=21)
    assert fight[orc].out


def test_a_monster_rounds_its_adds_up_and_counts_armor_once():
    assert scores_of(mr=25, armor=4, warrior=True) == (3, 13, 16, 20)


@pytest.mark.parametrize(
    ("weapon", "dice", "adds"),
    [("Dagger", 2, 2), ("SHORT SWORD", 3, 0), ("broadsword", 3, 4), ("scimitar", 4, 3), ("Two-Hander", 6, 1)],
)
def test_stock_weapons(weapon, dice, adds):
    assert scores_of(weapons=[weapon])[:2] == (dice, adds)


@pytest.mark.parametrize(("armor", "hits"), [("Leather", 6), ("scale", 8), ("mail", 12), ("plate", 18)])
def test_stock_armor(armor, hits):
    assert scores_of(armor=armor)[3] == 1 + hits


PAIR = [
    {"name": "axe", "dice": 3, "adds": 1, "str": 9, "dex": 11},
    {"name": "pick", "dice": 2, "str": 11, "dex": 10},
]


def test_two_weapons_add_up_and_personal_adds_count_once():
    assert scores_of(str=15, dex=16, weapons=PAIR) == (5, 8, 13, 13)


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ({"str": 14, "dex": 16, "weapons": PAIR}, "weapons: .*STR 15 and DEX 16"),
        ({"str": 15, "dex": 15, "weapons": PAIR}, "weapons: .*STR 15 and DEX 16"),
        ({"weapons": ["dagger", "two-hander"]}, "weapons: the two-hander needs both hands"),
        ({"weapons": ["brodsword"]}, r"weapons\[0\]: .*broadsword"),
        ({"armor": "plates"}, "armor: .*plate"),
        ({"mr": 5000}, "mr: .*0 to 1000"),
    ],
)
def test_a_bad_sheet_is_refused_with_the_field_and_what_is_allowed(sheet, message):
    with pytest.raises(Rejected, match=message):
        scores_of(**sheet)


def test_stock_weapons_need_strength_and_dexterity_to_be_paired():
    with pytest.raises(Rejected, match="needs STR 15 and DEX 12"):
        tunnel().add("Weakling", "a", str=3, dex=3, weapons=["broadsword", "broadsword"])


def test_a_missile_attack_needs_something_to_shoot():
    with pytest.raises(Rejected, match="mode: must be hand"):
        duel({"weapons": ["broadsword"]}, {}, mode="missile")
    thrower = {"weapons": ["short sword", {"name": "knife", "dice": 1, "range": 10}]}
    fight, _, _ = duel(thrower, {}, mode="missile")
    assert fight.resolve()[0].checks[0].rolls[0].notation == "1d6"
