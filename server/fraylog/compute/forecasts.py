"""Shares out a forecast's fights among processes."""

import asyncio
import secrets
from collections.abc import Callable
from time import monotonic

from fraylog_events.forecast import Forecast, Tally, chunk_size, summarise
from fraylog_events.model.pieces import encode_fight
from fraylog_events.model.state import Fight

from .jobs import play_chunk
from .workers import Workers

REPORT_EVERY_S = 0.1


async def share_out(
    workers: Workers,
    ruleset: str,
    fight: Fight,
    fights: int,
    report: Callable[[Forecast], object],
    seed: int | None = None,
    played: Tally | None = None,
) -> Forecast:
    """In small chunks, so that a cancel takes effect soon. A seed gives one result, however many workers play.

    `played` counts towards `fights`. `report` gets the forecast so far, and at last the whole.
    """
    size, tally, next_report = chunk_size(fight), Tally(), 0.0
    seed = secrets.randbits(64) if seed is None else seed

    def add(more: Tally) -> None:
        nonlocal tally, next_report
        tally += more
        if tally.fights == fights or monotonic() >= next_report:
            next_report = monotonic() + REPORT_EVERY_S
            report(summarise(fight, tally))

    if played:
        add(played)
    starts = iter(range(tally.fights, fights, size))
    packed = await asyncio.to_thread(encode_fight, fight)

    async def play() -> None:
        for start in starts:
            add(await workers.run(play_chunk, ruleset, packed, min(size, fights - start), f"{seed} {start}"))

    lanes = [asyncio.create_task(play()) for _ in range(workers.count)]
    try:
        await asyncio.gather(*lanes)
    finally:
        for lane in lanes:
            lane.cancel()
    return summarise(fight, tally)
