"""Finds rulesets, and reads people's plain data into their types with errors that say what is allowed."""

import re
from functools import cache, reduce
from importlib.metadata import entry_points
from operator import or_
from typing import Any, Generic, TypeVar

import msgspec
from msgspec.structs import replace

from ..errors import Invalid, Rejected
from ..model.outcomes import Vitals
from ..model.values import Data, plain
from .feat import Feat
from .fields import suggest
from .fighter import Fighter
from .ruleset import Ruleset

T = TypeVar("T")

_REMEMBERED = 4096


class _Reader(Generic[T]):
    """Converts stored data to a type. Stored dicts never change, so their identity stands for their content."""

    def __init__(self, shape: Any) -> None:
        self.shape = shape
        # `convert` would work out a union of feats anew for every call.
        self._decode = msgspec.msgpack.Decoder(shape).decode
        self._seen: dict[int, tuple[Data, T]] = {}

    def __call__(self, stored: Data) -> T:
        seen = self._seen.get(id(stored))
        if seen is None:
            if len(self._seen) >= _REMEMBERED:
                self._seen.clear()
            seen = self._seen[id(stored)] = (stored, self._decode(msgspec.msgpack.encode(stored)))
        return seen[1]

    def read(self, data: object, what: str) -> T:
        try:
            typed: T = msgspec.convert(data, self.shape)
        except msgspec.ValidationError as error:
            raise _explain(str(error), self.shape, data, what) from None
        return typed


class Rulebook:
    """A ruleset as the engine uses it. `sheet`, `options` and `feat` give the typed form of stored data."""

    def __init__(self, ruleset: Ruleset[Any, Any]) -> None:
        self.ruleset = ruleset
        self.sheet: _Reader[Any] = _Reader(ruleset.sheet_type)
        self.options: _Reader[Any] = _Reader(ruleset.options_type)
        self.feat: _Reader[Feat] = _Reader(reduce(or_, ruleset.feats))

    def read_options(self, data: Data) -> Data:
        """The options with defaults filled in. Raises Invalid."""
        options: Data = plain(self.ruleset.validate_options(self.options.read(_given(data), "options")))
        return options

    def read_sheet(self, data: Data, options: Data) -> Data:
        """The sheet with defaults filled in and names spelled as in the tables. Raises Invalid."""
        typed = self.sheet.read(_given(data), "sheet")
        for index, act in enumerate(typed.acts):
            act.validate(f"acts[{index}].")
        if any(act.targets for act in typed.acts):
            raise Invalid("acts", "an action on a sheet has no targets; choose them when declaring it.")
        sheet: Data = plain(self.ruleset.validate_sheet(typed, self.options(options)))
        return sheet

    def read_feat(self, data: Data, actor: Fighter[Any], options: Data) -> Feat:
        """Raises Invalid."""
        return self.feat.read(_given(data), "feat").checked(actor, self.options(options))

    def assess(self, fighter: Fighter[Any], options: Data) -> Vitals:
        vitals = self.ruleset.assess(fighter, self.options(options))
        return replace(vitals, stats=plain(vitals.stats))

    def assess_sheet(self, sheet: Data, options: Data) -> Vitals:
        """The vitals of an unhurt combatant with a sheet from `read_sheet`."""
        return self.assess(Fighter("", "", self.sheet(sheet)), options)

    def schemas(self) -> Data:
        """JSON Schemas for `sheet`, `options` and each of `feats`, whose `$ref`s point into `$defs`."""
        ruleset = self.ruleset
        (sheet, options, *feats), definitions = msgspec.json.schema_components(
            [ruleset.sheet_type, ruleset.options_type, *ruleset.feats]
        )
        described = [
            {"type": feat.__struct_config__.tag, "gm_only": feat.gm_only, "schema": schema}
            for feat, schema in zip(ruleset.feats, feats, strict=True)
        ]
        return {"sheet": sheet, "options": options, "feats": described, "$defs": definitions}


@cache
def ruleset_ids() -> tuple[str, ...]:
    return tuple(sorted(entry_points(group="fraylog.rulesets").names))


@cache
def open_rulebook(id: str) -> Rulebook:
    """Raises Rejected if no such ruleset is installed."""
    if id not in ruleset_ids():
        raise Rejected("not_found", f'There is no ruleset "{id[:80]}". {suggest(id, ruleset_ids())}')
    return Rulebook(entry_points(group="fraylog.rulesets")[id].load())


def _given(data: Data) -> Data:
    return {key: value for key, value in data.items() if value is not None}


def _explain(message: str, shape: Any, data: object, what: str) -> Invalid:
    """Rewrites a validation error with what the schema allows at the place that it names."""
    problem, _, place = message.rpartition(" - at `$") if " - at `$" in message else (message, "", "")
    path = place.rstrip("`").lstrip(".")
    info = _type_at(msgspec.inspect.type_info(shape), re.findall(r"[^.\[\]]+", path), data)
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        names = [field.name for field in getattr(info, "fields", ())]
        return Invalid(path or what, f'there is no field "{unknown[1][:80]}". {suggest(unknown[1], names)}')
    return Invalid(path or what, _allowed(info, path) or problem[:200].replace("`", "") + ".")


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


def _allowed(info: Any, path: str) -> str:
    inspect = msgspec.inspect
    if isinstance(info, inspect.IntType) and info.ge is not None and info.le is not None:
        return f"must be a whole number from {info.ge} to {info.le}."
    if isinstance(info, inspect.LiteralType):
        return f"must be one of {', '.join(map(str, info.values))}."
    if isinstance(info, inspect.BoolType):
        return "must be true or false."
    if isinstance(info, inspect.UnionType) and path == "type":
        return f"must be one of {', '.join(str(getattr(each, 'tag', '')) for each in info.types)}."
    return ""
