"""One running server: its Redis, its rooms and its sockets."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from fraylog_events.errors import Rejected

from .compute.jobs import open_rulebooks
from .compute.tiles import MaskedTiles
from .compute.workers import CORES, Workers
from .encounters.lifecycle import Encounters
from .files.scratch import sweep_scratch
from .protocol.throttle import Turns
from .rooms.peer_messages import Wake, encode_news
from .rooms.registry import Rooms
from .settings.node import Settings
from .sockets.pings import SHARES, Sockets
from .store.clients import stop_if_cancelled
from .store.errors import StoreError
from .store.parties import Parties
from .store.store import Store, open_store
from .web.uploads import Uploads

logger = logging.getLogger(__name__)

SWEEP_S = 60
FAREWELL_S = 1.0


@dataclass(slots=True)
class Counters:
    commands: int = 0
    rejections: int = 0
    appends: int = 0
    conflicts: int = 0
    # Sockets dropped for not reading.
    cut_off: int = 0


class Node:
    def __init__(self, settings: Settings, store: Store) -> None:
        self.id = secrets.token_hex(4)
        self.settings = settings
        self.counters = Counters()
        self.store = store
        self.parties = Parties(store, settings.host_key)
        self.rooms = Rooms(self)
        self.encounters = Encounters(store, self.parties, self.rooms, settings.limits)
        self.workers = Workers(max(CORES, 2), niceness=10)
        # A forecast takes all the time that is left, and no tile queues behind it.
        self.forecast_workers = Workers(CORES, niceness=15)
        # Someone waits for odds with a finger on the button, so they neither queue behind nor yield to the rest.
        self.odds_workers = Workers(2, niceness=0, prepare=open_rulebooks)
        # Requests and hellos start one to a turn of the loop, so that a flood of them makes no turn long.
        self.door = Turns(rest=0)
        self.parsing = Turns(rest=4)
        # Two lanes, so that no picture waits for a map or an import.
        self.uploads, self.picture_uploads = Uploads(settings.limits), Uploads(settings.limits)
        self.masked_tiles = MaskedTiles(self.workers)
        self.sockets = Sockets()
        # How many are under way.
        self.forecasts = 0
        self.wake_up = encode_news(Wake(self.id))

    async def _poll_rooms(self) -> None:
        self.rooms.poll()

    async def _sweep(self) -> None:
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
    relay, limits = node.store.relay, settings.limits
    endless = (
        relay.subscribe_for_ever(),
        relay.publish_for_ever(),
        _every(limits.poll_s, node._poll_rooms),
        _every(limits.poll_s, node.rooms.audit_links),
        _every(limits.keepalive_s / SHARES, node.sockets.ping_next_share),
        _every(SWEEP_S, node._sweep),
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
        pools = (node.workers, node.odds_workers, node.forecast_workers, node.uploads, node.picture_uploads)
        await asyncio.gather(*[pool.finish() for pool in pools])
