"""Which tiles of its maps a replay holds, and what is taken out of each."""

from collections.abc import Mapping, Sequence

import msgspec

from fraylog.protocol.pyramid import Pyramid, Tile
from fraylog_events.replay.shapes import RecordedMap
from fraylog_events.replay.stretch import too_large
from fraylog_events.views.shapes import BoardView

from ..images.cover import Cover, cover_of

# A map is kept at the finest level that has no more tiles than this, which is about 3,000 pixels a side.
TILES_OF_A_LEVEL = 36
MAX_TILES = 600


def plan_tiles(
    boards: Sequence[tuple[int, BoardView]], pyramids: Mapping[str, Pyramid]
) -> tuple[list[RecordedMap], list[Cover]]:
    """The maps' `tiles` are places in the list of covers. Raises Rejected."""
    maps: list[RecordedMap] = []
    covers: list[Cover] = []
    places: dict[bytes, int] = {}
    for until, board in boards:
        shown = board["map"]
        if shown is None or (pyramid := pyramids.get(shown["image"])) is None:
            continue
        level, tiles = _finest_level(pyramid), {}
        for tile in pyramid.tiles():
            if tile.level < level or (cover := cover_of(board, shown, pyramid, tile)).whole:
                continue
            place = tiles["{}/{}/{}".format(*tile)] = places.setdefault(
                msgspec.msgpack.encode(cover), len(covers)
            )
            covers += [cover] * (place == len(covers))
        maps.append(RecordedMap(image=shown["image"], until=until, level=level, tiles=tiles))
        if max(len(covers), len(maps)) > MAX_TILES:
            raise too_large(f"{MAX_TILES} tiles of maps")
    return maps, covers


def sources_of(cover: Cover) -> list[Tile]:
    """The stored tiles from which the one with this cover is made."""
    return [cover.tile] if cover.hides_nothing else cover.pyramid.quarters(cover.tile) or [cover.tile]


def _finest_level(pyramid: Pyramid) -> int:
    levels = [tile.level for tile in pyramid.tiles()]
    return min(level for level in set(levels) if levels.count(level) <= TILES_OF_A_LEVEL)
