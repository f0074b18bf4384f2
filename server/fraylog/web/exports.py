"""Downloading and importing an export."""

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

from fraylog.web.downloads import attachment
from fraylog.web.requests import body_of, json_response, node_of, require_host, viewer_of

from ..encounters.damage import require_intact
from ..encounters.importing import import_export
from ..files.exports.format import MEDIA_TYPE, SUFFIX, require_export
from ..files.exports.writing import write_export


async def export_encounter(request: Request) -> Response:
    store, viewer = node_of(request).store, await viewer_of(request, "gm")
    id, now = viewer.encounter_id, viewer.room.encounter
    # Before the first byte is sent, since after it an error can only drop the connection.
    await require_intact(store, id)
    chunks = write_export(store.archive(id), now.seq, store.images(id), viewer.seat or "")
    return StreamingResponse(chunks, 200, attachment(now.table.name, SUFFIX), MEDIA_TYPE)


async def import_encounter(request: Request) -> Response:
    require_host(request)
    node = node_of(request)
    limits = node.settings.limits
    body = body_of(request, limits.import_bytes, "An export")
    async with node.uploads.receive("host", body, require_export) as path:
        return json_response(await import_export(node.encounters, node.uploads, path, limits))


ROUTES = [
    Route("/api/table/export", export_encounter),
    Route("/api/import", import_encounter, methods=["POST"]),
]
