"""What the workers run for odds and forecasts. It imports nothing of the server, so that they start quickly."""

import gc
from contextlib import suppress
from functools import lru_cache
from random import Random
from time import monotonic

import msgspec

from fraylog_events.forecast import Tally, play_fights
from fraylog_events.model.state import Fight, Table
from fraylog_events.model.values import Data
from fraylog_events.odds import Odds, feat_odds
from fraylog_events.rules.rulebook import open_rulebook, ruleset_ids
from fraylog_events.views import Knowledge, Viewer

FIRST_FIGURES_S = 0.05


def open_rulebooks() -> None:
    for id in ruleset_ids():
        # One that cannot be loaded fails those who ask for it, and nobody else.
        with suppress(Exception):
            open_rulebook(id)
    gc.freeze()


def work_out_odds(table: Table, fight: Fight, viewer: Viewer, combatant: str, feat: Data) -> Odds | None:
    return feat_odds(open_rulebook(table.ruleset), Knowledge.of(viewer, table, fight), combatant, feat)


def play_briefly(ruleset: str, fight: Fight, most: int) -> Tally:
    """As many fights as there is time for before a forecast's first figures are due, and at least one."""
    tally, random, due = Tally(), Random(), monotonic() + FIRST_FIGURES_S
    while not tally.fights or (tally.fights < most and monotonic() < due):
        tally += play_fights(open_rulebook(ruleset), fight, 1, random)
    return tally


def play_chunk(ruleset: str, fight: bytes, count: int, seed: str) -> Tally:
    return play_fights(open_rulebook(ruleset), _unpack(fight), count, Random(seed))


@lru_cache(maxsize=2)
def _unpack(fight: bytes) -> Fight:
    """The core keeps typed sheets and ways round walls with the very objects, so each chunk must get the same."""
    return msgspec.msgpack.decode(fight, type=Fight)
