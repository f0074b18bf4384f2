"""Harm and healing from anything but a blow, and health as a share of the whole."""

from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from ..dice.notation import parse
from ..model.outcomes import Harm, Treat, Wound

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


def wound_within(play: "Play[Any, Any]", target: "Fighter[Any]", wound: Wound, left: int) -> None:
    """The log has the whole blow, and the wound that stays is no more than the `left` that there was to lose."""
    play.apply(Harm(target.id, wound))
    if wound.amount > left:
        play.apply(Treat(target.id, len(target.wounds), replace(wound, amount=left)))


def heal_within(play: "Play[Any, Any]", target: "Fighter[Any]", amount: int, most: int) -> int:
    """Returns how much was healed. Wounds that the GM has set beyond `most` do not count against it."""
    beyond = max(0, target.damage - most)
    return max(0, play.heal(target, amount and amount + beyond) - beyond)
