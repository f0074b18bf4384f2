"""One step: all who act at the same moment, each against the state before it, with a pause for choices."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from ...draft import Draft
from ...model import events as e
from ...model.outcomes import Answer, Option, Outcome, Pick, Question, Who, misfit
from ...model.state import PausedStep
from ...model.values import plain
from ...rules.common import Wait
from ...rules.feat import Aimed
from ...rules.fighter import Fighter
from ...rules.play import Play

_WAIT = Wait()


class _Unanswered(Exception):
    pass


class _Choices:
    """Replays the answers given so far, and notes the first open question of each chooser."""

    def __init__(self, given: dict[str, tuple[Answer, ...]], ask: Sequence[str]) -> None:
        self.open: dict[str, Question] = {}
        self.used: dict[str, tuple[Answer, ...]] = {}
        self._given = given
        self._ask = ask

    def answer(self, chooser: str, question: Question) -> Answer:
        used = self.used.get(chooser, ())
        # An edit during the pause can change the question, so a stored answer may no longer fit.
        for answer in self._given.get(chooser, ())[len(used) : len(used) + 1]:
            if not misfit(question, answer):
                self.used[chooser] = (*used, answer)
                return answer
        if chooser not in self._ask or len(question.options) < 2:
            return question.default
        self.open.setdefault(chooser, question)
        raise _Unanswered


def run_step(
    draft: Draft, actors: Sequence[str], ask: Sequence[str], new_answer: tuple[str, Answer] | None = None
) -> None:
    """Resolves the next step, that of `actors`, or pauses it if one of `ask` has a choice to make."""
    before, emitted, thrown = draft.fight, len(draft.events), len(draft.dice.thrown)
    pause = before.pause
    given = dict(pause.answers) if pause else {}
    if new_answer:
        chooser, answer = new_answer
        given[chooser] = (*given.get(chooser, ()), answer)
    pinned = pause.rolls if pause else ()
    choices = _Choices(given, ask)

    if lost := [id for id in actors if _lost_target(draft, id)]:
        _aim_again(draft, lost, choices)
    resolved: dict[str, tuple[Outcome, ...]] = {}
    if not choices.open:
        play: Play[Any, Any] = Play(draft.scene(), draft.dice.roller(draft.fight, pinned), choices.answer)
        for id in actors:
            try:
                resolved[id] = _attempt(play, play.fighter(id))
            except _Unanswered:
                continue

    if choices.open:
        draft.fight = before
        del draft.events[emitted:]
        rolls = {rolled.key: rolled for rolled in (*pinned, *draft.dice.thrown[thrown:])}
        draft.emit(e.StepPaused(PausedStep(choices.open, choices.used, tuple(rolls.values()), tuple(ask))))
        return
    for id, outcomes in resolved.items():
        draft.emit(e.FeatResolved(id, outcomes))
    draft.emit(e.StepClosed())
    draft.follow_up(before, [outcome for each in resolved.values() for outcome in each])


def ask_again(draft: Draft) -> None:
    """Brings a paused step's questions up to date with what has changed since, and resolves nothing."""
    before, emitted, pause = draft.fight, len(draft.events), draft.fight.pause
    assert pause
    run_step(draft, before.next_step(), pause.ask)
    last = draft.events[-1]
    now = last.pause if isinstance(last, e.StepPaused) else replace(pause, questions={})
    draft.fight = before
    del draft.events[emitted:]
    if now != pause:
        draft.emit(e.StepPaused(now))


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


def _aim_again(draft: Draft, actors: Sequence[str], choices: _Choices) -> None:
    """Lets those whose target has fallen or left turn on another; by default, the nearest."""
    play = draft.play()
    for actor in map(play.fighter, actors):
        foes = [each for each in (actor.feat or _WAIT).meant_for(play, actor) if not each.out]
        if not foes:
            continue
        options = (*[Option(foe.id, "Turn on", foe.id) for foe in foes], Option("-", "Hold back"))
        try:
            picked = choices.answer(actor.id, Pick("Your target is gone. What now?", options, foes[0].id))
        except _Unanswered:
            continue
        feat = plain(_WAIT) if picked == "-" else {**plain(actor.feat), "target": picked}
        draft.emit(e.FeatDeclared(actor.id, feat))


def _attempt(play: Play[Any, Any], actor: Fighter[Any]) -> tuple[Outcome, ...]:
    feat = actor.feat or _WAIT
    if held := next((each.name for each in actor.conditions if each.cannot_act), ""):
        return (Outcome(actor.id, (Who(actor.id), f" is {held} and cannot act."), "aborted"),)
    if isinstance(feat, Aimed) and ((target := play.find(feat.target)) is None or target.out):
        return (Outcome(actor.id, (Who(actor.id), " has nobody left to fight."), "aborted"),)
    return play.attempt(actor, feat)
