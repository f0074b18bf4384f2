"""Places in the order, under any turn model."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from ..draft import Draft
from ..knowledge import is_concealed
from ..model import commands as c
from ..model import events as e
from ..model.outcomes import Initiative
from ..model.state import Combatant, Fight, Involvement, Rank
from ..pausing import open_pause
from ..prompts import NOBODY, Asked
from ..real_dice import without
from ..rules.scene import COVERT, IN_THE_FIGHT, OVERT


def set_initiative(draft: Draft, command: c.SetInitiative) -> None:
    draft.require("change the order", "resolve")
    draft.bring_in(command.combatant)
    combatant = draft.combatant(command.combatant)
    initiative = Initiative(command.value, by_gm=True)
    # It goes ahead of everyone with a worse value, even of those whom a rule puts in an earlier band.
    value = rank_of(draft, initiative)[1]
    # The covert decide no place in the open order.
    covert = {id for id, each in draft.fight.combatants.items() if each.involvement == "covert"}
    ranks = {id: rank for id, rank in draft.fight.ranks.items() if id not in covert or combatant.id in covert}
    behind = [rank for id, rank in ranks.items() if id != combatant.id and rank[1] >= value]
    last_band = max([0, *[rank[0] for rank in ranks.values()]])
    initiative = replace(initiative, band=min(behind)[0] if behind else last_band)
    draft.emit(e.InitiativeSet(combatant.id, initiative, rank_of(draft, initiative)))


def unplaced(draft: Draft, among: tuple[Involvement, ...]) -> list[str]:
    fight = draft.fight
    found = [
        each for id, each in fight.combatants.items() if id not in fight.ranks and each.involvement in among
    ]
    return _standing_in_sight_first(fight, found)


def place_newcomers(draft: Draft) -> bool:
    """Places those who have joined, or got back up, since initiative. Returns whether any of them got a place.

    The covert always join as newcomers: they can take their side's place, but never decide it.
    """
    fight = draft.fight
    placed = len(fight.ranks)
    if all(fight.combatants[id].out for id in fight.combatants.keys() - fight.ranks.keys()):
        return False
    for joining, among in ((OVERT, OVERT), (COVERT, IN_THE_FIGHT)):
        if newcomers := unplaced(draft, joining):
            roll_places(draft, newcomers, among)
    return len(draft.fight.ranks) > placed


def roll_anew(draft: Draft) -> None:
    """Gives new places to all who stand and have one."""
    for rolling, among in ((OVERT, OVERT), (COVERT, IN_THE_FIGHT)):
        fight = draft.fight
        placed = [
            each for id, each in fight.combatants.items() if id in fight.ranks and each.involvement in rolling
        ]
        if ids := _standing_in_sight_first(fight, placed):
            roll_places(draft, ids, among)


def _standing_in_sight_first(fight: Fight, combatants: list[Combatant]) -> list[str]:
    """Someone in plain sight rolls for a side, so that the die can be shown."""
    standing = [each for each in combatants if not each.out]
    return [each.id for each in sorted(standing, key=partial(is_concealed, fight))]


def roll_places(draft: Draft, ids: Sequence[str], among: tuple[Involvement, ...]) -> None:
    before, play = draft.fight, draft.play(among)
    fighters = [play.fighter(id) for id in ids]
    initiatives = dict(draft.rulebook.ruleset.initiative(play, fighters)) if fighters else {}
    outcomes = play.collect()
    low_first = _is_low_first(draft)
    ranks = {id: _rank(initiative, low_first) for id, initiative in initiatives.items()}
    draft.emit(e.InitiativeRolled(initiatives, ranks, outcomes, aside=among != OVERT))
    draft.follow_up(before, outcomes)


def rank_of(draft: Draft, initiative: Initiative) -> Rank:
    return _rank(initiative, _is_low_first(draft))


def _is_low_first(draft: Draft) -> bool:
    return draft.rulebook.ruleset_under(draft.fight.options).low_initiative_first


def _rank(initiative: Initiative, low_first: bool) -> Rank:
    value = initiative.value if low_first else -initiative.value
    return (initiative.band, value, -initiative.tiebreak)


def asked_by_gm(draft: Draft) -> Asked:
    """A GM who sends the command again while it waits goes on without those whom it waits for."""
    prompts, pause = draft.prompts, open_pause(draft.fight)
    asked = prompts.asked or NOBODY
    if pause and pause.is_asking:
        waited_for = [each.key.roller for each in pause.requests]
        asked = prompts.asked = Asked((), without(asked.rollers, waited_for), asked.anew)
    return asked
