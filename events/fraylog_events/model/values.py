"""Small value types and their bounds."""

from hashlib import blake2s
from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Meta

MAX_CELLS = 2000

Data: TypeAlias = dict[str, Any]
Id: TypeAlias = Annotated[str, Meta(min_length=1, max_length=32)]
Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=80)]
Label: TypeAlias = Annotated[str, Meta(max_length=80)]
Text: TypeAlias = Annotated[str, Meta(max_length=4000)]
ImageHash: TypeAlias = Annotated[str, Meta(pattern=r"^[0-9a-f]{16,64}\Z")]
Amount: TypeAlias = Annotated[int, Meta(ge=0, le=100_000)]
Score: TypeAlias = Annotated[int, Meta(ge=-100_000, le=100_000)]
Seq: TypeAlias = Annotated[int, Meta(ge=0, le=2**53)]
Coordinate: TypeAlias = (
    Annotated[int, Meta(ge=-MAX_CELLS, le=MAX_CELLS)] | Annotated[float, Meta(ge=-MAX_CELLS, le=MAX_CELLS)]
)
Point: TypeAlias = tuple[Coordinate, Coordinate]
TokenSize: TypeAlias = Annotated[float, Meta(ge=0.25, le=20)]
# In cells above the floor.
Elevation: TypeAlias = Annotated[float, Meta(ge=-MAX_CELLS, le=MAX_CELLS)]
# Degrees clockwise from the top of the board.
Facing: TypeAlias = Annotated[int, Meta(ge=0, lt=360)]
# Marks a field of a command that no form shows, since a person does not fill it in.
UNSHOWN = Meta(extra_json_schema={"readOnly": True})


class Value(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """An immutable record. The dicts inside one are never changed either: copy, then change the copy."""


def plain(value: object) -> Any:
    """`value` as it reads back from the log: dicts, lists and scalars only."""
    return msgspec.msgpack.decode(msgspec.msgpack.encode(value))


def short_id(*parts: str | int) -> str:
    """An opaque name for what the parts stand for. A letter comes first, or JavaScript would reorder such keys."""
    return "r" + blake2s(repr(parts).encode(), digest_size=6).hexdigest()


def given(value: Value, *, but: str = "") -> dict[str, Any]:
    """The fields of a partial update that are set. A command's `turn` is never one of them."""
    fields = msgspec.structs.asdict(value)
    return {name: v for name, v in fields.items() if v is not msgspec.UNSET and name not in (but, "turn")}


def named_in(feat: Data) -> list[str]:
    """The combatants that a feat's data names, whether or not it is valid."""
    targets = feat.get("targets")
    named = [feat.get("target"), *(targets if isinstance(targets, list | tuple) else ())]
    return [id for id in named if isinstance(id, str) and id]
