"""What every route needs: who is asking, the body, and the answer."""

from collections.abc import AsyncIterator
from typing import Literal, TypeVar

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from fraylog_events.errors import Code, Rejected

from ..encounters.admission import Admitted, admit, visit
from ..node import Node
from ..protocol.reading import QUICK_BYTES, decode_json
from ..protocol.refusals import too_fast
from ..store.parties import PLAYER
from .bodies import read_chunks

T = TypeVar("T")

# The parameter with which a request is about one of the party's earlier encounters.
EARLIER = "earlier"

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
    node = node_of(request)
    admitted = await admit(node.rooms, node.parties, _bearer(request))
    if admitted.grant.link == PLAYER:
        raise Rejected("forbidden", "Take a seat at the table first.")
    if earlier := request.query_params.get(EARLIER):
        admitted = await visit(node.rooms, node.parties, admitted, earlier)
    if need == "gm" and admitted.role != "gm":
        raise Rejected("forbidden", "Only the GM can do that.")
    if need == "seat" and admitted.seat is None:
        raise Rejected("forbidden", "Spectators only watch.")
    if request.method != "GET" and not admitted.room.members.rate(admitted.seat or "", "requests").allows():
        raise too_fast()
    return admitted


def body_of(request: Request, limit_bytes: int, what: str) -> AsyncIterator[bytes]:
    """`what` starts the sentence that refuses a body over the limit."""
    return read_chunks(request, what, limit_bytes, node_of(request).settings.limits.upload_stall_s)


async def read_body(request: Request, limit_bytes: int, what: str) -> bytes:
    """Raises Rejected."""
    return b"".join([chunk async for chunk in body_of(request, limit_bytes, what)])


async def read_json(request: Request, shape: type[T]) -> T:
    """An empty body reads as `{}`. Raises Rejected."""
    node = node_of(request)
    body = await read_body(request, node.settings.limits.json_bytes, "A request")
    # Small bodies are read at once, so that they never wait behind a stranger's large ones.
    if len(body) <= QUICK_BYTES:
        return decode_json(body, shape, node.settings.limits.nesting)
    return await node.visitors_lane.run(decode_json, body, shape, node.settings.limits.nesting)


def json_response(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, {"Cache-Control": "no-store"}, "application/json")


def error_response(why: Rejected) -> Response:
    return json_response({"code": why.code, "message": why.message}, _STATUS.get(why.code, 409))


def _bearer(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""
