import json

from msgspec.structs import replace

from fraylog_events.model.entry import decode_entry, encode_entry
from tests.files.samples import export_of, plain_image, universal_vtt
from tests.support.fights import Fray
from tests.support.program import failure, output


def written(folder, data):
    (folder / "file").write_bytes(data)
    return folder / "file"


def short_fight():
    fray = Fray()
    bert = fray.add("Bert\x1b[2J", "raiders")
    fray.add("Lurker", "farmers", hidden=True)
    fray.start()
    fray.do("add_condition", combatant=bert, condition={"name": "mistaken"})
    fray.do("undo")
    fray.do("say", text="Hold the door!")
    fray.do("harm", combatant=bert, amount=2)
    return fray.archive.records


def test_map_gives_the_grid(tmp_path):
    found = json.loads(
        output("map", written(tmp_path, universal_vtt(plain_image((640, 384)), 10, 6)), "--json")
    )
    assert (found["columns"], found["rows"], found["cell_px"]) == (10, 6, 64)
    assert "not a map" in failure("map", written(tmp_path, b"words"))


def test_roster_gives_names_sides_and_sheets(tmp_path):
    file = written(tmp_path, b"name;side;strength\n[bold]Bert;raiders;5\n")
    (bert,) = json.loads(output("roster", "totte", file, "--json"))
    assert (list(bert), bert["sheet"]["strength"]) == (["name", "side", "sheet"], 5)
    assert output("roster", "totte", file).split()[-4:] == ["[bold]Bert", "raiders", "strength", "5"]
    assert 'Row 2, column "strength"' in failure(
        "roster", "totte", written(tmp_path, b'name,strength\nA,"x\ny"\nB,1')
    )


def test_replay_prints_the_line_that_was_played(tmp_path):
    file = written(tmp_path, export_of(short_fight()))
    printed = output("replay", file)
    assert [word in printed for word in ("Round 1", "GM: Hold the door!", "Lurker")] == [True] * 3
    assert [word in printed for word in ("mistaken", "\x1b")] == [False] * 2
    public = output("replay", file, "--public", "--json")
    assert (json.loads(public)["view"]["round"], "Lurker" in public) == (1, False)


def test_verify_passes_fails_and_tells_of_older_rules(tmp_path):
    *entries, last = short_fight()
    assert json.loads(output("verify", written(tmp_path, export_of([*entries, last])), "--json"))["ok"]
    harm = decode_entry(last)
    other = replace(harm, command=replace(harm.command, amount=1))
    assert "Entry 8 (round 1" in failure(
        "verify", written(tmp_path, export_of([*entries, encode_entry(other)]))
    )
    older = encode_entry(replace(other, revision=0))
    assert "under older rules" in output("verify", written(tmp_path, export_of([*entries, older])))
    assert "cut off" in failure("verify", written(tmp_path, export_of(entries)[:200]))
