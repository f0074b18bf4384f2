"""Records a golden log for each ruleset that has none in today's format and revision.

    python -m tests.golden.record            adds logs, and what they are expected to show
    python -m tests.golden.record --accept   also rewrites the expectations, after a change of wording

A log itself is never rewritten or removed: it stands for the fights that people have stored.
"""

import json
import sys
from pathlib import Path

from fraylog.files.exports.format import SUFFIX, Image, TileData
from fraylog_events.errors import Rejected
from fraylog_events.model.entry import FORMAT
from fraylog_events.rules.rulebook import open_rulebook
from fraylog_events.timeline import History
from fraylog_events.views import Viewer
from tests.files.samples import cut, export_of, open_bytes, plain_image
from tests.support.fights import Fray, finish

FOLDER = Path(__file__).parent
RULESETS = ("any", "brp", "d20", "fudge", "low-armour", "tnt", "totte")


def log_path(ruleset):
    revision = open_rulebook(ruleset).ruleset.revision
    return FOLDER / f"format-{FORMAT}" / f"{ruleset}-revision-{revision}{SUFFIX}"


def play(ruleset):
    """An example fight with a map, fog, secrets, chat, an undo, a branch and an amend, as an export."""
    fray = Fray(ruleset, example=open_rulebook(ruleset).ruleset.examples[0].id)
    hero, *_, foe = fray.fight.combatants
    ann = fray.join("Ann", hero)
    stored, tiles = cut(plain_image())
    fray.do("set_board", map={"image": stored.id, "width_px": 140, "height_px": 70, "cell_px": 70})
    fray.do("paint_fog", rectangles=[[0, 0, 2, 2]], cover=True)
    fray.add("Lurker", "lurkers", at=[0, 0])
    fray.do("update_combatant", combatant=foe, open=False, alias="A stranger", notes="Owes the miller money.")
    started = fray.start()

    def play_round():
        if fray.fight.turns:
            fray.play_round()
            return
        fray.do("declare_defaults", combatants=[id for id in fray.fight.combatants if not fray[id].out])
        fray.roll_initiative()
        fray.resolve(all=True)

    play_round()
    fray.do("say", ann, text="Hold the door!")
    fray.do("say", text="Something stirs in the fog.", to=ann)
    fray.do("say", ann, text="/roll 2d6+1")
    fray.do("harm", combatant=hero, amount=3)
    fray.do("undo")
    branch = fray.do("add_condition", combatant=foe, condition={"name": "dazed", "rounds": 2})
    fray.do("name_branch", branch=branch.seq, name="Dazed instead")
    play_round()
    fray.do(
        "amend", after=started.seq, insert={"type": "modify", "combatant": hero, "value": 2}, confirm=True
    )
    fray.do("paint_fog", rectangles=[[0, 0, 1, 1]], cover=False)
    return export_of(fray.archive.records, Image(stored), *map(TileData, tiles.values()), count=1)


def shown_by(path):
    """What the GM, the player and a spectator get of a log: its cards, and the views at some moments."""
    opened = open_bytes(path.read_bytes())
    history, encounter = History(opened.archive), opened.encounter
    shown = {"images": [each.id for each in opened.images], "branches": history.branches(encounter)}
    for name, seat in zip(("gm", "player", "spectator"), (*encounter.table.seats, None), strict=True):
        viewer, before, cards = Viewer.at(encounter.table, seat), encounter.seq + 1, []
        while before is not None:
            page = finish(history.log(encounter, viewer, before))
            cards[:0], before = page["cards"], page["before"]
        shown[f"{name} card count"] = len(cards)
        shown |= {f"{name} card {number}": card for number, card in enumerate(cards, 1)}
        for seq in (encounter.seq * 3 // 10, encounter.seq // 2, encounter.seq):
            try:
                shown[f"{name} view at {seq}"] = finish(history.view_at(encounter, viewer, seq))
            except Rejected as refusal:
                shown[f"{name} view at {seq}"] = refusal.code
    return json.loads(json.dumps(shown))


def write_expected(path):
    lines = [json.dumps({key: value}, separators=(",", ":"))[1:-1] for key, value in shown_by(path).items()]
    path.with_suffix(".json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    for ruleset in RULESETS:
        if not log_path(ruleset).exists():
            log_path(ruleset).parent.mkdir(exist_ok=True)
            log_path(ruleset).write_bytes(play(ruleset))
    for path in sorted(FOLDER.glob(f"*/*{SUFFIX}")):
        if "--accept" in sys.argv or not path.with_suffix(".json").exists():
            write_expected(path)
            print(f"Wrote what {path.relative_to(FOLDER)} is expected to show.")
