from collections import Counter
from itertools import product

import pytest

from fraylog_events.odds import feat_odds
from fraylog_events.rules.rulebook import open_rulebook
from fraylog_events.views import Knowledge, audience_of
from tests.rulesets.tnt.tunnel import tunnel


@pytest.mark.parametrize(("defend", "shared"), [(0, False), (9, False), (0, True), (12, True)])
def test_the_odds_of_a_planned_share_are_those_of_playing_every_throw(defend, shared):
    fight = tunnel()
    rat = fight.add("Rat", "a", mr=14)
    first, second = (fight.add(name, "b", con=1000, armor=5) for name in ("First", "Second"))
    fight.start()
    feat = {"target": first, "defend": defend, "targets": [second] * shared}
    table = fight.encounter.table
    sight = Knowledge(table, fight.fight, audience_of(fight.viewer(), table, fight.fight))
    odds = feat_odds(open_rulebook("tnt"), sight, rat, {"type": "attack", **feat})

    dealt = Counter()
    for faces in product(range(1, 7), repeat=2):
        before = fight.stats(first)["health"]
        fight.perform(rat, "attack", {rat: faces}, **feat)
        dealt[before - fight.stats(first)["health"]] += 1 / 36
    assert dict(odds.damage) == pytest.approx(dealt)
