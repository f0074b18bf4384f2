"""Plays the forecasts for a replay's graph, which share one budget of time."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from time import monotonic

from fraylog_events.forecast import Tally, play_fights
from fraylog_events.model.state import Fight
from fraylog_events.rules.rulebook import open_rulebook

# A share of fewer fights than this would show mostly noise.
LEAST_FIGHTS = 10
MOST_FIGHTS = 200


class _HurriedRandom(Random):
    """Raises TimeoutError after the deadline, so that even one endless fight cannot overrun it."""

    deadline = 0.0

    def random(self) -> float:
        if monotonic() > self.deadline:
            raise TimeoutError
        return super().random()


def forecast_all(ruleset: str, starts: Sequence[Fight], budget_s: float) -> list[Tally]:
    """Takes the starts in turn, a few fights at a time, so that each has about as many when time is up."""
    rulebook, tallies = open_rulebook(ruleset), [Tally()] * len(starts)
    random = _HurriedRandom(0)
    random.deadline = monotonic() + budget_s
    # Sorting by the reversed bits spreads the first few over the whole fight, in case there is time for no more.
    order = sorted(range(len(starts)), key=lambda index: f"{index:08b}"[::-1])
    with suppress(TimeoutError):
        for _ in range(MOST_FIGHTS // LEAST_FIGHTS):
            for index in order:
                tallies[index] += play_fights(rulebook, starts[index], LEAST_FIGHTS, random)
    return tallies
