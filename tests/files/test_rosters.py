import csv
import io
import json
import random
import re
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fraylog.files.rosters.guard import guard, unguard
from fraylog.files.rosters.writing import roster_entries, write_csv, write_json, write_template
from fraylog_events.errors import Rejected
from fraylog_events.rules.rulebook import open_rulebook, ruleset_ids
from tests.files.samples import roster_of
from tests.rulesets.random_data import RandomData
from tests.support.fights import Fray

CLEAN = (
    "name,side,strength,weapon,armor,hidden\n"
    "Éowyn\u2019s Søren,raiders,5,battle axe,{armor},yes\n"
    "Hans,farmers,2,,,no\n"
)
AWKWARD = [
    "=1+1",
    "+cmd",
    "-2+3",
    "@SUM(A1)",
    "'=quoted",
    "a;=b",
    'Bob "the" Bold',
    "ゴブリン",
    "-",
    "none",
    "-5",
    "a\n=b",
]


def read(data, ruleset="totte"):
    return roster_of(data, ruleset).combatants


def without_stats(combatants):
    return [{key: value for key, value in each.items() if key != "stats"} for each in combatants]


@pytest.fixture
def clean():
    return CLEAN.format(armor="hauberk")


def test_a_clean_roster_gives_whole_sheets_and_their_stats(clean):
    first, second = read(clean)
    assert (first["name"], first["side"], first["hidden"]) == ("Éowyn\u2019s Søren", "raiders", True)
    assert (first["sheet"]["strength"], first["sheet"]["weapon"]) == (5, "battle axe")
    assert (second["sheet"]["dexterity"], second["sheet"]["weapon"]) == (3, "unarmed")
    assert first["stats"]["protection"] > second["stats"]["protection"]


SAVED_AS = {
    "semicolons": lambda text: text.replace(",", ";"),
    "Excel's hint": lambda text: "sep=;\n" + text.replace(",", ";"),
    "pasted": lambda text: text.replace(",", "\t").rstrip(),
    "a Markdown table": lambda text: re.sub(r"(?m)^(?=.)|(?<=.)$|,", " | ", text).replace(
        "\n", "\n|---|\n", 1
    ),
    "a BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace(",", "\t").encode("utf-16"),
    "Windows": lambda text: text.replace("\n", "\r\n"),
    "old Mac lines": lambda text: text.replace("\n", "\r"),
    "letter case": lambda text: text.replace("name,side,strength", "NAME,Side,Strength").replace(
        "axe", "AXE"
    ),
    "British": lambda text: text.replace("armor", "Armour"),
    "blank rows": lambda text: text.replace("\n", "\n\n,,,,,\n"),
    "a title": lambda text: 'The "barn\nname,Barn door\n,,,\n' + text,
    "empty columns": lambda text: re.sub(r"(?m)^(.+)$", r",\1,,", text),
    "spaces": lambda text: text.replace(",", " ,\u00a0"),
    "all quoted": lambda text: re.sub(r"[^,\n]+", r'"\g<0>"', text),
    "formatted numbers": lambda text: text.replace(",5,", ',"5,00",').replace(",2,", ",+2.0,"),
    "other booleans": lambda text: text.replace("yes", "TRUE").replace(",no", ",0"),
    "dashes": lambda text: text.replace(",,,", ",-,n/a,"),
    "decomposed accents": lambda text: text.replace("É", "E\u0301"),
    "a repeated header": lambda text: text.replace("Hans", text.partition("\n")[0] + "\nHans"),
    "short and wrapped headings": lambda text: text.replace("strength", "Str").replace(
        "armor", '"Armor\n(worn)"'
    ),
    "from a chat": lambda text: f"```csv\n{text}```\n",
    "full-width": lambda text: text.replace(",5,", ",\uff15,").replace("axe", "\uff41xe"),
    "a skipped column": lambda text: text.replace("hidden", "hidden,# page").replace("yes", "yes,12"),
}


@pytest.mark.parametrize("change", SAVED_AS.values(), ids=SAVED_AS)
def test_a_file_as_spreadsheets_save_it_reads_like_a_clean_one(clean, change):
    assert read(change(clean)) == read(clean)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Łucja", "cp1250"),
        ("Ян", "cp1251"),
        ("Søren", "cp1252"),
        ("Søren", "mac_roman"),
        ("ゴブリン", "cp932"),
    ],
)
def test_a_code_page_is_named_as_the_cause_and_never_guessed(name, encoding):
    text = f"name,side\r\nBert,raiders\r\n{name},raiders\r\n"
    with pytest.raises(Rejected, match=r'Line 3 .* encoding .* "CSV UTF-8"'):
        read(text.encode(encoding))
    assert read(text.encode("utf-8-sig"))[1]["name"] == name
    assert read(text.replace(name, "Hans").encode(encoding))[1]["name"] == "Hans"


def test_json_can_be_nested_flat_or_a_preview(clean):
    expected = read(clean)
    flat = [
        {"Name": each["name"], "side": each["side"], "hidden": each.get("hidden"), **each["sheet"]}
        for each in expected
    ]
    assert read(json.dumps(flat)) == read(json.dumps({"combatants": expected})) == expected
    assert read(json.dumps(expected[0]).encode("utf-16")) == expected[:1]


def test_lists_and_custom_items_are_written_in_a_cell():
    (bert,) = read(
        "name\tweapon\tarmor\tacts\n"
        'Bert\tMaul (melee=1, Wound=5)\t"hauberk, Open Helm"\tPotion (effect=heal, amount=2d6+1); Shout\n'
    )
    sheet = bert["sheet"]
    assert (sheet["weapon"]["name"], sheet["weapon"]["melee"], sheet["weapon"]["wound"]) == ("Maul", 1, 5)
    assert len(sheet["armor"]) == 2
    assert [(act["name"], act["amount"]) for act in sheet["acts"]] == [("Potion", "2d6+1"), ("Shout", "1")]


def test_a_count_makes_numbered_copies():
    found = read("name,team,qty\nGoblin,Raiders,3\nOrc,Raiders,\nTroll,raiders,0")
    assert [(each["name"], each["side"]) for each in found] == [
        (name, "Raiders") for name in ("Goblin", "Goblin 2", "Goblin 3", "Orc")
    ]


def test_a_column_that_means_nothing_to_the_ruleset_is_skipped_and_named():
    roster = roster_of("name,XP,Treasure,# armor class\nBert,50,a ring,14")
    assert roster == (read("name\nBert"), ["XP", "Treasure", "# armor class"], [], [[]])


def test_the_sheets_size_and_the_tokens_are_told_apart():
    (troll,) = read("name,size,token size,x,y\nTroll,3,2,4,5.5")
    assert (troll["sheet"]["size"], troll["size"], troll["at"]) == (3, 2, [4, 5.5])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Title\n\nName,Strength\nBert,5\n\nHans,lots", 'Row 6, column "Strength": "lots" is not a number'),
        ('name,notes,strength\nA,"two\nlines",1\nB,,99', 'Row 3, column "strength": .* from 0 to 50'),
        ("name,Weapon\nBert,batle axe", 'Row 2, column "Weapon": .*Did you mean battle axe'),
        ("name,armor\nBert,hauberk; tinfoil", 'Row 2, column "armor": .*tinfoil'),
        ("name,weapon\nBert,Maul (wund=3)", 'Row 2, column "weapon": .*"wund"'),
        ("name,weapon\nBert,Maul (wound=9999)", 'Row 2, column "weapon": wound: must be'),
        ("name,hiden\nBert,yes", 'Row 1, column "hiden": .*Did you mean hidden'),
        ("name,armor,Armour\nBert,,", 'Row 1, column "Armour": there are two'),
        ("name,side\nBert,", 'Row 2, column "side"'),
        ("name,side\n,raiders", 'Row 2, column "name"'),
        ("name,hidden\nBert,maybe", 'Row 2, column "hidden": "maybe" is not yes or no'),
        ("name,x\nBert,3", 'Row 2, column "x": x and y'),
        ("name,strength\nBert,2.5", "whole number"),
        ("name,strength\nBert,1 2", "not a number"),
        ("name,crew\nBert,1.000", "could mean 1000 or 1"),
        ("name,strength\nBert,#REF!", "formula"),
        ("name,strength\nA,x\nB,1\nC,y", "Row 2.*Row 4"),
        ("name,side\nBert,the Bold,raiders", 'Row 2, column 3: "raiders" has no heading'),
        ('name,notes\nBert,"open\nHans,shut', "Row 2: .*quotation mark"),
        ("Bert,raiders,5", 'No row has the heading "name"'),
        (" \n", "is empty"),
        ("name" + "," * 400 + "side\nBert", "at most 300 columns"),
        ("name,side\n", "no combatants"),
        ("name,count\nRat,400\nBat,400", "at most 500"),
        ("PK\x03\x04...", "workbook"),
        ('[\n{"name": "Bert"},\n]', "not valid JSON.*line 3"),
        (
            '[{"name": "A", "strength": 1}, {"name": "B", "sheet": {"strength": 99}}]',
            'Combatant 2, field "strength"',
        ),
    ],
)
def test_a_fault_is_named_with_its_place_and_cause(text, message):
    try:
        said = " ".join(roster_of(text).warnings)
    except Rejected as refusal:
        said = refusal.message
    assert re.search(message, said, re.DOTALL)


@pytest.mark.parametrize("ruleset", ruleset_ids())
def test_export_then_import_is_equal(ruleset):
    rulebook, rng, fray = open_rulebook(ruleset), random.Random(1), Fray(ruleset)
    data = RandomData(rulebook.schemas(), rng)
    for sheet in [each.sheet for each in rulebook.ruleset.presets] + [data.sheet() for _ in range(200)]:
        # Not every random sheet is a legal one.
        with suppress(Rejected):
            fray.do(
                "add_combatant",
                name=rng.choice(AWKWARD),
                side=rng.choice(AWKWARD),
                sheet=json.loads(
                    re.sub("Zyzzyva", lambda _: json.dumps(rng.choice(AWKWARD))[1:-1], json.dumps(sheet))
                ),
                notes=rng.choice(["", " two\r\nlines\n", *AWKWARD]),
                hidden=rng.random() < 0.5,
                size=rng.choice([1, 1.125, 2]),
                at=rng.choice([None, [3, 4.125]]),
            )
    combatants = roster_entries(fray.encounter.table, fray.fight)
    assert len(combatants) > 20
    table = write_csv(combatants, ruleset)
    assert without_stats(read(table, ruleset)) == combatants
    assert without_stats(read(write_json(combatants), ruleset)) == combatants
    for delimiter in ",;":
        rows = csv.reader(io.StringIO(table.decode("utf-8-sig"), newline=""), delimiter=delimiter)
        assert not [cell for row in rows for cell in row if re.match(r"\s*([=+@]|-(?![\d.]+$))", cell)]


@pytest.mark.parametrize("ruleset", ruleset_ids())
def test_the_template_can_be_imported_as_it_is(ruleset):
    template = write_template(ruleset)
    assert len(read(template, ruleset)) == template.count(b"\r\n") - 1 > 0


def test_words_stand_for_the_numbers_that_the_schema_gives_them():
    table = write_template("fudge")
    assert re.search(rb",(Fair|Good|Great),", table)
    assert read(table.replace(b",Fair,", b",FAIR,"), "fudge") == read(
        table.replace(b",Fair,", b",0,"), "fudge"
    )


@settings(derandomize=True, max_examples=300, database=None, deadline=None)
@given(st.text("'=-+@;\t\r\n \"a1e\u0301\u200b", max_size=8))
def test_any_text_comes_back_from_its_guarded_cell(text):
    assert unguard(guard(text)) == text
    assert not re.match(r"\s*[=+@]", guard(text))


def test_the_manuals_monster_is_one_row():
    manual = (Path(__file__).parents[2] / "docs/monsters-and-spells.md").read_text("utf-8")
    written, row = (manual.split(f"```{kind}\n")[1].split("```")[0] for kind in ("toml", "csv"))
    (drake,) = read(row, "low-armour")
    rulebook = open_rulebook("low-armour")
    assert drake["sheet"] == rulebook.read_sheet(tomllib.loads(written), rulebook.read_options({}))
