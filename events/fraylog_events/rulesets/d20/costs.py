"""What the standard actions cost."""

from collections import Counter
from collections.abc import Sequence

from ...rules import ONE_ACTION, Cost
from .conditions import READY
from .figures import ATTACK, BONUS_ACTION, REACTION, D20Fighter, D20Play

A_REACTION, A_BONUS_ACTION, AN_ATTACK = Cost(REACTION), Cost(BONUS_ACTION), Cost(ATTACK)


def an_action(play: D20Play, actor: D20Fighter) -> Cost | None:
    """One that was readied is taken outside the turn."""
    return ONE_ACTION if play.is_turn_of(actor) else A_REACTION if actor.has(READY) else None


def a_quick_action(play: D20Play, actor: D20Fighter, *features: str) -> Cost | None:
    """One of these features makes it a bonus action, while that is left."""
    is_quick = any(each in actor.sheet.features for each in features) and play.is_turn_of(actor)
    return A_BONUS_ACTION if is_quick and play.can_pay(actor, A_BONUS_ACTION) else an_action(play, actor)


def an_attack(play: D20Play, actor: D20Fighter, *, can_follow: bool = True) -> Cost | None:
    """A blow that is left over from the action comes first."""
    if can_follow and play.is_turn_of(actor) and play.can_pay(actor, AN_ATTACK):
        return AN_ATTACK
    return an_action(play, actor)


def for_blows(cost: Cost, struck: int, in_an_action: int) -> list[Cost]:
    """The blows of an action that were not struck are kept for later in the turn."""
    if cost == AN_ATTACK:
        return [Cost(ATTACK, struck)]
    return (
        [cost, Cost(ATTACK, struck - in_an_action)]
        if cost == ONE_ACTION and struck < in_an_action
        else [cost]
    )


def blow_with(name: str) -> str:
    """The kind of action that is one blow of a multiattack. Each is counted apart, so that none is struck twice."""
    return f"{name} {ATTACK}"


def rest_of_routine(play: D20Play, actor: D20Fighter) -> list[str]:
    """The blows that are left of a multiattack that the actor has begun in this turn."""
    if not (actor.sheet.multiattack and play.is_turn_of(actor)):
        return []
    names = dict.fromkeys(actor.sheet.multiattack)
    return [name for name in names for _ in range(int(play.left(actor, blow_with(name))))]


def for_routine(cost: Cost, struck: Sequence[str], routine: Sequence[str]) -> list[Cost]:
    """An action buys the whole multiattack, and the blows that are struck come off that."""
    used, is_begun = Counter(struck), cost == ONE_ACTION
    used.subtract(routine if is_begun else ())
    return [*[cost] * is_begun, *[Cost(blow_with(name), count) for name, count in used.items() if count]]
