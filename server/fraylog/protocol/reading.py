"""Reads a client's bytes into a message, or says what is wrong with them."""

import math
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar, get_args

import msgpack
import msgspec
from msgspec import inspect

from fraylog_events.errors import Invalid, Rejected
from fraylog_events.model.commands import Command
from fraylog_events.rules.reading import in_plain_words

from .messages import ClientMessage, SendCommand
from .queries import Query, RequestId

T = TypeVar("T")

# Anything larger takes long enough to be decoded in a lane.
QUICK_BYTES = 4096
# Decoding more would hold up all tables, as it is one call of a C library.
MAX_FREE_CONTAINERS = 50_000
# UnicodeDecodeError and msgspec's own errors are ValueErrors.
UNREADABLE = (ValueError, msgspec.MsgspecError, RecursionError, OverflowError)


class Unreadable(NamedTuple):
    """`id` is that of the command or query, if it could be made out."""

    why: Rejected
    type: str = ""
    id: str | None = None


class _Envelope(msgspec.Struct):
    type: str
    id: RequestId | None = None


class _Extent(msgspec.Struct, frozen=True, gc=False):
    """What stands in for a list or a map once it has been checked."""

    depth: int
    containers: int


# Equal extents are shared, since freeing a million of them at once would hold up all tables.
_extent = lru_cache(256)(_Extent)


def _parts(info: Any) -> Iterator[Any]:
    yield from getattr(info, "types", ())
    yield from getattr(info, "item_types", ())
    yield from (getattr(info, name) for name in ("type", "item_type", "value_type") if hasattr(info, name))


def _free_fields(info: Any, name: str = "") -> Iterator[str]:
    """The names of the fields within a type that can hold anything at all."""
    if isinstance(info, inspect.AnyType):
        yield name
    for field in getattr(info, "fields", ()):
        yield from _free_fields(field.type, field.encode_name)
    for part in _parts(info):
        yield from _free_fields(part, name)


# The decoder bounds everything else by its type.
_FREE_FIELDS = frozenset(_free_fields(inspect.type_info(ClientMessage)))
_WITH_FREE_DATA = frozenset(
    shape for shape in get_args(Command) + get_args(Query) if any(_free_fields(inspect.type_info(shape)))
)
_decode = msgspec.msgpack.Decoder(ClientMessage).decode


def read_message(data: bytes, nesting: int) -> ClientMessage | Unreadable:
    try:
        if len(data) > QUICK_BYTES:
            _check_packed(data, nesting)
        message: ClientMessage = _decode(data)
        body = message.command if type(message) is SendCommand else getattr(message, "query", None)
        if type(body) in _WITH_FREE_DATA and len(data) <= QUICK_BYTES:
            _check_packed(data, nesting)
    except Rejected as error:
        return _unreadable(data, error)
    except UNREADABLE as error:
        return _unreadable(data, explain(error))
    return message


def _check_packed(data: bytes, nesting: int) -> None:
    """As `require_plain`, but it keeps nothing in memory, and other threads can run after each list or map."""
    free_containers = 0

    def check_list(values: Iterable[object]) -> _Extent:
        depth, containers = 1, 1
        for value in values:
            if type(value) is _Extent:
                depth, containers = max(depth, value.depth + 1), containers + value.containers
            else:
                require_plain(value, 0)
        if depth > nesting:
            raise _too_deep()
        return _extent(depth, containers)

    def check_map(fields: dict[str, object]) -> _Extent:
        nonlocal free_containers
        _require_keys(fields)
        free = [fields[name] for name in _FREE_FIELDS.intersection(fields)]
        free_containers += sum([each.containers for each in free if type(each) is _Extent])
        if free_containers > MAX_FREE_CONTAINERS:
            raise Rejected(
                "too_large", "The sheets, feats and options in that message hold too many lists and maps."
            )
        return check_list(fields.values())

    msgpack.unpackb(data, list_hook=check_list, object_hook=check_map)


def decode_json(body: bytes, shape: type[T], nesting: int) -> T:
    """An empty body reads as `{}`. Raises Rejected."""
    try:
        data = msgspec.json.decode(body or b"{}")
        require_plain(data, nesting)
        return msgspec.convert(data, shape)
    except UNREADABLE as error:
        raise explain(error) from None


def require_plain(value: object, nesting: int) -> None:
    """Raises Rejected unless `value` is what JSON could hold and a browser could read back."""
    if isinstance(value, dict | list):
        if nesting == 0:
            raise _too_deep()
        if isinstance(value, dict):
            _require_keys(value)
            value = value.values()
        for item in value:
            require_plain(item, nesting - 1)
    elif isinstance(value, int | float):
        if not math.isfinite(value) or abs(value) > 2**53:
            raise Invalid("", "A number is out of range.")
    elif value is not None and not isinstance(value, str):
        raise Invalid("", "Only text, numbers, lists, maps, true, false and null are allowed.")


def explain(error: Exception) -> Rejected:
    """One of `UNREADABLE` as a sentence that names the field."""
    if isinstance(error, RecursionError | msgpack.StackError):
        return _too_deep()
    if not isinstance(error, msgspec.ValidationError):
        return Invalid("", "That message could not be read.")
    problem, _, place = str(error).partition(" - at `$")
    field = re.sub(r"^\.(command|query|signal)\b", "", place.rstrip("`")).lstrip(".")
    return Invalid(field[:100], in_plain_words(problem))


def _require_keys(keys: Iterable[object]) -> None:
    if not all(type(key) is str and key != "__proto__" for key in keys):
        raise Invalid("", "The keys of a map must be text, and not __proto__.")


def _too_deep() -> Rejected:
    return Rejected("too_large", "That message is nested too deeply.")


def _unreadable(data: bytes, why: Rejected) -> Unreadable:
    try:
        envelope = msgspec.msgpack.decode(data, type=_Envelope)
    except UNREADABLE:
        return Unreadable(why)
    return Unreadable(why, envelope.type, envelope.id)
