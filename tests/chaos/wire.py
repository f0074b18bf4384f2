"""A TCP proxy on loopback that can lose replies and cut connections."""

import asyncio
from collections import deque
from contextlib import suppress


class Wire:
    """Leads each new connection to the next of the ports `targets` that answers, as a load balancer would."""

    def __init__(self, *targets):
        self._targets = deque(targets)
        # Once these bytes pass in either direction, every reply is lost until the wire is cut.
        self.trigger = None
        self.losing_replies = False
        self._writers = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()

    def cut(self):
        for writer in self._writers:
            writer.transport.abort()
        self.trigger, self.losing_replies = None, False

    async def _connect(self):
        self._targets.rotate()
        for port in list(self._targets):
            with suppress(OSError):
                return await asyncio.open_connection("127.0.0.1", port)
        raise ConnectionRefusedError

    async def _carry(self, near_reader, near_writer):
        ends = {near_writer}
        with suppress(OSError, asyncio.CancelledError):
            far_reader, far_writer = await self._connect()
            ends.add(far_writer)
            self._writers |= ends
            await asyncio.gather(
                self._pump(near_reader, far_writer, replies=False),
                self._pump(far_reader, near_writer, replies=True),
            )
        self._writers -= ends
        for writer in ends:
            writer.close()

    async def _pump(self, reader, writer, replies):
        with suppress(OSError):
            while data := await reader.read(2**16):
                if self.trigger and self.trigger in data:
                    self.losing_replies = True
                if not (replies and self.losing_replies):
                    writer.write(data)
                    await writer.drain()
        writer.close()
