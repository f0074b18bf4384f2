"""The start and end of turns, and the counting down of conditions."""

from msgspec.structs import replace

from ..model import events as e
from ..model.conditions import Condition
from ..model.state import Combatant, Fight, Position
from ..model.turns import Turns


def turn_began(fight: Fight, event: e.TurnBegan) -> Fight:
    id, turns = event.combatant, fight.turns or Turns()
    combatants, used, delayed = fight.combatants, turns.used, turns.delayed
    if id in delayed:
        delayed = _without(delayed, id)
    else:
        combatants = _counted_down(combatants, id, at_start=True)
        used = used.copy()
        used.pop(id, None)
    if event.aside:
        # Its place in this round has come, though the turn may end only in the next.
        turns = Turns(turns.holder, (*turns.aside, id), delayed, used)
        return replace(fight, combatants=combatants, turns=turns, acted=fight.acted | {id: True})
    position = Position(fight.position.round, fight.position.step + 1)
    return replace(
        fight, combatants=combatants, turns=Turns(id, turns.aside, delayed, used), position=position
    )


def turn_ended(fight: Fight, event: e.TurnEnded) -> Fight:
    id, turns = event.combatant, fight.turns or Turns()
    combatants = _counted_down(fight.combatants, id, at_start=False)
    if id in combatants and combatants[id].requested_feat:
        combatants = combatants | {id: replace(combatants[id], requested_feat=None)}
    acted = fight.acted | {id: True} if id == turns.holder else fight.acted
    return replace(fight, combatants=combatants, turns=closed(turns, id), acted=acted)


def turn_delayed(fight: Fight, event: e.TurnDelayed) -> Fight:
    id, turns = event.combatant, fight.turns or Turns()
    turns = replace(closed(turns, id), delayed=(*turns.delayed, id))
    combatants, place = fight.combatants, fight.combatants[id].initiative
    if place and event.rank != fight.ranks.get(id):
        # Its number no longer says where it stands, and that of the one whom it follows may be a secret.
        combatants = combatants | {id: replace(combatants[id], initiative=replace(place, label="late"))}
    return replace(fight, combatants=combatants, turns=turns, ranks=fight.ranks | {id: event.rank})


def closed(turns: Turns, id: str) -> Turns:
    if id == turns.holder:
        return Turns("", turns.aside, turns.delayed, turns.used)
    return Turns(turns.holder, _without(turns.aside, id), _without(turns.delayed, id), turns.used)


def a_round_later(condition: Condition) -> tuple[Condition, ...]:
    """The condition with one round less, or nothing if its time is up."""
    if condition.fresh:
        return (replace(condition, fresh=False),)
    if condition.rounds is None:
        return (condition,)
    return (replace(condition, rounds=condition.rounds - 1),) if condition.rounds > 1 else ()


def _counted_down(combatants: dict[str, Combatant], id: str, *, at_start: bool) -> dict[str, Combatant]:
    changed = {}
    for bearer in combatants.values():
        if bearer.conditions:
            left: tuple[Condition, ...] = ()
            for each in bearer.conditions:
                counts = (each.rounds or each.fresh) and each.counted_by(bearer.id, combatants) == (
                    id,
                    at_start,
                )
                left += a_round_later(each) if counts else (each,)
            if left != bearer.conditions:
                changed[bearer.id] = replace(bearer, conditions=left)
    return combatants | changed if changed else combatants


def _without(ids: tuple[str, ...], id: str) -> tuple[str, ...]:
    return tuple([each for each in ids if each != id]) if id in ids else ids
