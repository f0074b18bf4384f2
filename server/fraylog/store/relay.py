"""Pub/sub between the nodes that have an encounter in memory. Any message may be lost."""

import asyncio
import logging
from contextlib import suppress
from itertools import islice
from typing import Any, Protocol

from redis.asyncio import RedisCluster

from .clients import AWAY, Client, stop_if_cancelled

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
    def __init__(self, redis: Client, own_channel: str) -> None:
        self._redis = redis
        # A connection cannot be read before its first subscription.
        self._own_channel = own_channel
        self._listeners: dict[bytes, Listener] = {}
        self._changed: set[bytes] = set()
        self._has_changes = asyncio.Event()
        self._unsent: dict[str, list[bytes]] = {}
        self._has_unsent = asyncio.Event()

    def listen(self, channel: str, listener: Listener) -> None:
        self._listeners[channel.encode()] = listener
        self._change(channel)

    def forget(self, channel: str) -> None:
        self._listeners.pop(channel.encode(), None)
        self._change(channel)

    def publish(self, channel: str, message: bytes) -> None:
        unsent = self._unsent.setdefault(channel, [])
        if len(unsent) < MAX_UNSENT:
            unsent.append(message)
            self._has_unsent.set()

    async def flush(self) -> None:
        while self._unsent:
            channels = list(islice(self._unsent, PUBLISHES_AT_ONCE))
            await asyncio.gather(*[self._send(channel, self._unsent.pop(channel)) for channel in channels])

    def _change(self, channel: str) -> None:
        self._changed.add(channel.encode())
        self._has_changes.set()

    async def publish_for_ever(self) -> None:
        while True:
            await self._has_unsent.wait()
            self._has_unsent.clear()
            await self.flush()
            stop_if_cancelled()

    async def _send(self, channel: str, messages: list[bytes]) -> None:
        with suppress(*AWAY):
            for message in messages:
                await self._redis.spublish(channel, message)

    async def subscribe_for_ever(self) -> None:
        while True:
            pubsub: Any = self._redis.pubsub()
            try:
                await self._follow(pubsub)
            except AWAY:
                logger.debug("The subscription to Redis broke")
            except Exception:
                logger.exception("The subscription to Redis failed")
            finally:
                with suppress(*AWAY):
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
        clustered = isinstance(self._redis, RedisCluster)
        while True:
            stop_if_cancelled()
            if clustered:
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
