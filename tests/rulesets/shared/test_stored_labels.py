"""A fight of format 1, in which every condition was a label.

The guard is Paralysed by the GM's word and Stunned by the witch's Hex. The witch has declared a healing Potion, whose
form was left with the condition Asleep.
"""

from itertools import count
from pathlib import Path
from random import Random

import pytest

from fraylog_events.timeline import History, Sources
from tests.files.samples import export_of, open_bytes, verify_bytes
from tests.support.fights import Fray

LABELS = [("Paralysed", True), ("Stunned", True)]


@pytest.fixture
def fray():
    opened, fray = open_bytes(Path(__file__).with_name("format-1-labels.fraylog").read_bytes()), Fray()
    fray.archive, fray.history, fray.encounter = opened.archive, History(opened.archive), opened.encounter
    # The stored entries have the ids that a test's table starts with.
    fray.sources = Sources(lambda: 2 * 10**12, map(str, count()).__next__, Random(0).randbytes)
    return fray


def held(fray):
    return [(one.name, one.is_label) for each in fray.fight.combatants.values() for one in each.conditions]


def test_labels_stay_labels_as_the_fight_goes_on_and_is_corrected(fray):
    witch, guard = fray.fight.combatants
    fray.roll_initiative()
    fray.resolve(all=True)
    assert held(fray) == LABELS
    for _ in range(2):
        start = next(
            each["seq"] for each in fray.cards() if each["kind"] == "round" and not each.get("undone")
        )
        fray.do("amend", after=start, insert={"type": "harm", "combatant": guard, "amount": 1}, confirm=True)
        assert held(fray) == LABELS
    assert verify_bytes(export_of(fray.archive.records)).differs is None
    fray.do("update_combatant", combatant=witch, sheet={"hp": 91})
    fray.perform(witch, "act", name="Potion")
    fray.perform(witch, "act", name="Hex", targets=[guard])
    assert held(fray) == LABELS


def test_a_condition_that_is_newly_typed_into_an_old_act_works(fray):
    witch, _ = fray.fight.combatants
    potion, hex = fray[witch].sheet["acts"]
    fray.do("update_combatant", combatant=witch, sheet={"acts": [potion | {"condition": "Prone"}, hex]})
    fray.perform(witch, "act", name="Potion")
    assert held(fray) == [("Prone", False), *LABELS] and fray[witch].sheet["acts"][1]["effect"] == "label"
