"""How a roll counts towards its roller's luck in a replay."""

from typing import Any, NamedTuple

from ..dice import Roll


class Luck(NamedTuple):
    # The dice as the rules read them. Their values can be put in order.
    roll: Roll[Any]
    low_is_lucky: bool = False
