"""Shares out a forecast's fights among processes."""

import asyncio
import secrets
from collections.abc import Callable

from fraylog_events.forecast import Forecast, Tally, chunk_size, summarise
from fraylog_events.model.state import Fight

from .jobs import play_chunk
from .workers import Workers


async def share_out(
    workers: Workers,
    ruleset: str,
    fight: Fight,
    fights: int,
    report: Callable[[float], object],
    seed: int | None = None,
) -> Forecast:
    """In small chunks, so that a cancel takes effect soon. A seed gives one result, however many workers play."""
    size, tally = chunk_size(fight), Tally()
    starts, seed = iter(range(0, fights, size)), secrets.randbits(64) if seed is None else seed

    async def play() -> None:
        nonlocal tally
        for start in starts:
            played = await workers.run(
                play_chunk, ruleset, fight, min(size, fights - start), f"{seed} {start}"
            )
            tally += played
            report(tally.fights / fights)

    lanes = [asyncio.create_task(play()) for _ in range(workers.count)]
    try:
        await asyncio.gather(*lanes)
    finally:
        for lane in lanes:
            lane.cancel()
    return summarise(fight, tally)
