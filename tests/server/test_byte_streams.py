"""However the network cuts up the bytes, each socket's messages stay whole, in order and its own."""

import asyncio
import gc
import socket
import weakref

import msgpack
import pytest
from websockets.frames import Frame, Opcode

from fraylog.protocol.messages import Kind
from tests.server.tables import move, wire
from tests.support.servers import eventually


def session_of(server, client):
    port = client.socket.local_address[1]
    return next(each for each in server.node.sockets if each._transport.get_extra_info("peername")[1] == port)


@pytest.mark.parametrize("fragments", [False, True])
async def test_others_talk_between_any_two_bytes_of_a_message(server, table, fragments):
    async with wire(server) as slow:
        await slow.hello(table.links.gm)
        session = session_of(server, slow)
        message = msgpack.packb({"type": "command", "id": "slow", "command": move(table.ogre, 7)})
        frames = (
            [Frame(Opcode.BINARY, message[:9], fin=False), Frame(Opcode.CONT, message[9:])]
            if fragments
            else [Frame(Opcode.BINARY, message)]
        )
        for count, byte in enumerate(b"".join(frame.serialize(mask=True) for frame in frames)):
            session.data_received(bytes([byte]))
            await table.ann.send(move(table.bert, count % 20))
        assert (await slow.next(Kind.ACK, Kind.REJECTED, Kind.BYE))[:2] == [Kind.ACK, "slow"]
    assert table.ann.view["combatants"][table.ogre]["at"] == [7, 0]


async def test_messages_that_cross_leave_no_parser_for_the_cycle_collector(server, table):
    async with wire(server) as one, wire(server) as other:
        for client in (one, other):
            await client.hello(table.links.gm)
        sessions, parsers = [session_of(server, each) for each in (one, other)], weakref.WeakSet()
        pong = Frame(Opcode.PONG, b"still here").serialize(mask=True)
        gc.disable()
        try:
            for _ in range(20):
                for session in sessions:
                    session.data_received(pong[:5])
                    parsers.add(session._protocol)
                for session in sessions:
                    session.data_received(pong[5:])
            assert len(parsers) == 1
        finally:
            gc.enable()


async def test_a_broken_frame_ends_only_its_own_socket(server, table):
    async with wire(server) as broken:
        await broken.hello(table.links.spectator)
        sessions = set(server.node.sockets) - {session_of(server, broken)}
        broken.socket.transport.write(Frame(Opcode.BINARY, b"not masked").serialize(mask=False))
        await broken.socket.wait_closed()
    await table.ann.send(move(table.bert, 3))
    await eventually(lambda: set(server.node.sockets) == sessions)


async def test_a_reader_who_pauses_gets_every_message_in_order(server, table):
    async with wire(server) as reader:
        await reader.hello(table.links.gm)
        transport = session_of(server, reader)._transport
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        reader.socket.transport.pause_reading()
        seqs = []
        while not transport.get_write_buffer_size():
            seqs.append((await table.gm.send({"type": "say", "text": "Hold! " * 600})).seq)
        reader.socket.transport.resume_reading()
        hearing = asyncio.create_task(heard(reader, len(seqs) + 20))
        seqs += [(await table.gm.send(move(table.ogre, x))).seq for x in range(20)]
        assert await hearing == seqs


async def heard(reader, count):
    return [(await reader.next(Kind.PATCH))[1] for _ in range(count)]
