"""The bodies of HTTP requests and answers."""

from typing import Annotated, TypedDict

from msgspec import Meta, Struct

from fraylog_events.model.conditions import Condition
from fraylog_events.model.state import Phase
from fraylog_events.model.values import Data, Name, Seq, Value


class NewEncounter(Value, frozen=True):
    ruleset: Name
    # By default, the example's name.
    name: Name | None = None
    options: Data = {}
    example: Name | None = None
    # Conditions to keep.
    conditions: Annotated[tuple[Condition, ...], Meta(max_length=100)] = ()


class EditEncounter(Value, frozen=True):
    name: Name | None = None
    archived: bool | None = None


class CopyEncounter(Value, frozen=True):
    # Null is the head.
    seq: Seq | None = None
    name: Name | None = None


class NextEncounter(Value, frozen=True):
    name: Name | None = None
    # The party's wounds and conditions are gone.
    rest: bool = False
    # The GM's token for a prepared table. The party moves into a copy of it as it stands.
    into: Name | None = None


class SheetToAssess(Value, frozen=True):
    sheet: Data = {}
    options: Data = {}


class Links(Struct, frozen=True):
    """A new encounter and its tokens."""

    id: str
    gm: str
    player: str
    spectator: str


class ListedEncounter(TypedDict):
    id: str
    name: str
    ruleset: str
    round: int
    phase: Phase
    combatants: int
    updated_ms: int
    archived: bool
    gm: str


class EarlierFight(TypedDict):
    encounter: str
    name: str
    # When it was last played.
    updated_ms: int
