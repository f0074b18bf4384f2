import pytest

from fraylog_events.errors import Rejected
from tests.rulesets.brp.yard import SUCCESS, alone, damage, stats_of

MAIL = ["Chainmail Hauberk", "Hard Leather Greaves", "Hard Leather Vambraces", "Open Helm", "Low Hard Boots"]
BANDED = ["brigandine hauberk", "plate greaves", "plate vambraces", "open helm", "low hard boots"]


def armour(**sheet):
    stats = stats_of(**sheet)
    return stats["ap"], stats["armour_weight"], stats["burden"]


def ap_at(slot, **defender):
    """A broadsword's 9, less what gets through."""
    maul = {"weapon": {"name": "maul", "sides": 20}}
    return 20 - damage([SUCCESS, slot, 20], attacker=maul, defender=defender, options={"hit_locations": True})


@pytest.mark.parametrize(
    ("suit", "listed"),
    [
        ("Cloth", (1, 6, "none")),
        ("Cloth (soft leather)", (1, 7, "light")),
        ("Leather", (2, 9, "light")),
        ("Cuirbouilli", (3, 12, "moderate")),
        ("Ring-mail", (3, 14, "moderate")),
        ("Scale-mail", (4, 25, "moderate")),
        ("chainmail", (5, 30, "moderate")),
        ("Splinted", (6, 39, "heavy")),
        ("Banded", (6, 40, "moderate")),
        ("Plate-mail", (7, 45, "heavy")),
        ("FULL PLATE", (8, 60, "heavy")),
    ],
)
def test_a_listed_suit_keeps_its_listed_figures(suit, listed):
    assert armour(suit=suit) == listed


def test_suits_built_from_pieces():
    assert armour(pieces=MAIL) == (5, 30, "moderate")
    assert armour(pieces=BANDED) == (6, 40, "moderate")


def test_half_a_point_rounds_up():
    assert armour(pieces=["Heavy Clothing"]) == (1, 2.5, "none")
    assert armour(pieces=["Quilted Shirt"])[0] == 0


def test_layers_add_their_burdens():
    assert armour(pieces=["Plate Cuirass", "Quilted Shirt"])[2] == "heavy"
    stats = stats_of(pieces=["Plate Cuirass", "Chainmail Hauberk"])
    assert (stats["burden"], stats["move"], stats["dodge"]) == ("immobile", 0, 0)


def test_a_listed_suit_has_ap_by_location():
    assert [ap_at(slot, suit="Plate-mail") for slot in (6, 7, 8, 9, 12, 13, 18, 19)] == [
        6,
        8,
        8,
        9,
        9,
        5,
        5,
        6,
    ]


def test_layers_add_their_ap_and_pieces_that_only_meet_give_the_better():
    assert [ap_at(slot, pieces=MAIL) for slot in (1, 4, 5, 14, 15, 17, 20)] == [2, 2, 7, 7, 2, 0, 5]
    assert ap_at(10, pieces=["Splinted Cuirass", "Quilted Shirt"]) == 7


@pytest.mark.parametrize(
    ("siz", "weight", "cost"),
    [(5, 18, 4000), (6, 24, 4000), (11, 30, 2000), (15, 30, 2000), (16, 36, 4000), (21, 42, 4000)],
)
def test_size_scales_the_weight_and_doubles_the_cost(siz, weight, cost):
    stats = stats_of(suit="Chainmail", siz=siz)
    assert (stats["armour_weight"], stats["armour_cost"]) == (weight, cost)


def test_a_custom_piece_comes_from_its_material():
    greaves = {"material": "plate", "first_slot": 3, "last_slot": 6}
    assert stats_of(pieces=[greaves]) == stats_of(pieces=["Plate Greaves"])
    assert armour(pieces=[greaves, "Plate Greaves"])[2] == "immobile"


@pytest.mark.parametrize(("kind", "burden"), [("boots", "light"), ("cap", "light"), ("gauntlets", "heavy")])
def test_a_custom_pieces_kind_shifts_its_burden(kind, burden):
    assert armour(pieces=[{"material": "Scale", "first_slot": 1, "last_slot": 2, "kind": kind}])[2] == burden


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ({"suit": "Chainmale"}, "suit: .*Chainmail"),
        ({"pieces": ["Full Helm", "Plate Greves"]}, r"pieces\[1\]: .*Plate Greaves"),
        ({"pieces": [{"material": "Plait"}]}, r"pieces\[0\].material: .*Plate"),
        ({"pieces": [{"first_slot": 14}]}, r"pieces\[0\].last_slot: must be from 14 to 20"),
        ({"suit": "Leather", "pieces": ["Open Helm"]}, "pieces: .*not both"),
        ({"weapon": "halbred"}, "weapon: .*halberd"),
        ({"siz": 0}, "siz: .*1 to 200"),
    ],
)
def test_a_bad_sheet_is_refused_with_the_field_and_what_is_allowed(sheet, message):
    with pytest.raises(Rejected, match=message):
        stats_of(**sheet)


def test_a_custom_hauberk_only_meets_the_greaves_and_vambraces():
    hauberk = {"name": "hauberk", "material": "Lamellar", "first_slot": 5, "last_slot": 14}
    banded = stats_of(pieces=[hauberk, "Plate Greaves", "Plate Vambraces", "Open Helm", "Low Hard Boots"])
    assert (banded["burden"], banded["move"], banded["ap"]) == ("moderate", 8, 6)
    assert stats_of(pieces=[hauberk, "Plate Cuirass"])["burden"] == "immobile"


def test_burden_hampers_attack_and_parry_only_as_an_option():
    sheet = {"suit": "Chainmail", "attack": 60, "parry": 50}
    spared, hampered = stats_of(**sheet), stats_of({"burden_spares_fighting": False}, **sheet)
    assert (spared["attack"], spared["parry"], hampered["attack"], hampered["parry"]) == (60, 50, 30, 25)
    assert (spared["run"], spared["sprint"]) == (24, 40)


@pytest.mark.parametrize(
    ("skill", "face", "result"), [(20, 5, "success"), (20, 6, "failure"), (4, 4, "failure")]
)
def test_01_to_05_always_succeeds_for_a_base_chance_of_5(skill, face, result):
    fight, id = alone(suit="Full Plate")
    assert fight.perform(id, "improvise", {id: [face]}, skill=skill, kind="physical")[0].result == result
