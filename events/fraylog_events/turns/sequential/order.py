"""The course of turns. Everyone in the fight has exactly one in each round.

The turn passes from one whom players can see to the next. The turns of the unseen open beside those, so the table
goes on alike whether or not there are any.
"""

from collections.abc import Iterable, Iterator
from functools import partial

from ...draft import Draft
from ...model import events as e
from ...model.state import Combatant, Fight
from ...model.turns import Turns
from ...pausing import open_pause, run_or_pause
from ...prompts import Asked
from ...rules.conditions import save_against
from ...rules.scene import OVERT
from ..initiative import place_newcomers, roll_anew, roll_places, unplaced

_NO_TURNS = Turns()


def turns_of(fight: Fight) -> Turns:
    return fight.turns or _NO_TURNS


def by_rank(fight: Fight, combatants: Iterable[Combatant]) -> list[Combatant]:
    """Those of them who have a place. A tie goes to whoever comes first in `combatants`."""
    ranks = fight.ranks
    return sorted([each for each in combatants if each.id in ranks], key=lambda each: ranks[each.id])


def still_to_act(draft: Draft) -> Iterator[Combatant]:
    """In order, with whoever holds the turn among them."""
    return map(draft.fight.combatants.__getitem__, draft.yet_to_act())


def open_turns(draft: Draft, asked: Asked, *, only_ask: bool = False) -> None:
    """Rolls initiative, which may wait for real dice. The first turn begins as the command is carried on."""
    run_or_pause(draft, partial(roll_places, draft, unplaced(draft, OVERT), OVERT), asked, only_ask=only_ask)


def carry_on(draft: Draft) -> None:
    if draft.fight.phase == "declare":
        pause = open_pause(draft.fight)
        if pause and not pause.command and pause is draft.prompts.pause:
            open_turns(draft, Asked.by(pause), only_ask=True)
        return
    place_newcomers(draft)
    # An action that waits is going to end its own turn, perhaps with a roll that is being asked for.
    waiting = {id for each in (draft.fight.pause.stack if draft.fight.pause else ()) for id in each.actors}
    for id in turns_of(draft.fight).open:
        if draft.combatant(id).out and id not in waiting:
            end_turn(draft, id)
    pass_on(draft)
    # A turn that begins can bring someone in, as when it begins in an area that an unseen caster has laid.
    while place_newcomers(draft):
        pass_on(draft)


def pass_on(draft: Draft) -> None:
    """Begins turns until someone holds one, or until the round has run out with nobody in sight standing."""
    while True:
        holder = turns_of(draft.fight).holder
        for each in still_to_act(draft):
            if each.id == holder:
                return
            is_unseen = draft.is_unseen(each)
            if is_unseen or not holder:
                begin_turn(draft, each.id, aside=is_unseen)
                if not holder and turns_of(draft.fight).holder:
                    return
        if not any(
            id in draft.fight.ranks and not each.out and not draft.is_unseen(each)
            for id, each in draft.fight.combatants.items()
        ):
            return
        next_round(draft)


def next_round(draft: Draft) -> None:
    draft.end_round()
    draft.emit(e.RoundOpened(draft.fight.round + 1, by_turns=True))
    if draft.rulebook.ruleset.rolls_initiative_each_round(draft.scene().options):
        roll_anew(draft)


def begin_turn(draft: Draft, id: str, *, aside: bool) -> None:
    """One who is out loses the turn, though what lasts until then still runs out."""
    turns = turns_of(draft.fight)
    if id in turns.aside:
        end_turn(draft, id)
    _count_down(draft, e.TurnBegan(id, aside))
    if id not in turns.delayed:
        draft.prompts.for_each([id], lambda _: draft.upkeep([id]))
    if draft.fight.combatants[id].out:
        end_turn(draft, id)


def end_turn(draft: Draft, id: str) -> None:
    conditions = draft.fight.combatants[id].conditions
    if conditions and any(each.save for each in conditions):
        play = draft.play()
        draft.prompts.for_each([id], lambda _: save_against(play, play.fighter(id)))
        draft.apply(play.collect(id))
    _count_down(draft, e.TurnEnded(id, aside=id != turns_of(draft.fight).holder))


def _count_down(draft: Draft, event: e.TurnBegan | e.TurnEnded) -> None:
    before = draft.fight
    draft.emit(event)
    if draft.fight.combatants is not before.combatants:
        draft.reassess(
            before, [id for id, each in draft.fight.combatants.items() if each is not before.combatants[id]]
        )
        draft.end_what_has_lapsed()
