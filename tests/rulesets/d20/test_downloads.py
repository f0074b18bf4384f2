"""Monsters as JSON downloads and spreadsheets."""

import json

import pytest

from fraylog_events.errors import Rejected
from tests.rulesets.d20.samples import HIT, SAMPLES, WARDEN, has, read, sheet_of


@pytest.mark.parametrize("file", ["open5e.json", "open5e-v2.json", "5e-database.json", "spreadsheet.csv"])
def test_downloads_and_spreadsheets(file):
    roster = read(SAMPLES[file])
    (hound,) = roster.combatants
    sheet = hound["sheet"]
    has(sheet, ac=13, hp=16, hit_dice="3d6+6", speed=40, dex=15, challenge="1/2", features=["pack tactics"])
    has(sheet, vulnerabilities=["fire"], condition_immunities=["Prone"], multiattack=["Bite", "Bite"])
    assert (sheet["saves"]["dex"], sheet["skills"]["perception"]) == (4, 3)
    (bite,), (spray,) = sheet["attacks"], sheet["acts"]
    has(bite, bonus=4, damage="1d6+2", damage_type="piercing")
    has(bite["rider"], save="Str", difficulty=11, condition="Prone")
    has(spray, area="cone", size=15, save="Dex", difficulty=12, amount="2d6", on_save="half", recharge="5-6")
    assert "Perception 13" in hound["notes"].title()
    assert (roster.warnings, roster.skipped, roster.by_hand) == ([], [], [[]])


def test_spells_that_a_download_lists_apart_from_their_action():
    spells = [
        {"name": "Fireball", "level": 4, "usage": {"type": "per day", "times": 2}},
        {"name": "Bog Lantern", "level": 1, "usage": {"type": "at will"}},
    ]
    action = {
        "name": "Spellcasting",
        "desc": "The hound casts one of the following spells (spell save DC 12):",
        "spellcasting": {"spells": spells},
    }
    sheet = sheet_of(json.dumps(json.loads(SAMPLES["5e-database.json"])[0] | {"actions": [action]}))
    has(sheet["acts"][0], name="Fireball", level=4, amount="8d6+1d6", uses=2)
    assert sheet["spell_dc"] == 12 and "Bog Lantern (at will)" in sheet["traits"][0]["text"]


def test_open5es_own_data_files():
    (hound,) = json.loads(SAMPLES["open5e.json"])["results"]
    fields = dict(
        (f"{key}_json", json.dumps(value)) if isinstance(value, list | dict) else (key, value)
        for key, value in hound.items()
    )
    assert read(json.dumps([{"model": "api.monster", "pk": "a", "fields": fields}])) == read(
        SAMPLES["open5e.json"]
    )
    with pytest.raises(Rejected, match="lacks the creatures' actions"):
        read(json.dumps([{"model": "api_v2.creature", "pk": "a", "fields": {"hit_points": 7}}]))


def test_a_download_of_spells_is_no_roster():
    spells = [{"name": "Bog Lantern", "school": "Illusion", "casting_time": "1 action"}]
    for download in (spells, spells[0], {"results": spells}):
        with pytest.raises(Rejected, match="holds spells"):
            read(json.dumps(download))


def test_a_download_keeps_the_fields_of_a_roster_and_names_those_that_it_leaves_out():
    hound = json.loads(SAMPLES["5e-database.json"])[0]
    roster = read(json.dumps(hound | {"hidden": True, "count": 2, "notes": "Mine", "treasure": "a bone"}))
    assert [each["hidden"] for each in roster.combatants] == [True, True]
    assert roster.combatants[0]["notes"].startswith("Mine\nSmall beast")
    assert roster.skipped == ["treasure"]


def test_json_of_another_shape_has_its_actions_read_too():
    sheet = sheet_of(json.dumps({"name": "Cat", "hp": 3, "actions": [{"name": "Claw", "desc": HIT}]}))
    assert (sheet["hp"], sheet["attacks"][0]["damage"], sheet["traits"]) == (3, "1d6+2", [])


def test_a_roster_whose_notes_hold_a_stat_block_is_still_a_roster():
    (combatant,) = read(f'name,hp,notes\nBert,5,"{WARDEN}"').combatants
    assert (combatant["name"], combatant["sheet"]["hp"]) == ("Bert", 5)


def test_a_spreadsheet_keeps_its_own_notes_and_takes_a_date_for_the_challenge_that_it_was():
    roster = read("name,notes,languages,CR,hp\nBert,Owes money,Common,4-Jan,2d1")
    (bert,) = roster.combatants
    assert (bert["notes"], bert["sheet"]["hp"]) == ("Owes money\nLanguages: Common", 2)
    assert bert["sheet"]["challenge"] == "1/4" and "4-Jan" in roster.warnings[0]
