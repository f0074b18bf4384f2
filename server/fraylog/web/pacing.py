"""Lets HTTP requests in at a pace that leaves the event loop to the tables."""

from functools import lru_cache

from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from fraylog_events.errors import Rejected

from ..protocol.throttle import Rate
from ..settings.limits import Limits
from .requests import error_response, node_of

KEPT_SENDERS = 4096


class Pacing:
    def __init__(self, app: ASGIApp, limits: Limits) -> None:
        self._app = app
        self._rate_of = lru_cache(KEPT_SENDERS)(lambda _: Rate(limits.fetches_per_s, limits.burst_s))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] == "http":
            request = Request(scope)
            # A crowd shares a link, and all who come through a proxy may share an address.
            sender = hash((request.client and request.client.host, request.headers.get("authorization")))
            try:
                await self._rate_of(sender).wait()
                await node_of(request).turnstile.pass_through()
            except Rejected as why:
                app = error_response(why)
        await app(scope, receive, send)
