"""Reads a sheet's equipment as people write it."""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec.structs import fields

from ..errors import Invalid
from .fields import Catalogue, Record

R = TypeVar("R", bound=Record)


def means_nothing(item: object) -> bool:
    """Whether "none", or a blank, stands in the place of an item."""
    return isinstance(item, str) and item.strip().casefold() in ("", "none")


def listed_name(typed: str, table: Catalogue[Any], field: str, other_names: Mapping[str, str] = {}) -> str:
    """Like `Catalogue.name_of`, with `other_names` in lower case for the table's items. Raises Invalid."""
    return table.name_of(other_names.get(" ".join(typed.casefold().split()), typed), field)


def listed_item(
    item: str | R, table: Catalogue[Any], field: str, other_names: Mapping[str, str] = {}
) -> str | R:
    """The table's spelling of a name, or a custom item as it is. Raises Invalid for an unknown name.

    A custom item that gives nothing but a name from the table means the table's item, not a blank one.
    """
    if isinstance(item, str):
        return listed_name(item, table, field, other_names)
    given = {each.name: value for each in fields(item) if (value := getattr(item, each.name)) != each.default}
    if given.keys() != {"name"}:
        return item
    try:
        return listed_name(given["name"], table, field, other_names)
    except Invalid:
        return item
