"""The rooms that a node has in memory."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic

from fraylog_events.errors import Rejected
from fraylog_events.rules.rulebook import open_rulebook
from fraylog_events.timeline.encounter import Encounter
from fraylog_events.timeline.history import History

from ..compute.lanes import Lane, LaneArchive
from ..protocol.refusals import encounter_is_damaged, encounter_is_gone
from ..store.errors import StoreDamaged, StoreError, StoreUnavailable
from ..store.parties import Party
from .lagging import find_lagging
from .links import leads_to
from .peer_messages import Wake, encode_message
from .room import Loaded, Room
from .services import Services
from .sources import now_ms

logger = logging.getLogger(__name__)

ROOMS_AT_ONCE = 32


class Rooms:
    def __init__(self, services: Services) -> None:
        self._services = services
        # Encounters that have no room yet share one lane.
        self.lane = Lane(services.threads)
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
            encounter = await self.lane.run_steps(History(self._archive(encounter_id)).load)
            if encounter.seq == 0:
                raise ValueError("The log is empty.")
        return encounter

    async def links_changed(self, encounter_id: str) -> None:
        """Has every node check its sockets' links, and returns once this one has."""
        await self._services.store.change_epoch(encounter_id)
        self.wake_everywhere(encounter_id)
        if room := self._rooms.get(encounter_id):
            await room.sync()

    async def link_renewed(self, party: Party) -> None:
        """The old link's sockets may be at the party's table, or at any that it has left."""
        for encounter_id in party.encounters():
            await self.links_changed(encounter_id)

    async def audit_links(self) -> None:
        """Finds the changes that no room was told of.

        A party and its encounter may lie on different shards, so a change is two writes, and the node that
        makes it can die between them.
        """
        rooms = [room for room in self._rooms.values() if room.members.all]
        for start in range(0, len(rooms), ROOMS_AT_ONCE):
            # One shard may be away while the others are not.
            with suppress(StoreError):
                await self._audit(rooms[start : start + ROOMS_AT_ONCE])

    async def _audit(self, rooms: list[Room]) -> None:
        held = [(room, grant) for room in rooms for grant in room.links.grants()]
        ids = list({grant.party for _, grant in held})
        parties = dict(zip(ids, await self._services.parties.read_all(ids), strict=True))
        for room, grant in held:
            if not leads_to(parties[grant.party], grant, room.id):
                room.doubt_links()

    def wake_everywhere(self, encounter_id: str) -> None:
        self._services.store.relay.publish(encounter_id, encode_message(Wake(self._services.node_id)))
        if room := self._rooms.get(encounter_id):
            room.wake()

    async def poll(self) -> None:
        """Makes up for lost wake-ups, and lets idle rooms go."""
        idle_since = monotonic() - self._services.limits.idle_room_s
        for count, room in enumerate(list(self._rooms.values()), 1):
            if count % ROOMS_AT_ONCE == 0:
                await asyncio.sleep(0)
            if room.members.all or room.used_at > idle_since:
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
                epoch = await self._services.store.read_epoch(encounter_id)
            if epoch is None:
                raise encounter_is_gone()
            now, lagging = await self.read(encounter_id), None
            # Or the first move would import it on the event loop. One that is missing fails only commands.
            with suppress(Exception):
                await asyncio.to_thread(open_rulebook, now.table.ruleset)
            if now.table.settings.spectator_delay_s:
                with _reading(encounter_id):
                    lagging = await self.lane.run_steps(
                        find_lagging, self._archive(encounter_id), now, now_ms()
                    )
            room = self._rooms[encounter_id] = Room(
                self._services, encounter_id, Loaded(now, epoch, lagging), self._forget, self.link_renewed
            )
            return room
        finally:
            del self._loading[encounter_id]

    def _forget(self, room: Room) -> None:
        del self._rooms[room.id]

    def _archive(self, encounter_id: str) -> LaneArchive:
        return LaneArchive(self._services.store.archive(encounter_id))


@contextmanager
def _reading(encounter_id: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if isinstance(error, StoreUnavailable):
            raise
        logger.exception("An encounter cannot be read", extra={"encounter": encounter_id})
        raise (error if isinstance(error, StoreDamaged) else encounter_is_damaged()) from None
