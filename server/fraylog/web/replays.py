"""Downloading a replay."""

from typing import Literal

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from fraylog_events.model.values import Seq
from fraylog_events.replay.recording import Recorded, record
from fraylog_events.replay.stretch import Stretch
from fraylog_events.timeline import History

from ..files.replays.completing import complete
from ..files.replays.writing import as_json, as_page
from ..protocol.reading import explain
from .downloads import attachment
from .requests import EARLIER, node_of, viewer_of


class _Wish(Stretch, frozen=True):
    tip: Seq | None = None
    tell_all: bool = False
    format: Literal["html", "json"] = "html"


async def get_replay(request: Request) -> Response:
    node, asker = node_of(request), await viewer_of(request, "viewer")
    limits, now = node.settings.limits, asker.room.seen_by(asker.seat)
    try:
        given = {name: value for name, value in request.query_params.items() if name != EARLIER}
        wish = msgspec.convert(given, _Wish, strict=False)
    except msgspec.ValidationError as error:
        raise explain(error) from None

    async def read(history: History) -> Recorded:
        telling = await history.telling(now, asker.viewer, wish.tip, wish.tell_all)
        return await record(telling, wish, limits.replay_entries, limits.replay_bytes)

    # Spectators count apart from the seats, so that no crowd can keep the GM from a replay.
    with node.replay_places.take(f"{asker.encounter_id} {asker.seat is None}"):
        recorded = await asker.room.reading.run(read)
        workers = node.forecast_workers
        recording = await complete(recorded, node.store.images(asker.encounter_id), workers, limits)
        if wish.format == "json":
            return Response(
                await workers.run(as_json, recording), 200, {"Cache-Control": "no-store"}, "application/json"
            )
        page = await workers.run(as_page, recording)
    return Response(page, 200, attachment(now.table.name, ".html"), "text/html")


ROUTES = [Route("/api/table/replay", get_replay)]
