"""Makes a replay from an export, with no server."""

from collections.abc import Callable, Sequence
from io import BufferedIOBase
from typing import TypeVar, TypeVarTuple

from fraylog.protocol.pyramid import Stored, Tile
from fraylog.settings.limits import Limits
from fraylog_events.replay.recording import record
from fraylog_events.replay.shapes import Recording
from fraylog_events.replay.stretch import Stretch
from fraylog_events.timeline import History
from fraylog_events.views import Viewer

from ..exports.format import Image, TileData, read_records
from ..exports.reading import open_export
from .completing import complete

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


async def record_export(file: BufferedIOBase, stretch: Stretch, tell_all: bool, limits: Limits) -> Recording:
    """Whoever holds an export knows its secrets, and counts as its GM. Raises Rejected."""
    opened = await open_export(file, limits.import_unpacked_bytes)
    telling = await History(opened.archive).telling(opened.encounter, Viewer(gm=True), None, tell_all)
    recorded = await record(telling, stretch, limits.replay_entries, limits.replay_bytes)
    wanted = {
        *recorded.pictures,
        *(shown["image"] for _, board in recorded.boards if (shown := board["map"])),
    }
    file.seek(0)
    return await complete(recorded, _ExportedImages(file, wanted, limits), _InThisProcess(), limits)


class _ExportedImages:
    def __init__(self, file: BufferedIOBase, wanted: set[str], limits: Limits) -> None:
        """The export has been checked."""
        self._stored: dict[str, Stored] = {}
        self._tiles: dict[tuple[str, Tile], bytes] = {}
        records = read_records(file, limits.import_unpacked_bytes)
        for each in records if wanted else ():
            if isinstance(each, Image) and (stored := each.stored).id in wanted:
                self._stored[stored.id] = stored
                for tile, tile_data in zip(stored.pyramid.tiles(), records, strict=False):
                    assert isinstance(tile_data, TileData)
                    self._tiles[stored.id, tile] = tile_data.data

    async def find(self, image: str) -> Stored | None:
        return self._stored.get(image)

    async def tiles(self, image: str, tiles: Sequence[Tile]) -> list[bytes]:
        return [self._tiles[image, tile] for tile in tiles]


class _InThisProcess:
    async def run(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        return function(*arguments)
