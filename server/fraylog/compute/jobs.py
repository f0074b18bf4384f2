"""What the workers run for odds and forecasts. It imports nothing of the server, so that they start quickly."""

import gc
from contextlib import suppress
from random import Random

from fraylog_events.forecast import Tally, play_fights
from fraylog_events.model.state import Fight, Table
from fraylog_events.model.values import Data
from fraylog_events.odds import Odds, feat_odds
from fraylog_events.rules.rulebook import open_rulebook, ruleset_ids
from fraylog_events.views import Knowledge, Viewer


def open_rulebooks() -> None:
    for id in ruleset_ids():
        # One that cannot be loaded fails those who ask for it, and nobody else.
        with suppress(Exception):
            open_rulebook(id)
    gc.freeze()


def work_out_odds(table: Table, fight: Fight, viewer: Viewer, combatant: str, feat: Data) -> Odds | None:
    return feat_odds(open_rulebook(table.ruleset), Knowledge.of(viewer, table, fight), combatant, feat)


def play_chunk(ruleset: str, fight: Fight, count: int, seed: str) -> Tally:
    return play_fights(open_rulebook(ruleset), fight, count, Random(seed))
