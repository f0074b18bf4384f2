import pytest

from fraylog_events.errors import Rejected
from tests.support.fights import Fray


def worn(*armour, options=None, **sheet):
    fight = Fray("low-armour", options)
    stats = fight.stats(fight.add("Wearer", "a", armour=armour, **sheet))
    return stats["ac"], stats["encumbrance"], stats["crit_save"]


@pytest.mark.parametrize(
    ("armour", "stats"),
    [
        ([], (9, "unarmoured", 0)),
        (["Leather Jack"], (10, "unarmoured", 0)),
        (["soldier's coat"], (10, "light", 0)),
        (["Brigandine"], (10, "medium", 1)),
        (["Breastplate"], (11, "medium", 1)),
        (["Mail Shirt"], (12, "heavy", 0)),
        (["Heavy Breastplate"], (13, "heavy", 1)),
        (["Leather Jerkin", "Soldier's Coat"], (11, "light", 0)),
        (["Soldier's Coat", "Jack of Plates"], (11, "medium", 1)),
        (["Mail Shirt", "Soldier's Coat"], (13, "heavy", 0)),
        (["Breastplate", "Soldier's Coat"], (12, "medium", 1)),
        (["Breastplate", "Leather Jack", "Helmet"], (12, "medium", 2)),
        (["Mail Shirt", {"name": "gorget", "ac": 1, "crit_save": True, "stacks": True}], (13, "heavy", 1)),
    ],
)
def test_the_common_armours_and_their_stacks(armour, stats):
    assert worn(*armour) == stats


@pytest.mark.parametrize(
    ("armour", "message"),
    [
        (["Breastplate", "breastplate"], "armour: only one Breastplate"),
        (
            ["Mail Shirt", "Breastplate"],
            "armour: Mail Shirt and Breastplate cannot .* These stack: Leather Jack with",
        ),
        (["Mail Shirt", "Leather Jack"], "cannot be worn together"),
        (["Breastplate", "Leather Jack", "Soldier's Coat"], "cannot be worn together"),
        (["Brestplate"], r"armour\[0\]: on the common armour scale.*Did you mean Breastplate"),
    ],
)
def test_any_other_stack_is_refused_with_the_reason(armour, message):
    with pytest.raises(Rejected, match=message):
        worn(*armour)


def test_a_mail_shirt_with_a_leather_jack_is_an_option():
    assert worn("Mail Shirt", "Leather Jack", options={"mail_with_jack": True}) == (13, "heavy", 0)


@pytest.mark.parametrize(
    ("scale", "acs"),
    [
        ("classic", {"leather": 11, "chain": 13, "plate": 15}),
        ("layered", {"leather": 11, "chain": 11, "plate": 11, "tassets": 10}),
        (
            "dragon warriors",
            {"padded leather": 10, "hardened leather": 11, "ring mail": 12, "chain": 13, "plate": 14},
        ),
    ],
)
def test_the_other_scales(scale, acs):
    assert {name: worn(name, options={"scale": scale})[0] for name in acs} == acs


def test_only_the_layered_scale_has_layers():
    layers = ("leather", "chain", "plate")
    assert worn(*layers, options={"scale": "layered"})[:2] == (15, "light")
    assert worn(*layers, options={"scale": "layered", "stack_encumbrance": "summed"})[1] == "heavy"
    with pytest.raises(Rejected, match="choose one"):
        worn(*layers, options={"scale": "classic"})


def test_ac_starts_at_the_base_and_stops_at_the_cap():
    assert worn("Heavy Breastplate", options={"base_ac": 12})[0] == 15
    assert worn("Heavy Breastplate", options={"base_ac": 12, "ac_cap": 18})[0] == 16


def test_a_buckler_and_a_helmet_add_to_ac_only_as_options():
    assert worn(buckler=True, helmet=True) == (9, "unarmoured", 1)
    assert worn(buckler=True, helmet=True, options={"buckler": True, "helmet": "ac"}) == (11, "unarmoured", 0)


def test_hides():
    assert [worn(hide=hide)[0] for hide in ("Tough", "scaly", "shell", "stone", "living statue")] == [
        11,
        12,
        14,
        15,
        9,
    ]
