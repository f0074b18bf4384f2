"""What is relayed to those who may see it, and never logged."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from fraylog_events.model.commands import snake_case
from fraylog_events.model.values import Id, Point, Seq


class Base(Struct, frozen=True, forbid_unknown_fields=True, gc=False, tag=snake_case):
    pass


class Drag(Base, frozen=True):
    combatant: Id
    # Null when the token is dropped.
    at: Point | None = None


class Ping(Base, frozen=True):
    at: Point


class Ruler(Base, frozen=True):
    # Empty when done.
    points: Annotated[tuple[Point, ...], Meta(max_length=100)]


class Look(Base, frozen=True):
    at: Point
    zoom: Annotated[float, Meta(gt=0, le=10_000)] = 1.0


class Show(Base, frozen=True):
    # Null returns to live.
    seq: Seq | None = None
    playing: bool = False
    speed: Annotated[float, Meta(gt=0, le=1000)] = 1.0


Signal: TypeAlias = Drag | Ping | Ruler | Look | Show
