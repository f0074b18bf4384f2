"""One step: all who act at the same moment, each against the state before it."""

from collections.abc import Sequence
from functools import partial
from itertools import filterfalse
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from ...draft import Draft
from ...model import events as e
from ...model.outcomes import Option, Outcome, Pick, Who
from ...pausing import run_or_pause
from ...prompts import Asked
from ...rules.common import Wait
from ...rules.feat import Aimed
from ...rules.fighter import Fighter
from ...rules.play import Play

_WAIT = Wait()


def run_step(draft: Draft, actors: Sequence[str], asked: Asked, *, only_ask: bool = False) -> bool:
    """Resolves the step of `actors` and returns True, or pauses it for a choice or a roll."""
    return run_or_pause(draft, partial(_resolve, draft, actors), asked, actors, only_ask=only_ask)


def _resolve(draft: Draft, actors: Sequence[str]) -> None:
    before, prompts = draft.fight, draft.prompts
    if lost := [id for id in actors if _lost_target(draft, id)]:
        prompts.for_each(lost, partial(_aim_again, draft, draft.play()))
    play = draft.play()
    resolved = prompts.for_each(actors, lambda id: _attempt(play, play.fighter(id)))
    for id, outcomes in resolved.items():
        draft.emit(e.FeatResolved(id, outcomes))
    is_late = before.pause is not None and not (before.pause.acting or before.pause.command)
    draft.emit(e.StepClosed(is_late and all(before.combatants[id].involvement == "covert" for id in actors)))
    draft.follow_up(before, [outcome for each in resolved.values() for outcome in each])


def _lost_target(draft: Draft, actor: str) -> bool:
    combatants = draft.fight.combatants
    stored = combatants[actor].feat
    if stored is None or not isinstance(feat := draft.rulebook.feat(stored), Aimed):
        return False
    is_lost = feat.target not in combatants or bool(combatants[feat.target].out)
    return is_lost and not combatants[actor].cannot_act


def _aim_again(draft: Draft, play: Play[Any, Any], id: str) -> None:
    """Lets one whose target has fallen or left turn on another; by default, the nearest."""
    actor = play.fighter(id)
    feat = actor.feat
    assert isinstance(feat, Aimed)
    standing = filterfalse(attrgetter("out"), feat.meant_for(play, actor))
    if nearest := next(standing, None):
        picked = nearest.id
        if play.asks:
            options = (
                *[Option(foe.id, "Turn on", foe.id) for foe in (nearest, *standing)],
                Option("-", "Hold back"),
            )
            picked = play.pick(actor, Pick("Your target is gone. What now?", options, picked))
        changed = _WAIT if picked == "-" else replace(feat, target=picked)
        draft.emit(e.FeatDeclared(id, draft.rulebook.stored_feat(changed)))


def _attempt(play: Play[Any, Any], actor: Fighter[Any]) -> tuple[Outcome, ...]:
    feat = actor.feat or _WAIT
    for held in actor.conditions:
        if held.cannot_act:
            return (Outcome(actor.id, (Who(actor.id), f" is {held.name} and cannot act."), "aborted"),)
    if isinstance(feat, Aimed) and ((target := play.find(feat.target)) is None or target.out):
        return (Outcome(actor.id, (Who(actor.id), " has nobody left to fight."), "aborted"),)
    return play.attempt(actor, feat)
