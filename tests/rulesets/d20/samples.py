"""The sample stat blocks, and how tests read them. The creatures in stat_blocks/ are our own."""

from pathlib import Path

from tests.files.samples import roster_of

SAMPLES = {
    each.name: each.read_text("utf-8") for each in sorted(Path(__file__).with_name("stat_blocks").iterdir())
}
DRAKE, WARDEN = SAMPLES["older-web.txt"], SAMPLES["newer.txt"]
HIT = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) slashing damage"


def read(text):
    return roster_of(text, "d20")


def sheet_of(text):
    (combatant,) = read(text).combatants
    return combatant["sheet"]


def has(found, **wanted):
    assert {key: found[key] for key in wanted} == wanted
