"""Walls, doors and lights. All positions and ranges are in cells."""

from typing import Annotated, TypeAlias

import msgspec
from msgspec import Meta

from .segments import SharedSegments, share_blocks
from .values import Point, Value

MAX_SEGMENTS = 60_000
MAX_WALL_LENGTH = 250_000
MAX_DOORS = 2000
MAX_LIGHTS = 1000
# Nobody sees farther than this, and no light carries farther.
MAX_RANGE = 200

Range: TypeAlias = Annotated[float, Meta(ge=0, le=MAX_RANGE)]
Polyline: TypeAlias = tuple[Point, ...]


class Door(Value, frozen=True):
    ends: tuple[Point, Point]
    open: bool = False
    locked: bool = False
    # Players take it for a wall until the GM tells them, or they see it open.
    secret: bool = False
    # A closed window stops tokens, but not sight.
    window: bool = False


class Light(Value, frozen=True):
    at: Point
    range: Range


class Walls(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, dict=True):
    """Each segment is filed under the block in which it began when it was drawn.

    Geometry keeps its index in the instance's `__dict__`, which is neither stored nor compared.
    """

    blocks: SharedSegments = {}

    def __post_init__(self) -> None:
        share_blocks(self.blocks)
