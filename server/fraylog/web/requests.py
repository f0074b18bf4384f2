"""What every route needs: who is asking, the body, and the answer."""

from typing import Literal, TypeVar

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from fraylog_events.errors import Code, Rejected

from ..access.admission import Admitted, admit
from ..access.parties import PLAYER
from ..limits import KB, MB
from ..node import Node
from ..protocol.reading import UNREADABLE, explain, require_plain
from ..refusals import too_fast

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
    """Raises Rejected as soon as the body is known to be over the limit. `what` starts that sentence."""
    most = f"{limit_bytes // MB:,} MB" if limit_bytes >= MB else f"{limit_bytes // KB:,} KB"
    too_large = Rejected("too_large", f"{what} can be at most {most}.")
    if int(request.headers.get("content-length", 0)) > limit_bytes:
        raise too_large
    chunks, size = [], 0
    try:
        async for chunk in request.stream():
            size += len(chunk)
            if size > limit_bytes:
                raise too_large
            chunks.append(chunk)
    except ClientDisconnect:
        raise Rejected("invalid", "The upload was cut off.") from None
    return b"".join(chunks)


async def read_json(request: Request, shape: type[T]) -> T:
    """An empty body reads as `{}`. Raises Rejected."""
    limits = node_of(request).settings.limits
    body = await read_body(request, limits.json_bytes, "A request")
    try:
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
