"""Pub/sub between the nodes that have an encounter in memory. Any message may be lost."""

import asyncio
import logging
import secrets
from contextlib import suppress
from itertools import islice
from typing import Any, Protocol

from . import keys
from .clients import Client, stop_if_cancelled
from .errors import StoreError, translating_errors

logger = logging.getLogger(__name__)

RETRY_S = 0.2
# A Cluster client polls its shards in turn, so a long wait on one would delay the others.
CLUSTER_POLL_S = 0.01
PUBLISHES_AT_ONCE = 16
MAX_UNSENT = 1000


class Listener(Protocol):
    def subscribed(self) -> None:
        """Also after each reconnection, before which messages were missed."""

    def interrupted(self) -> None:
        """The connection has broken, which is often the first sign that Redis is away."""

    def hear(self, message: bytes) -> None: ...


class Relay:
    def __init__(self, redis: Client) -> None:
        self._redis = redis
        # A connection cannot be read before its first subscription.
        self._own_channel = keys.node_channel(secrets.token_hex(4))
        self._listeners: dict[bytes, Listener] = {}
        self._changed: set[bytes] = set()
        self._has_changes = asyncio.Event()
        self._unsent: dict[str, list[bytes]] = {}
        self._has_unsent = asyncio.Event()

    def listen(self, encounter_id: str, listener: Listener) -> None:
        self._listeners[keys.news(encounter_id).encode()] = listener
        self._change(encounter_id)

    def forget(self, encounter_id: str) -> None:
        self._listeners.pop(keys.news(encounter_id).encode(), None)
        self._change(encounter_id)

    def publish(self, encounter_id: str, message: bytes) -> None:
        unsent = self._unsent.setdefault(keys.news(encounter_id), [])
        if len(unsent) < MAX_UNSENT:
            unsent.append(message)
            self._has_unsent.set()

    async def flush(self) -> None:
        while self._unsent:
            channels = list(islice(self._unsent, PUBLISHES_AT_ONCE))
            await asyncio.gather(*[self._send(channel, self._unsent.pop(channel)) for channel in channels])

    def _change(self, encounter_id: str) -> None:
        self._changed.add(keys.news(encounter_id).encode())
        self._has_changes.set()

    async def publish_for_ever(self) -> None:
        while True:
            await self._has_unsent.wait()
            self._has_unsent.clear()
            await self.flush()
            stop_if_cancelled()

    async def _send(self, channel: str, messages: list[bytes]) -> None:
        with suppress(StoreError):
            for message in messages:
                await self._redis.spublish(channel, message)

    async def subscribe_for_ever(self) -> None:
        while True:
            pubsub = self._redis.raw.pubsub()
            try:
                with translating_errors():
                    await self._follow(pubsub)
            except StoreError:
                logger.debug("The subscription to Redis broke")
            except Exception:
                logger.exception("The subscription to Redis failed")
            finally:
                with suppress(StoreError), translating_errors():
                    await pubsub.aclose()
            stop_if_cancelled()
            await asyncio.sleep(RETRY_S)

    async def _follow(self, pubsub: Any) -> None:
        await pubsub.ssubscribe(self._own_channel)
        stop_if_cancelled()
        self._changed = set(self._listeners)
        tasks = [asyncio.create_task(self._apply_changes(pubsub)), asyncio.create_task(self._read(pubsub))]
        try:
            failed, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        for listener in list(self._listeners.values()):
            listener.interrupted()
        failed.pop().result()

    async def _apply_changes(self, pubsub: Any) -> None:
        while True:
            while self._changed:
                channel = self._changed.pop()
                await (pubsub.ssubscribe if channel in self._listeners else pubsub.sunsubscribe)(channel)
            stop_if_cancelled()
            self._has_changes.clear()
            await self._has_changes.wait()

    async def _read(self, pubsub: Any) -> None:
        while True:
            stop_if_cancelled()
            if self._redis.is_cluster:
                message = await pubsub.get_sharded_message(timeout=CLUSTER_POLL_S)
            else:
                message = await pubsub.get_message(timeout=None)
            if message and (listener := self._listeners.get(message["channel"])):
                if message["type"] == "smessage":
                    listener.hear(message["data"])
                elif message["type"] == "ssubscribe":
                    listener.subscribed()
            # Buffered messages are read without waiting, which would starve the sockets.
            await asyncio.sleep(0)
