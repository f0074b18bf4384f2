"""Every HTTP route. A new one also needs a row in tests/server/test_access.py."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from ..protocol.refusals import store_is_away
from . import encounters, exports, images, replays, rosters, rulesets
from .metrics import metrics
from .requests import json_response, node_of


async def health(request: Request) -> Response:
    if not await node_of(request).store.probe():
        raise store_is_away()
    return json_response({"storing": True})


ROUTES: list[Route] = [
    Route("/healthz", health),
    Route("/metrics", metrics),
    *rulesets.ROUTES,
    *encounters.ROUTES,
    *images.ROUTES,
    *rosters.ROUTES,
    *exports.ROUTES,
    *replays.ROUTES,
]
