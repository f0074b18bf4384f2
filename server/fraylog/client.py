"""A client for bots and scripts. docs/bots.md shows how to use it."""

import asyncio
import random
import secrets
import ssl
from collections import deque
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any

import httpx
import msgpack
import websockets.asyncio.client
from websockets.exceptions import ConnectionClosed, WebSocketException

from fraylog_events.errors import Rejected
from fraylog_events.views.patch import apply_patch

from .protocol.messages import Kind
from .protocol.queries import MAX_ID_LENGTH

__all__ = ["Ack", "Client", "Links", "Rejected", "connect", "create", "split_link", "table_link"]

FIRST_RETRY_S = 0.05
LONGEST_RETRY_S = 2.0
KEPT_CARDS = 10_000
KEPT_SIGNALS = 1000

_TABLE = "/#/table/"
# Refusals that are worth another try.
_PASSING = ("unavailable", "rate_limited")


@dataclass(frozen=True)
class Links:
    """An encounter's id, and the links to send to people."""

    id: str
    gm: str
    player: str
    spectator: str


@dataclass(frozen=True)
class Ack:
    seq: int
    # The ids of what the command made.
    minted: tuple[str, ...] = ()

    @property
    def combatant(self) -> str | None:
        return self.minted[0] if self.minted else None


def table_link(server: str, token: str) -> str:
    return f"{server.rstrip('/')}{_TABLE}{token}"


def split_link(link: str) -> tuple[str, str]:
    """The server's address, with no closing slash, and the token. Raises Rejected for anything else."""
    page, _, fragment = link.strip().partition("#/table/")
    token = fragment.partition("?")[0].partition("/")[0]
    if not token or not page.startswith(("http://", "https://")):
        raise Rejected("invalid", f"A link to a table looks like http://localhost:8420{_TABLE}TOKEN.")
    return page.partition("?")[0].rstrip("/"), token


async def create(
    server: str,
    host_key: str,
    *,
    ruleset: str,
    name: str | None = None,
    options: Mapping[str, Any] | None = None,
    example: str | None = None,
) -> Links:
    """Makes an encounter, empty or from one of the ruleset's examples. Raises Rejected."""
    body = {"ruleset": ruleset, "name": name, "options": dict(options or {}), "example": example}
    # Either may be pasted from a file or a link, and no error must repeat the key.
    server, host_key = server.strip().partition("#")[0].rstrip("/"), host_key.strip()
    if not (host_key and host_key.isascii() and host_key.isprintable()):
        raise Rejected("forbidden", "That is not a host key. The server prints it when it starts.")
    # Loading certificates takes longer than all the rest, and plain HTTP has no use for them.
    verify = not server.startswith("http://") or ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    headers = {"Authorization": f"Bearer {host_key}"}
    try:
        async with httpx.AsyncClient(headers=headers, timeout=30, verify=verify) as http:
            response = await http.post(f"{server}/api/encounters", json=body)
        made = response.json()
        if response.is_error:
            raise Rejected(made["code"], made["message"])
        return Links(made["id"], *(table_link(server, made[link]) for link in ("gm", "player", "spectator")))
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, LookupError, TypeError) as error:
        raise Rejected("unavailable", f"No Fraylog answers at {server}: {error}") from None


@asynccontextmanager
async def connect(
    link: str,
    *,
    name: str | None = None,
    claim: str | None = None,
    view_as: str | None = None,
    patience_s: float = 30.0,
) -> AsyncIterator["Client"]:
    """Joins a table; with an invitation, under `name`, or by a `claim` to a seat that the GM must allow.

    Raises Rejected if the server cannot be reached or refuses the link. From then on the client reconnects
    by itself, and a call fails as `unavailable` only after `patience_s` with no answer.
    """
    client = Client(link, {"name": name, "claim": claim, "view_as": view_as}, patience_s)
    task = asyncio.create_task(client._run())
    try:
        await client.until(lambda: bool(client.view), None if claim else patience_s)
        yield client
    finally:
        task.cancel()
        await asyncio.wait([task])


@dataclass
class _Request:
    message: bytes
    answer: "asyncio.Future[Any]"
    progress: Callable[..., object] | None


class Client:
    """One viewer at a table. Its attributes follow the server; `view` is replaced, never changed."""

    def __init__(self, link: str, hello: dict[str, Any], patience_s: float) -> None:
        self._server, token = split_link(link)
        self._hello = {"type": "hello", "token": token, "id": secrets.token_hex(16), **hello}
        self._patience_s = patience_s
        self._socket: websockets.asyncio.client.ClientConnection | None = None
        self._requests: dict[str, _Request] = {}
        self._changed = asyncio.Event()
        self._ended: Rejected | None = None
        self._last_bye: Rejected | None = None
        self.encounter = ""
        self.role = ""
        self.seat: str | None = None
        self.seq = self.head = self.turn = 0
        self.view: dict[str, Any] = {}
        self.status: dict[str, Any] = {"online": [], "watchers": 0, "storing": True, "claims": []}
        # The latest log cards, and (seat, signal) pairs, that arrived while connected.
        self.cards: deque[dict[str, Any]] = deque(maxlen=KEPT_CARDS)
        self.signals: deque[tuple[str, dict[str, Any]]] = deque(maxlen=KEPT_SIGNALS)

    @property
    def link(self) -> str:
        """The link with which to come back; after an invitation, the personal one."""
        return table_link(self._server, self._hello["token"])

    async def send(self, command: Mapping[str, Any], id: str | None = None) -> Ack:
        """Returns once the command is stored and `view` shows it. Raises Rejected.

        After `unavailable` the command may yet be stored; sending it again under the same `id` is safe.
        """
        encounter = self.encounter
        ack: Ack = await self._request({"type": "command", "command": command}, id)
        self._reach(encounter, ack.seq)
        return ack

    async def ask(self, query: Mapping[str, Any], progress: Callable[..., object] | None = None) -> Any:
        """The answer to one of the protocol's queries. Raises Rejected.

        `progress` gets the share done and, if the query says `interim`, the answer so far.
        """
        return await self._request({"type": "ask", "query": query}, None, progress)

    async def sync(self) -> int:
        """Returns the seq once all that was committed before is in `view`."""
        deadline = asyncio.get_running_loop().time() + self._patience_s
        while True:
            try:
                encounter, seq = self.encounter, int(await self.ask({"type": "sync"}))
                self._reach(encounter, seq)
                return seq
            except Rejected as why:
                if why.code not in _PASSING or self._ended or asyncio.get_running_loop().time() > deadline:
                    raise
            await asyncio.sleep(FIRST_RETRY_S)

    async def view_at(self, seq: int) -> dict[str, Any]:
        """The view just after that entry. Raises Rejected with `not_found` outside the viewer's history."""
        view: dict[str, Any] = await self.ask({"type": "view_at", "seq": max(seq, 0)})
        return view

    async def signal(self, signal: Mapping[str, Any]) -> None:
        """Sends a drag, a ping or the like. While disconnected, it is dropped."""
        await self._write(msgpack.packb({"type": "signal", "signal": signal}))

    async def until(self, condition: Callable[[], object], within_s: float | None = None) -> None:
        """Waits until `condition()` holds, trying it after each message. Raises Rejected if it never can."""
        try:
            async with asyncio.timeout(within_s):
                while not condition():
                    if self._ended:
                        raise self._ended
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            late = Rejected("unavailable", f"That did not happen within {within_s} s.")
            raise (late if self._socket else self._last_bye or late) from None

    def _reach(self, encounter: str, seq: int) -> None:
        """No patch comes for an entry of which the viewer can see nothing."""
        if encounter == self.encounter and seq > self.seq:
            self.seq = seq
            self._changed.set()

    async def _request(
        self, message: dict[str, Any], id: str | None, progress: Callable[..., object] | None = None
    ) -> Any:
        id = id or secrets.token_urlsafe(9)
        # The server could not say which message it refuses, and would end the connection.
        if not isinstance(id, str) or len(id) > MAX_ID_LENGTH:
            raise Rejected("invalid", f"An id must be text of at most {MAX_ID_LENGTH} characters.")
        while earlier := self._requests.get(id):
            await asyncio.wait([earlier.answer])
        if self._ended:
            raise self._ended
        answer = asyncio.get_running_loop().create_future()
        request = self._requests[id] = _Request(msgpack.packb({**message, "id": id}), answer, progress)
        try:
            await self._write(request.message)
            async with asyncio.timeout(None if progress else self._patience_s):
                return await answer
        except TimeoutError:
            raise Rejected("unavailable", f"The server gave no answer within {self._patience_s} s.") from None
        except asyncio.CancelledError:
            if message["type"] == "ask":
                cancel = {
                    "type": "ask",
                    "id": secrets.token_urlsafe(9),
                    "query": {"type": "cancel", "id": id},
                }
                await self._write(msgpack.packb(cancel))
            raise
        finally:
            answer.cancel()
            del self._requests[id]

    async def _write(self, message: bytes) -> None:
        if self._socket:
            with suppress(ConnectionClosed):
                await self._socket.send(message)

    async def _run(self) -> None:
        ended = Rejected("unavailable", "The client is closed.")
        try:
            await self._stay_connected()
        except Rejected as why:
            ended = why
        finally:
            self._ended = ended
            self._changed.set()
            for id in self._requests:
                self._answer(id, ended)

    async def _stay_connected(self) -> None:
        url = f"ws{self._server.removeprefix('http')}/ws"
        retry_s, reached = FIRST_RETRY_S, False
        while True:
            try:
                async with websockets.asyncio.client.connect(
                    url, max_size=None, compression=None, close_timeout=1
                ) as socket:
                    reached = True
                    await socket.send(msgpack.packb(self._hello))
                    async for data in socket:
                        self._take(*msgpack.unpackb(data))
                        if self._socket is None and data[1] == Kind.WELCOME:
                            self._socket, retry_s = socket, FIRST_RETRY_S
                            for request in list(self._requests.values()):
                                await socket.send(request.message)
                        self._changed.set()
            except (OSError, WebSocketException) as error:
                if not reached:
                    raise Rejected("unavailable", f"No Fraylog answers at {self._server}: {error}") from None
            finally:
                self._socket = None
            await asyncio.sleep(retry_s * random.uniform(0.5, 1))
            retry_s = min(retry_s * 2, LONGEST_RETRY_S)

    def _take(self, kind: int, *rest: Any) -> None:
        match kind, rest:
            case Kind.PATCH, (seq, head, changes, *more):
                self.seq, self.head, self.view = seq, head, apply_patch(self.view, changes)
                for extras in more:
                    self.turn = extras.get("turn", self.turn)
                    self.cards.extend(extras.get("cards", ()))
            case Kind.ACK, (id, seq, *minted):
                self._answer(id, Ack(seq, *map(tuple, minted)))
            case Kind.ANSWER, (id, value):
                self._answer(id, value)
            case Kind.REJECTED, (id, code, message):
                self._answer(id, Rejected(code, message))
            case Kind.WELCOME, (welcome,):
                for name in ("encounter", "role", "seat", "seq", "head", "turn", "view"):
                    setattr(self, name, welcome[name])
                if welcome["token"]:
                    self._hello = {"type": "hello", "token": welcome["token"]}
            case Kind.SIGNAL, (seat, signal):
                self.signals.append((seat, signal))
            case Kind.STATUS, (status,):
                self.status = status
            case Kind.PROGRESS, (id, *items):
                if (request := self._requests.get(id)) and request.progress:
                    request.progress(*items)
            case Kind.LOBBY, ({"problem": problem},):
                raise Rejected("invalid", problem)
            case Kind.LOBBY, ({"waiting": False},):
                raise Rejected("invalid", "This link is an invitation: give a name to join with.")
            case Kind.BYE, ("too_large", message) if self._requests:
                # The server read no id, but if any request is over the limit, the longest is.
                longest = max(self._requests, key=lambda id: len(self._requests[id].message))
                self._answer(longest, Rejected("too_large", message))
            case Kind.BYE, (code, message) if code not in _PASSING:
                raise Rejected(code, message)
            case Kind.BYE, (code, message):
                self._last_bye = Rejected(code, message)

    def _answer(self, id: str, result: object) -> None:
        request = self._requests.get(id)
        if request and not request.answer.done():
            if isinstance(result, Rejected):
                request.answer.set_exception(result)
            else:
                request.answer.set_result(result)
