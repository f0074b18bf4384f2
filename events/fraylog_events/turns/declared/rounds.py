"""The course of a declared round: initiative, steps, and its end."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import filterfalse, groupby

from ...draft import Draft
from ...knowledge import is_concealed
from ...model import commands as c
from ...model import events as e
from ...model.outcomes import Outcome, Who
from ...model.state import Combatant, Rank
from ...pausing import open_pause, paused_step, run_or_pause
from ...prompts import NOBODY, Asked
from ...rules.scene import OVERT
from ..initiative import asked_by_gm, place_newcomers, rank_of, roll_places, unplaced
from .steps import run_step


def roll_initiative(draft: Draft, command: c.RollInitiative) -> None:
    draft.require("roll initiative", "declare")
    _roll_initiative(draft, asked_by_gm(draft))


def reorder(draft: Draft, id: str) -> None:
    """Lets the rules move someone whose feat has changed since initiative."""
    was, play = draft.combatant(id).initiative, draft.play()
    if was and not was.by_gm and (now := play.ruleset.reorder(play, play.fighter(id), was)) != was:
        draft.emit(e.InitiativeSet(id, now, rank_of(draft, now)))


def resolve(draft: Draft, command: c.Resolve) -> None:
    draft.require("resolve a step", "resolve")
    if command.all:
        _resolve_in_order(draft)
        while _next_step(draft, NOBODY) or place_newcomers(draft):
            pass
        return
    if command.through:
        _resolve_through(draft, command.through, draft.prompts.asked or NOBODY)
    else:
        _next_step(draft, asked_by_gm(draft))
    _finish_unseen(draft)


def resume(draft: Draft, asked: Asked) -> None:
    """The end of a round needs nothing here, since `carry_on` comes to it."""
    if draft.fight.phase == "declare":
        _roll_initiative(draft, asked)
    elif step := paused_step(draft.fight):
        acting = draft.fight.pause.acting if draft.fight.pause else ()
        _resolve_through(draft, next(id for id in step if id in acting), asked)
        _finish_unseen(draft)


def carry_on(draft: Draft) -> None:
    if draft.fight.phase == "resolve":
        _finish_if_all(draft, lambda each: each.involvement == "covert")
    fight, prompts = draft.fight, draft.prompts
    pause = open_pause(fight)
    if pause and pause.interrupted and not pause.stack[-1].command:
        return
    pause = None if pause is None or pause.command else pause
    if fight.phase == "resolve" and not fight.next_step():
        asked = prompts.asked or (Asked.by(pause) if pause else NOBODY)
        run_or_pause(draft, partial(_close, draft), asked)
    elif pause and pause is prompts.pause:
        # What the pause asks may be out of date, now that something else has changed.
        if fight.phase == "declare":
            _roll_initiative(draft, Asked.by(pause), only_ask=True)
        else:
            run_step(draft, paused_step(fight), Asked.by(pause), only_ask=True)


def _roll_initiative(draft: Draft, asked: Asked, *, only_ask: bool = False) -> None:
    roll = partial(roll_places, draft, unplaced(draft, OVERT), OVERT)
    if run_or_pause(draft, roll, asked, only_ask=only_ask):
        _finish_if_all(draft, draft.is_unseen)


def _resolve_in_order(draft: Draft) -> None:
    """Looking through everyone for each step would take the square of their number."""
    due: list[str] = []
    for _, step in groupby(draft.yet_to_act(), draft.fight.ranks.__getitem__):
        due += step
        while due and _next_step(draft, NOBODY, due):
            due = list(filterfalse(draft.fight.acted.__contains__, due))


def _resolve_through(draft: Draft, id: str, asked: Asked) -> None:
    """A player waits for nobody whom the player cannot see: those ahead go on with their defaults."""
    while (step := draft.fight.next_step()) and id not in step and _is_to_act(draft, id):
        _next_step(draft, NOBODY)
    if id in step:
        _next_step(draft, asked)


def _finish_unseen(draft: Draft) -> None:
    pause = open_pause(draft.fight)
    if not (pause and pause.is_asking):
        _finish_if_all(draft, draft.is_unseen)


def _finish_if_all(draft: Draft, is_secret: Callable[[Combatant], bool]) -> None:
    """Resolves the last steps at once if they are all secret, since a round that stayed open would betray them."""
    while True:
        place_newcomers(draft)
        left = (each for id, each in draft.fight.combatants.items() if _is_to_act(draft, id))
        if not (all(map(is_secret, left)) and _next_step(draft, NOBODY)):
            return


def _is_to_act(draft: Draft, id: str) -> bool:
    fight = draft.fight
    return id in fight.ranks and id not in fight.acted and not fight.combatants[id].out


def _next_step(draft: Draft, asked: Asked, due: Sequence[str] = ()) -> bool:
    """Returns whether there was one. `due`, if given, holds all up to some rank whose turn has not passed."""
    fight = draft.fight
    actors = fight.next_step(map(fight.combatants.__getitem__, due) if due else None)
    if not actors:
        return False
    if actors != due:
        # A step that spectators cannot see takes no turn from anyone whom a player can.
        in_secret = all(is_concealed(fight, fight.combatants[id]) for id in actors)
        _pass_over(draft, fight.ranks[actors[0]], only_unseen=in_secret)
    run_step(draft, actors, asked)
    return True


def _pass_over(draft: Draft, up_to: Rank | None, *, only_unseen: bool = False) -> None:
    """Takes the turn from those who are out when it comes. Until then, healing can still save it."""
    fight = draft.fight
    for id, rank in fight.ranks.items():
        if id in fight.acted or (up_to is not None and rank > up_to):
            continue
        combatant = fight.combatants.get(id)
        if combatant and combatant.out and (not only_unseen or draft.is_unseen(combatant)):
            lost = Outcome(id, (Who(id), " is out and loses the feat."), "aborted")
            draft.emit(e.FeatResolved(id, (lost,) if combatant.feat else ()))


def _close(draft: Draft) -> None:
    _pass_over(draft, None)
    draft.upkeep(draft.fight.combatants)
    draft.end_round()
    before = draft.fight
    draft.emit(e.RoundClosed())
    draft.reassess(before, [id for id, each in before.combatants.items() if each.conditions])
    draft.emit(e.RoundOpened(before.round + 1))
