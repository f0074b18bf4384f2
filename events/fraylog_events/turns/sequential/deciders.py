"""The commands of a sequential round, and why each may be refused."""

from typing import Any

from msgspec.structs import replace

from ... import walking
from ...draft import Draft
from ...errors import Invalid, Rejected
from ...geometry import walked
from ...model import commands as c
from ...model import events as e
from ...model.outcomes import Outcome, Who
from ...model.state import Combatant
from ...model.turns import MOVE
from ...model.values import Data, plain
from ...rules.feat import Feat
from ...rules.fighter import Fighter
from ...rules.play import Play
from ...rules.turns import Cost
from .. import initiative
from . import actions, order

# One entry plays no further turn once it has this many events.
_MOST_EVENTS = 5000
_ROUNDING = 0.01


def roll_initiative(draft: Draft, command: c.RollInitiative) -> None:
    draft.require("roll initiative", "declare")
    order.open_turns(draft, initiative.asked_by_gm(draft))


def set_initiative(draft: Draft, command: c.SetInitiative) -> None:
    """A turn in which nothing has been done gives way to whoever is now ahead of it."""
    _require_turns(draft)
    initiative.set_initiative(draft, command)
    fight, turns = draft.fight, order.turns_of(draft.fight)
    seen = [
        each.id
        for each in order.still_to_act(draft)
        if each.id == turns.holder or not (each.out or draft.is_unseen(each))
    ]
    concerned = {*seen[:1], turns.holder}
    if (
        len(concerned) > 1
        and command.combatant in concerned
        and turns.holder
        and turns.is_untouched(turns.holder)
    ):
        draft.emit(e.TurnDelayed(turns.holder, fight.ranks[turns.holder]))


def take(draft: Draft, command: c.Take) -> None:
    id = command.combatant
    feat = _takeable(draft, id, command.feat, by_player=command.by_player)
    if command.by_player and feat.needs_leave(draft.fighter(id)):
        draft.emit(e.FeatRequested(id, plain(feat)))
    else:
        _take(draft, id, feat)


def answer_request(draft: Draft, command: c.AnswerRequest) -> None:
    id, requested = command.combatant, draft.combatant(command.combatant).requested_feat
    if requested is None:
        raise Rejected("stale", "That request is no longer open.")
    if command.allow:
        _take(draft, id, _takeable(draft, id, requested, by_player=False))
    else:
        draft.emit(e.FeatRequested(id, None))


def walk(draft: Draft, command: c.Walk) -> None:
    mover, to = _in_its_turn(draft, command.combatant), command.to
    if command.back_to is not None:
        used = order.turns_of(draft.fight).used_by(mover.id, MOVE)
        actions.expend(draft, mover.id, Cost(MOVE, command.back_to - used))
        draft.emit(e.Moved(mover.id, to))
        return
    if mover.centre is None:
        raise Invalid("", "This combatant is not on the board.")
    if command.by_player:
        way = walking.players_way(draft, mover, to)
    else:
        straight = mover.centre, (to[0] + mover.size / 2, to[1] + mover.size / 2)
        way = walking.way_for(draft.fight, mover, to, by_player=False) or straight
    board = draft.fight.board
    length, left = walked(board, way), draft.fight.left_to(mover, MOVE)
    if command.within_speed and board.reach and length > left + _ROUNDING:
        far, rest = [f"{round(each * board.scale, 1):g} {board.unit}" for each in (length, left)]
        raise Invalid("", f"That is {far} away, and you have {rest} of movement left.")
    actions.walk(draft, mover, to, way, explores=command.by_player)


def end_turn(draft: Draft, command: c.EndTurn) -> None:
    if not _has_just_ended(draft, command.combatant):
        actions.finish_turn(draft, _in_its_turn(draft, command.combatant).id)


def play_turn(draft: Draft, command: c.PlayTurn) -> None:
    id = command.combatant
    if not _has_just_ended(draft, id):
        if actions.is_able(_in_its_turn(draft, id)) and id in command.instead:
            _take(draft, id, _takeable(draft, id, command.instead[id], by_player=False))
        actions.play_turn(draft, id)
    elif draft.fight.pause:
        # The command that has gone on has come to a later turn, and waits there.
        return
    others = [each for each in command.then if each != id]
    following = next((each for each in order.turns_of(draft.fight).open if each in others), None)
    if (
        following
        and actions.is_contested(draft.fight)
        and len(draft.events) < _MOST_EVENTS
        and not draft.sequel
    ):
        draft.sequel = replace(command, combatant=following, then=tuple(others), dice={})


def delay(draft: Draft, command: c.Delay) -> None:
    id, fight = _in_its_turn(draft, command.combatant).id, draft.fight
    if id != order.turns_of(fight).holder or not order.turns_of(fight).is_untouched(id):
        raise Rejected("wrong_phase", "A turn can be delayed only before anything is done in it.")
    later = [
        each.id
        for each in order.still_to_act(draft)
        if each.id != id and not (each.out or draft.is_unseen(each))
    ]
    after = command.after or next(iter(later), "")
    if after not in later:
        raise Invalid("", "A turn can be delayed only until after someone who has yet to act in this round.")
    band, value, tiebreak = fight.ranks[after]
    draft.apply((Outcome(id, (Who(id), " delays until after ", Who(after), ".")),))
    draft.emit(e.TurnDelayed(id, (band, value, tiebreak + 1)))
    order.pass_on(draft)


def go_on(draft: Draft, command: c.Resolve) -> None:
    """Whatever waited has gone on with the defaults by now. If nothing did, a round that has run out ends."""
    _require_turns(draft)
    if draft.events:
        return
    if order.turns_of(draft.fight).holder:
        raise Rejected("wrong_phase", "Nothing is waited for but the turn. End it, or play it.")
    order.next_round(draft)
    order.pass_on(draft)


def why_not(play: Play[Any, Any], actor: Fighter[Any], feat: Feat) -> str:
    """Why the actor's budget does not allow the feat now; empty if it does."""
    cost = feat.cost_now(play, actor)
    if cost is None:
        return (
            "That can be done only in another's turn."
            if play.is_turn_of(actor)
            else "It is not this combatant's turn."
        )
    if play.can_pay(actor, cost):
        return ""
    if cost.kind == MOVE:
        return "That takes more movement than is left."
    return (
        f"That takes {cost.amount:g} {cost.kind}s."
        if play.left(actor, cost.kind)
        else f"No {cost.kind} is left until the next turn."
    )


def _takeable(draft: Draft, id: str, data: Data, *, by_player: bool) -> Feat:
    _require_turns(draft)
    combatant = draft.combatant(id)
    if unable := combatant.out or combatant.cannot_act:
        raise Rejected("forbidden", f"This combatant cannot act while {unable}.")
    feat = draft.read_feat(id, data, by_player=by_player)
    if feat.gm_only:
        raise Invalid("type", "this is not a feat to take: the GM calls for it.")
    draft.check_target(feat)
    if not by_player and feat.cost_now(draft.play(), draft.fighter(id)) is None:
        _spring(draft, combatant)
    if problem := why_not(draft.play(), draft.fighter(id), feat):
        raise Rejected("wrong_phase", problem)
    return feat


def _take(draft: Draft, id: str, feat: Feat) -> None:
    draft.bring_in(id)
    if draft.combatant(id).requested_feat:
        draft.emit(e.FeatRequested(id, None))
    if actions.is_able(draft.combatant(id)):
        actions.take(draft, id, feat)


def _spring(draft: Draft, combatant: Combatant) -> None:
    """One whom no player sees can take this round's turn before its place comes."""
    id = combatant.id
    if draft.is_unseen(combatant) and not (
        id in draft.fight.acted or order.turns_of(draft.fight).is_open(id)
    ):
        draft.bring_in(id)
        initiative.place_newcomers(draft)
        order.begin_turn(draft, id, aside=True)


def _require_turns(draft: Draft) -> None:
    if draft.fight.phase == "declare":
        raise Rejected("wrong_phase", "Initiative has to be rolled first.")
    draft.require("take a turn", "resolve")


def _in_its_turn(draft: Draft, id: str) -> Combatant:
    _require_turns(draft)
    combatant = draft.combatant(id)
    if not order.turns_of(draft.fight).is_open(id):
        raise Rejected("wrong_phase", "It is not this combatant's turn.")
    return combatant


def _has_just_ended(draft: Draft, id: str) -> bool:
    """Whether the turn ended when this command made an earlier one go on that waited for a reaction."""
    was_open = draft.prompts.pause is not None and any(
        isinstance(each, e.TurnEnded) and each.combatant == id for each in draft.events
    )
    return was_open and not order.turns_of(draft.fight).is_open(id)
