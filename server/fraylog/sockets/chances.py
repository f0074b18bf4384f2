"""Odds and forecasts, which run in other processes."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from fraylog_events.errors import Rejected
from fraylog_events.forecast import MAX_FIGHTS, Forecast
from fraylog_events.model.state import Fight
from fraylog_events.odds import Odds
from fraylog_events.timeline.encounter import Encounter
from fraylog_events.views import Viewer

from ..compute.forecasts import share_out
from ..compute.jobs import work_out_odds
from ..protocol.queries import GetOdds
from ..rooms.room import Room

if TYPE_CHECKING:
    from ..node import Node


async def odds(room: Room, now: Encounter, viewer: Viewer, query: GetOdds) -> Odds | None:
    """One at a time for each room, so that no table can keep all the workers from the others."""
    async with room.working_out_odds:
        job = asyncio.gather(
            room.node.odds_workers.run(
                work_out_odds, now.table, now.fight, viewer, query.combatant, query.feat
            ),
            return_exceptions=True,
        )
        try:
            (result,) = await asyncio.shield(job)
        finally:
            # A cancel does not stop the worker.
            await asyncio.wait([job])
    if isinstance(result, BaseException):
        raise result
    return result


async def forecast(
    node: "Node", ruleset: str, fight: Fight, fights: int, report: Callable[[float], None]
) -> Forecast:
    if fights > MAX_FIGHTS:
        raise Rejected("too_large", f"A forecast plays at most {MAX_FIGHTS:,} fights.")
    if node.forecasts >= node.settings.limits.forecasts_at_once:
        raise Rejected("rate_limited", "The server is busy with other forecasts. Try again shortly.")
    node.forecasts += 1
    try:
        return await share_out(node.forecast_workers, ruleset, fight, fights, report)
    finally:
        node.forecasts -= 1
