"""However the network cuts up the bytes, each socket's messages stay whole, in order and its own."""

import asyncio

import msgpack
import pytest
from websockets.frames import Frame, Opcode

from fraylog.protocol.messages import Kind
from tests.server.tables import framed, long_drawings, move, token_of, wire
from tests.support.servers import eventually


@pytest.mark.parametrize("fragments", [False, True])
async def test_others_talk_between_any_two_bytes_of_a_message(server, table, fragments):
    async with wire(server) as slow:
        await slow.hello(table.links.gm)
        message = msgpack.packb({"type": "command", "id": "slow", "command": move(table.ogre, 7)})
        frames = (
            [Frame(Opcode.BINARY, message[:9], fin=False), Frame(Opcode.CONT, message[9:])]
            if fragments
            else [Frame(Opcode.BINARY, message)]
        )
        for count, byte in enumerate(b"".join(frame.serialize(mask=True) for frame in frames)):
            slow.socket.transport.write(bytes([byte]))
            await table.ann.send(move(table.bert, count % 20))
        assert (await slow.next(Kind.ACK, Kind.REJECTED, Kind.BYE))[:2] == [Kind.ACK, "slow"]
    await table.ann.sync()
    assert table.ann.view["combatants"][table.ogre]["at"] == [7, 0]


async def test_small_and_large_messages_that_come_in_one_write_keep_their_order(server, table):
    commands = [
        {"type": "say", "text": "🐉" * 2000} if n % 30 == 7 else move(table.ogre, n % 20) for n in range(200)
    ]
    messages = [{"type": "command", "id": str(n), "command": each} for n, each in enumerate(commands)]
    hello = {"type": "hello", "token": token_of(table.links.gm)}
    async with wire(server) as socket:
        socket.socket.transport.write(b"".join(map(framed, [hello, *messages[:100], hello, *messages[100:]])))
        acks = [await socket.next(Kind.ACK, Kind.REJECTED, Kind.BYE) for _ in messages]
    assert [ack[:2] for ack in acks] == [[Kind.ACK, str(n)] for n in range(200)]


async def test_a_broken_frame_ends_only_its_own_socket(server, table):
    sockets = server.node.counters.sockets
    async with wire(server) as broken:
        await broken.hello(table.links.spectator)
        broken.socket.transport.write(Frame(Opcode.BINARY, b"not masked").serialize(mask=False))
        await broken.socket.wait_closed()
    await table.ann.send(move(table.bert, 3))
    await eventually(lambda: server.node.counters.sockets == sockets)


async def test_a_reader_who_pauses_gets_every_message_in_order(server):
    links = await server.create()
    async with wire(server) as reader, wire(server) as gm:
        await reader.hello(links.gm)
        await gm.hello(links.gm)
        reader.socket.transport.pause_reading()
        # Together these are more than the kernel's buffers hold.
        seqs = [(await gm.command(long_drawings(100), "draw"))[2]]
        seqs += [
            (await gm.command({"type": type}, f"{type} {n}"))[2]
            for n in range(6)
            for type in ("undo", "redo")
        ]
        reader.socket.transport.resume_reading()
        seqs += [(await gm.command({"type": "say", "text": "Hold!"}, str(n)))[2] for n in range(20)]
        assert [(await reader.next(Kind.PATCH))[1] for _ in seqs] == seqs


async def test_whoever_joins_while_a_large_view_is_made_misses_nothing(table):
    await table.gm.send(long_drawings(100))

    async def play():
        for x in range(30):
            await table.gm.send(move(table.ogre, x % 20))

    _, *joined = await asyncio.gather(play(), *map(table.join, [table.ann.link, table.links.spectator] * 2))
    for client, same in zip(joined, [table.ann, table.watcher] * 2, strict=True):
        await asyncio.gather(client.sync(), same.sync())
        assert client.view == same.view
