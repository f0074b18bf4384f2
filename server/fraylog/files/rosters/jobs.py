"""What a worker does with a roster. A bestiary is megabytes, so the answers are encoded there as well."""

from collections.abc import Callable
from typing import Any

import msgspec

from fraylog.store.library import library_item
from fraylog_events.model.commands import AddCombatant
from fraylog_events.model.values import Data

from .reading import Roster, read_for_library
from .writing import fields_to_add


def preview(read: Callable[..., Roster], *arguments: Any) -> bytes:
    return msgspec.json.encode(read(*arguments)._asdict())


def library_items(raw: bytes, ruleset: str, options: Data, limit: int) -> tuple[dict[str, bytes], Data]:
    """Each item as JSON by its id, and the rest of the answer. Raises Rejected."""
    roster = read_for_library(raw, ruleset, options, limit)
    adds = [
        msgspec.convert(
            {key: value for key, value in each.items() if key != "stats"} | {"type": "add_combatant"},
            AddCombatant,
        )
        for each in roster.combatants
    ]
    items = {
        item["id"]: msgspec.json.encode(item)
        for item in [library_item(fields_to_add(each, but="at")) for each in adds]
    }
    return items, {"read": len(adds), "skipped": roster.skipped, "warnings": roster.warnings}
