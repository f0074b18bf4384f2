"""Making, listing, changing and deleting whole encounters."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial

import msgspec

from fraylog_events.errors import Invalid, Rejected
from fraylog_events.model.board import Board, Map
from fraylog_events.model.commands import Configure
from fraylog_events.model.state import GM_SEAT, Fight, Table
from fraylog_events.rules.examples import Example
from fraylog_events.timeline.caches import read_cache
from fraylog_events.timeline.encounter import Encounter
from fraylog_events.timeline.staging import find_example, stage_copy, stage_new, stage_next
from fraylog_events.timeline.writer import Writer

from ..files.images.examples import cut_example_map
from ..protocol import api
from ..rooms.registry import Rooms
from ..rooms.room import Room
from ..rooms.sources import SOURCES, now_ms
from ..rooms.summary import Summary, summary_of
from ..settings.limits import Limits
from ..store.descendants import Kind
from ..store.errors import StoreError, StoreUnavailable
from ..store.parties import GM, SHARED_LINKS, Grant, Parties, Party, new_id
from ..store.store import SUMMARY, Listing, Store
from .admission import Admitted, admit

# Beyond the time that the work may take, for nodes whose clocks differ.
SWEEP_MARGIN_S = 600


class EncounterDraft:
    """An encounter that is being written, and that nobody can reach yet."""

    def __init__(self, store: Store, parties: Parties, rooms: Rooms) -> None:
        self._store, self._parties, self._rooms = store, parties, rooms
        self._written = 0
        self.id, self.party_id = new_id(), new_id()
        self.images = store.images(self.id)
        self.kept = False

    async def write(self, entries: Sequence[bytes], caches: Mapping[str, bytes] | None = None) -> None:
        await self._store.write(self.id, self._written + 1, entries, caches or {})
        self._written += len(entries)

    async def stage(self, table: Table, fight: Fight, images_from: Sequence[str] = ()) -> None:
        images = {each.picture for each in fight.combatants.values() if each.picture}
        images |= {fight.board.map.image} if fight.board.map else set()
        for source in images_from:
            await self._store.images(source).copy_to(self.id, images)
        writer = Writer(Encounter(), SOURCES)
        await self._rooms.lane.run(writer.create, table, fight)
        await self.write(writer.records, writer.caches)

    async def add_map_of(self, example: Example) -> Map | None:
        picture = example.picture()
        if picture is None:
            return None
        stored, tiles = await self._rooms.lane.run(cut_example_map, picture)
        stored, size = stored.named_in_secret(secrets.token_bytes()), stored.pyramid
        await self.images.add_whole(stored, tiles, None)
        columns = example.laid_out().columns or Board().columns
        return Map(stored.id, size.width_px, size.height_px, size.width_px / columns)

    async def count_as(self, kind: Kind, source_id: str, limit: int) -> None:
        """A GM needs no host key to make an encounter from another, so their number is limited."""
        if not await self._store.descendants.add(self.id, source_id, kind, limit):
            raise Rejected(
                "too_large",
                f"An encounter can lead to {limit:,} {kind.replace('_', ' ')}, and this one has. "
                "The host can delete some, or start afresh by importing its export.",
            )

    async def reseed(self) -> None:
        writer = Writer(await self._rooms.read(self.id), SOURCES)
        writer.reseed()
        await self.write(writer.records, writer.caches)

    async def enlist(self, party_id: str) -> None:
        store, encounter = self._store, await self._rooms.read(self.id)
        await store.write_caches(self.id, {SUMMARY: msgspec.msgpack.encode(summary_of(encounter))})
        await store.enlist(self.id, encounter.tail, party_id, now_ms())

    async def publish(self) -> api.Links:
        """Gives the encounter a new party, and puts it in the host's list."""
        party = await self._parties.found(self.party_id, self.id)
        await self.enlist(party.id)
        self.kept = True
        return await _links(self._parties, self.id, party)


async def _links(parties: Parties, encounter_id: str, party: Party) -> api.Links:
    return api.Links(encounter_id, *[await parties.token(party, link) for link in SHARED_LINKS])


class Encounters:
    """Every method raises Rejected or StoreError."""

    def __init__(self, store: Store, parties: Parties, rooms: Rooms, limits: Limits) -> None:
        self._store, self._parties, self._rooms, self._limits = store, parties, rooms, limits
        # Each copy holds a whole fight in memory several times over.
        self._copying = asyncio.Semaphore(2)

    @asynccontextmanager
    async def draft(self) -> AsyncIterator[EncounterDraft]:
        """A draft that is not published within the block is deleted, if need be by a later `sweep`."""
        draft = EncounterDraft(self._store, self._parties, self._rooms)
        await self._mark_unfinished(draft.id, draft.party_id)
        try:
            async with asyncio.timeout(self._limits.file_work_s):
                yield draft
        except TimeoutError:
            raise Rejected("unavailable", "Storing the encounter took too long. Try again.") from None
        finally:
            with suppress(StoreError):
                await (self._store.mark_finished if draft.kept else self._erase)(draft.id, draft.party_id)

    async def sweep(self) -> None:
        """Erases what is left of encounters whose node died while it was making or deleting them."""
        store = self._store
        for encounter_id, party_id in await store.overdue(now_ms()):
            if await store.is_listed(encounter_id):
                await store.mark_finished(encounter_id, party_id)
            else:
                await self._erase(encounter_id, party_id)
                await store.admin.note_deletion()

    async def create(self, wish: api.NewEncounter) -> api.Links:
        example = None if wish.example is None else find_example(wish.ruleset, wish.example)
        named = wish.ruleset, wish.name or "", wish.options, wish.example
        staging = partial(stage_new, *named, secrets.token_bytes(), conditions=wish.conditions)
        async with self.draft() as draft:
            map = await draft.add_map_of(example) if example else None
            await draft.stage(*await self._rooms.lane.run(staging, map))
            return await draft.publish()

    async def copy(self, gm: Admitted, wish: api.CopyEncounter) -> api.Links:
        async with self._copying, self.draft() as draft:
            table, fight = await gm.room.reading.state_at(gm.room.encounter, gm.viewer, wish.seq)
            await draft.count_as("copies", gm.encounter_id, self._limits.copies)
            await draft.stage(*stage_copy(table, fight, wish.name or ""), images_from=[gm.encounter_id])
            return await draft.publish()

    async def move_on(self, gm: Admitted, wish: api.NextEncounter) -> api.Links:
        """The party keeps its links. The encounter that it leaves stays in the host's list."""
        now, sources, into = gm.room.encounter, [gm.encounter_id], None
        if wish.into is not None:
            prepared = await self._prepared(gm, wish.into)
            sources.append(prepared.id)
            into = prepared.encounter.table, prepared.encounter.fight
        staging = partial(stage_next, now.table, now.fight, wish.name or "", rest=wish.rest, into=into)
        staged = await gm.room.lane.run(staging)
        async with self.draft() as draft:
            await draft.count_as("next_fights", gm.encounter_id, self._limits.next_fights)
            await draft.stage(*staged, images_from=sources)
            await draft.enlist(gm.party.id)
            delay_ms = now.table.settings.spectator_delay_s * 1000
            # If the reply is lost, the party may have moved all the same.
            draft.kept = True
            draft.kept = await self._parties.move(
                gm.party.id, gm.encounter_id, draft.id, delay_ms and now_ms() + delay_ms
            )
            if not draft.kept:
                raise Rejected("stale", "The party has already moved on to its next fight.")
        await self._rooms.links_changed(gm.encounter_id)
        return await _links(self._parties, draft.id, await self._parties.read(gm.party.id))

    async def earlier(self, grant: Grant) -> Sequence[api.EarlierFight]:
        """Those that the party has left and the host has not deleted, the latest first."""
        ids = (await self._parties.read(grant.party)).earlier(grant.link, now_ms())
        return [
            api.EarlierFight(
                encounter=each.id, name=(await self._summary(each)).name, updated_ms=each.updated_ms
            )
            for each in await self._store.listings(ids)
        ]

    async def list(self) -> Sequence[api.ListedEncounter]:
        """The one changed last comes first."""
        listings = await self._store.listings(await self._store.encounter_ids())
        listings.sort(key=lambda listing: -listing.updated_ms)
        parties = await self._parties.read_all([listing.party for listing in listings])
        return [await self._describe(*pair) for pair in zip(listings, parties, strict=True)]

    async def edit(self, encounter_id: str, wish: api.EditEncounter) -> api.ListedEncounter:
        await self._listing(encounter_id)
        if wish.name is not None:
            room = await self._rooms.open(encounter_id)
            await room.sync()
            await room.submit(GM_SEAT, new_id(), Configure(name=wish.name))
            self._rooms.wake_everywhere(encounter_id)
        if wish.archived is not None:
            await self._store.amend_guard(encounter_id, "archived", int(wish.archived))
        listing = await self._listing(encounter_id)
        return await self._describe(listing, await self._parties.read(listing.party))

    async def delete(self, encounter_id: str) -> None:
        party_id = (await self._listing(encounter_id)).party
        await self._mark_unfinished(encounter_id, party_id)
        await self._erase(encounter_id, party_id)
        await self._store.admin.note_deletion()
        self._rooms.wake_everywhere(encounter_id)

    async def _prepared(self, gm: Admitted, token: str) -> Room:
        try:
            other = await admit(self._rooms, self._parties, token)
        except Rejected as refusal:
            if refusal.code != "forbidden":
                raise
            other = None
        if other is None or other.role != "gm":
            raise Invalid("", "That is not the GM's link to a table on this server.")
        if other.encounter_id == gm.encounter_id:
            raise Invalid("", "The party is at that table already.")
        return other.room

    async def _mark_unfinished(self, encounter_id: str, party_id: str) -> None:
        allowed_s = self._limits.file_work_s + SWEEP_MARGIN_S
        await self._store.mark_unfinished(encounter_id, party_id, now_ms() + int(allowed_s * 1000))

    async def _erase(self, encounter_id: str, party_id: str) -> None:
        store, parties = self._store, self._parties
        await store.delete(encounter_id)
        await store.images(encounter_id).delete_all()
        if (await parties.read(party_id)).encounter_id == encounter_id:
            await parties.disband(party_id)
        await store.mark_finished(encounter_id, party_id)

    async def _listing(self, encounter_id: str) -> Listing:
        for listing in await self._store.listings([encounter_id]) if encounter_id.isalnum() else ():
            return listing
        raise Rejected("not_found", "There is no such encounter.")

    async def _describe(self, listing: Listing, party: Party) -> api.ListedEncounter:
        summary = await self._summary(listing)
        return api.ListedEncounter(
            id=listing.id,
            name=summary.name,
            ruleset=summary.ruleset,
            round=summary.round,
            phase=summary.phase,
            combatants=summary.combatants,
            updated_ms=listing.updated_ms,
            archived=listing.archived,
            gm=await self._gm_token(listing, party),
        )

    async def _gm_token(self, listing: Listing, party: Party) -> str:
        """Empty if it is yet to be made and nothing can be stored: the host needs the list to free a full disk."""
        with suppress(StoreUnavailable):
            if party.encounter_id != listing.id:
                # Its party has moved on, so it needs links of its own.
                party = await self._parties.found(new_id(), listing.id)
                await self._store.amend_guard(listing.id, "party", party.id)
            return await self._parties.token(party, GM)
        return ""

    async def _summary(self, listing: Listing) -> Summary:
        try:
            return read_cache(listing.summary, Summary) or summary_of(await self._rooms.read(listing.id))
        except Rejected:
            return Summary("A damaged encounter", "", 0, "over", 0)
