"""The writer's shortcut for a move gives the entry that the long way does."""

import random
from contextlib import suppress

import pytest

from fraylog_events.authorise import as_stored
from fraylog_events.decide import only_places
from fraylog_events.errors import Rejected
from fraylog_events.model.commands import Move
from fraylog_events.rules.rulebook import ruleset_ids
from fraylog_events.timeline import Writer
from tests.support.fights import Fray, seeded_sources
from tests.support.random_commands import random_command


@pytest.mark.parametrize("ruleset", sorted(ruleset_ids()))
def test_the_shortcut_for_a_move_changes_nothing(ruleset):
    compared = 0
    for seed in range(4):
        rng, fray = random.Random(seed), Fray(ruleset, seed=seed)
        fray.join("Ann", fray.add("Bert", "red", at=[1, 1]))
        for _ in range(40):
            with suppress(Rejected):
                fray.send(random_command(rng, fray.view(), fray.encounter.seq))
            now = fray.encounter
            for id in now.fight.combatants:
                move, seat = Move(id, (rng.randrange(9), 2.5)), now.table.control.get(id, "gm")
                if not only_places(now.fight, move):
                    continue
                short, long = Writer(now, seeded_sources()), Writer(now, seeded_sources())
                with suppress(Rejected):
                    short.submit(move, seat, "1")
                if short.records:
                    long.act(as_stored(now.table, now.fight, seat, move), seat, "1")
                    assert (short.records, short.encounter) == (long.records, long.encounter)
                    compared += 1
    assert compared > 30
