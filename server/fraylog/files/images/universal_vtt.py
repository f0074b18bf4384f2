"""Reads a Universal VTT file: its image, its size in cells, and its walls, doors and lights."""

import binascii
import codecs
import re
from collections.abc import Iterator
from itertools import pairwise
from math import dist, floor
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta

from fraylog_events.errors import Rejected
from fraylog_events.geometry.layout import Segment, check_size, tidy
from fraylog_events.geometry.measure import Place, between
from fraylog_events.model.walls import MAX_RANGE, Door, Light, Polyline

Number = Annotated[float, Meta(ge=-1e6, le=1e6)]
# JSON has no such values, but exporters write them where a sum has gone wrong.
_NO_NUMBER = re.compile(rb":\s*-?(?:NaN|nan|Infinity|inf)\b")


class _Point(msgspec.Struct):
    x: Number
    y: Number


class _Origin(msgspec.Struct):
    x: Number = 0
    y: Number = 0


class _Size(msgspec.Struct):
    x: Annotated[float, Meta(ge=0.01, le=1e6)]
    y: Annotated[float, Meta(ge=0.01, le=1e6)]


class _Resolution(msgspec.Struct):
    map_size: _Size
    map_origin: _Origin = msgspec.field(default_factory=_Origin)


class _Portal(msgspec.Struct):
    bounds: tuple[_Point, _Point]
    # Dungeondraft writes false for a portal that lets light through.
    closed: bool = True


class _Light(msgspec.Struct):
    position: _Point
    range: Annotated[float, Meta(gt=0, le=1e6)]


class UniversalVtt(msgspec.Struct):
    """The geometry is read item by item, so that one broken item costs only itself."""

    resolution: _Resolution
    image: str = ""
    line_of_sight: msgspec.Raw = msgspec.Raw(b"null")
    objects_line_of_sight: msgspec.Raw = msgspec.Raw(b"null")
    portals: msgspec.Raw = msgspec.Raw(b"null")
    lights: msgspec.Raw = msgspec.Raw(b"null")


class Geometry(NamedTuple):
    walls: tuple[Polyline, ...] = ()
    doors: tuple[Door, ...] = ()
    lights: tuple[Light, ...] = ()
    # How many segments, doors and lights were broken. Those that only lie outside the image are not counted.
    left_out: int = 0

    def fields(self) -> dict[str, Any]:
        """As `set_board` takes them, with every field of a door spelled out."""
        return {**self._asdict(), "doors": list(map(msgspec.structs.asdict, self.doors))}


def read_universal_vtt(text: bytes) -> tuple[UniversalVtt, bytes]:
    """The file without its image, and the image. Raises Rejected."""
    try:
        text = _NO_NUMBER.sub(b": null", text.removeprefix(codecs.BOM_UTF8))
        found = msgspec.json.decode(text, type=UniversalVtt, strict=False)
        # A raw part would keep the whole text in memory.
        for name in ("line_of_sight", "objects_line_of_sight", "portals", "lights"):
            setattr(found, name, getattr(found, name).copy())
        del text
        image, found.image = binascii.a2b_base64(found.image.rpartition("base64,")[2]), ""
    except msgspec.ValidationError as error:
        raise Rejected("invalid", f"This JSON file is not a Universal VTT map: {error}.") from None
    except (ValueError, msgspec.DecodeError, RecursionError):
        raise Rejected("invalid", "This Universal VTT file is damaged or cut off. Export it again.") from None
    if not image:
        raise Rejected("invalid", "This Universal VTT file has no image. Export it again with the image.")
    return found, image


def read_geometry(file: UniversalVtt, columns: int, rows: int) -> Geometry:
    """In the board's cells, and cut to its edges. Raises Rejected if a board cannot hold so much."""
    origin = file.resolution.map_origin
    reader = _Reader((floor(origin.x), floor(origin.y)), columns, rows)
    lines = [*reader.items(file.line_of_sight), *reader.items(file.objects_line_of_sight)]
    walls = tuple(wall for line in lines for wall in reader.walls(line))
    doors = tuple(filter(None, map(reader.door, reader.items(file.portals))))
    lights = tuple(filter(None, map(reader.light, reader.items(file.lights))))
    lengths = [dist(*segment) for wall in walls for segment in pairwise(wall)]
    check_size(len(lengths), sum(lengths) + sum(dist(*door.ends) for door in doors), len(doors), len(lights))
    return Geometry(walls, doors, lights, reader.left_out)


class _Reader:
    def __init__(self, corner: Place, columns: int, rows: int) -> None:
        self._corner = corner
        self._extent = columns, rows
        self.left_out = 0

    def items(self, raw: msgspec.Raw) -> list[msgspec.Raw]:
        return self._read(raw, list[msgspec.Raw] | None) or []

    def walls(self, line: msgspec.Raw) -> Iterator[Polyline]:
        """A line falls into several where a point is broken, or where it leaves the board."""
        points = self.items(line)
        self.left_out += len(points) == 1
        wall: list[Place] = []
        for start, stop in pairwise([self._read(point, _Point) for point in points]):
            if start and stop and (segment := self._segment(start, stop)):
                if wall and wall[-1] != segment[0]:
                    yield tuple(wall)
                    wall = []
                wall += segment[bool(wall) :]
        if wall:
            yield tuple(wall)

    def door(self, raw: msgspec.Raw) -> Door | None:
        portal: _Portal | None = self._read(raw, _Portal)
        if portal is None or (ends := self._segment(*portal.bounds)) is None:
            return None
        return Door(ends, window=not portal.closed)

    def light(self, raw: msgspec.Raw) -> Light | None:
        """One outside the image is dropped, as the walls that would shade it are."""
        light: _Light | None = self._read(raw, _Light)
        if light is None or not self._is_on_board(at := self._place(light.position)):
            return None
        return Light(tidy(at), min(light.range, MAX_RANGE))

    def _read(self, raw: msgspec.Raw, shape: Any) -> Any:
        try:
            return msgspec.json.decode(raw, type=shape, strict=False)
        except msgspec.DecodeError:
            self.left_out += 1
            return None

    def _place(self, point: _Point) -> Place:
        return point.x - self._corner[0], point.y - self._corner[1]

    def _is_on_board(self, place: Place) -> bool:
        return 0 <= place[0] <= self._extent[0] and 0 <= place[1] <= self._extent[1]

    def _segment(self, one: _Point, other: _Point) -> Segment | None:
        """The part that lies on the board."""
        start, stop = self._place(one), self._place(other)
        if tidy(start) == tidy(stop):
            self.left_out += self._is_on_board(start)
            return None
        enters, leaves = 0.0, 1.0
        for first, last, length in zip(start, stop, self._extent, strict=True):
            if first != last:
                near, far = sorted((-first / (last - first), (length - first) / (last - first)))
                enters, leaves = max(enters, near), min(leaves, far)
            elif not 0 <= first <= length:
                return None
        ends = tidy(between(start, stop, enters)), tidy(between(start, stop, leaves))
        return ends if enters < leaves and ends[0] != ends[1] else None
