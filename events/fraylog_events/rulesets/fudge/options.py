"""The values that this variant of Fudge leaves to the table."""

from typing import Annotated

from msgspec import Meta

from ...rules import Record, about, house

_Penalty = Annotated[
    int, Meta(ge=0, le=10), house(), about("Comes off attack and defence.", group="Penalties")
]
_Points = Annotated[
    int, Meta(ge=0, le=10), house(), about("Makes the Consciousness Test harder.", group="Wound points")
]


class FudgeOptions(Record, frozen=True, kw_only=True):
    """House values for initiative and wounds."""

    longer_weapon_bonus: Annotated[
        bool, house(), about("+1 for a weapon that is longer than the target's.", group="Initiative")
    ] = True
    hurt_penalty: _Penalty = 1
    very_hurt_penalty: _Penalty = 2
    critical_penalty: _Penalty = 3
    worst_penalty_only: Annotated[
        bool, house(), about("Otherwise the penalties of all wounds add up.", group="Penalties")
    ] = True
    hurt_points: _Points = 1
    very_hurt_points: _Points = 2
    critical_points: _Points = 3
    mortal_takes_out: Annotated[
        bool, house(), about("Otherwise a Mortal wound hampers like a Critical one.", group="Falling")
    ] = True
    unconscious_rounds: Annotated[
        int,
        Meta(ge=0, le=1000),
        house(),
        about("Rounds lost to a failed Consciousness Test; 0 is until the GM wakes them.", group="Falling"),
    ] = 0
