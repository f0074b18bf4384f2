"""The values that Totte leaves to the table."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Annotated

from msgspec import Meta

from ...rules import Invalid, Record, about, house

_Penalty = Annotated[int, Meta(ge=0, le=30)]
_Share = Annotated[str, Meta(max_length=7)]


class TotteOptions(Record, frozen=True, kw_only=True):
    """House values for wounds, crowds, range and artillery."""

    moderate_penalty: Annotated[
        _Penalty, house(), about("The penalty for a wound or grip of 2 points.", group="Wounds")
    ] = 2
    critical_penalty: Annotated[
        _Penalty, house(), about("The penalty for a wound or grip of 4 points or more.", group="Wounds")
    ] = 8
    room_per_size: Annotated[
        int,
        Meta(ge=0, le=10),
        house(),
        about("How many more can surround a defender for each body size that it is larger.", group="Crowds"),
    ] = 2
    short_range: Annotated[
        _Share, house(), about("Where short range ends, as a share of the weapon's range.", group="Range")
    ] = "1/3"
    medium_range: Annotated[
        _Share, house(), about("Where medium range ends, as a share of the weapon's range.", group="Range")
    ] = "2/3"
    short_attack_penalty: Annotated[_Penalty, house(), about(group="Range")] = 1
    short_damage_penalty: Annotated[_Penalty, house(), about(group="Range")] = 0
    extreme_attack_penalty: Annotated[_Penalty, house(), about(group="Range")] = 4
    extreme_damage_penalty: Annotated[_Penalty, house(), about(group="Range")] = 3
    slow_rate: Annotated[
        int,
        Meta(ge=1, le=100),
        house(),
        about("A slow engine shoots once in this many rounds.", group="Artillery"),
    ] = 10
    artillery_damage: Annotated[
        int,
        Meta(ge=0, le=50),
        house(),
        about("The damage ability of an engine whose sheet gives none.", group="Artillery"),
    ] = 8
    shot_damage: Annotated[
        int,
        Meta(ge=0, le=10),
        house(),
        about("What each step of heavier shot adds to damage.", group="Artillery"),
    ] = 1
    shot_range_percent: Annotated[
        int,
        Meta(ge=0, le=45),
        house(),
        about("What each step of heavier shot takes off the range.", group="Artillery"),
    ] = 25

    def validate(self) -> None:
        for field, text in (("short_range", self.short_range), ("medium_range", self.medium_range)):
            if not re.fullmatch(r"[0-9]+(/[1-9][0-9]*)?|[0-9]?\.[0-9]+", text) or share(text) > 1:
                raise Invalid(field, "must be a fraction from 0 to 1, such as 1/3 or 0.5.")
        if share(self.short_range) > share(self.medium_range):
            raise Invalid("short_range", f"must not be more than medium_range, which is {self.medium_range}.")


@lru_cache(maxsize=64)
def share(text: str) -> Fraction:
    return Fraction(text)
