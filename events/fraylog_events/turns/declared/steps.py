"""One step: all who act at the same moment, each against the state before it."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from ...draft import Draft
from ...model import events as e
from ...model.outcomes import Option, Outcome, Pick, Who
from ...model.values import plain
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
    draft.emit(e.StepClosed())
    draft.follow_up(before, [outcome for each in resolved.values() for outcome in each])


def _lost_target(draft: Draft, actor: str) -> bool:
    combatants = draft.fight.combatants
    stored = combatants[actor].feat
    if (
        stored is None
        or combatants[actor].cannot_act
        or not isinstance(feat := draft.rulebook.feat(stored), Aimed)
    ):
        return False
    return feat.target not in combatants or bool(combatants[feat.target].out)


def _aim_again(draft: Draft, play: Play[Any, Any], id: str) -> None:
    """Lets one whose target has fallen or left turn on another; by default, the nearest."""
    actor = play.fighter(id)
    if foes := [each for each in (actor.feat or _WAIT).meant_for(play, actor) if not each.out]:
        options = (*[Option(foe.id, "Turn on", foe.id) for foe in foes], Option("-", "Hold back"))
        picked = play.pick(actor, Pick("Your target is gone. What now?", options, foes[0].id))
        feat = plain(_WAIT) if picked == "-" else {**plain(actor.feat), "target": picked}
        draft.emit(e.FeatDeclared(id, feat))


def _attempt(play: Play[Any, Any], actor: Fighter[Any]) -> tuple[Outcome, ...]:
    feat = actor.feat or _WAIT
    if held := next((each.name for each in actor.conditions if each.cannot_act), ""):
        return (Outcome(actor.id, (Who(actor.id), f" is {held} and cannot act."), "aborted"),)
    if isinstance(feat, Aimed) and ((target := play.find(feat.target)) is None or target.out):
        return (Outcome(actor.id, (Who(actor.id), " has nobody left to fight."), "aborted"),)
    return play.attempt(actor, feat)
