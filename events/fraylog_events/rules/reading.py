"""Reads people's plain data into a ruleset's types, with errors that say what is allowed."""

import re
from functools import cache
from typing import Any

import msgspec

from ..errors import Invalid
from ..model.commands import MAX_COMBATANTS
from ..model.values import Data
from .fields import suggest

_KINDS = {
    "str": "text",
    "int": "a whole number",
    "float": "a number",
    "array": "a list",
    "object": "a set of fields",
    "bool": "true or false",
    "null": "empty",
}
# "1.000" is left out, since it may mean a thousand.
_NUMBER = re.compile(r"[+-]?(?![1-9][0-9]{0,2}\.[0-9]{3}\Z)[0-9]{1,15}(\.[0-9]{1,15})?")
_TRUTHS = {"true": True, "yes": True, "false": False, "no": False}
# Inspecting a type is slow, so only data that needs it pays for that, and once.
_type_info = cache(msgspec.inspect.type_info)


def read_typed(data: Data, shape: Any, what: str) -> Any:
    """Null stands for a field's default. Raises Invalid."""
    try:
        typed = convert({key: value for key, value in data.items() if value is not None}, shape, what)
        encoded = msgspec.msgpack.encode(data)
    except UnicodeEncodeError:
        raise Invalid(what, "holds text that is not valid Unicode.") from None
    # Browsers refuse a whole message that has this key, and rules make keys of names.
    if b"__proto__" in encoded.lower():
        raise Invalid(what, 'must not hold the word "__proto__".')
    return typed


def convert(data: Data, shape: Any, what: str) -> Any:
    """Like `msgspec.convert`, but it takes what people plainly mean, such as "8" for 8. Raises Invalid."""
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError:
        info = _type_info(shape)
    data = _as_meant(info, data)
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        raise _explain(str(error), info, data, what) from None


def _as_meant(info: Any, data: Any) -> Any:
    """The data without null fields, with 5.0 and "5" as 5, and with each fixed choice in the schema's letter case."""
    info = _type_at(info, [], data)
    if isinstance(info, msgspec.inspect.StructType) and isinstance(data, dict):
        types = {field.name: field.type for field in info.fields}
        return {key: _as_meant(types.get(key), value) for key, value in data.items() if value is not None}
    if hasattr(info, "item_type") and isinstance(data, list | tuple) and len(data) <= MAX_COMBATANTS:
        return [_as_meant(info.item_type, each) for each in data]
    if isinstance(data, list | tuple):
        for each in _alternatives(info):
            if len(getattr(each, "item_types", ())) == len(data) > 0:
                return list(map(_as_meant, each.item_types, data))
    if isinstance(data, str):
        data = _text_as_meant(_alternatives(info), data)
    return int(data) if isinstance(data, float) and data.is_integer() else data


def _text_as_meant(kinds: list[Any], text: str) -> Any:
    inspect, word = msgspec.inspect, text.strip().casefold().replace("\N{MINUS SIGN}", "-")
    if any(isinstance(kind, inspect.StrType) for kind in kinds):
        return text
    for kind in kinds:
        if isinstance(kind, inspect.LiteralType):
            return next((each for each in kind.values if str(each).casefold() == word), text)
        if isinstance(kind, inspect.IntType | inspect.FloatType) and _NUMBER.fullmatch(word):
            return float(word)
        if isinstance(kind, inspect.BoolType) and word in _TRUTHS:
            return _TRUTHS[word]
    return text


def _alternatives(info: Any) -> list[Any]:
    while isinstance(info, msgspec.inspect.Metadata):
        info = info.type
    return [kind for each in info.types for kind in _alternatives(each)] if hasattr(info, "types") else [info]


def _explain(message: str, whole: Any, data: object, what: str) -> Invalid:
    """Rewrites a validation error with what the schema allows at the place that it names."""
    problem, _, place = message.rpartition(" - at `$") if " - at `$" in message else (message, "", "")
    path = place.rstrip("`").lstrip(".")
    info = _type_at(whole, re.findall(r"[^.\[\]]+", path), data)
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        names = [field.name for field in getattr(info, "fields", ())]
        return Invalid(path or what, f'there is no field "{unknown[1][:80]}". {suggest(unknown[1], names)}')
    return Invalid(path or what, _allowed(info, path, problem) or in_plain_words(problem))


def _type_at(info: Any, steps: list[str], data: Any) -> Any:
    inspect = msgspec.inspect
    while isinstance(info, inspect.Metadata):
        info = info.type
    if isinstance(info, inspect.UnionType):
        fitting = [each for each in (_type_at(one, [], data) for one in info.types) if _fits(each, data)]
        info = fitting[0] if fitting else info
    if not steps:
        return info
    step, *rest = steps
    if step.isdigit() and hasattr(info, "item_type") and isinstance(data, list | tuple):
        return _type_at(info.item_type, rest, data[int(step)])
    for field in getattr(info, "fields", ()):
        if field.name == step and isinstance(data, dict):
            return _type_at(field.type, rest, data.get(step))
    return info


def _fits(info: Any, data: object) -> bool:
    inspect = msgspec.inspect
    if isinstance(info, inspect.StructType):
        return isinstance(data, dict) and (info.tag is None or data.get("type", info.tag) == info.tag)
    if isinstance(info, inspect.LiteralType):
        return any(type(value) is type(data) for value in info.values)
    return isinstance(info, inspect.IntType) and isinstance(data, int | float)


def _allowed(info: Any, path: str, problem: str) -> str:
    inspect = msgspec.inspect
    if isinstance(info, inspect.IntType) and info.ge is not None and info.le is not None:
        return f"must be a whole number from {info.ge} to {info.le}."
    if isinstance(info, inspect.FloatType) and info.ge is not None and info.le is not None:
        return f"must be a number from {info.ge:g} to {info.le:g}."
    if isinstance(info, inspect.LiteralType):
        return f"must be one of {', '.join(map(str, info.values))}."
    if problem.startswith("Expected `object`,") and isinstance(info, inspect.StructType):
        return f"must have fields: {', '.join([field.name for field in info.fields])}."
    if isinstance(info, inspect.UnionType) and path == "type":
        return f"must be one of {', '.join(str(getattr(each, 'tag', '')) for each in info.types)}."
    return ""


def in_plain_words(problem: str) -> str:
    """One of msgspec's validation errors, without its place, as the rest of a sentence about a field."""
    if missing := re.fullmatch(r"Object missing required field `(.*)`", problem):
        return f'needs the field "{missing[1]}".'
    if kinds := re.fullmatch(r"Expected `([^`]*)`, got .*", problem):
        return f"must be {' or '.join([_KINDS.get(kind, kind) for kind in kinds[1].split(' | ')])}."
    if bound := re.fullmatch(r"Expected `(\w+)` (of length )?([<>])= (-?[0-9.]+)", problem):
        most, number = "at most" if bound[3] == "<" else "at least", bound[4].removesuffix(".0")
        if not bound[2]:
            return f"must be {most} {number}."
        if (most, number) == ("at least", "1"):
            return "must not be empty."
        return f"must have {most} {number} {'characters' if bound[1] == 'str' else 'items'}."
    return problem[:200].replace("`", "") + "."
