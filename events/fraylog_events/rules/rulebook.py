"""Finds rulesets, and gives the engine the typed form of their sheets, feats and options."""

from functools import cache, cached_property, lru_cache, reduce
from importlib.metadata import entry_points
from operator import or_
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from ..errors import Rejected
from ..model.memo import ByIdentity
from ..model.outcomes import Vitals
from ..model.values import Data, plain
from .acts import Act
from .feat import Feat
from .fields import suggest
from .fighter import Fighter
from .first_acts import brought_up_to_date
from .published import Compendium
from .reading import read_typed
from .ruleset import Ruleset
from .saves import CallForSave
from .turns import ACTION
from .uses import RestoreUses

T = TypeVar("T")

_REMEMBERED = 4096
_shared = lru_cache(_REMEMBERED)(msgspec.msgpack.decode)


class _Reader(ByIdentity[Data, T]):
    """Converts stored data to a type."""

    def __init__(self, shape: Any, when_missing: Data | None = None) -> None:
        self.shape = shape
        self.when_missing = when_missing or {}
        # `convert` would work out a union of feats anew for every call.
        self._decode = msgspec.msgpack.Decoder(shape).decode
        super().__init__(self._convert, _REMEMBERED)

    def _convert(self, stored: Data) -> T:
        typed: T = self._decode(msgspec.msgpack.encode(self.when_missing | brought_up_to_date(stored)))
        return typed

    def read(self, data: Data, what: str) -> T:
        typed: T = read_typed(brought_up_to_date(data), self.shape, what)
        return typed


class Rulebook:
    """A ruleset as the engine uses it. `sheet`, `options` and `feat` give the typed form of stored data."""

    def __init__(self, ruleset: Ruleset[Any, Any]) -> None:
        self.ruleset = ruleset
        self.sheet: _Reader[Any] = _Reader(ruleset.sheet_type)
        self.options: _Reader[Any] = _Reader(ruleset.options_type, _former_values(ruleset.options_type))
        self._usual_budget = {} if ruleset.turn_model == "declared" else {ACTION: 1}
        taken = {feat.__struct_config__.tag for feat in ruleset.feats}
        shared = [feat for feat in (CallForSave, RestoreUses) if feat.__struct_config__.tag not in taken]
        self.feats = (*ruleset.feats, *shared)
        self.feat: _Reader[Feat] = _Reader(reduce(or_, self.feats))

    def ruleset_under(self, options: Data) -> Ruleset[Any, Any]:
        return self.ruleset.under(self.options(options))

    def read_options(self, data: Data, stored: Data | None = None) -> Data:
        """The options of a new fight, or the `stored` ones with changes, with defaults filled in. Raises Invalid."""
        if stored is not None:
            data = self.options.when_missing | stored | data
        options: Data = plain(self.ruleset.validate_options(self.options.read(data, "options")))
        return options

    def read_sheet(self, data: Data, options: Data) -> Data:
        """The sheet with defaults filled in and names spelled as in the tables. Raises Invalid."""
        typed = self.sheet.read(data, "sheet").fitted(self.ruleset_under(options))
        sheet: Data = plain(self.ruleset.validate_sheet(typed, self.options(options)))
        return sheet

    def read_feat(self, data: Data, actor: Fighter[Any], options: Data, *, by_player: bool = False) -> Feat:
        """Raises Invalid."""
        feat = self.match_feat(data, actor, by_player=by_player)
        if isinstance(feat, Act | CallForSave):
            feat = feat.fitted(self.ruleset_under(options))
        return feat.checked(actor, self.options(options))

    def match_feat(self, data: Data, actor: Fighter[Any], *, by_player: bool = False) -> Feat:
        """An act is matched by name to the sheet's, of which only the GM can change more than the aim."""
        data = brought_up_to_date(data)
        feat = self.feat.read(data, "feat")
        if not (isinstance(feat, Act) and (kept := feat.match_on(actor.sheet.acts))):
            return feat
        free = kept.aiming if by_player else data.keys() - kept.counting
        given = {key: value for key, value in data.items() if key in free and value is not None}
        return self.feat.read(plain(kept) | given, "feat")

    def is_for_any_time(self, data: Data) -> bool:
        return any(feat.any_time and feat.__struct_config__.tag == data.get("type") for feat in self.feats)

    def stored_feat(self, feat: Feat) -> Data:
        """Equal feats share one dict, which `feat` then converts only once. That saves 5% of a forecast."""
        data: Data = _shared(msgspec.msgpack.encode(feat))
        return data

    def assess(self, fighter: Fighter[Any], options: Data) -> Vitals:
        vitals = self.ruleset.assess(fighter, self.options(options))
        stuck = fighter.conditions and any(each.cannot_move for each in fighter.conditions)
        speed = self.ruleset.speed if vitals.speed is None else vitals.speed
        budget = vitals.budget or self._usual_budget
        return replace(vitals, stats=plain(vitals.stats), speed=0 if stuck else speed, budget=budget)

    def assess_sheet(self, sheet: Data, options: Data) -> Vitals:
        """The vitals of an unhurt combatant with a sheet from `read_sheet`."""
        return self.assess(Fighter("", "", self.sheet(sheet)), options)

    def compendium(self, name: str) -> Compendium:
        """Raises Rejected."""
        offered = self.ruleset.compendiums
        if name not in offered:
            others = suggest(name, offered) if offered else "It has none."
            raise Rejected("not_found", f'This ruleset has no compendium "{name[:80]}". {others}')
        return offered[name]

    def feat_fields(self, type: object) -> Data:
        """The schema of each field of a type of feat; nothing for an unknown type."""
        return self._feat_fields.get(type, {}) if isinstance(type, str) else {}

    @cached_property
    def _feat_fields(self) -> dict[str, Data]:
        return {str(feat.__struct_config__.tag): _fields_of(feat) for feat in self.feats}

    def schemas(self) -> Data:
        """JSON Schemas for `sheet`, `options` and each of `feats`, whose `$ref`s point into `$defs`."""
        ruleset = self.ruleset
        (sheet, options, *feats), definitions = msgspec.json.schema_components(
            [ruleset.sheet_type, ruleset.options_type, *self.feats]
        )
        described = [
            {
                "type": feat.__struct_config__.tag,
                "gm_only": feat.gm_only,
                "peaceful": feat.peaceful,
                "occasional": feat.is_of_use.__code__ is not Feat.is_of_use.__code__,
                "schema": schema,
            }
            for feat, schema in zip(self.feats, feats, strict=True)
        ]
        for definition in definitions.values():
            for field in definition.get("properties", {}).values():
                if field.pop("x-difficulty", False):
                    field["description"] = ruleset.save_difficulty
        return {"sheet": sheet, "options": options, "feats": described, "$defs": definitions}


def _fields_of(record: Any) -> Data:
    schema = msgspec.json.schema(record)
    fields: Data = schema["$defs"][schema["$ref"].rpartition("/")[2]]["properties"]
    return fields


def _former_values(options_type: Any) -> Data:
    fields = _fields_of(options_type)
    return {name: field["x-formerly"] for name, field in fields.items() if "x-formerly" in field}


@cache
def ruleset_ids() -> tuple[str, ...]:
    return tuple(sorted(entry_points(group="fraylog.rulesets").names))


@cache
def open_rulebook(id: str) -> Rulebook:
    """Raises Rejected if no such ruleset is installed."""
    if id not in ruleset_ids():
        raise Rejected("not_found", f'There is no ruleset "{id[:80]}". {suggest(id, ruleset_ids())}')
    return Rulebook(entry_points(group="fraylog.rulesets")[id].load())
