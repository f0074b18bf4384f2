"""One running server: its store, its rooms and its workers."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from importlib import import_module

from fraylog_events.errors import Rejected

from .compute.jobs import open_rulebooks
from .compute.lanes import Lane, open_threads
from .compute.places import Places
from .compute.tiles import MaskedTiles
from .compute.uploads import Uploads
from .compute.workers import CORES, Workers
from .encounters.lifecycle import Encounters
from .files.scratch import sweep_scratch
from .protocol.throttle import Turnstile
from .rooms.registry import Rooms
from .rooms.services import Counters, Services
from .settings.node import Settings
from .store.clients import stop_if_cancelled
from .store.errors import StoreError
from .store.parties import Parties
from .store.store import Store, open_store

logger = logging.getLogger(__name__)

SWEEP_S = 60
FAREWELL_S = 1.0


class Node:
    """What the routes and the sockets work with. Nothing that it holds knows it."""

    def __init__(self, settings: Settings, store: Store) -> None:
        limits = settings.limits
        self.settings = settings
        self.counters = Counters()
        self.store = store
        self.parties = Parties(store, settings.host_key)
        self.threads = open_threads()
        self.rooms = Rooms(Services(store, self.parties, limits, self.counters, self.threads))
        self.encounters = Encounters(store, self.parties, self.rooms, limits)
        # Work that belongs to no table shares one lane.
        self.visitors_lane = Lane(self.threads)
        # Requests and hellos start one to a turn of the loop, so that a flood of them makes no turn long.
        self.turnstile = Turnstile()
        self.workers = Workers(max(CORES, 2), niceness=10)
        # A forecast takes all the time that is left, and no tile queues behind it.
        self.forecast_workers = Workers(CORES, niceness=15)
        self.forecast_places = Places(limits.forecasts_at_once, 1 / 2, "forecasts")
        self.replay_places = Places(limits.replays_at_once, 1 / 2, "replays")
        # Someone waits for odds with a finger on the button, so they neither queue behind nor yield to the rest.
        self.odds_workers = Workers(2, niceness=0, prepare=open_rulebooks)
        # There are two queues, so that no picture waits for a map or an import.
        self.uploads, self.picture_uploads = Uploads(limits), Uploads(limits)
        self.masked_tiles = MaskedTiles(self.workers)

    async def sweep(self) -> None:
        await asyncio.to_thread(sweep_scratch)
        await self.encounters.sweep()


async def _every(seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            with suppress(StoreError):
                await chore()
        except Exception:
            logger.exception("A chore failed")
        stop_if_cancelled()
        await asyncio.sleep(seconds)


@asynccontextmanager
async def open_node(settings: Settings) -> AsyncIterator[Node]:
    """Raises StoreUnavailable if Redis cannot be reached."""
    async with (
        open_store(settings.redis_url, settings.limits) as store,
        _running(Node(settings, store)) as node,
    ):
        yield node


@asynccontextmanager
async def _running(node: Node) -> AsyncIterator[Node]:
    settings = node.settings
    if settings.warm:
        node.odds_workers.warm_up()
        # Loading numpy for the first board with walls would hold up all tables.
        import_module("fraylog_events.geometry.arrays.sight")
    relay, limits = node.store.relay, settings.limits
    endless = (
        relay.subscribe_for_ever(),
        relay.publish_for_ever(),
        _every(limits.poll_s, node.rooms.poll),
        _every(limits.poll_s, node.rooms.audit_links),
        _every(SWEEP_S, node.sweep),
    )
    chores = [asyncio.create_task(chore) for chore in endless]
    try:
        yield node
    finally:
        node.rooms.close(Rejected("unavailable", "The server is stopping."))
        with suppress(TimeoutError):
            async with asyncio.timeout(FAREWELL_S):
                await node.store.appender.close()
                await relay.flush()
        for chore in chores:
            chore.cancel()
        await asyncio.wait(chores, timeout=FAREWELL_S)
        node.threads.shutdown(wait=False, cancel_futures=True)
        pools = (node.workers, node.odds_workers, node.forecast_workers, node.uploads, node.picture_uploads)
        await asyncio.gather(*[pool.finish() for pool in pools])
