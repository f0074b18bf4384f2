"""The map of an example fight, which is a picture in its ruleset's package or among the stock maps."""

from functools import lru_cache
from importlib.resources.abc import Traversable
from io import BytesIO

from fraylog.protocol.pyramid import Stored
from fraylog_events.errors import Rejected

from .cutting import cut_map
from .decoding import Source


def cut_example_map(picture: Traversable) -> tuple[Stored, list[bytes]]:
    """The image and its tiles, in order. Raises Rejected."""
    if not picture.is_file():
        raise Rejected("not_found", f"The ruleset lacks this example's map, {picture.name}.")
    return _cut(picture.read_bytes())


@lru_cache(maxsize=8)
def _cut(data: bytes) -> tuple[Stored, list[bytes]]:
    tiles: list[bytes] = []
    return cut_map(Source(BytesIO(data)), tiles.append), tiles
