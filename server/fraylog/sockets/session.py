"""One connection: its greeting, its allowances, and where its messages go."""

import asyncio
import logging
import secrets
from typing import TYPE_CHECKING, Any, cast

from uvicorn.server import ServerState
from websockets.frames import CloseCode
from websockets.http11 import Request

from fraylog_events.errors import Rejected

from ..encounters.admission import admit, take_seat
from ..protocol.frames import frame, rejection
from ..protocol.messages import Ask, Hello, Kind, SendCommand
from ..protocol.reading import Unreadable, read_message
from ..protocol.refusals import store_is_away, too_fast
from ..protocol.signals import Signal
from ..protocol.throttle import Rate
from ..rooms.room import Room
from ..rooms.signals import may_send
from ..rooms.tickets import Ticket
from ..settings.limits import KB, Limits
from ..store.clients import stop_if_cancelled
from ..store.errors import StoreError
from ..store.parties import PLAYER, SPECTATOR, Grant
from .addresses import origin_is_ours
from .query_runner import Asking
from .websocket import WebSocket

if TYPE_CHECKING:
    from fraylog_events.model.commands import Command

    from ..node import Node

logger = logging.getLogger(__name__)

# A message counts as one more for each of these that it holds.
BYTES_PER_MESSAGE = 4096
# In messages: each hello is answered with a whole view.
HELLO_COST = 20
MAX_EARLY_MESSAGES = 256


class Session(WebSocket):
    """Given to uvicorn as its `ws` class."""

    __slots__ = (
        "_asking",
        "_commands",
        "_connections",
        "_early",
        "_greeting",
        "_hello_timer",
        "_limits",
        "_messages",
        "_view_as",
        "grant",
        "holder",
        "looking",
        "node",
        "room",
        "seat",
    )
    grant: Grant

    def __init__(self, *, server_state: ServerState, app_state: dict[str, Any], **_: object) -> None:
        super().__init__()
        self.node: Node = app_state["node"]
        self.room: Room | None = None
        self.holder: str | None = None
        self.seat: str | None = None
        self.looking = False
        self._connections = cast(set[object], server_state.connections)
        limits: Limits = self.node.settings.limits
        self._limits = limits
        self._messages = Rate(limits.guest_messages_per_s, limits.burst_s)
        # None unless this socket may act.
        self._commands: Rate | None = None
        self._view_as: str | None = None
        self._hello_timer: asyncio.TimerHandle | None = None
        self._greeting: asyncio.Task[None] | None = None
        # What came in while the greeting was under way.
        self._early: list[bytes] | None = None
        self._asking: Asking | None = None

    def refusal(self, request: Request) -> tuple[int, str] | None:
        settings, headers = self.node.settings, request.headers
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
        if len(self.node.sockets) >= settings.limits.connections:
            return 503, "The server has as many connections as it can hold.\n"
        return None

    def opened(self) -> None:
        limits = self._limits
        self.node.sockets.add(self)
        self._connections.add(self)
        self.set_limits(limits.guest_message_bytes, limits.spectator_write_buffer_bytes)
        self._hello_timer = asyncio.get_running_loop().call_later(limits.hello_s, self._miss_hello)

    def closed(self) -> None:
        self.node.sockets.discard(self)
        self._connections.discard(self)
        self._leave()

    def pause_writing(self) -> None:
        self.node.counters.cut_off += 1
        super().pause_writing()

    def shutdown(self) -> None:
        self.dismiss(Rejected("unavailable", "The server is stopping."), CloseCode.SERVICE_RESTART)

    def retire(self, within: float) -> None:
        """uvicorn's warning before `shutdown`, which a client has no use for."""

    def dismiss(self, why: Rejected, code: CloseCode = CloseCode.NORMAL_CLOSURE) -> None:
        self.send(frame(Kind.BYE, why.code, why.message))
        self.close(code)
        self._leave()

    def greet_again(self, grant: Grant, token: str | None = None) -> None:
        if self.open:
            if self.room:
                self.room.crowd.bring_up_to_date(self)
            self._begin(Hello("", view_as=self._view_as), grant, token)

    def may_receive(self, size: int) -> bool:
        if self._messages.allows(1 + size // BYTES_PER_MESSAGE):
            return True
        self.dismiss(too_fast())
        return False

    def received_too_much(self) -> None:
        self.send(
            frame(Kind.BYE, "too_large", f"A message can hold at most {self._message_bytes // KB:,} KB.")
        )

    def received(self, data: bytes) -> None:
        if self._early is not None:
            self._keep_for_later(self._early, data)
            return
        # In the lobby, there is a room but no place at its table.
        room = self.room if self.seat or (self.room and self.grant.link != PLAYER) else None
        try:
            message = read_message(data, self._limits.nesting)
        except Unreadable as bad:
            if room and bad.id and bad.type == "command":
                self._command(room, bad.id, bad.why)
            elif room and bad.id and bad.type == "ask":
                self.send(rejection(bad.id, bad.why))
            elif not (room and bad.type == "signal"):
                self.dismiss(bad.why)
            return
        if type(message) is Hello:
            if self.may_receive(HELLO_COST * BYTES_PER_MESSAGE):
                self._begin(message, message.token, None)
        elif room is None:
            self.dismiss(Rejected("forbidden", "Say hello with a link first, and wait for the welcome."))
        elif type(message) is SendCommand:
            self._command(room, message.id, message.command)
        elif type(message) is Ask:
            self._asking = self._asking or Asking(self, room)
            self._asking.ask(message.id, message.query)
        else:
            self._signal(room, message.signal)  # type: ignore[union-attr]

    def enqueue(self, room: Room, ticket: Ticket) -> None:
        if not room.desk.submit(ticket, self._limits.queued_commands):
            self.dismiss(too_fast())

    @property
    def _message_bytes(self) -> int:
        limits = self._limits
        return limits.message_bytes if self.holder else limits.guest_message_bytes

    def _command(self, room: Room, id: str, command: "Command | Rejected") -> None:
        self.node.counters.commands += 1
        seat, rate = self.seat, self._commands
        if seat is None or rate is None:
            why = (
                "This is only a look: nothing can be done from it."
                if self.looking
                else "Spectators only watch."
            )
            self.send(rejection(id, Rejected("forbidden", why)))
        else:
            # A refusal takes its turn too, as the id may be one that was accepted before.
            self.enqueue(room, Ticket(self, seat, id, command if rate.allows() else too_fast()))

    def _signal(self, room: Room, signal: Signal) -> None:
        seat = None if self.looking else self.seat
        if seat and room.rate(seat, "signals").allows() and may_send(room.encounter, seat, signal):
            room.relay(seat, signal, self)

    def _keep_for_later(self, early: list[bytes], data: bytes) -> None:
        early.append(data)
        if len(early) > MAX_EARLY_MESSAGES or sum(map(len, early)) > self._message_bytes:
            self.dismiss(too_fast())

    def _miss_hello(self) -> None:
        self.dismiss(Rejected("unavailable", "No hello came in time."))

    def _begin(self, hello: Hello, proof: str | Grant, token: str | None) -> None:
        self._leave()
        self._early = []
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
        early, self._early, self._greeting = self._early or [], None, None
        if why:
            self.dismiss(why)
        for data in early:
            if self.open:
                self.received(data)

    async def _enter(self, hello: Hello, proof: str | Grant, token: str | None) -> None:
        view_as, limits = hello.view_as, self._limits
        await self.node.door.pass_through()
        admitted = await admit(self.node, proof, as_spectator=view_as == SPECTATOR, stays=True)
        if view_as and not admitted.viewer.gm:
            raise Rejected("forbidden", "Only the GM can look through others' eyes.")
        if admitted.grant.link == PLAYER and hello.name and not hello.claim:
            grant, token = await take_seat(admitted, hello.name, hello.id or secrets.token_hex())
            admitted = await admit(self.node, grant)
        stop_if_cancelled()
        room = admitted.room
        if view_as not in (None, SPECTATOR, *room.encounter.table.seats):
            raise Rejected("not_found", "There is no such seat at this table.")
        self.grant, self.holder, self._view_as = admitted.grant, admitted.seat, view_as
        self.seat = None if view_as == SPECTATOR else view_as or admitted.seat
        self.looking = view_as is not None
        if self.holder:
            # The seat's own, so that reconnecting does not refill it.
            self._messages = room.rate(self.holder, "messages")
            if token is None and not self._messages.allows(HELLO_COST):
                raise too_fast()
            self.set_limits(limits.message_bytes, limits.write_buffer_bytes)
        else:
            self.set_limits(limits.guest_message_bytes, limits.spectator_write_buffer_bytes)
        self._commands = room.rate(self.seat, "commands") if self.seat and not self.looking else None
        room.enter(self, token, hello.claim)
        self.room = room

    def _leave(self) -> None:
        for pending in (self._hello_timer, self._greeting, self._asking):
            if pending:
                pending.cancel()
        self._hello_timer = self._greeting = self._asking = self._early = None
        if self.room:
            room, self.room = self.room, None
            room.leave(self)
