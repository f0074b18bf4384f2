"""Exploring, the start and end of each fight, and rests between them."""

from collections.abc import Iterable

from msgspec.structs import replace

from ..draft import Draft
from ..errors import Invalid, Rejected
from ..evolve.turns import a_round_later
from ..model import commands as c
from ..model import events as e
from ..model.chapters import MAX_FIGHTS, fight_number, next_chapter, shown_round
from ..model.conditions import Condition, condition_key
from ..model.outcomes import Afflict, Cover, Outcome, Relieve, Remember, Uncover, Who
from ..model.state import DEAD, Combatant
from ..rules.conditions import end as end_condition
from ..rules.uses import after_rest
from ..turns import turn_model
from .involvement import leave_out_the_rest

SURPRISED = Condition("Surprised", 1, cannot_act=True, cannot_move=True)
_MOST_EVENTS = 5000


def explore(draft: Draft, command: c.Explore) -> None:
    if draft.fight.is_under_way:
        raise draft.too_soon_or_late("explore")
    if draft.fight.phase == "explore" and command.round is None:
        raise Rejected("wrong_phase", "The party is already exploring.")
    _clear_up_if_needed(draft)
    if not draft.fight.has_begun:
        leave_out_the_rest(draft)
    usual = draft.fight.round or next_chapter(0)
    draft.emit(e.ExploringBegun(usual if command.round is None else command.round))


def start(draft: Draft, command: c.Start) -> None:
    if draft.fight.is_under_way:
        raise Rejected("wrong_phase", "You cannot start a fight while one is under way.")
    _clear_up_if_needed(draft)
    if fight_number(draft.fight.round) > MAX_FIGHTS:
        raise Rejected(
            "too_large", f"A table can hold {MAX_FIGHTS:,} fights. Move the party on to a new one."
        )
    leave_out_the_rest(draft)
    turn_model(draft.fight).open_round(draft)
    # A correction may have removed one of them, and the fight must start all the same.
    found = [draft.fight.combatants.get(id) for id in dict.fromkeys(command.surprised)]
    surprised = [each.id for each in found if each and not each.out]
    for id in surprised:
        draft.bring_in(id)
    draft.apply(
        tuple(
            [Outcome(id, (Who(id), " is surprised."), effects=(Afflict(id, SURPRISED),)) for id in surprised]
        )
    )


def end(draft: Draft, command: c.End) -> None:
    if not draft.fight.is_under_way:
        raise draft.too_soon_or_late("end the fight")
    draft.emit(e.FightEnded())
    clear_up(draft)


def rest(draft: Draft, command: c.Rest) -> None:
    if draft.fight.is_under_way:
        raise Rejected("wrong_phase", "Nobody can rest during a fight. End it first.")
    resting = [each for each in map(draft.combatant, command.combatants or ()) if each.out != DEAD]
    if not resting:
        raise Invalid("", "There is nobody to rest.")
    give_rest(draft, resting)


def pass_time(draft: Draft, command: c.PassTime) -> None:
    if not draft.fight.is_between_fights:
        raise Rejected("wrong_phase", "Time can be let pass only between fights.")
    _clear_up_if_needed(draft)
    for _ in range(command.rounds):
        if len(draft.events) > _MOST_EVENTS:
            raise Rejected("too_large", "Too much happens in that time. Let fewer rounds pass at once.")
        draft.upkeep(draft.fight.combatants)
        _count_down(draft)
        _age_areas(draft)


def _count_down(draft: Draft) -> None:
    play = draft.play()
    for bearer in play.bearers():
        for condition in bearer.conditions:
            if not (later := a_round_later(condition)):
                end_condition(play, bearer, condition)
            elif later[0] != condition:
                play.apply(Afflict(bearer.id, later[0]))
        draft.apply(play.collect(bearer.id))


def _age_areas(draft: Draft) -> None:
    """Between fights the round is 0, so an area's last round is also the number that it has left."""
    effects = [
        Cover(each.giver, replace(each, last_round=each.last_round - 1))
        if each.last_round > 1
        else Uncover(each.giver, each.id)
        for each in draft.fight.areas.values()
    ]
    draft.apply(tuple([Outcome(each.target, effects=(each,)) for each in effects]))


def give_rest(draft: Draft, resting: Iterable[Combatant]) -> None:
    before, spent = draft.fight, {each.id: after_rest(draft.fighter(each.id)) for each in resting}
    ruleset, options = draft.rulebook.ruleset, draft.scene().options
    kept = [
        Outcome(id, effects=(Remember(id, slot, value),))
        for id in spent
        for slot, value in ruleset.slots_after_rest(draft.fighter(id), options).items()
    ]
    draft.emit(e.Rested(spent))
    draft.apply(tuple(kept))
    draft.reassess(before, spent)


def clear_up(draft: Draft) -> None:
    """Takes away all that belonged to the fight that has ended. Wounds, uses and other conditions stay."""
    before = draft.fight
    passing = set(map(condition_key, (SURPRISED.name, *draft.rulebook.ruleset.situational_conditions)))
    draft.emit(e.FightCleared(next_chapter(before.round), draft.rulebook.ruleset.lasting_slots))
    draft.apply(
        tuple(
            [
                Outcome(id, effects=(Relieve(id, condition.name),))
                for id, each in before.combatants.items()
                for condition in each.conditions
                if condition_key(condition.name) in passing
            ]
        )
    )
    draft.reassess(before, before.combatants)
    for id, was in before.combatants.items():
        # A foe who was out only through a slot, as in a choking hold, does not get up because the fight is over.
        if was.out and not draft.combatant(id).out and not (was.playable or draft.is_played(id)):
            draft.emit(e.StatusSet(id, was.out))


def _clear_up_if_needed(draft: Draft) -> None:
    """In format 1, a fight that has ended still stands in its last round."""
    if shown_round(draft.fight.round):
        clear_up(draft)
