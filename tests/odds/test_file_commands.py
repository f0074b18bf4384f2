import json
import re
from pathlib import Path

import pytest

from fraylog.files.exports.format import End, Entries, opening, pack
from tests.support.fights import Fray
from tests.support.program import failure, output

MANUAL = (Path(__file__).parents[2] / "docs/odds.md").read_text("utf-8")


@pytest.fixture
def file(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return path

    return write


def test_stats_reads_json_and_toml_alike(file):
    as_toml = file("sheet.toml", '\ufeffskill = 2\r\nweapon = "Rapier"\r\n')
    as_json = file("sheet.json", {"skill": 2})
    assert json.loads(output("stats", "duel", as_toml, "--json")) == {"defence": 9, "stamina": 6}
    shown = output("stats", "duel", as_json, "--options", file("options.json", {"base_defence": 5}))
    assert shown.split() == ["defence", "7", "stamina", "6"]


@pytest.mark.parametrize(
    ("ruleset", "sheet", "cause"),
    [
        ("duel", {"weapon": "rapir"}, 'weapon: "rapir" is not known. Did you mean rapier?'),
        ("duel", {"skill": 7}, "skill: must be a whole number from 0 to 6."),
        ("duel", [], "named fields"),
        ("duel", '{\n"skill": 1,\n"weapon": rapier\n}', "(at line 3)"),
        ("duel", "\n", "is empty"),
        ("duell", {}, "Did you mean duel?"),
    ],
)
def test_stats_says_what_is_wrong(file, ruleset, sheet, cause):
    assert cause in failure("stats", ruleset, file("sheet.json", sheet))


def test_the_manuals_fight_is_simulated_and_a_seed_repeats_it(file):
    fight = file("fight.toml", re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1])
    words = ("simulate", fight, "--fights", 70, "--seed", 1)
    forecast = json.loads(output(*words, "--json"))
    assert forecast["fights"] == 70
    assert [each["name"] for each in forecast["falls"]] == ["Bert", "Farmer", "Farmer 2", "Farmer 3"]
    raiders, village = (each["wins"]["value"] for each in forecast["sides"])
    assert raiders + village + forecast["undecided"]["value"] == pytest.approx(1)
    assert re.search(rf"raiders +{raiders:.1%}", output(*words))


def test_numbers_typed_as_text_are_read(file):
    stats = output("stats", "low-armour", file("sheet.json", {"hp": "8", "helmet": "Yes"}), "--json")
    assert (json.loads(stats)["hp"], json.loads(stats)["crit_save"]) == (8, 1)
    foes = {"name": "Rat", "side": "a", "count": "3", "at": ["1", "2.5"], "sheet": {"skill": " +2"}}
    fight = {"ruleset": "duel", "example": "dawn", "board": {"scale": "1.5"}, "combatants": [foes]}
    assert "Rat 3" in output("simulate", file("fight.json", fight), "--fights", 2)
    assert "hp: must be a whole number" in failure("stats", "low-armour", file("sheet.json", {"hp": "1.000"}))


def test_names_stay_text_on_the_terminal(file):
    stranger = {"name": "[/red]\x1b[2J:smile:", "side": "[bold]"}
    fight = file("fight.json", {"ruleset": "duel", "example": "dawn", "combatants": [stranger]})
    shown = output("simulate", fight, "--fights", 5)
    assert "[/red][2J:smile:" in shown
    assert "Fencer" in shown


def test_an_export_is_simulated_from_its_present_moment(tmp_path):
    fray = Fray("duel", example="dawn")
    fray.start()
    fray.do("set_status", combatant=next(iter(fray.fight.combatants)), status="fled")
    records, path = fray.archive.records, tmp_path / "dawn.fraylog"
    path.write_bytes(opening() + pack(Entries(records)) + pack(End(len(records), 0)))
    forecast = json.loads(output("simulate", path, "--json"))
    assert {each["side"]: each["wins"]["value"] for each in forecast["sides"]} == {
        "challenger": 0,
        "rivals": 1,
    }


@pytest.mark.parametrize(
    ("fight", "cause"),
    [
        ({"combatants": []}, 'needs the field "ruleset"'),
        ({"ruleset": "duel"}, "two sides"),
        (
            {"ruleset": "duel", "combatants": [{"name": "Bo", "side": "a", "sheet": {"skil": 1}}]},
            "'Bo': sheet",
        ),
        ({"ruleset": "duel", "combatants": [{"name": "Bo", "side": "a", "count": 0}]}, "combatants[0].count"),
    ],
)
def test_simulate_says_what_is_wrong(file, fight, cause):
    assert cause in failure("simulate", file("fight.json", fight))
