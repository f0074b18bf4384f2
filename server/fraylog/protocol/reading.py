"""Reads a client's bytes into a message, or says what is wrong with them."""

import math
import re
from collections.abc import Iterator
from typing import Any, NamedTuple, TypeVar, get_args

import msgspec
from msgspec import inspect

from fraylog_events.errors import Invalid, Rejected
from fraylog_events.model.commands import Command
from fraylog_events.rules.reading import in_plain_words

from .messages import Ask, ClientMessage, SendCommand
from .queries import Query, RequestId

T = TypeVar("T")

# Anything larger takes long enough to be decoded in a lane.
QUICK_BYTES = 4096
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


def _parts(info: Any) -> Iterator[Any]:
    yield from (field.type for field in getattr(info, "fields", ()))
    yield from getattr(info, "types", ())
    yield from getattr(info, "item_types", ())
    yield from (getattr(info, name) for name in ("type", "item_type", "value_type") if hasattr(info, name))


def _holds_free_data(info: Any) -> bool:
    return isinstance(info, inspect.AnyType) or any(map(_holds_free_data, _parts(info)))


# The decoder bounds everything else by its type.
_WITH_FREE_DATA = frozenset(
    shape for shape in get_args(Command) + get_args(Query) if _holds_free_data(inspect.type_info(shape))
)
_decode = msgspec.msgpack.Decoder(ClientMessage).decode


def read_message(data: bytes, nesting: int) -> ClientMessage | Unreadable:
    try:
        message: ClientMessage = _decode(data)
        body = (
            message.command
            if type(message) is SendCommand
            else message.query
            if type(message) is Ask
            else None
        )
        if type(body) in _WITH_FREE_DATA:
            require_plain(msgspec.msgpack.decode(data), nesting)
    except Rejected as error:
        return _unreadable(data, error)
    except UNREADABLE as error:
        return _unreadable(data, explain(error))
    return message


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
            raise Rejected("too_large", "That message is nested too deeply.")
        if isinstance(value, dict):
            if not all(type(key) is str and key != "__proto__" for key in value):
                raise Invalid("", "The keys of a map must be text, and not __proto__.")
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
    if isinstance(error, RecursionError):
        return Rejected("too_large", "That message is nested too deeply.")
    if not isinstance(error, msgspec.ValidationError):
        return Invalid("", "That message could not be read.")
    problem, _, place = str(error).partition(" - at `$")
    field = re.sub(r"^\.(command|query|signal)\b", "", place.rstrip("`")).lstrip(".")
    return Invalid(field[:100], in_plain_words(problem))


def _unreadable(data: bytes, why: Rejected) -> Unreadable:
    try:
        envelope = msgspec.msgpack.decode(data, type=_Envelope)
    except UNREADABLE:
        return Unreadable(why)
    return Unreadable(why, envelope.type, envelope.id)
