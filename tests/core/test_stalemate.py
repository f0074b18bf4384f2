from random import Random

import pytest

from fraylog_events.forecast import MAX_ROUNDS, play_fights
from fraylog_events.rules import Wait
from fraylog_events.rules.rulebook import open_rulebook
from tests.support.fights import Fray


@pytest.mark.parametrize("harmless", [True, False])
def test_a_forecast_stops_playing_only_fights_that_leave_no_mark(harmless, monkeypatch):
    fray, rulebook = Fray("totte"), open_rulebook("totte")
    for side in "aaaabbbb":
        fray.do("set_status", combatant=fray.add("Guard", side), status="standing")
    if harmless:
        monkeypatch.setattr(type(rulebook.ruleset), "default_feat", lambda *_: Wait())
    few, more = Random(1), Random(1)
    play_fights(rulebook, fray.fight, 3, few)
    tally = play_fights(rulebook, fray.fight, 4, more)
    assert (tally.fights, tally.wins, tally.falls, tally.lengths) == (4, {}, {}, {MAX_ROUNDS: 4})
    assert (few.getstate() == more.getstate()) == harmless
