"""What each generic effect does to its target."""

from msgspec.structs import replace

from ..model.outcomes import (
    Afflict,
    Condition,
    Cover,
    Effect,
    Expend,
    Harm,
    Heal,
    Relieve,
    Remember,
    Shift,
    Spend,
    TakeOut,
    Treat,
    Uncover,
    Use,
    Wound,
)
from ..model.state import Combatant
from ..model.values import plain


def apply_effect(target: Combatant, effect: Effect) -> Combatant:
    match effect:
        case Harm():
            return replace(target, wounds=(*target.wounds, effect.wound))
        case Remember():
            slots = target.slots.copy()
            slots.pop(effect.slot, None)
            if effect.value is not None:
                slots[effect.slot] = (
                    effect.value if isinstance(effect.value, (int, str)) else plain(effect.value)
                )
            return replace(target, slots=slots)
        case Heal():
            return replace(target, wounds=_healed(target.wounds, effect.amount))
        case Treat():
            wounds = [
                effect.wound if index == effect.index else old for index, old in enumerate(target.wounds)
            ]
            return replace(target, wounds=tuple(wounds))
        case Afflict():
            return replace(target, conditions=(*_without(target, effect.condition.name), effect.condition))
        case Relieve():
            return replace(target, conditions=_without(target, effect.condition))
        case TakeOut():
            # The GM's word, STANDING included, outlasts a rule's.
            return replace(target, status=target.status or effect.status)
        case Use():
            others = [each for each in target.spent if each.pool != effect.spent.pool]
            return replace(target, spent=(*others, effect.spent) if effect.spent.count else tuple(others))
        case Shift():
            return replace(target, at=effect.to, via=effect.via, hidden=target.hidden or effect.hides)
        case Cover() | Uncover() | Expend():
            # These change the fight, and not the combatant.
            return target
        case Spend():
            return replace(target, modifiers=tuple([m for m in target.modifiers if m.check != effect.check]))


def _without(target: Combatant, condition: str) -> tuple[Condition, ...]:
    return tuple([each for each in target.conditions if each.name.casefold() != condition.casefold()])


def _healed(wounds: tuple[Wound, ...], amount: int) -> tuple[Wound, ...]:
    left: dict[int, Wound] = dict(enumerate(wounds))
    for index, wound in sorted(left.items(), key=lambda item: -item[1].amount):
        if amount <= 0:
            break
        if wound.amount > amount:
            left[index] = replace(wound, amount=wound.amount - amount)
        else:
            del left[index]
        amount -= wound.amount
    return tuple(left.values())
