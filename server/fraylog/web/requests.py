"""What every route needs: who is asking, the body, and the answer."""

from typing import Literal, TypeVar

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from fraylog_events.errors import Code, Rejected

from ..encounters.admission import Admitted, admit
from ..node import Node
from ..protocol.reading import UNREADABLE, explain, require_plain
from ..protocol.refusals import too_fast
from ..store.parties import PLAYER
from .bodies import read_chunks

T = TypeVar("T")

_STATUS: dict[Code, int] = {
    "invalid": 400,
    "forbidden": 403,
    "not_found": 404,
    "too_large": 413,
    "rate_limited": 429,
    "unavailable": 503,
}


def node_of(request: Request) -> Node:
    node: Node = request.app.state.node
    return node


def require_host(request: Request) -> None:
    if not node_of(request).parties.is_host(_bearer(request)):
        raise Rejected("forbidden", "That needs the host key, which the server prints when it starts.")


async def viewer_of(request: Request, need: Literal["viewer", "seat", "gm"] = "viewer") -> Admitted:
    """Raises Rejected."""
    admitted = await admit(node_of(request), _bearer(request))
    if admitted.grant.link == PLAYER:
        raise Rejected("forbidden", "Take a seat at the table first.")
    if need == "gm" and admitted.role != "gm":
        raise Rejected("forbidden", "Only the GM can do that.")
    if need == "seat" and admitted.seat is None:
        raise Rejected("forbidden", "Spectators only watch.")
    if request.method != "GET" and not admitted.room.rate(admitted.seat or "", "requests").allows():
        raise too_fast()
    return admitted


async def read_body(request: Request, limit_bytes: int, what: str) -> bytes:
    """Raises Rejected."""
    stall_s = node_of(request).settings.limits.upload_stall_s
    return b"".join([chunk async for chunk in read_chunks(request, what, limit_bytes, stall_s)])


async def read_json(request: Request, shape: type[T]) -> T:
    """An empty body reads as `{}`. Raises Rejected."""
    limits = node_of(request).settings.limits
    body = await read_body(request, limits.json_bytes, "A request")
    try:
        async with node_of(request).parsing.take():
            data = msgspec.json.decode(body or b"{}")
            require_plain(data, limits.nesting)
            return msgspec.convert(data, shape)
    except UNREADABLE as error:
        raise explain(error) from None


def json_response(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, {"Cache-Control": "no-store"}, "application/json")


def error_response(why: Rejected) -> Response:
    return json_response({"code": why.code, "message": why.message}, _STATUS.get(why.code, 409))


def _bearer(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""
