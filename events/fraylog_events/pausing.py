"""Lets any action wait for choices and real dice. It is run again from the top as each answer comes."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property

from .draft import Draft
from .errors import Rejected
from .knowledge import Knowledge, is_concealed
from .model import events as e
from .model.pause import PausedAction, RollRequest
from .model.state import Fight
from .model.values import Data
from .prompts import NOBODY, Asked, Interview, Unanswered

# Each pause stores all that it has interrupted.
MOST_WAITING_COMMANDS = 8


def run_or_pause(
    draft: Draft,
    action: Callable[[], object],
    asked: Asked,
    actors: Sequence[str] = (),
    *,
    command: Data | None = None,
    only_ask: bool = False,
    out_of_turn: bool = False,
) -> bool:
    """Runs `action` and returns True; or, if it needs an answer, takes back all that it emitted and pauses.

    `actors` are those whose action it is. A `command` is stored with the pause; to resume it, pass the pause's own.
    With `only_ask` it never completes: it brings its pause up to date. An action `out_of_turn` interrupts any other.
    """
    before, prompts = draft.fight, draft.prompts
    pause = before.pause
    if pause is None and asked == NOBODY and not only_ask:
        action()
        return True
    go_back, discretion = draft.bookmark(), _Discretion(draft, actors, asked)
    resumed = pause if pause and _is_for(pause, actors, command) else None
    interrupted = resumed.interrupted if resumed else None
    # A pause of the round's may make way for another. Nothing makes way for a secret, since that would show.
    if pause and not resumed:
        if out_of_turn and not discretion.in_secret:
            interrupted = pause
        elif pause.command or command or discretion.in_secret:
            asked = NOBODY
    given = dict(resumed.answers) if resumed else {}
    if resumed:
        prompts.entered.put_first(resumed.spare)
        if prompts.choice:
            (chooser, choice), prompts.choice = prompts.choice, None
            given[chooser] = (*given.get(chooser, ()), choice)

    waiting = interrupted.stack if interrupted else ()
    interview = prompts.interview = Interview(prompts, asked, given, discretion.may_ask, waiting)
    with suppress(Unanswered):
        action()
    prompts.interview = None
    if not (interview.is_asking or only_ask):
        if resumed and draft.fight.pause is resumed and (command or not actors):
            end_pause(draft)
        return True

    go_back()
    if sum(bool(each.command) for each in waiting) >= MOST_WAITING_COMMANDS:
        raise must_wait()
    earlier = pause.rolls if pause and pause is not interrupted else ()
    pinned = [each for each in earlier if not before.has_rolled(each.key)]
    rolls = {each.key: each for each in pinned if each.faces or each.key in interview.thrown}
    # The pause follows those who can be seen, wherever an unseen one in their step is moved to.
    acting = actors if discretion.in_secret else [id for id in actors if not draft.are_unseen([id])]
    now = PausedAction(
        interview.questions, interview.answers, tuple((rolls | interview.thrown).values()), asked.choosers,
        tuple(interview.requests), asked.rollers, asked.anew, prompts.entered.spare(), tuple(acting), command,
        interrupted,
    )  # fmt: skip
    if now != pause:
        draft.emit(e.StepPaused(now))
    return False


def end_pause(draft: Draft) -> None:
    """The action that it interrupted comes back, and is then brought up to date like any pause that a command finds."""
    interrupted = draft.fight.pause.interrupted if draft.fight.pause else None
    draft.emit(e.PauseEnded())
    if interrupted:
        draft.emit(e.StepPaused(interrupted))
        draft.prompts.pause = interrupted


def must_wait() -> Rejected:
    return Rejected("wrong_phase", "That must wait until the roll that is asked for is made.")


def open_pause(fight: Fight) -> PausedAction | None:
    """The pause that is waited on now. A step's lies dormant while someone in plain sight cuts in before it."""
    pause = fight.pause
    if pause is None or pause.command:
        return pause
    return pause if paused_step(fight) or not (pause.acting or fight.next_step()) else None


def paused_step(fight: Fight) -> list[str]:
    """All who act in the step that the pause is for, if none but the concealed are ahead of it."""
    acting = set(fight.pause.acting if fight.pause else ())
    left = list(fight.combatants.values())
    while acting and (step := fight.next_step(left)):
        if not acting.isdisjoint(step):
            return step
        if not all(is_concealed(fight, fight.combatants[id]) for id in step):
            break
        left = [each for each in left if each.id not in step]
    return []


def requests_seen(knowledge: Knowledge) -> list[RollRequest]:
    """The open requests that an audience can tell are there. Not all of them are for it to read."""
    pause = open_pause(knowledge.fight)
    return [each for each in pause.requests if all(map(knowledge.find, each.involves))] if pause else []


def choosers_seen(knowledge: Knowledge) -> list[str]:
    pause = open_pause(knowledge.fight)
    return [id for id in pause.questions if knowledge.find(id)] if pause else []


def is_waiting(knowledge: Knowledge) -> bool:
    """Whether an audience can tell that the table waits for a choice or a roll."""
    return bool(choosers_seen(knowledge) or requests_seen(knowledge))


def _is_for(pause: PausedAction, actors: Sequence[str], command: Data | None) -> bool:
    if command or pause.command:
        return command is pause.command
    return not set(pause.acting).isdisjoint(actors) if actors else not pause.acting


class _Discretion:
    """Says who can be asked without giving a secret away, be it by the prompt or by holding up the table."""

    def __init__(self, draft: Draft, actors: Sequence[str], asked: Asked) -> None:
        self._draft = draft
        self._fight = fight = draft.fight
        self._actors = tuple(actors)
        self._asked = asked
        acting = [fight.combatants[id] for id in actors if id in fight.combatants]
        # No player can see the action, so it may wait for the GM, and for nobody else.
        self.in_secret = draft.are_unseen(actors)
        self._is_public = not acting or not all(is_concealed(fight, each) for each in acting)

    def may_ask(self, id: str, actor: str, opponent: str, roll_name: str | None) -> tuple[str, ...] | None:
        """See `Interview`."""
        combatants = self._fight.combatants
        involved = tuple([each for each in dict.fromkeys((id, actor, opponent)) if each in combatants])
        if id not in combatants:
            return None
        if self.in_secret:
            is_gms = self._actors[0] in self._asked.rollers if roll_name else id in self._actors
            return (*involved, *self._actors[:1]) if is_gms else None
        if roll_name and self._betrays_sheet(id, actor, roll_name):
            return None
        return involved if all(self._can_be_known(each, id) for each in involved) else None

    def _can_be_known(self, id: str, asked: str) -> bool:
        """A player's concealed combatant is known to its side, and must not hold up the players of another."""
        combatants, is_played = self._fight.combatants, self._draft.is_played
        combatant = combatants[id]
        lookers = self._fight.board.seen.keys() & {combatants[asked].side} if is_played(asked) else None
        if not is_concealed(self._fight, combatant, lookers):
            return True
        if not is_played(id) or (is_played(asked) and combatants[asked].side != combatant.side):
            return False
        return not self._is_public or self._played_sides == {combatant.side}

    def _betrays_sheet(self, id: str, actor: str, roll_name: str) -> bool:
        """Whether the players would learn, from a wait for the GM, that a secret sheet calls for this roll."""
        draft = self._draft
        is_known = draft.is_played(id) or self._fight.combatants[id].open
        gm_is_rolling = bool(actor) and not draft.is_played(actor)
        return roll_name in draft.rulebook.ruleset.secret_rolls and not (is_known or gm_is_rolling)

    @cached_property
    def _played_sides(self) -> set[str]:
        return {each.side for id, each in self._fight.combatants.items() if self._draft.is_played(id)}
