"""Commands that wait as a whole, and the answers with which any paused action goes on."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import msgspec

from ..draft import Draft
from ..errors import Rejected
from ..model import commands as c
from ..model.outcomes import check_answer
from ..model.pause import PausedAction
from ..model.values import Data, plain
from ..pausing import end_pause, must_wait, open_pause, run_or_pause
from ..prompts import NOBODY, Asked
from ..real_dice import asked_by, without_faces
from ..turns import turn_model

Decider = Callable[[Draft, Any], None]
_decode = msgspec.msgpack.Decoder(c.FightCommand).decode


def decide_or_wait(draft: Draft, command: c.FightCommand | c.Look, decider: Decider) -> None:
    """`decider` is how any one command is decided."""
    asked, found = asked_by(command), draft.fight.pause
    if asked is None:
        decider(draft, command)
    elif command.parts()[0].traits.waits_whole:
        _make_way(draft, decider, _actors_of(command), urgent=_moves_the_turn_on(draft, command))
        if asked == NOBODY:
            decider(draft, command)
            _run_sequels(draft, decider)
        else:
            _run_whole(draft, plain(without_faces(command)), asked, decider)
    else:
        # A step that no player can see must not show by cutting a wait short.
        step = draft.fight.next_step()
        _make_way(draft, decider, step, urgent=not draft.are_unseen(step))
        draft.prompts.asked = asked
        decider(draft, command)
    review_wait(draft, decider, refusing_for=found)


def review_wait(draft: Draft, decider: Decider, refusing_for: PausedAction | None = None) -> None:
    """Tries a command that has been waiting since an earlier entry again, as the fight has changed meanwhile."""
    while (pause := draft.fight.pause) and pause.command and pause is draft.prompts.pause:
        _ask_again(draft, pause.command, Asked.by(pause), decider, may_refuse=pause is refusing_for)
        if draft.fight.pause is pause:
            break


def choose(draft: Draft, command: c.Choose, decider: Decider) -> None:
    chooser, pause = draft.combatant(command.combatant).id, open_pause(draft.fight)
    if pause is None or chooser not in pause.questions:
        raise Rejected("wrong_phase", "This combatant has nothing to choose now.")
    check_answer(pause.questions[chooser], command.choice)
    draft.prompts.choice = chooser, command.choice
    _resume(draft, pause, Asked.by(pause), decider)


def roll(draft: Draft, command: c.Roll, decider: Decider) -> None:
    pause, prompts = open_pause(draft.fight), draft.prompts
    if pause is None or not pause.requests:
        raise no_such_roll()
    requests = {request.id: request.key for request in pause.requests}
    for id, faces in command.faces.items():
        if id not in requests:
            raise no_such_roll()
        key = requests[id]
        prompts.entered.named[key] = (*prompts.requested.by_key[key].faces, *faces)
        if not faces:
            prompts.waived.add(key)
    _resume(draft, pause, Asked(pause.ask, command.rollers, pause.anew), decider)


def no_such_roll() -> Rejected:
    """The one answer for a request that is closed, unknown or secret."""
    return Rejected("stale", "That roll is no longer asked for.")


def _run_whole(draft: Draft, stored: Data, asked: Asked, decider: Decider) -> None:
    _run_one(draft, _decode(msgspec.msgpack.encode(stored)), stored, asked, decider)
    _run_sequels(draft, decider)


def _run_sequels(draft: Draft, decider: Decider) -> None:
    while command := draft.sequel:
        draft.sequel = None
        _run_one(draft, command, plain(command), asked_by(command) or NOBODY, decider)


def _run_one(draft: Draft, command: c.FightCommand, stored: Data, asked: Asked, decider: Decider) -> None:
    action, out_of_turn = partial(decider, draft, command), not command.parts()[0].traits.in_round
    if not run_or_pause(draft, action, asked, _actors_of(command), command=stored, out_of_turn=out_of_turn):
        draft.sequel = None


def _actors_of(command: c.Base) -> list[str]:
    return [part.combatant for part in command.parts() if isinstance(part, c.OnCombatant)]


def _moves_the_turn_on(draft: Draft, command: c.Base) -> bool:
    first = command.parts()[0]
    return first.traits.in_round and first.traits.waits_whole and _actors_of(first) == draft.fight.next_step()


def _make_way(draft: Draft, decider: Decider, actors: Sequence[str], *, urgent: bool) -> None:
    """Leaves the rest of a waiting command to the server, if the round moves on or if that command is a secret."""
    found = draft.fight.pause
    for pause in found.stack if found else ():
        if pause is draft.fight.pause and pause.command and (urgent or _gives_way(draft, pause, actors)):
            _ask_again(draft, pause.command, NOBODY, decider, may_refuse=False)


def _gives_way(draft: Draft, pause: PausedAction, actors: Sequence[str]) -> bool:
    """One who is openly in the fight, though out of sight, is not hurried by one of whom players have had no sign."""
    combatants = draft.fight.combatants

    def any_overt(ids: Sequence[str]) -> bool:
        return any(id in combatants and combatants[id].involvement == "overt" for id in ids)

    is_unknown = draft.are_unseen(actors) and not any_overt(actors)
    return draft.are_unseen(pause.actors) and not (is_unknown and any_overt(pause.actors))


def _ask_again(draft: Draft, stored: Data, asked: Asked, decider: Decider, *, may_refuse: bool) -> None:
    """Asks what a waiting command needs now that something else has changed, or completes it if that is nothing."""
    go_back = draft.bookmark()
    try:
        _run_whole(draft, stored, asked, decider)
    except Rejected:
        if may_refuse and not _decode(msgspec.msgpack.encode(stored)).parts()[0].traits.in_round:
            raise must_wait() from None
        # Its actor or its target has fallen or left, so it does not happen.
        go_back()
        draft.prompts.interview = None
        end_pause(draft)


def _resume(draft: Draft, pause: PausedAction, asked: Asked, decider: Decider) -> None:
    if pause.command:
        _run_whole(draft, pause.command, asked, decider)
    else:
        draft.prompts.asked = asked
        turn_model(draft.fight).resume(draft, asked)
