"""Reads and writes the value of one cell: `4`, `yes`, `Great`, `mail; helmet`, `Maul (wound=5)`, or JSON."""

import re
from contextlib import suppress
from typing import Any

import msgspec

from fraylog_events.dice.notation import Expression, parse
from fraylog_events.errors import Invalid
from fraylog_events.rules.fields import suggest

from .shapes import Shape, key_of

_YES = {"true", "yes", "y", "1", "x", "\u2713", "\u2714", "wahr", "ja", "vrai", "oui", "verdadero", "vero"}
_NO = {"false", "no", "n", "0", "falsch", "nein", "faux", "non", "falso"}
_NUMBER = re.compile(r"[+-]?(\d{1,15}([.,]\d{0,20})?|[.,]\d{1,20})(e[+-]?\d{1,2})?", re.ASCII | re.IGNORECASE)
_THOUSANDS_OR_FRACTION = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
# What spreadsheets dress a number in. A percentage is the number as it is shown.
_FULL_WIDTH = {code + 0xFEE0: code for code in b"0123456789+-.,"}
_NUMBER_DRESS = str.maketrans("\u2212\u2013", "--", " \u202f'%") | _FULL_WIDTH
# As in "45 (6d10+12)" or "2 (hide and buckler)".
_REMARK = re.compile(r"(?<=[\d%]) ?\([^()=]*\)\Z")
# An attack as bestiaries write it: "bite 1d6+1", "bite (1d6+1)", "bite +3 1d6" or "bite 45% 1d6".
_NAME_AND_DICE = re.compile(
    r"(?P<name>[^(]{0,79}?[^(\s]) ((?P<bonus>[+-]\d{1,3}) |(?P<skill>\d{1,3})% )?\(?(?P<dice>\d*d\d+( ?[+-] ?\d+)?)\)?",
    re.IGNORECASE,
)
_MAX_DEPTH = 6


def read_cell(text: str, shape: Shape, depth: int = 0) -> Any:
    """The plain value that `text` stands for. Raises Invalid; bounds and names are left to the ruleset."""
    if depth > _MAX_DEPTH:
        raise Invalid("", "this is nested too deeply.")
    key = key_of(text)
    if key in shape.words:
        return shape.words[key]
    if (typed := text.replace("\N{EN DASH}", "-")) in [value for _, value in shape.choices]:
        return typed
    if text.startswith(("{", "[", '"')):
        with suppress(msgspec.DecodeError, RecursionError):
            return msgspec.json.decode(text)
    if key == "none" and shape.item:
        return []
    if key == "none" and ("null" in shape.types or (shape.words and shape.default == "")):
        return None
    if "boolean" in shape.types and key in _YES | _NO:
        return key in _YES
    takes_numbers = shape.types & {"integer", "number"} or any(
        type(value) is int for _, value in shape.choices
    )
    if takes_numbers and (number := _read_number(_REMARK.sub("", text), "number" in shape.types)) is not None:
        return number
    if shape.item and "string" not in shape.types:
        return [read_cell(part, shape.item, depth + 1) for part in _items(text, shape.item)]
    name, _, inside = text.partition("(")
    if shape.records and "=" in inside and inside.endswith(")"):
        return _read_record(name.strip(), _split(inside[:-1], ",;"), shape, depth)
    if any("damage" in fields for fields in shape.records) and (attack := _NAME_AND_DICE.fullmatch(text)):
        return _read_attack(attack, shape)
    if "string" in shape.types:
        return text
    if shape.records and not shape.words and not text.startswith("{"):
        return _read_record(text, [], shape, depth)
    raise Invalid("", _expected(text, shape))


def read_dice(text: str) -> Expression | None:
    """The dice in a cell such as `2d8+2`, if it holds some."""
    if re.match(r"[\s(]*\d*\s*d[\d%]", text, re.IGNORECASE):
        return parse(text)
    return None


def write_cell(value: Any, shape: Shape) -> str:
    """Text that `read_cell` turns into `value` again, defaults aside: as people write it, or else as JSON."""
    if shape.is_default(value) and value in (None, "", []):
        return ""
    value = _without_defaults(value, shape)
    text = _spell(value, shape)
    with suppress(Invalid):
        if text and not is_blank(text) and read_cell(text, shape) == value:
            return text
    return msgspec.json.encode(value).decode()


def is_blank(text: str) -> bool:
    """Whether a cell leaves its field at the default."""
    return text.casefold() in ("", "-", "--", "\u2013", "\u2014", "n/a")


def spell_number(number: float) -> str:
    """In a way that cannot be taken for thousands."""
    text = str(number).removesuffix(".0")
    return f"{text}0" if _THOUSANDS_OR_FRACTION.fullmatch(text) else text


def whole_if_can_be(number: float) -> int | float:
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _read_number(text: str, takes_fractions: bool) -> int | float | None:
    bare = text.translate(_NUMBER_DRESS)
    if not _NUMBER.fullmatch(bare) or re.search(r"\d\s+\d(?!\d\d(?!\d))", text):
        return None
    if _THOUSANDS_OR_FRACTION.fullmatch(bare):
        whole, fraction = re.sub("[.,]", "", bare), bare.replace(",", ".")
        if not takes_fractions and float(fraction) % 1:
            return int(whole)
        raise Invalid(
            "", f'"{text}" could mean {whole} or {float(fraction):g}. Write {whole} or {fraction}0.'
        )
    return whole_if_can_be(float(bare.replace(",", ".")))


def _items(text: str, item: Shape) -> list[str]:
    """Commas part items too, except inside a name that the schema offers."""
    parts = _split(text, ";|\n")
    return [each for part in parts for each in ([part] if key_of(part) in item.words else _split(part, ","))]


def _split(text: str, separators: str) -> list[str]:
    """Splits outside brackets."""
    parts, start, depth = [], 0, 0
    for index, character in enumerate(text):
        depth += (character in "([{") - (character in ")]}")
        if character in separators and depth <= 0:
            parts.append(text[start:index])
            start = index + 1
    return [part.strip() for part in (*parts, text[start:]) if part.strip()]


def _read_record(name: str, pairs: list[str], shape: Shape, depth: int) -> dict[str, Any]:
    given = {field.strip(): text.strip() for field, _, text in (pair.partition("=") for pair in pairs)}
    fields = max(shape.records, key=lambda each: len({*map(key_of, each)} & {*map(key_of, given)}))
    if name:
        given = {_naming_field(fields): name} | given
    by_key = {key_of(field): field for field in fields}
    record = {}
    for typed, text in given.items():
        field = by_key.get(key_of(typed))
        if field is None:
            raise Invalid("", f'there is no field "{typed[:80]}". {suggest(typed, fields)}')
        record[field] = read_cell(text, fields[field], depth + 1)
    return record


def _naming_field(fields: dict[str, Shape]) -> str:
    """The field that is written before the brackets."""
    return "name" if "name" in fields else next((field for field in fields if field != "type"), "name")


def _fields_of(value: dict[str, Any], shape: Shape) -> dict[str, Shape] | None:
    return next((fields for fields in shape.records if value.keys() <= fields.keys()), None)


def _without_defaults(value: Any, shape: Shape) -> Any:
    if isinstance(value, list) and shape.item:
        return [_without_defaults(each, shape.item) for each in value]
    if not isinstance(value, dict) or len(shape.records) != 1 or not (fields := _fields_of(value, shape)):
        return value
    return {
        field: _without_defaults(each, fields[field])
        for field, each in value.items()
        if not fields[field].is_default(each) and fields[field].schema.get("enum") != [each]
    }


def _spell(value: Any, shape: Shape) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list) and shape.item:
        return "; ".join(_spell(each, shape.item) for each in value) or "none"
    if isinstance(value, dict) and (fields := _fields_of(value, shape)):
        pairs = {field: _spell(each, fields[field]) for field, each in value.items()}
        naming = _naming_field(fields)
        name = "" if type(value.get(naming)) is int and not fields[naming].words else pairs.pop(naming, "")
        inside = ", ".join(f"{field}={text}" for field, text in pairs.items())
        return f"{name} ({inside})".lstrip() if inside else name
    if isinstance(value, int):
        return next((word for word, each in shape.choices if each == value and word.isalpha()), str(value))
    if isinstance(value, float):
        return spell_number(value)
    return "none" if value is None else str(value)


def _read_attack(found: re.Match[str], shape: Shape) -> dict[str, Any]:
    """A figure for which the record has no field stays in its name."""
    wanted = ("skill", "bonus") if found["skill"] else ("bonus",) if found["bonus"] else ()
    field = next((each for each in wanted for fields in shape.records if each in fields), None)
    if field is None:
        return {"name": found.string[: found.start("dice")].rstrip("( "), "damage": found["dice"]}
    return {"name": found["name"], "damage": found["dice"], field: int(found["skill"] or found["bonus"])}


def _expected(text: str, shape: Shape) -> str:
    quoted = f'"{text[:80]}"'
    if text.startswith(("{", "[")):
        return f"{quoted} is not valid JSON."
    if text.startswith(("=", "#")):
        return f"{quoted} is a formula or its error, not a value."
    if shape.choices and "number" not in shape.types:
        return f"{quoted} is not known. {suggest(text, [word for word, _ in shape.choices])}"
    if "boolean" in shape.types:
        return f"{quoted} is not yes or no."
    return f"{quoted} is not a number." if shape.types & {"integer", "number"} else f"{quoted} is not JSON."
