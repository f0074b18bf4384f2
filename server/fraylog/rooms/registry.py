"""The rooms that a node has in memory."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import TYPE_CHECKING

from fraylog_events.errors import Rejected
from fraylog_events.timeline.encounter import Encounter
from fraylog_events.timeline.history import History

from ..protocol.refusals import encounter_is_damaged, encounter_is_gone
from ..store.errors import StoreDamaged, StoreError, StoreUnavailable
from .room import Room
from .sources import now_ms

if TYPE_CHECKING:
    from ..node import Node

logger = logging.getLogger(__name__)

AUDITS_AT_ONCE = 32


class Rooms:
    def __init__(self, node: "Node") -> None:
        self._node = node
        self._rooms: dict[str, Room] = {}
        self._loading: dict[str, asyncio.Task[Room]] = {}

    def __len__(self) -> int:
        return len(self._rooms)

    def get(self, encounter_id: str) -> Room | None:
        return self._rooms.get(encounter_id)

    async def open(self, encounter_id: str) -> Room:
        """The room, which may lag behind another node until its `sync`. Raises Rejected or StoreError."""
        room = self._rooms.get(encounter_id)
        if room is None:
            if encounter_id not in self._loading:
                task = self._loading[encounter_id] = asyncio.create_task(self._load(encounter_id))
                # All who waited may have gone by the time it fails.
                task.add_done_callback(lambda done: done.cancelled() or done.exception())
            room = await asyncio.shield(self._loading[encounter_id])
        room.used_at = monotonic()
        return room

    async def read(self, encounter_id: str) -> Encounter:
        """The encounter, without making a room of it. Raises Rejected if it is damaged."""
        with _reading(encounter_id):
            encounter = await History(self._node.store.archive(encounter_id)).load()
            if encounter.seq == 0:
                raise ValueError("The log is empty.")
        return encounter

    async def links_changed(self, encounter_id: str) -> None:
        """Has every node check its sockets' links, and returns once this one has."""
        await self._node.store.change_epoch(encounter_id)
        self.wake_everywhere(encounter_id)
        if room := self._rooms.get(encounter_id):
            await room.sync()

    async def audit_links(self) -> None:
        """Finds the changes that no room was told of.

        A party and its encounter may lie on different shards, so a change is two writes, and the node that
        makes it can die between them.
        """
        rooms = [room for room in self._rooms.values() if room.members]
        for start in range(0, len(rooms), AUDITS_AT_ONCE):
            # One shard may be away while the others are not.
            with suppress(StoreError):
                await self._audit(rooms[start : start + AUDITS_AT_ONCE])

    async def _audit(self, rooms: list[Room]) -> None:
        held = {(room, member.grant) for room in rooms for member in room.members}
        ids = list({grant.party for _, grant in held})
        parties, now = dict(zip(ids, await self._node.parties.read_all(ids), strict=True)), now_ms()
        for room, grant in held:
            party = parties[grant.party]
            if not party.honours(grant) or party.encounter_for(grant.link, now) != room.id:
                room.doubt_links()

    def wake_everywhere(self, encounter_id: str) -> None:
        self._node.store.relay.publish(encounter_id, self._node.wake_up)
        if room := self._rooms.get(encounter_id):
            room.desk.wake()

    def forget(self, room: Room) -> None:
        del self._rooms[room.id]

    def poll(self) -> None:
        """Makes up for lost wake-ups, and lets idle rooms go."""
        idle_since = monotonic() - self._node.settings.limits.idle_room_s
        for room in list(self._rooms.values()):
            if room.members or room.used_at > idle_since:
                room.poll()
            else:
                room.close(Rejected("unavailable", "The encounter was put away. Please try again."))

    def close(self, why: Rejected) -> None:
        for task in self._loading.values():
            task.cancel()
        for room in list(self._rooms.values()):
            room.close(why)

    async def _load(self, encounter_id: str) -> Room:
        try:
            with _reading(encounter_id):
                epoch = await self._node.store.read_epoch(encounter_id)
            if epoch is None:
                raise encounter_is_gone()
            room = Room(self._node, encounter_id, await self.read(encounter_id), epoch)
            self._rooms[encounter_id] = room
            return room
        finally:
            del self._loading[encounter_id]


@contextmanager
def _reading(encounter_id: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if isinstance(error, StoreUnavailable):
            raise
        logger.exception("An encounter cannot be read", extra={"encounter": encounter_id})
        raise (error if isinstance(error, StoreDamaged) else encounter_is_damaged()) from None
