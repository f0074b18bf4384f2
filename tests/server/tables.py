"""What the server's tests share: a bare socket, and a table with people at it."""

import asyncio
import io
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from types import SimpleNamespace

import msgpack
import pytest
import websockets
from PIL import Image
from websockets.frames import Frame, Opcode

from fraylog.client import Rejected, connect, split_link
from fraylog.protocol.messages import Kind
from fraylog.rooms.room import Room
from fraylog_events.evolve import evolve_all, evolve_table
from fraylog_events.model.entry import decode_entry
from fraylog_events.model.state import Fight, Table
from fraylog_events.model.values import plain
from fraylog_events.views import Viewer, audience_of, view


@contextmanager
def refusal(code, message=None):
    with pytest.raises(Rejected, match=message) as caught:
        yield
    assert caught.value.code == code, caught.value


def token_of(link):
    return split_link(link)[1]


def framed(message):
    """A client's frame, to write past the websocket library."""
    return Frame(Opcode.BINARY, msgpack.packb(message)).serialize(mask=True)


def png(size=64):
    file = io.BytesIO()
    Image.new("RGB", (size, size), "teal").save(file, "PNG")
    return file.getvalue()


class Wire:
    """A socket with no client behind it. `heard` keeps every message's bytes."""

    def __init__(self, socket):
        self.socket = socket
        self.heard = []

    async def send(self, **message):
        await self.socket.send(msgpack.packb(message))

    async def next(self, *kinds):
        """The next message of one of `kinds`; without any, the next that is not a status."""
        async with asyncio.timeout(20):
            while True:
                self.heard.append(await self.socket.recv())
                message = msgpack.unpackb(self.heard[-1])
                if message[0] in kinds or (not kinds and message[0] != Kind.STATUS):
                    return message

    async def hello(self, link, **more):
        await self.send(type="hello", token=token_of(link), **more)
        return await self.next(Kind.WELCOME, Kind.LOBBY, Kind.BYE)

    async def command(self, command, id="c"):
        await self.send(type="command", id=id, command=command)
        return await self.next(Kind.ACK, Kind.REJECTED, Kind.BYE)

    async def ask(self, **query):
        await self.send(type="ask", id="q", query=query)
        return await self.next(Kind.ANSWER, Kind.REJECTED, Kind.BYE)


@asynccontextmanager
async def wire(server, path="ws", **options):
    options = {"max_size": None, "max_queue": None, "close_timeout": 0.2, **options}
    async with websockets.connect(f"ws{server.url.removeprefix('http')}/{path}", **options) as socket:
        yield Wire(socket)


async def add(gm, name, side="monsters", **more):
    return (await gm.send({"type": "add_combatant", "name": name, "side": side, **more})).combatant


def move(combatant, x, y=0):
    return {"type": "move", "combatant": combatant, "to": [x, y]}


def long_drawings(count):
    """A batch of drawings with as many points as one can have, at about 9.5 KB each."""
    drawing = {"shape": "line", "points": [[n / 41, n % 15 + 0.1] for n in range(1, 501)]}
    return {"type": "batch", "commands": [{"type": "draw", "drawing": drawing}] * count}


@asynccontextmanager
async def seated(server, others=None):
    """In set-up: Ann runs Bert, Bob runs Hans on another side, and the GM an ogre.

    All but the GM connect to `others`, if it is given.
    """
    links, others = await server.create(), others or server
    async with AsyncExitStack() as stack:

        async def join(link, at=others, **more):
            return await stack.enter_async_context(connect(at.link(link), **more))

        gm = await join(links.gm, server)
        table = SimpleNamespace(links=links, id=links.id, join=join, gm=gm)
        table.ann, table.bob = await join(links.player, name="Ann"), await join(links.player, name="Bob")
        table.watcher = await join(links.spectator)
        table.bert = await add(gm, "Bert", "raiders", at=[1, 1])
        table.hans = await add(gm, "Hans", "farmers", at=[2, 1])
        table.ogre = await add(gm, "Ogre", at=[2, 2])
        await gm.send({"type": "assign", "combatant": table.bert, "seat": table.ann.seat})
        await gm.send({"type": "assign", "combatant": table.hans, "seat": table.bob.seat})
        table.everyone = [gm, table.ann, table.bob, table.watcher]
        await synced(*table.everyone)
        yield table


def deafen(monkeypatch, server):
    """The node's rooms get no more messages from other nodes."""
    hear = Room.hear

    def hear_elsewhere(room, message):
        if server.node.rooms.get(room.id) is not room:
            hear(room, message)

    monkeypatch.setattr(Room, "hear", hear_elsewhere)


async def synced(*clients):
    await asyncio.gather(*[client.sync() for client in clients])


async def stored_entries(server, encounter_id):
    return [
        decode_entry(record) async for chunk in server.node.store.read_log(encounter_id) for record in chunk
    ]


def folded_view(entries, seat):
    """The view from the whole log, by a plain fold that uses no cache and none of the server's code."""
    table, fights = Table(), {0: Fight()}
    for entry in entries:
        if entry.kind == "fight":
            fights[entry.seq] = evolve_all(fights[entry.parent], entry.events)
        if entry.kind != "fight" or entry.seq == 1:
            for event in entry.events:
                table = evolve_table(table, event)
    fight = fights[entries[-1].head]
    return plain(view(table, fight, audience_of(Viewer.at(table, seat), table, fight)))
