"""Equipment as people write it."""

import pytest

from fraylog_events.errors import Rejected
from fraylog_events.rules.rulebook import open_rulebook


def read(ruleset, sheet):
    rulebook = open_rulebook(ruleset)
    return rulebook.read_sheet(sheet, rulebook.read_options({}))


@pytest.mark.parametrize("nothing", ["none", " None", ""])
@pytest.mark.parametrize(
    ("ruleset", "items", "lists"),
    [
        ("totte", ["weapon", "missile_weapon", "shield"], ["armor"]),
        ("tnt", ["missile_weapon", "armor"], ["weapons"]),
        ("brp", ["weapon", "shield", "suit"], ["pieces"]),
        ("fudge", ["armor", "shield", "dodge", "acrobatics", "unarmed"], []),
        ("low-armour", ["hide"], ["armour"]),
    ],
)
def test_none_is_the_same_as_leaving_an_item_out(ruleset, items, lists, nothing):
    sheet = dict.fromkeys(items, nothing) | {key: [nothing] for key in lists}
    assert read(ruleset, sheet) == read(ruleset, {})


@pytest.mark.parametrize(
    ("ruleset", "key", "typed", "meant"),
    [
        ("totte", "weapon", "Bare hands", "unarmed"),
        ("totte", "shield", "Medium Shield", "medium"),
        ("totte", "armor", ["Barbute"], ["half open helm"]),
        ("totte", "weapon", {"name": "Battle Axe"}, "battle axe"),
        ("totte", "shield", {"name": "pavise"}, "pavise"),
        ("tnt", "armor", "Leather armor", 6),
        ("brp", "weapon", "Unarmed", "brawl"),
        ("brp", "shield", "Kite Shield", True),
        ("brp", "shield", "no shield", False),
        ("brp", "weapon", {"name": "halberd"}, "halberd"),
        ("brp", "pieces", [{"name": "full helm"}], ["Full/Closed Helm"]),
        ("fudge", "armor", "Plate armor", "plate"),
        ("fudge", "armor", {"name": "Plate"}, "plate"),
        ("low-armour", "hide", "Shell/carapace", "shell"),
        ("low-armour", "armour", ["jerkin"], ["Leather Jack"]),
        ("low-armour", "armour", [{"name": "breastplate"}], ["Breastplate"]),
    ],
)
def test_other_ways_to_name_a_listed_item(ruleset, key, typed, meant):
    assert read(ruleset, {key: typed}) == read(ruleset, {key: meant})


@pytest.mark.parametrize("weapon", [{"name": "battle axe", "melee": 3}, {"name": "ladle"}])
def test_an_item_with_scores_or_a_name_of_its_own_stays_custom(weapon):
    stored = read("totte", {"weapon": weapon})["weapon"]
    assert (stored["name"], stored["wound"]) == (weapon["name"], 0)


@pytest.mark.parametrize(
    ("ruleset", "sheet", "message"),
    [
        ("totte", {"weapon": "Hunting Bow"}, 'weapon: "hunting bow" belongs under missile_weapon'),
        ("totte", {"missile_weapon": "pike"}, 'missile_weapon: "pike" belongs under weapon'),
        ("tnt", {"armor": "silk"}, "armor: must be a number of hits, or one of leather"),
        ("brp", {"shield": "n/a"}, "shield: must be true, false"),
    ],
)
def test_a_refusal_says_what_is_allowed(ruleset, sheet, message):
    with pytest.raises(Rejected, match=message):
        read(ruleset, sheet)
