"""Adds to a recording what the core cannot: its images, and the forecasts for its graph."""

import asyncio
from base64 import b64encode
from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar, TypeVarTuple

from fraylog.protocol.pyramid import Stored, Tile, media_type
from fraylog.settings.limits import Limits
from fraylog_events.model.state import Fight
from fraylog_events.replay.chances import chances_from
from fraylog_events.replay.recording import Recorded
from fraylog_events.replay.shapes import Chances, Recording

from ..images.cover import Cover
from ..images.masking import mask_tile
from .forecasts import forecast_all
from .tiles import plan_tiles, sources_of

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Images(Protocol):
    async def find(self, image: str) -> Stored | None: ...

    async def tiles(self, image: str, tiles: Sequence[Tile]) -> list[bytes]: ...


class Runner(Protocol):
    """It does the work that takes long: on a server, in other processes."""

    async def run(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T: ...


async def complete(recorded: Recorded, images: Images, runner: Runner, limits: Limits) -> Recording:
    """Raises Rejected."""
    forecasting = asyncio.ensure_future(_chances(recorded, runner, limits.replay_forecast_s))
    try:
        return {**await _with_images(recorded, images, runner), "chances": await forecasting}
    finally:
        forecasting.cancel()


async def _chances(recorded: Recorded, runner: Runner, budget_s: float) -> Chances | None:
    starts = [each.start for each in recorded.points if isinstance(each.start, Fight)]
    tallies = await runner.run(forecast_all, recorded.ruleset, starts, budget_s) if starts else []
    return chances_from(recorded.points, tallies)


async def _with_images(recorded: Recorded, images: Images, runner: Runner) -> Recording:
    pyramids = {}
    for image in {shown["image"] for _, board in recorded.boards if (shown := board["map"])}:
        if (stored := await images.find(image)) and stored.kind == "map":
            pyramids[image] = stored.pyramid
    maps, covers = await runner.run(plan_tiles, recorded.boards, pyramids) if pyramids else ([], [])
    addresses = [_address(await _tile(cover, images, runner)) for cover in covers]
    pictures = {}
    for image in recorded.pictures:
        # A map that is named as a picture must not get past its fog that way.
        if (stored := await images.find(image)) and stored.kind == "picture":
            pictures[image] = len(addresses)
            addresses += map(_address, await images.tiles(image, [stored.pyramid.top]))
    return {**recorded.recording, "maps": maps, "pictures": pictures, "images": addresses}


async def _tile(cover: Cover, images: Images, runner: Runner) -> bytes:
    tiles = sources_of(cover)
    sources = dict(zip(tiles, await images.tiles(cover.image, tiles), strict=True))
    return sources[cover.tile] if cover.hides_nothing else await runner.run(mask_tile, cover, sources)


def _address(image: bytes) -> str:
    return f"data:{media_type(image)};base64,{b64encode(image).decode()}"
