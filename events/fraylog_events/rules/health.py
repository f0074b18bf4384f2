"""Harm and healing from anything but a blow, and health as a share of the whole."""

from typing import TYPE_CHECKING, Any

from ..dice.notation import parse

if TYPE_CHECKING:
    from .fighter import Fighter
    from .play import Play

MAX_AMOUNT = 100_000


def vigour_of(left: int, full: int) -> int:
    """A percentage, rounded up so that anyone with a point left has some."""
    return max(0, -(-100 * left // full))


def roll_amount(
    play: "Play[Any, Any]", roller: "Fighter[Any]", dice: str, purpose: str, label: str = ""
) -> int:
    """Rolls how much something harms or heals. The dice are as secret as the roller's sheet."""
    amount = min(max(0, play.roll(parse(dice), roller, purpose, secret=True)), MAX_AMOUNT)
    play.check(purpose, [roller.term(label or "amount", amount)])
    return amount


def harm(play: "Play[Any, Any]", target: "Fighter[Any]", amount: int) -> str:
    """Returns words for what was applied."""
    return (play.ruleset.harm(play, target, amount) if amount else None) or f"{amount} harm"


def heal(play: "Play[Any, Any]", target: "Fighter[Any]", amount: int) -> str:
    """Returns words for what was applied."""
    return f"{play.ruleset.give_healing(play, target, amount)} healed"
