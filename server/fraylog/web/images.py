"""Uploading maps and pictures, and serving what a viewer may see of them."""

from collections.abc import Awaitable, Callable

import msgspec
from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from fraylog.files.records import read_back
from fraylog.web.requests import body_of, json_response, node_of, viewer_of
from fraylog_events.errors import Invalid
from fraylog_events.model.values import Seq

from ..compute.tiles import tag_of
from ..files.images.cover import cover_of
from ..files.images.cutting import cut_picture
from ..files.images.maps import prepare_map
from ..files.images.signatures import require_image, require_map
from ..protocol.pyramid import Tile, media_type
from ..store.images import no_such_image


async def upload_map(request: Request) -> Response:
    node, viewer = node_of(request), await viewer_of(request, "gm")
    limits, images = node.settings.limits, node.store.images(viewer.encounter_id)
    name = request.query_params.get("name", "")[:255]
    body = body_of(request, limits.map_bytes, "A map")
    async with node.uploads.receive(viewer.encounter_id, body, require_map) as path:
        tiles_path = path.with_name("tiles")
        stored, placed = await node.uploads.work(prepare_map, path, name, tiles_path)
        stored = stored.named_in_secret(viewer.room.encounter.table.seed)
        placed.map = replace(placed.map, image=stored.id)
        tiles = (msgspec.msgpack.decode(each, type=bytes) async for each in read_back(tiles_path))
        await images.add(stored, tiles, limits)
    await images.delete_if_orphaned()
    return json_response(placed)


async def upload_picture(request: Request) -> Response:
    node, viewer = node_of(request), await viewer_of(request, "seat")
    limits, images = node.settings.limits, node.store.images(viewer.encounter_id)
    body = body_of(request, limits.picture_bytes, "A picture")
    async with node.picture_uploads.receive(viewer.encounter_id, body, require_image) as path:
        stored, data = await node.picture_uploads.work(cut_picture, path)
    await images.add_whole(stored, [data], limits)
    await images.delete_if_orphaned()
    return json_response({"picture": stored.id})


async def get_tile(request: Request) -> Response:
    node, viewer = node_of(request), await viewer_of(request, "viewer")
    image, images = request.path_params["image"], node.store.images(viewer.encounter_id)
    tile = Tile(*(_number(request.path_params[name], name) for name in Tile._fields))
    # A GM has no use for a view: no fog hides anything, and a map is aligned before it is set.
    board = None if viewer.role == "gm" else (await viewer.view(_seq(request)))["board"]
    shown = board["map"] if board else None
    if board and (shown is None or shown["image"] != image):
        raise no_such_image()
    stored = await images.find(image)
    if stored is None or stored.kind != "map" or not stored.pyramid.has(tile):
        raise no_such_image()
    lane = viewer.room.lane
    if (
        board
        and shown
        and not (cover := await lane.run(cover_of, board, shown, stored.pyramid, tile)).hides_nothing
    ):
        if cover.whole:
            return Response(status_code=204, headers={"Cache-Control": "no-store"})
        tag = await lane.run(tag_of, cover)
        return await _image_response(request, tag, lambda: node.masked_tiles.get(images, cover, tag))
    return await _image_response(request, image, lambda: images.tile(image, tile))


async def get_picture(request: Request) -> Response:
    node, viewer = node_of(request), await viewer_of(request, "viewer")
    image, images = request.path_params["image"], node.store.images(viewer.encounter_id)
    if viewer.role != "gm":
        seen = (await viewer.view(_seq(request)))["combatants"]
        if all(each["picture"] != image for each in seen.values()):
            raise no_such_image()

    async def read() -> bytes:
        found = await images.picture(image)
        if found is None and viewer.role == "gm":
            found = await node.store.library(viewer.room.encounter.table.ruleset).picture(image)
        if found is None:
            raise no_such_image()
        return found[1]

    return await _image_response(request, image, read)


async def _image_response(request: Request, tag: str, read: Callable[[], Awaitable[bytes]]) -> Response:
    """Only the viewer's own browser may keep an image, and it asks again before each use."""
    headers = {"Cache-Control": "private, no-cache", "Vary": "Authorization"}
    if f'"{tag}"' in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers={**headers, "ETag": f'"{tag}"'})
    data = await read()
    return Response(data, media_type=media_type(data), headers={**headers, "ETag": f'"{tag}"'})


def _seq(request: Request) -> int | None:
    text = request.query_params.get("seq")
    return _number(text, "seq") if text else None


def _number(text: str, name: str) -> int:
    try:
        number: int = msgspec.convert(text, Seq, strict=False)
    except msgspec.ValidationError:
        raise Invalid(name, "must be a whole number, 0 or more.") from None
    return number


ROUTES = [
    Route("/api/table/maps", upload_map, methods=["POST"]),
    Route("/api/table/tiles/{image}/{level}/{x}/{y}", get_tile),
    Route("/api/table/pictures", upload_picture, methods=["POST"]),
    Route("/api/table/pictures/{image}", get_picture),
]
