"""One running server: its Redis, its rooms and its sockets."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from fraylog_events.errors import Rejected

from .access.parties import Parties
from .encounters import Encounters
from .images.masked import MaskedTiles
from .rooms.news import Wake, encode_news
from .rooms.registry import Rooms
from .settings import Settings
from .sockets.websocket import WebSocket
from .store.clients import Client, open_redis
from .store.store import Store
from .uploads import Uploads
from .workers import Workers

PINGS_PER_TURN = 64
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
    def __init__(self, settings: Settings, redis: Client) -> None:
        self.id = secrets.token_hex(4)
        self.settings = settings
        self.counters = Counters()
        self.store = Store(redis, self.id)
        self.parties = Parties(redis, settings.host_key)
        self.rooms = Rooms(self)
        self.encounters = Encounters(self)
        self.workers = Workers()
        # Two lanes, so that no picture waits for a map or an import.
        self.uploads, self.picture_uploads = Uploads(settings.limits), Uploads(settings.limits)
        self.masked_tiles = MaskedTiles(self.workers)
        self.sockets: set[WebSocket] = set()
        # How many are under way.
        self.forecasts = 0
        self.wake_up = encode_news(Wake(self.id))

    async def _poll_rooms(self) -> None:
        while True:
            await asyncio.sleep(self.settings.limits.poll_s)
            self.rooms.poll()

    async def _ping_sockets(self) -> None:
        while True:
            await asyncio.sleep(self.settings.limits.keepalive_s)
            for count, socket in enumerate(list(self.sockets)):
                socket.keep_alive()
                if count % PINGS_PER_TURN == 0:
                    await asyncio.sleep(0)


@asynccontextmanager
async def open_node(settings: Settings) -> AsyncIterator[Node]:
    """Raises one of `AWAY` if Redis cannot be reached."""
    redis = await open_redis(settings.redis_url)
    node = Node(settings, redis)
    relay = node.store.relay
    endless = (relay.subscribe_for_ever(), relay.publish_for_ever(), node._poll_rooms(), node._ping_sockets())
    chores = [asyncio.create_task(chore) for chore in endless]
    try:
        yield node
    finally:
        node.rooms.close(Rejected("unavailable", "The server is stopping."))
        node.workers.close()
        with suppress(TimeoutError):
            async with asyncio.timeout(FAREWELL_S):
                await node.store.appender.close()
                await relay.flush()
        for chore in chores:
            chore.cancel()
        await asyncio.wait(chores, timeout=FAREWELL_S)
        await redis.aclose()
