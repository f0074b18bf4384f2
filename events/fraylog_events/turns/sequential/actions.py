"""What happens in a turn: feats, walks, the reactions to them, and the turn that plays itself."""

from collections.abc import Sequence
from typing import Any

from ... import walking
from ...draft import Draft
from ...geometry import Way, walked
from ...geometry.layout import corner_at
from ...knowledge import is_flushed_out, is_hiding
from ...model import events as e
from ...model.outcomes import Expend, Option, Outcome, Pick
from ...model.state import Combatant, Fight
from ...model.turns import MOVE
from ...model.values import Point, named_in
from ...prompts import NOBODY
from ...rules.feat import Feat
from ...rules.fighter import Fighter
from ...rules.play import Play
from ...rules.stages import approach_of
from ...rules.turns import Cost, Opening
from . import order

_PASS = Option("-", "Let it pass")


def is_able(combatant: Combatant) -> bool:
    return not (combatant.out or (combatant.conditions and combatant.cannot_act))


def payable_cost(play: Play[Any, Any], actor: Fighter[Any], feat: Feat) -> Cost | None:
    cost = feat.cost_now(play, actor)
    return cost if cost is not None and play.can_pay(actor, cost) else None


def take(draft: Draft, id: str, feat: Feat) -> None:
    """Closes in if need be, and resolves the feat if the actor can pay for it. One that aborts costs nothing."""
    play = draft.play()
    actor = play.fighter(id)
    cost = payable_cost(play, actor, feat)
    if cost is None:
        return
    if play.is_turn_of(actor) and (way := approach_of(play, actor, feat)):
        _close_in(draft, draft.fight.combatants[id], way)
        if not is_able(draft.fight.combatants[id]):
            return
        play = draft.play()
        actor = play.fighter(id)
    outcomes = draft.prompts.for_each([id], lambda _: play.attempt(actor, feat, may_move=False))[id]
    if not outcomes or outcomes[0].result != "aborted":
        outcomes += _paying(id, feat.spending(play, actor, cost, outcomes))
    before = draft.fight
    draft.emit(
        e.FeatTaken(
            id,
            outcomes,
            aside=draft.is_unseen(before.combatants[id]),
            in_sight=_in_sight(draft, id, outcomes),
        )
    )
    draft.follow_up(before, outcomes)


def walk(draft: Draft, mover: Combatant, to: Point, way: Way, *, explores: bool) -> None:
    """A reaction that fells or holds the mover ends the walk where it is made."""
    id, board = mover.id, draft.fight.board
    if board.reach and not is_hiding(draft.fight, mover):
        play = draft.play()
        openings = play.ruleset.reactions_to_move(play, play.fighter(id), way)
        for opening in sorted(openings, key=lambda each: walked(board, each.way)):
            here = corner_at(opening.way[-1], mover.size)
            if here != draft.fight.combatants[id].at:
                draft.emit(e.Moved(id, here))
            _react(draft, opening)
            now = draft.fight.combatants[id]
            if now.out or (now.cannot_move and not mover.cannot_move) or now.at != here:
                to, way = now.at or here, opening.way
                break
    expend(draft, id, Cost(MOVE, walked(board, way)))
    walking.walk(draft, mover, to, way, explores=explores)


def expend(draft: Draft, id: str, cost: Cost) -> None:
    draft.emit(e.RulesApplied(_paying(id, [cost])))


def finish_turn(draft: Draft, id: str) -> None:
    """Others may act at the end of a turn, unless it is one that nobody waited for."""
    was_held = id == order.turns_of(draft.fight).holder
    order.end_turn(draft, id)
    if was_held:
        play = draft.play()
        for opening in play.ruleset.reactions_to_turn(play, play.fighter(id)):
            _react(draft, opening)
    order.pass_on(draft)


def play_turn(draft: Draft, id: str) -> None:
    if is_able(draft.fight.combatants[id]):
        for feat in draft.rulebook.ruleset.default_turn(draft.play, id):
            if draft.has_room_for(id, feat):
                take(draft, id, feat)
            if not is_able(draft.fight.combatants[id]):
                break
    finish_turn(draft, id)


def play_round(draft: Draft) -> None:
    """It stops early once the fight is decided."""
    if draft.fight.phase == "declare":
        order.open_turns(draft, NOBODY)
    round = draft.fight.round
    order.carry_on(draft)
    while draft.fight.round == round and is_contested(draft.fight):
        open = order.turns_of(draft.fight).open
        if not open:
            return
        play_turn(draft, open[0])


def is_contested(fight: Fight) -> bool:
    """Whether two sides still stand, of those that are openly in the fight."""
    # Sides mostly join one after the other, so a search from both ends is soon over.
    everyone = fight.combatants.values()
    for first in everyone:
        if first.involvement == "overt" and not first.out:
            for last in reversed(everyone):
                if last.side != first.side and last.involvement == "overt" and not last.out:
                    return True
            break
    return False


def _in_sight(draft: Draft, actor: str, outcomes: Sequence[Outcome]) -> tuple[str, ...]:
    if not draft.fight.board.sight or order.turns_of(draft.fight).is_open(actor):
        return ()
    involved = dict.fromkeys([actor, *[each.target for each in outcomes if each.target]])
    return tuple([id for id in involved if not draft.are_unseen([id])])


def _close_in(draft: Draft, mover: Combatant, way: Way) -> None:
    to = corner_at(way[-1], mover.size)
    if is_flushed_out(draft.fight, mover, to):
        draft.emit(e.CombatantUpdated(mover.id, hidden=True))
    walk(draft, draft.fight.combatants[mover.id], to, way, explores=True)


def _react(draft: Draft, opening: Opening) -> None:
    """One whom the GM conceals waits for the GM's word. An earlier reaction may have taken a target away."""
    id, play = opening.reactor.id, draft.play()
    combatant, reactor = draft.fight.combatants[id], play.fighter(id)
    if not is_able(combatant) or (is_hiding(draft.fight, combatant) and not draft.is_played(id)):
        return
    feats, options = {}, []
    for label, feat in opening.feats.items():
        targets = named_in({name: getattr(feat, name, None) for name in ("target", "targets")})
        if payable_cost(play, reactor, feat) and not any(play.fighter(each).out for each in targets):
            feats[label] = feat
            options.append(Option(label, label, next(iter(targets), None)))
    if not feats:
        return
    question = Pick(opening.prompt, (*options, _PASS), _PASS.key if opening.passes else options[0].key)
    picked = draft.prompts.for_each([id], lambda _: play.pick(reactor, question))[id]
    if picked in feats:
        take(draft, id, feats[picked])


def _paying(id: str, costs: Sequence[Cost]) -> tuple[Outcome, ...]:
    return (Outcome(id, effects=tuple([Expend(id, kind, amount) for kind, amount in costs if kind])),)
