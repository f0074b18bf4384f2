"""Folds events into a fight. An event about someone who is not there changes nothing."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from ..knowledge import exposure, has_cover
from ..model import events as e
from ..model.board import paint
from ..model.chapters import shown_round
from ..model.conditions import LastingArea
from ..model.ground import with_blocks
from ..model.outcomes import Cover, Expend, Shift, Uncover
from ..model.state import Combatant, Fight, Position, roll_counter
from ..model.turns import Turns
from ..model.values import given
from .board import sight_changed, walls_edited
from .effects import apply_effect
from .turns import a_round_later, closed, turn_began, turn_delayed, turn_ended

V = TypeVar("V")


def evolve(fight: Fight, event: e.Event) -> Fight:
    apply = _APPLY.get(type(event))
    return fight if apply is None else apply(fight, event)


def evolve_all(fight: Fight, events: Iterable[e.Event]) -> Fight:
    for event in events:
        fight = evolve(fight, event)
    return fight


def _change(fight: Fight, id: str, **fields: Any) -> Fight:
    combatant = fight.combatants.get(id)
    if combatant is None:
        return fight
    combatants = fight.combatants.copy()
    combatants[id] = replace(combatant, **fields)
    return replace(fight, combatants=combatants)


def _without(items: dict[str, V], key: str) -> dict[str, V]:
    return {each: value for each, value in items.items() if each != key}


def _added(fight: Fight, event: e.CombatantAdded) -> Fight:
    return replace(fight, combatants={**fight.combatants, event.combatant.id: event.combatant})


def _exposure_noted(fight: Fight, ids: Iterable[str]) -> Fight:
    once, combatants = fight.once_exposed, fight.combatants
    noted = {id: once.get(id, 0) | exposure(fight, combatants[id]) for id in ids if id in combatants}
    return fight if noted.items() <= once.items() else replace(fight, once_exposed=once | noted)


def _before_concealing(fight: Fight, ids: Iterable[str]) -> Fight:
    """The set-up is no part of the players' history."""
    return _exposure_noted(fight, ids) if fight.has_begun else fight


def _moved(fight: Fight, event: e.Moved) -> Fight:
    """Most events are moves, and by way of `_change` a log of them would take a tenth longer to read."""
    id, combatants = event.combatant, fight.combatants.copy()
    if id not in combatants:
        return fight
    if has_cover(fight):
        fight = _before_concealing(fight, [id])
    combatants[id] = replace(combatants[id], at=event.to, via=event.via)
    return replace(fight, combatants=combatants)


def _fog_painted(fight: Fight, event: e.FogPainted) -> Fight:
    fog = paint(fight.board.fog, event.rectangles, cover=event.cover)
    return _on_board(_before_concealing(fight, fight.combatants), fog=fog)


def _board_set(fight: Fight, event: e.BoardSet) -> Fight:
    return _on_board(_before_concealing(fight, fight.combatants), **given(event))


def _sight_changed(fight: Fight, event: e.SightChanged) -> Fight:
    return replace(_before_concealing(fight, fight.combatants), board=sight_changed(fight.board, event))


def _involved(fight: Fight, event: e.Involved) -> Fight:
    combatants = fight.combatants
    changed = {
        id: replace(combatants[id], involvement=event.involvement)
        for id in event.combatants
        if id in combatants
    }
    return replace(fight, combatants=combatants | changed)


def _updated(fight: Fight, event: e.CombatantUpdated) -> Fight:
    fight = _before_concealing(fight, [event.combatant])
    return _change(fight, event.combatant, **given(event, but="combatant"))


def _removed(fight: Fight, event: e.CombatantRemoved) -> Fight:
    id = event.combatant
    fight = _exposure_noted(fight, [id])
    turns = fight.turns and closed(fight.turns, id)
    return replace(
        fight, combatants=_without(fight.combatants, id), ranks=_without(fight.ranks, id), turns=turns
    )


def _with_outcomes(
    fight: Fight, event: e.InitiativeRolled | e.FeatResolved | e.FeatTaken | e.RulesApplied
) -> Fight:
    changed: dict[str, Combatant] = {}
    counted: dict[str, int | tuple[int, ...]] = {}
    for outcome in event.outcomes:
        for effect in outcome.effects:
            if type(effect) is Expend:
                turns = fight.turns and fight.turns.after_using(effect.target, effect.kind, effect.amount)
                fight = replace(fight, turns=turns)
                continue
            if type(effect) is Cover:
                fight = replace(fight, areas=fight.areas | {effect.area.id: effect.area})
            elif type(effect) is Uncover:
                fight = replace(fight, areas=_without(fight.areas, effect.area))
            elif type(effect) is Shift:
                fight = _before_concealing(fight, [effect.target])
            target = changed.get(effect.target) or fight.combatants.get(effect.target)
            if target is not None:
                changed[effect.target] = apply_effect(target, effect)
        for check in outcome.checks:
            for rolled in check.rolls:
                counter = roll_counter(rolled.key)
                made = counted.get(counter) or fight.rolled.get(counter, 0)
                counted[counter] = _one_more(made, rolled.key.occurrence)
    if changed:
        fight = replace(fight, combatants=fight.combatants | changed)
    return replace(fight, rolled=fight.rolled | counted) if counted else fight


def _one_more(made: int | tuple[int, ...], occurrence: int) -> int | tuple[int, ...]:
    if isinstance(made, tuple):
        return (*made, occurrence)
    return made + 1 if occurrence == made else (*range(made), occurrence)


def _initiative_rolled(fight: Fight, event: e.InitiativeRolled) -> Fight:
    fight = _with_outcomes(fight, event)
    placed = {
        id: replace(fight.combatants[id], initiative=initiative)
        for id, initiative in event.initiatives.items()
        if id in fight.combatants and fight.combatants[id].initiative != initiative
    }
    return replace(
        fight,
        phase="resolve",
        position=Position(fight.round, fight.position.step or 1),
        combatants=fight.combatants | placed,
        ranks=fight.ranks | event.ranks,
    )


def _initiative_set(fight: Fight, event: e.InitiativeSet) -> Fight:
    ranked = replace(fight, ranks=fight.ranks | {event.combatant: event.rank})
    return _change(ranked, event.combatant, initiative=event.initiative)


def _feat_resolved(fight: Fight, event: e.FeatResolved) -> Fight:
    attempted = bool(event.outcomes) and event.outcomes[0].result != "aborted"
    fight = _with_outcomes(fight, event)
    combatant = fight.combatants.get(event.combatant)
    if combatant is not None and combatant.requested_feat is not None:
        fight = _change(fight, event.combatant, requested_feat=None)
    return replace(fight, acted=fight.acted | {event.combatant: attempted})


def _round_closed(fight: Fight, event: e.RoundClosed) -> Fight:
    counted_down = {
        id: replace(
            each, conditions=tuple([left for held in each.conditions for left in a_round_later(held)])
        )
        for id, each in fight.combatants.items()
        if each.conditions
    }
    return replace(fight, combatants=fight.combatants | counted_down, areas=_areas_that_stay(fight))


def _areas_that_stay(fight: Fight) -> dict[str, LastingArea]:
    return {id: each for id, each in fight.areas.items() if each.last_round > shown_round(fight.round)}


def _between_rounds(fight: Fight, **fields: Any) -> Fight:
    cleared = {
        id: replace(each, feat=None, requested_feat=None, last_feat=each.feat or each.last_feat)
        for id, each in fight.combatants.items()
        if each.feat or each.requested_feat
    }
    pause = fight.pause.without_the_round() if fight.pause else None
    return replace(fight, combatants=fight.combatants | cleared, ranks={}, acted={}, pause=pause, **fields)


def _round_opened(fight: Fight, event: e.RoundOpened) -> Fight:
    if fight.turns:
        position = Position(event.round, 1)
        return replace(fight, position=position, acted={}, rolled={}, areas=_areas_that_stay(fight))
    turns = Turns() if event.by_turns else None
    return _between_rounds(fight, phase="declare", position=Position(event.round, 0), rolled={}, turns=turns)


def _fight_cleared(fight: Fight, event: e.FightCleared) -> Fight:
    combatants = {
        id: replace(
            each,
            slots={name: value for name, value in each.slots.items() if name in event.kept},
            modifiers=(),
            initiative=None,
            last_feat=None,
        )
        for id, each in fight.combatants.items()
    }
    return replace(fight, position=Position(event.round, 0), rolled={}, combatants=combatants)


def _exploring_begun(fight: Fight, event: e.ExploringBegun) -> Fight:
    rolled = fight.rolled if event.round == fight.round else {}
    return replace(fight, phase="explore", position=Position(event.round, 0), rolled=rolled)


def _rested(fight: Fight, event: e.Rested) -> Fight:
    rested = {
        id: replace(fight.combatants[id], wounds=(), conditions=(), slots={}, status="", spent=spent)
        for id, spent in event.combatants.items()
        if id in fight.combatants
    }
    return replace(fight, combatants=fight.combatants | rested)


def _step_closed(fight: Fight, event: e.StepClosed) -> Fight:
    pause = fight.pause
    # A paused step keeps its dice and answers while someone else cuts in before it.
    if pause and pause.acting and not pause.command:
        waiting = (*pause.acting, *[rolled.occasion for rolled in pause.rolls if rolled.entered])
        if all(id in fight.acted or id not in fight.combatants for id in waiting):
            pause = None
    return replace(fight, position=Position(fight.round, fight.position.step + 1), pause=pause)


def _on_board(fight: Fight, **fields: Any) -> Fight:
    return replace(fight, board=replace(fight.board, **fields))


def _drawn(fight: Fight, event: e.Drawn) -> Fight:
    drawings = _without(fight.board.drawings, event.id)
    if event.drawing is not None:
        drawings[event.id] = event.drawing
    return _on_board(fight, drawings=drawings)


_APPLY: dict[type[e.Event], Callable[[Fight, Any], Fight]] = {
    e.FightStaged: lambda fight, event: event.fight,
    e.CombatantAdded: _added,
    e.CombatantUpdated: _updated,
    e.CombatantRemoved: _removed,
    e.Involved: _involved,
    e.SidesColoured: lambda fight, event: replace(fight, colours=fight.colours | event.colours),
    e.Moved: _moved,
    e.Faced: lambda fight, event: _change(fight, event.combatant, facing=event.facing),
    e.Assessed: lambda fight, event: _change(fight, event.combatant, vitals=event.vitals),
    e.WoundsSet: lambda fight, event: _change(fight, event.combatant, wounds=event.wounds),
    e.ModifiersSet: lambda fight, event: _change(fight, event.combatant, modifiers=event.modifiers),
    e.StatusSet: lambda fight, event: _change(fight, event.combatant, status=event.status),
    e.FeatDeclared: lambda fight, event: _change(
        fight, event.combatant, feat=event.feat, requested_feat=None
    ),
    e.FeatRequested: lambda fight, event: _change(fight, event.combatant, requested_feat=event.feat),
    e.RoundOpened: _round_opened,
    e.InitiativeRolled: _initiative_rolled,
    e.InitiativeSet: _initiative_set,
    e.StepPaused: lambda fight, event: replace(fight, pause=event.pause),
    e.PauseEnded: lambda fight, event: replace(fight, pause=None),
    e.FeatResolved: _feat_resolved,
    e.StepClosed: _step_closed,
    e.TurnBegan: turn_began,
    e.TurnEnded: turn_ended,
    e.TurnDelayed: turn_delayed,
    e.FeatTaken: _with_outcomes,
    e.RulesApplied: _with_outcomes,
    e.RoundClosed: _round_closed,
    e.FightEnded: lambda fight, event: _between_rounds(
        fight, phase="over", ended_in=fight.round, areas={}, turns=None
    ),
    e.ConditionsKept: lambda fight, event: replace(fight, kept_conditions=event.conditions),
    e.AreaEnded: lambda fight, event: replace(fight, areas=_without(fight.areas, event.id)),
    e.FightCleared: _fight_cleared,
    e.ExploringBegun: _exploring_begun,
    e.Rested: _rested,
    e.OptionsSet: lambda fight, event: replace(fight, options=event.options),
    e.BoardSet: _board_set,
    e.WallsEdited: lambda fight, event: replace(fight, board=walls_edited(fight.board, event)),
    e.SightChanged: _sight_changed,
    e.FogPainted: _fog_painted,
    e.FineFogChanged: lambda fight, event: _on_board(
        fight, fine_fog=with_blocks(fight.board.fine_fog, event.blocks)
    ),
    e.Drawn: _drawn,
}
