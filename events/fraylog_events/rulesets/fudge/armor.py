"""Armor: the result that gets past it, and what it takes off the blows that do not."""

from typing import Annotated

from msgspec import Meta

from ...rules import Catalogue, Record, about, read_table
from .ladder import Level


class Armor(Record, frozen=True, kw_only=True):
    """Armor of your own."""

    name: Annotated[str, Meta(min_length=1, max_length=80)] = "armor"
    dl: Annotated[Level, about("An attack above this does full damage.", title="Difficulty level")] = "Poor"
    modifier: Annotated[int, Meta(ge=-10, le=0), about("Added to the damage of any other hit.")] = 0


class _Table(Record, frozen=True):
    armors: tuple[Armor, ...]


ARMORS = Catalogue({each.name: each for each in read_table(__package__, "armor.toml", _Table).armors})
OTHER_NAMES = {f"{name} armor": name for name in ARMORS.items} | {
    "no armor": "none",
    "padded clothes": "padded",
}
HINTS = {name: f"{each.dl}, damage {each.modifier}" for name, each in ARMORS.items.items()}
