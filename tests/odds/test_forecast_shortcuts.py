"""A forecast leaves work out, and must come to what the usual draft does."""

from random import Random

import pytest

from fraylog_events.draft import Draft, Mint
from fraylog_events.forecast import play_fights, playing
from fraylog_events.rules.rulebook import open_rulebook, ruleset_ids
from tests.support.fights import Fray


def presets_in_ranks(id):
    fray = Fray(id)
    for side, x in (("west", 6), ("east", 11)):
        for y, preset in enumerate(open_rulebook(id).ruleset.presets[:4]):
            fray.do("add_combatant", name=f"{side} {y}", side=side, at=[x, y], sheet=preset.sheet)
    return fray.fight


def usual_draft(opening, dice):
    return Draft(opening.fight, opening.rulebook, dice, Mint(b"", ""))


def played(id, fight):
    """The next random number tells whether the very same dice were thrown."""
    random = Random(1)
    return play_fights(open_rulebook(id), fight, 2 if id == "totte" else 12, random), random.random()


@pytest.mark.parametrize("id", ruleset_ids())
def test_shortcuts_change_no_result(id, monkeypatch):
    fight = presets_in_ranks(id)
    with_shortcuts = played(id, fight)
    monkeypatch.setattr(playing, "Rehearsal", usual_draft)
    assert played(id, fight) == with_shortcuts
