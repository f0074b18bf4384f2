from typing import Annotated

from msgspec import Meta

from fraylog_events.rules import Catalogue, Record, Sheet, about, picker

# The sides of each weapon's damage die.
WEAPONS = Catalogue({"fists": 2, "dagger": 4, "rapier": 6})


class Duellist(Sheet, frozen=True, kw_only=True):
    skill: Annotated[int, Meta(ge=0, le=6), about("Added to attack and defence.")] = 0
    stamina: Annotated[int, Meta(ge=1, le=50), about("The damage that it takes to fall.")] = 6
    weapon: Annotated[str, Meta(max_length=80), picker(WEAPONS.items)] = "fists"


class Options(Record, frozen=True, kw_only=True):
    base_defence: Annotated[int, Meta(ge=2, le=12), about("Defence before skill.")] = 7
