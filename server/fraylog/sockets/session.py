"""One connection: its greeting, its allowances, and where its messages go."""

import asyncio
import logging
import secrets
from typing import Any

from websockets.frames import CloseCode
from websockets.http11 import Request

from fraylog_events.errors import Invalid, Rejected
from fraylog_events.knowledge import Viewer
from fraylog_events.model.commands import Command

from ..encounters.admission import admit, take_seat, visit
from ..node import Node
from ..protocol.frames import frame, rejection
from ..protocol.messages import Ask, ClientMessage, Hello, Kind, SendCommand, SendSignal
from ..protocol.reading import QUICK_BYTES, Unreadable, read_message
from ..protocol.refusals import store_is_away, too_fast
from ..protocol.signals import Signal
from ..protocol.throttle import Rate
from ..rooms.lobby import RefusedName
from ..rooms.members import Arrival
from ..rooms.requests import Submit
from ..rooms.room import Room
from ..rooms.signals import may_send
from ..settings.limits import KB
from ..store.clients import stop_if_cancelled
from ..store.errors import StoreError
from ..store.parties import PLAYER, SPECTATOR, Grant
from .addresses import origin_is_ours
from .query_runner import QueryRunner
from .registry import Sockets
from .websocket import WebSocket

logger = logging.getLogger(__name__)

# A message counts as one more for each of these that it holds.
BYTES_PER_MESSAGE = 4096
# A hello counts as this many messages, since it is answered with a whole view.
HELLO_COST = 20


class Session(WebSocket):
    """uvicorn is given it as its `ws` class, and calls `shutdown` and `retire` on those in its `connections`."""

    __slots__ = (
        "_commands", "_connections", "_decoding", "_greeting", "_hello_timer", "_messages", "_node", "_queries",
        "_room", "_sockets", "_view_as", "_waiting", "grant", "holder", "looking", "seat",
    )  # fmt: skip
    grant: Grant

    def __init__(self, *, server_state: Any, app_state: dict[str, Any], **_: object) -> None:
        self._node: Node = app_state["node"]
        self._sockets: Sockets = app_state["sockets"]
        self._connections: set[object] = server_state.connections
        limits = self._node.settings.limits
        super().__init__(
            self._sockets.traffic, limits.guest_message_bytes, limits.spectator_write_buffer_bytes
        )
        self._room: Room | None = None
        self.holder: str | None = None
        self.seat: str | None = None
        self.looking = False
        self._view_as: str | None = None
        self._messages = Rate(limits.guest_messages_per_s, limits.burst_s)
        # It is None unless this socket may act.
        self._commands: Rate | None = None
        self._queries: QueryRunner | None = None
        self._hello_timer: asyncio.TimerHandle | None = None
        # While either of these runs, the socket is not read, and the messages that were read already wait.
        self._greeting: asyncio.Task[None] | None = None
        self._decoding: asyncio.Task[None] | None = None
        self._waiting: tuple[bytes, ...] = ()

    def refusal(self, request: Request) -> tuple[int, str] | None:
        settings, headers = self._node.settings, request.headers
        if request.path.partition("?")[0] != "/ws":
            return 404, "The socket is at ws.\n"
        hosts = ",".join(headers.get_all("Host") + headers.get_all("X-Forwarded-Host")).split(",")
        for origin in headers.get_all("Origin"):
            if not origin_is_ours(origin, hosts, settings.public_urls):
                logger.warning(
                    "Refused a socket from another site; behind a proxy, pass on Host or give --public-url",
                    extra={"origin": origin[:200]},
                )
                return 403, "Only Fraylog's own page may open this socket.\n"
        if self._node.counters.sockets >= settings.limits.connections:
            return 503, "The server has as many connections as it can hold.\n"
        return None

    def opened(self) -> None:
        self._node.counters.sockets += 1
        self._sockets.add(self)
        self._connections.add(self)
        hello_s = self._node.settings.limits.hello_s
        self._hello_timer = asyncio.get_running_loop().call_later(hello_s, self._miss_hello)

    def closed(self) -> None:
        self._node.counters.sockets -= 1
        self._sockets.discard(self)
        self._connections.discard(self)
        self._leave()

    def cut_off(self) -> None:
        self._node.counters.cut_off += 1
        super().cut_off()

    def shutdown(self) -> None:
        self.dismiss(Rejected("unavailable", "The server is stopping."), CloseCode.SERVICE_RESTART)

    def retire(self, within: float) -> None:
        """uvicorn's warning before `shutdown`, which a client has no use for."""

    def dismiss(self, why: Rejected, code: CloseCode = CloseCode.NORMAL_CLOSURE) -> None:
        self.close(frame(Kind.BYE, why.code, why.message), code)
        self._leave()

    def greet_again(self, grant: Grant, token: str | None = None) -> None:
        if self.open:
            if self._room:
                self._room.members.spectators.bring_up_to_date(self)
            self._begin_greeting(Hello("", view_as=self._view_as), grant, token)

    def may_receive(self, size: int) -> bool:
        if self._messages.allows(1 + size // BYTES_PER_MESSAGE):
            return True
        self.dismiss(too_fast())
        return False

    def received_too_much(self) -> None:
        why = Rejected("too_large", f"A message can hold at most {self.message_limit_bytes // KB:,} KB.")
        self.dismiss(why, CloseCode.MESSAGE_TOO_BIG)

    def received(self, data: bytes) -> None:
        if self._greeting or self._decoding:
            self._waiting += (data,)
            self.pause_reading()
        elif len(data) > QUICK_BYTES:
            self._decoding = asyncio.create_task(self._decode_in_lane(data))
        else:
            self._handle(read_message(data, self._node.settings.limits.nesting), len(data))

    async def _decode_in_lane(self, data: bytes) -> None:
        lane = self._room.lane if self._room else self._node.visitors_lane
        message = await lane.run(read_message, data, self._node.settings.limits.nesting)
        while self._greeting:
            await asyncio.wait([self._greeting])
        self._decoding = None
        if self.open:
            self._handle(message, len(data))
            self._read_on()

    def _read_on(self) -> None:
        waiting, self._waiting = self._waiting, ()
        self.resume_reading()
        for data in waiting:
            if self.open:
                self.received(data)

    def _handle(self, message: ClientMessage | Unreadable, size_bytes: int) -> None:
        # Someone in the lobby has a room, but no place at its table.
        room = self._room if self.seat or (self._room and self.grant.link != PLAYER) else None
        if isinstance(message, SendCommand) and room:
            self._command(room, message.id, message.command, size_bytes)
        elif isinstance(message, Ask) and room:
            self._queries = self._queries or QueryRunner(self._node, room, self)
            self._queries.ask(message.id, message.query)
        elif isinstance(message, SendSignal) and room:
            self._signal(room, message.signal)
        elif isinstance(message, Hello):
            if self.may_receive(HELLO_COST * BYTES_PER_MESSAGE):
                self._begin_greeting(message, message.token, None)
        elif isinstance(message, Unreadable):
            self._refuse(room, message)
        else:
            self.dismiss(Rejected("forbidden", "Say hello with a link first, and wait for the welcome."))

    def _refuse(self, room: Room | None, bad: Unreadable) -> None:
        if room and bad.id and bad.type == "command":
            self._command(room, bad.id, bad.why, 0)
        elif room and bad.id and bad.type == "ask":
            self.send(rejection(bad.id, bad.why))
        elif not (room and bad.type == "signal"):
            self.dismiss(bad.why)

    def _command(self, room: Room, id: str, command: Command | Rejected, size_bytes: int) -> None:
        self._node.counters.commands += 1
        seat, rate = self.seat, self._commands
        if seat is None or rate is None:
            why = (
                "This is only a look: nothing can be done from it."
                if self.looking
                else "Spectators only watch."
            )
            self.send(rejection(id, Rejected("forbidden", why)))
        elif not room.enqueue(Submit(self, id, seat, command if rate.allows() else too_fast(), size_bytes)):
            self.dismiss(too_fast())

    def _signal(self, room: Room, signal: Signal) -> None:
        seat = None if self.looking else self.seat
        if seat and room.members.rate(seat, "signals").allows() and may_send(room.encounter, seat, signal):
            room.signal(seat, signal, self)

    def _miss_hello(self) -> None:
        self.dismiss(Rejected("unavailable", "No hello came in time."))

    def _begin_greeting(self, hello: Hello, proof: str | Grant, token: str | None) -> None:
        self._leave()
        self._greeting = asyncio.create_task(self._greet(hello, proof, token))

    async def _greet(self, hello: Hello, proof: str | Grant, token: str | None) -> None:
        why = None
        try:
            await self._enter(hello, proof, token)
        except Rejected as refused:
            why = refused
        except StoreError:
            why = store_is_away()
        except Exception:
            logger.exception("A greeting failed")
            why = Rejected("unavailable", "Something went wrong on the server.")
        stop_if_cancelled()
        self._greeting = None
        if why:
            self.dismiss(why)
        self._read_on()

    async def _enter(self, hello: Hello, proof: str | Grant, token: str | None) -> None:
        node, view_as = self._node, hello.view_as
        # A peer gets no second view before it has read the first.
        await self.drain()
        await node.turnstile.pass_through()
        admitted = await admit(node.rooms, node.parties, proof, stays=True)
        if hello.earlier:
            admitted = await visit(node.rooms, node.parties, admitted, hello.earlier, stays=True)
        if view_as and not admitted.viewer.gm:
            raise Rejected("forbidden", "Only the GM can look through others' eyes.")
        refused = None
        if admitted.grant.link == PLAYER and hello.name and not hello.claim:
            try:
                proof, token = await take_seat(
                    node.parties, admitted, hello.name, hello.id or secrets.token_hex()
                )
            except Invalid as why:
                refused = RefusedName(hello.name, why.problem[:1].upper() + why.problem[1:])
            admitted = await admit(node.rooms, node.parties, proof)
        stop_if_cancelled()
        room = admitted.room
        if view_as not in (None, SPECTATOR, *room.encounter.table.seats):
            raise Rejected("not_found", "There is no such seat at this table.")
        self.grant, self.holder, self._view_as = admitted.grant, admitted.seat, view_as
        self.seat = None if view_as == SPECTATOR else view_as or admitted.seat
        self.looking = view_as is not None
        self._take_allowances(room)
        if self.holder and token is None and not self._messages.allows(HELLO_COST):
            raise too_fast()
        room.enter(self, Arrival(token, hello.claim, refused))
        self._room = room

    def _take_allowances(self, room: Room) -> None:
        limits = self._node.settings.limits
        if self.holder:
            # The rate is the seat's own, so that reconnecting does not refill it.
            self._messages = room.members.rate(self.holder, "messages")
            is_gm = Viewer.at(room.encounter.table, self.holder).gm
            self.message_limit_bytes = limits.gm_message_bytes if is_gm else limits.message_bytes
            self.behind_limit_bytes = limits.write_buffer_bytes
        else:
            self.message_limit_bytes = limits.guest_message_bytes
            self.behind_limit_bytes = limits.spectator_write_buffer_bytes
        self._commands = room.members.rate(self.seat, "commands") if self.seat and not self.looking else None

    def _leave(self) -> None:
        for pending in (self._hello_timer, self._greeting, self._queries):
            if pending:
                pending.cancel()
        self._hello_timer = self._greeting = self._queries = None
        if self._room:
            room, self._room = self._room, None
            room.leave(self)
