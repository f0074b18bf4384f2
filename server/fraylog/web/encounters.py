"""The routes that make, list, change and delete encounters."""

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from ..protocol.api import CopyEncounter, EditEncounter, NewEncounter, NextEncounter
from .requests import json_response, node_of, read_json, require_host, viewer_of


async def list_encounters(request: Request) -> Response:
    require_host(request)
    return json_response(await node_of(request).encounters.list())


async def create_encounter(request: Request) -> Response:
    require_host(request)
    return json_response(await node_of(request).encounters.create(await read_json(request, NewEncounter)))


async def edit_encounter(request: Request) -> Response:
    require_host(request)
    wish = await read_json(request, EditEncounter)
    return json_response(await node_of(request).encounters.edit(request.path_params["id"], wish))


async def delete_encounter(request: Request) -> Response:
    require_host(request)
    await node_of(request).encounters.delete(request.path_params["id"])
    return json_response(None)


async def copy_encounter(request: Request) -> Response:
    gm = await viewer_of(request, "gm")
    return json_response(await node_of(request).encounters.copy(gm, await read_json(request, CopyEncounter)))


async def next_encounter(request: Request) -> Response:
    gm = await viewer_of(request, "gm")
    return json_response(
        await node_of(request).encounters.move_on(gm, await read_json(request, NextEncounter))
    )


async def list_earlier(request: Request) -> Response:
    viewer = await viewer_of(request, "viewer")
    return json_response(await node_of(request).encounters.earlier(viewer.grant))


ROUTES = [
    Route("/api/encounters", list_encounters),
    Route("/api/encounters", create_encounter, methods=["POST"]),
    Route("/api/encounters/{id}", edit_encounter, methods=["PATCH"]),
    Route("/api/encounters/{id}", delete_encounter, methods=["DELETE"]),
    Route("/api/table/earlier", list_earlier),
    Route("/api/table/copy", copy_encounter, methods=["POST"]),
    Route("/api/table/next", next_encounter, methods=["POST"]),
]
