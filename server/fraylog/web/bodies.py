"""Reads a request's body within bounds on its size and on its pauses."""

import asyncio
from collections.abc import AsyncIterator

from starlette.requests import ClientDisconnect, Request

from fraylog_events.errors import Rejected

from ..settings.limits import KB, MB


async def read_chunks(request: Request, what: str, limit_bytes: int, stall_s: float) -> AsyncIterator[bytes]:
    """Raises Rejected as soon as the body is known to be over the limit. `what` starts that sentence."""
    most = f"{limit_bytes / MB:,g} MB" if limit_bytes >= MB else f"{limit_bytes / KB:,g} KB"
    too_large = Rejected("too_large", f"{what} can be at most {most}.")
    if int(request.headers.get("content-length", 0)) > limit_bytes:
        raise too_large
    chunks, size_bytes = request.stream(), 0
    while True:
        try:
            async with asyncio.timeout(stall_s):
                chunk = await anext(chunks, b"")
        except (TimeoutError, ClientDisconnect):
            raise Rejected("invalid", "The upload stopped before its end. Try again.") from None
        if not chunk:
            return
        size_bytes += len(chunk)
        if size_bytes > limit_bytes:
            raise too_large
        yield chunk
