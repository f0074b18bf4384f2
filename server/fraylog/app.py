"""Puts HTTP and sockets on one port."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount

from fraylog_events.errors import Rejected

from .node import open_node
from .protocol.refusals import store_is_away
from .settings.node import Settings
from .sockets.registry import Sockets
from .sockets.session import Session
from .store.errors import StoreError
from .web.connection import Connection
from .web.pacing import Pacing
from .web.page import SecurityHeaders, page
from .web.requests import error_response
from .web.routes import ROUTES

GRACE_S = 5


def create_app(settings: Settings) -> Starlette:
    """Its node, `app.state.node`, lives for the app's lifespan."""

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[dict[str, object]]:
        async with open_node(settings) as node:
            app.state.node = node
            # Starlette loads a library at its first such call, which would hold up all tables.
            await run_in_threadpool(int)
            sockets = Sockets(settings.limits)
            pinging = asyncio.create_task(sockets.ping_for_ever(settings.limits.keepalive_s))
            try:
                yield {"node": node, "sockets": sockets}
            finally:
                pinging.cancel()

    return Starlette(
        routes=[*ROUTES, Mount("/", page())],
        middleware=[Middleware(SecurityHeaders), Middleware(Pacing, settings.limits)],
        exception_handlers=dict.fromkeys((Rejected, HTTPException, StoreError, Exception), _explain),
        lifespan=lifespan,
    )


def server_config(settings: Settings, **overrides: Any) -> uvicorn.Config:
    options: dict[str, Any] = {
        "host": settings.host,
        "port": settings.port,
        "http": Connection,
        "ws": Session,
        "lifespan": "on",
        "log_config": None,
        "access_log": False,
        "server_header": False,
        "timeout_graceful_shutdown": GRACE_S,
    }
    return uvicorn.Config(create_app(settings), **options | overrides)


async def _explain(_: Request, error: Exception) -> Response:
    if isinstance(error, Rejected):
        return error_response(error)
    if isinstance(error, HTTPException):
        return error_response(Rejected("not_found", "There is nothing at that address."))
    if isinstance(error, StoreError):
        return error_response(store_is_away())
    return error_response(Rejected("unavailable", "Something went wrong on the server."))
