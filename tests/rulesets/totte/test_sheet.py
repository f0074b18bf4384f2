import pytest

from fraylog_events.errors import Rejected
from fraylog_events.rules.rulebook import open_rulebook
from tests.rulesets.totte.cast import (
    BERT,
    FLAT,
    FUMBLE,
    HANS,
    blow,
    duel,
    stats,
)
from tests.support.fights import Fray


def test_an_empty_sheet_is_an_ordinary_unequipped_human():
    human = stats()
    assert {key: value for key, value in human.items() if value} == {
        **{
            f"{style}_{use}": 3
            for style in ("melee", "formation", "missile")
            for use in ("attack", "defense")
        },
        "grapple_ability": 11,
    }


def test_names_are_stored_as_the_tables_spell_them():
    fight, one, _ = duel({"weapon": " Battle  AXE", "shield": "Small Shield", "missile_weapon": "None"}, {})
    assert [fight[one].sheet[key] for key in ("weapon", "shield", "missile_weapon")] == [
        "battle axe",
        "cavalry",
        None,
    ]


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ({"weapon": "batle axe"}, "weapon: .*Did you mean battle axe"),
        ({"shield": "tower"}, "shield: .*cavalry, medium, body, pavise"),
        ({"encumbrance": -1}, "encumbrance: must be a whole number from 0 to 50"),
        ({"weapon": {"name": "fork", "melee": 99}}, "weapon.melee: must be a whole number from -20 to 20"),
    ],
)
def test_errors_name_the_field_and_what_is_allowed(sheet, message):
    with pytest.raises(Rejected, match=message):
        stats(**sheet)


def test_a_blow_is_told_as_far_as_each_viewer_knows_the_sheets():
    fight = Fray("totte")
    bert, hans = fight.add("Bert", "raiders", **BERT), fight.add("Hans", "farmers", **HANS)
    seat = fight.join("Hanna", hans)
    fight.start()
    blow(fight, bert, hans, [*FLAT, 1, 1, 1, 1, 4])
    assert "Bert hits Hans with a battle axe: a serious wound." in str(fight.cards())
    assert "Bert hits Hans: a serious wound." in str(fight.cards(seat))
    assert "battle axe" not in str(fight.cards(seat))


def test_the_lack_of_armor_is_as_secret_as_armor():
    fight, bert, hans = duel(BERT, {})
    assert {each.owner for each in blow(fight, bert, hans, FLAT + FUMBLE).checks[1].against} == {hans}


@pytest.mark.parametrize(
    ("sheet", "at", "mode", "damage"),
    [
        ({"weapon": "dagger", "missile_weapon": "longbow"}, [10, 0], "missile", "wound"),
        ({"weapon": "dagger", "missile_weapon": "longbow"}, [1, 0], "hand", "wound"),
        ({"missile_weapon": "sling"}, None, "missile", "pummel"),
        ({"weapon": "heavy club"}, [10, 0], "hand", "pummel"),
    ],
)
def test_left_to_itself_a_fighter_uses_what_suits(sheet, at, mode, damage):
    fight, one, other = duel({**sheet, "at": [0, 0]}, {"at": at})
    fight.do("declare_defaults")
    assert [fight[one].feat[key] for key in ("target", "mode", "damage")] == [other, mode, damage]


def test_a_weapon_is_offered_by_name_with_its_scores():
    weapon = open_rulebook("totte").schemas()["$defs"]["TotteSheet"]["properties"]["weapon"]
    offered = next(each["x-choices"] for each in weapon["anyOf"] if "x-choices" in each)
    hint = "melee 2, wound 5, pummel 3, grapple 1, two hands"
    assert {"value": "battle axe", "label": "battle axe", "hint": hint} in offered
