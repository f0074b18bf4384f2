"""Rosters as GMs keep them: in workbooks, with columns of other games, sections, dice and positions."""

import io
import json
import zipfile

import openpyxl
import pytest

from fraylog_events.errors import Rejected
from fraylog_events.rules import StatBlocks
from fraylog_events.rules.rulebook import open_rulebook, ruleset_ids
from tests.files.samples import roster_of
from tests.support.fights import Fray


def names(text, ruleset="low-armour", fight=None):
    return [each["name"] for each in roster_of(text, ruleset, fight).combatants]


def xlsx(**sheets):
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook.save(file)
    return file.getvalue()


def ods(rows):
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f'<a><table:table table:name="Foes">{body}</table:table></a>')
    return file.getvalue()


@pytest.mark.parametrize("ruleset", ruleset_ids())
@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        ("Creature,HP,Str,Dex,Sanity\nMire toad,4,7,13,9", "Sanity"),
        ("name,armour,XP\nMire toad,3 (warts and slime),25", "XP"),
        ("name,size,habitat\nMire toad,Tiny,bog", "habitat"),
        ("name;notes;;\nMire toad;croaks;leaps;", "column 3"),
        ("name,monster\nMire toad,toad", "monster"),
        ('{"next": null, "results": [{"name": "Mire toad", "loot": [{"desc": "A pearl."}]}]}', "loot"),
    ],
)
def test_a_table_from_another_game_is_read_and_what_is_skipped_is_named(ruleset, text, skipped):
    roster = roster_of(text, ruleset)
    assert [each["name"] for each in roster.combatants] == ["Mire toad"]
    assert skipped in roster.skipped


def test_cells_are_read_as_bestiaries_write_them():
    text = 'Monster,False name,Size,Hit Points\n"Lefty" Lou,"A ""friend""" ,Large,45 (6d10+12)'
    (lou,) = roster_of(text, "low-armour").combatants
    assert (lou["name"], lou["alias"], lou["size"], lou["sheet"]["hp"]) == (
        '"Lefty" Lou',
        'A "friend"',
        2,
        45,
    )
    assert roster_of('name,hp\nKraken,"1,200"', "low-armour").combatants[0]["sheet"]["hp"] == 1200
    assert roster_of("name,Strength\nOgre,19", "brp").combatants[0]["sheet"]["str"] == 19


def test_a_column_is_skipped_if_the_rules_read_none_of_it_or_little_of_much():
    few = roster_of("name,strength,strenght\nOgre,19,1\nOrc,16,1", "fudge")
    assert few.skipped == ["strenght", "strength"]
    assert ("Did you mean strength" in few.warnings[0], "Row 2" in few.warnings[1]) == (True, True)
    many = roster_of("name,strength\nRat,2\n" + "Ogre,19\n" * 12, "fudge")
    assert (many.skipped, many.combatants[0]["sheet"]["strength"]) == (["strength"], "Fair")


@pytest.mark.parametrize(
    "text", ["name,hidden\nA,behind the door", "name,hiden\nA,yes", f"name,alias\nA,{'x' * 99}"]
)
def test_a_column_that_keeps_a_secret_is_never_skipped(text):
    with pytest.raises(Rejected, match="Row"):
        roster_of(text)


def test_all_problems_are_listed_at_once():
    rows = [
        "name,hp,morale,hidden",
        "Good,1,1,no",
        *(f"Bad {n},0,99,maybe" for n in range(4)),
        "A,1,1,no,more",
    ]
    with pytest.raises(Rejected) as refusal:
        roster_of("\n".join(rows), "low-armour")
    places = {line.partition(":")[0] for line in refusal.value.message.splitlines()}
    cells = {f'Row {row}, column "{each}"' for row in range(3, 7) for each in ("hp", "morale", "hidden")}
    assert places == cells | {"Row 7, column 5"}


@pytest.mark.parametrize(
    ("text", "expected", "left_out"),
    [
        ("name,count,hp\nRoom 1,,\nRat,1,2\nThe well,,\nBat,,1\nTotal,2,3", ["Rat", "Bat"], 3),
        ("name,side,hp\nUpstairs,,\nRat,vermin,2\nSubtotal:,,2\n\nFrom page 12", ["Rat"], 3),
        ("room,name,hp\nCellar,,\n,Rat,2\nTotal,,2", ["Rat"], 2),
        ("name,hp\nWave 2,\nWolf,\nRat,2", ["Wolf", "Rat"], 1),
        ("name,notes,hidden\nWolf,,\nRat,bites,yes", ["Wolf", "Rat"], 0),
        ("name,side,hp\nTotal,robots,2\nTotal Eclipse,robots,2", ["Total", "Total Eclipse"], 0),
    ],
)
def test_titles_and_totals_are_named_and_are_no_combatants(text, expected, left_out):
    assert names(text) == expected
    assert "".join(roster_of(text, "low-armour").warnings).count('("') == left_out


def test_dice_are_rolled_for_each_copy_and_stay_within_the_rules():
    found = roster_of("name,count,hp\nOrc,200,2d8\nRat,200,1d2-1", "low-armour").combatants
    orcs, rats = ({each["stats"]["hp"] for each in some} for some in (found[:200], found[200:]))
    assert (len(orcs) > 5, orcs <= {*range(2, 17)}, rats) == (True, True, {1})


def test_namesakes_are_numbered_on_and_the_numbers_tell_of_nobody_hidden():
    assert names("name,count\nImp,2\nimp,2\nImp 3,1") == ["Imp", "Imp 2", "imp 4", "imp 5", "Imp 3"]
    fray = Fray("low-armour")
    fray.add("Imp", "foes")
    fray.add("Imp 2", "foes", hidden=True)
    assert names("name,count,hidden\nImp,1,yes\nImp,2,no", fight=fray.fight) == ["Imp 4", "Imp 2", "Imp 3"]
    masked = roster_of("name,count,alias\nImp,2,Child\nImp,1,", "low-armour").combatants
    assert [each.get("alias", each["name"]) for each in masked] == ["Child", "Child 2", "Imp"]


def test_copies_stand_side_by_side():
    found = roster_of("name,count,x,y,token size\nOgre,3,4,4,2\nRat,1,6,4,").combatants
    assert [each["at"] for each in found] == [[4, 4], [2, 4], [4, 6], [6, 4]]


@pytest.mark.parametrize("fog", [[0, 0, 24, 16], [22, 15, 2, 1], [0, 0, 1, 1]])
def test_positions_from_a_larger_map_land_on_the_board_and_out_of_sight(fog):
    fray = Fray()
    fray.do("paint_fog", rectangles=[fog], cover=True)
    text = f"name,count,x,y\nBat,3,60,90\nRat,1,61,90\nImp,1,,\nElf,4,{fog[0]},{fog[1]}"
    for each in roster_of(text, fight=fray.fight).combatants:
        fray.do("add_combatant", **{"at": [9, 9]} | {key: each[key] for key in each if key != "stats"})
    places = {each.at for each in fray.fight.combatants.values()}
    assert len(places) == 9
    assert all(0 <= x < 24 and 0 <= y < 16 for x, y in places)
    assert fray.view(None)["combatants"] == {}


def test_a_workbook_reads_like_its_csv():
    rows = [
        ["Foes"],
        ["Name", "Count", "Attack %", "Load", "Hidden"],
        ["Søren", 2, 0.45, 1.125, "yes"],
        [7, 1, 1, 0, 0],
    ]
    expected = roster_of("name,count,attack,load,hidden\nSøren,2,45,1.1250,yes\n7,1,100,0,no", "brp")
    assert roster_of(ods(rows), "brp") == roster_of(xlsx(Read_me=[["Hello"]], Foes=rows), "brp") == expected
    assert '"Shops"' in roster_of(xlsx(Shops=[["name"], ["Inn"]], Foes=rows), "brp").warnings[0]


def test_a_workbooks_faults_are_named_by_the_rows_that_it_shows():
    with pytest.raises(Rejected, match=r'Row 5, column "hp": "#REF!" is a formula'):
        roster_of(
            xlsx(Foes=[[], [None, "name", "hp"], [None, "A", 1], [], [None, "B", "#REF!"]]), "low-armour"
        )


def test_a_workbook_with_a_cell_in_the_far_corner_is_refused_with_the_cause():
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    workbook.active["A1"], workbook.active["XFD1048576"] = "name", "stray"
    workbook.save(file)
    with pytest.raises(Rejected, match="far from all the rest"):
        roster_of(file.getvalue())


def test_a_ruleset_can_read_stat_blocks_of_its_own(monkeypatch):
    def read_stat_blocks(_, text):
        name, _, hp = text.partition(" has ")
        return StatBlocks(({"name": name, "sheet": {"hp": int(hp)}},), ("No spells.",)) if hp else None

    monkeypatch.setattr(type(open_rulebook("low-armour").ruleset), "read_stat_blocks", read_stat_blocks)
    roster = roster_of("Ogre has 59", "low-armour")
    assert (roster.combatants[0]["stats"]["hp"], roster.warnings) == (59, ["No spells."])
    assert names(json.dumps([{"name": "Imp"}])) == ["Imp"]
