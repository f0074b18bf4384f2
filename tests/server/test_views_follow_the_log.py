"""Whatever is sent, each client's patched view equals the view of the folded log."""

import asyncio
import random
from contextlib import suppress

import pytest

from fraylog.client import Rejected
from fraylog.rooms import spectators
from fraylog_events.knowledge import Viewer
from tests.server.tables import folded_view, move, seated, stored_entries, synced
from tests.support.random_commands import random_command


async def play(table, rng, bursts, check):
    async def attempt(client, command):
        with suppress(Rejected):
            await client.send(command)

    def pick():
        client = rng.choice([table.gm, table.gm, table.gm, table.ann, table.bob])
        if client is not table.gm and rng.random() < 0.6:
            mine = [id for id, each in client.view["combatants"].items() if each["seat"] == client.seat]
            return attempt(client, move(rng.choice(mine), rng.randrange(12)) if mine else {"type": "undo"})
        if rng.random() < 0.02:
            role = rng.choice(["gm", "player"])
            return attempt(table.gm, {"type": "set_role", "seat": table.bob.seat, "role": role})
        return attempt(client, random_command(rng, table.gm.view, table.gm.seq))

    for burst in range(bursts):
        await asyncio.gather(*[pick() for _ in range(rng.choice([1, 1, 3, 10]))])
        if burst % 40 == 20:
            table.everyone.append(await table.join(rng.choice([table.links.spectator, table.ann.link])))
        if burst % 10 == 9:
            await check()


@pytest.mark.parametrize(("seed", "nodes"), [(1, 1), (2, 1), (3, 2), (4, 2)])
async def test_random_commands_from_several_people_at_once(server, other, seed, nodes, monkeypatch):
    monkeypatch.setattr(spectators, "SLICE_MEMBERS", 1)
    async with seated(server, other if nodes == 2 else server) as table:

        async def check():
            await synced(*table.everyone)
            entries = await stored_entries(server, table.id)
            now = await server.node.rooms.read(table.id)
            for client in table.everyone:
                assert client.view == folded_view(entries, client.seat)
                assert (client.seq, client.turn) == (
                    len(entries),
                    now.turn_for(Viewer.at(now.table, client.seat)),
                )
            assert table.gm.head == entries[-1].head

        await play(table, random.Random(seed), 160, check)
        assert table.gm.seq > 256, "the log must be long enough to have caches"
        for node in (server.node, other.node):
            node.rooms.close(Rejected("unavailable", "Load it again."))
        await check()
