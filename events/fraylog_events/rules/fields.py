"""Building blocks for sheet, feat and option schemas, from which the browser draws its forms."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Annotated, Any, Generic, Literal, TypeAlias, TypeVar

import msgspec
from msgspec import Meta

from ..dice.notation import parse
from ..errors import Invalid

T = TypeVar("T")
# For dice that a round can roll many times: those of a blow, a rider or a condition.
FEW_DICE = 50

CombatantId: TypeAlias = Annotated[str, Meta(max_length=32, extra_json_schema={"x-combatant": True})]


class Record(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, cache_hash=True):
    """The base of sheets, options, feats and custom items. Bound every number, text and list in one."""


def about(description: str = "", *, title: str = "", group: str = "", advanced: bool = False) -> Meta:
    """How a field reads in a form. Fields of one `group` stand together; `advanced` ones start folded away."""
    extra = {"x-group": group, "x-advanced": advanced}
    return Meta(
        title=title or None,
        description=description or None,
        extra_json_schema={key: value for key, value in extra.items() if value},
    )


def house() -> Meta:
    """Marks an option as a value that the game's own text does not give."""
    return Meta(extra_json_schema={"x-house": True})


def formerly(value: object) -> Meta:
    """Marks a new option with the value that it has in fights that were stored before it existed."""
    return Meta(extra_json_schema={"x-formerly": value})


def shown_with(*fields: str) -> Meta:
    """Keeps a field out of the form until one of these other fields of its record is set."""
    return Meta(extra_json_schema={"x-shown-with": list(fields)})


def shown_under(option: str, *values: str) -> Meta:
    """Keeps a field of a sheet out of the form unless this option of the table has one of these values."""
    return Meta(extra_json_schema={"x-shown-under": {"option": option, "values": list(values)}})


def keys_from(option: str) -> Meta:
    """Gives a map on a sheet a field for each `{name, usual}` in this list among the table's options."""
    return Meta(extra_json_schema={"x-keys-from": option})


def naming_saves() -> Meta:
    """Marks a list among the options whose items' names are offered as saves, before the ruleset's own."""
    return Meta(extra_json_schema={"x-names-saves": True})


def unasked() -> Meta:
    """Keeps a field out of every form."""
    return Meta(extra_json_schema={"x-unasked": True})


def offering(names: Literal["saves", "conditions", "attacks", "acts"]) -> Meta:
    """Offers the ruleset's saves or conditions in a form, or the attacks or acts of the sheet at hand."""
    return Meta(extra_json_schema={"x-offers": names})


def check_notation(text: str, field: str, *, most_dice: int | None = None) -> None:
    """Raises Invalid, with the field's name, unless the text is a number or dice."""
    try:
        dice = parse(text)
    except Invalid as error:
        raise Invalid(field, error.problem) from None
    if most_dice is not None and dice.count > most_dice:
        raise Invalid(field, f"can have at most {most_dice} dice.")


def afar(value: str, *, carrying: str) -> Meta:
    """What a feat's field starts as against a distant target, if the sheet's field `carrying` is filled in."""
    return Meta(extra_json_schema={"x-afar": {"value": value, "carrying": carrying}})


def picker(choices: Iterable[str] | Mapping[int, str], hints: Mapping[str, str] | None = None) -> Meta:
    """Offers names, or numbers under their words, in a form. `hints` holds a short line for each name."""
    words: Any = choices
    labels = {value: value if isinstance(value, str) else words[value] for value in words}
    offered = [
        {"value": value, "label": label, "hint": (hints or {}).get(label, "")}
        for value, label in labels.items()
    ]
    return Meta(extra_json_schema={"x-choices": offered})


def suggest(word: str, names: Iterable[str]) -> str:
    """A sentence that offers the names nearest to `word`, or all of them where they are few."""
    by_key = {_key(name): name for name in names}
    near = get_close_matches(_key(word[:80]), by_key, n=3, cutoff=0.6)
    if not near and len(by_key) <= 16:
        return f"Allowed: {', '.join(by_key.values())}."
    near = near or get_close_matches(_key(word[:80]), by_key, n=3, cutoff=0)
    return f"Did you mean {' or '.join(by_key[key] for key in near)}?"


class Catalogue(Generic[T]):
    """An equipment table, looked up by name, whatever its letter case, spaces, hyphens and apostrophes."""

    def __init__(self, items: Mapping[str, T]) -> None:
        self.items = items
        self._names = {_key(name): name for name in items}

    def __getitem__(self, name: str) -> T:
        """The item under a name that `name_of` returned."""
        return self.items[name]

    def name_of(self, typed: str, field: str) -> str:
        """The table's own spelling of `typed`. Raises Invalid, with the nearest names, if it has none."""
        name = self._names.get(_key(typed))
        if name is None:
            raise Invalid(field, f'"{typed[:80]}" is not known. {suggest(typed, self.items)}')
        return name


def _key(name: str) -> str:
    return re.sub("[-\\s'\N{RIGHT SINGLE QUOTATION MARK}]", "", name.casefold())
