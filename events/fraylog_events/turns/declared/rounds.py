"""The course of a round: initiative, steps, and its end."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...draft import Draft, affected_by
from ...errors import Rejected
from ...model import commands as c
from ...model import events as e
from ...model.outcomes import Initiative, Outcome, Who
from ...model.state import Rank
from .steps import check_answer, run_step


def start(draft: Draft, command: c.Start) -> None:
    draft.require("start the fight", "setup")
    draft.emit(e.RoundOpened(1))


def end(draft: Draft, command: c.End) -> None:
    draft.require("end the fight", "declare", "resolve")
    draft.emit(e.FightEnded())


def roll_initiative(draft: Draft, command: c.RollInitiative) -> None:
    draft.require("roll initiative", "declare")
    _place(draft, [id for id, each in draft.fight.combatants.items() if not each.out])


def set_initiative(draft: Draft, command: c.SetInitiative) -> None:
    draft.require("change the order", "resolve")
    combatant = draft.combatant(command.combatant)
    initiative = replace(combatant.initiative or Initiative(0), value=command.value, tiebreak=0, label="")
    draft.emit(e.InitiativeSet(combatant.id, initiative, _rank(draft, initiative)))


def resolve(draft: Draft, command: c.Resolve) -> None:
    draft.require("resolve a step", "resolve")
    # Resolving a paused step is the GM going on with the defaults.
    ask = () if command.all or draft.fight.open_questions() else command.ask
    _next_step(draft, ask)
    while command.all and (_next_step(draft, ()) or _place_newcomers(draft)):
        pass


def choose(draft: Draft, command: c.Choose) -> None:
    chooser, pause = draft.combatant(command.combatant).id, draft.fight.pause
    question = draft.fight.open_questions().get(chooser)
    if pause is None or question is None:
        raise Rejected("wrong_phase", "This combatant has nothing to choose now.")
    check_answer(question, command.choice)
    run_step(draft, draft.fight.next_step(), pause.ask, (chooser, command.choice))


def settle(draft: Draft) -> None:
    """Gives newcomers a place in the round, and closes it if nobody is left to act."""
    _place_newcomers(draft)
    if not draft.fight.next_step():
        _close(draft)


def _place_newcomers(draft: Draft) -> bool:
    """Those who have joined, or got back up, since initiative. Returns whether any of them got a place."""
    fight = draft.fight
    newcomers = [id for id, each in fight.combatants.items() if id not in fight.ranks and not each.out]
    if newcomers:
        _place(draft, newcomers)
    return len(draft.fight.ranks) > len(fight.ranks)


def _place(draft: Draft, ids: Sequence[str]) -> None:
    before, play = draft.fight, draft.play()
    fighters = [play.fighter(id) for id in ids]
    initiatives = dict(draft.rulebook.ruleset.initiative(play, fighters)) if fighters else {}
    outcomes = play.collect()
    ranks = {id: _rank(draft, initiative) for id, initiative in initiatives.items()}
    draft.emit(e.InitiativeRolled(initiatives, ranks, outcomes))
    draft.reassess(before, affected_by(outcomes))


def _rank(draft: Draft, initiative: Initiative) -> Rank:
    value = initiative.value if draft.rulebook.ruleset.low_initiative_first else -initiative.value
    return (initiative.band, value, -initiative.tiebreak)


def _next_step(draft: Draft, ask: Sequence[str]) -> bool:
    """Returns whether there was one."""
    actors = draft.fight.next_step()
    if actors:
        _pass_over(draft, draft.fight.ranks[actors[0]])
        run_step(draft, actors, ask)
    return bool(actors)


def _pass_over(draft: Draft, up_to: Rank | None) -> None:
    """Takes the turn from those who are out when it comes. Until then, healing can still save it."""
    fight = draft.fight
    for id, rank in fight.ranks.items():
        if id in fight.acted or (up_to is not None and rank > up_to):
            continue
        combatant = fight.combatants.get(id)
        if combatant and combatant.out:
            lost = Outcome(id, (Who(id), " is out and loses the feat."), "aborted")
            draft.emit(e.FeatResolved(id, (lost,) if combatant.feat else ()))


def _close(draft: Draft) -> None:
    _pass_over(draft, None)
    play = draft.play()
    draft.rulebook.ruleset.end_round(play)
    draft.apply(play.collect())
    before = draft.fight
    draft.emit(e.RoundClosed())
    draft.reassess(before, [id for id, each in before.combatants.items() if each.conditions])
    draft.emit(e.RoundOpened(before.round + 1))
