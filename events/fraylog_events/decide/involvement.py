"""The beginning and end of a fight, and who is in it."""

from ..draft import Draft
from ..errors import Invalid
from ..knowledge import colours_of, is_concealed
from ..model import commands as c
from ..model import events as e
from ..turns import turn_model


def start(draft: Draft, command: c.Start) -> None:
    if draft.fight.has_begun:
        raise draft.too_soon_or_late("start the fight")
    if unseen := tuple([id for id, each in draft.fight.combatants.items() if draft.is_unseen(each)]):
        draft.emit(e.Involved(unseen, "waiting"))
    turn_model(draft.fight).open_round(draft)


def end(draft: Draft, command: c.End) -> None:
    if not draft.fight.is_under_way:
        raise draft.too_soon_or_late("end the fight")
    draft.emit(e.FightEnded())


def bring_in(draft: Draft, command: c.BringIn) -> None:
    if not draft.fight.is_under_way:
        raise draft.too_soon_or_late("bring anyone into the fight")
    if draft.combatant(command.combatant).involvement != "waiting":
        raise Invalid("", "This combatant is already in the fight.")
    draft.bring_in(command.combatant)


def note_those_seen(draft: Draft) -> None:
    """Whoever a player can see is in the fight from now on, and a side in plain sight keeps its colour."""
    fight = draft.fight
    combatants = fight.combatants.values()
    if seen := tuple(
        [each.id for each in combatants if each.involvement != "overt" and not draft.is_unseen(each)]
    ):
        draft.emit(e.Involved(seen, "overt"))
    if new := [
        each for each in combatants if each.side not in fight.colours and not is_concealed(fight, each)
    ]:
        draft.emit(e.SidesColoured(colours_of(fight, new)))
